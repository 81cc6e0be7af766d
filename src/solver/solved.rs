//! The searched worth of each guess in a small position, for the trainer to measure others against.

use std::ops::RangeInclusive;

use super::guess::endgame::Endgame;
use super::guess::{Choice, GuessKind};
use super::sites::Sites;
use super::{Budget, Solver};
use crate::board::{Cell, Position};

/// The reference tries every first move, and at least this many cells at each later turn. It rates
/// any guess by the same search, so no guess can seem better than its own.
const WIDTH: usize = 10;

pub struct SolvedPosition {
    endgame: Endgame,
    sites: Sites,
    pub best: Cell,
    pub win_chance: f64,
}

impl SolvedPosition {
    /// Solves a position whose number of layouts is in that range. It returns `None` unless the
    /// engine would search it as an endgame.
    pub fn new(
        solver: &mut Solver,
        position: &Position,
        layouts: &RangeInclusive<f64>,
    ) -> Option<Self> {
        let found = solver.answer(position, &mut solver.budget(), |solver, budget| {
            solver.learn_proofs(budget);
            let is_wanted = layouts.contains(&solver.odds.layouts?.to_f64())
                && solver.knowledge.safe().next().is_none();
            let Choice { kind, endgame, .. } = is_wanted.then(|| solver.guess(budget))??;
            let endgame = endgame.filter(|_| matches!(kind, GuessKind::Endgame { .. }))?;
            let (sites, mut endgame) = (*solver.knowledge.sites(), endgame.with_width(WIDTH));
            let (best, wins) = endgame.best(&mut Budget::new(u64::MAX)).ok()?;
            Some(Self { best: sites.cell(best), win_chance: endgame.share(wins), endgame, sites })
        });
        found.ok()?
    }

    /// Returns the chance of a win by opening `cell`.
    pub fn rate(&mut self, cell: Cell) -> f64 {
        let wins = self.endgame.wins_with(self.sites.site(cell), &mut Budget::new(u64::MAX));
        self.endgame.share(wins.expect("the budget has no end"))
    }
}
