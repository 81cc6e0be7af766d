//! A layout that is being changed until it plays as is wanted.

use super::level::Level;
use super::logic;
use super::rng::SeededRng;
use crate::board::{Cell, Layout};
use crate::solver::{Budget, Reasoner};

/// At worst about two seconds of work.
const STEPS: u64 = 110_000_000;

/// What repairing and searching share, with one budget for both.
pub struct Workshop {
    pub layout: Layout,
    pub start: Cell,
    /// The highest level of logic that play may use.
    pub level: Level,
    pub rng: SeededRng,
    pub reasoner: Reasoner,
    pub budget: Budget,
}

impl Workshop {
    pub fn new(layout: Layout, start: Cell, level: Level, rng: SeededRng) -> Self {
        Self {
            layout,
            start,
            level,
            rng,
            reasoner: Reasoner::default(),
            budget: Budget::new(STEPS),
        }
    }

    /// Begins to play the layout again from its start.
    pub fn begin(&mut self) {
        self.budget.charge(100 + self.layout.size().area());
        logic::begin(&mut self.reasoner, &self.layout, self.start);
    }

    /// Plays on as far as the level allows, and tells whether that clears the board.
    pub fn clear(&mut self) -> bool {
        logic::clear(&mut self.reasoner, &self.layout, self.level, &mut self.budget)
    }
}
