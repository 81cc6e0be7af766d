//! Searching for a board with enough rounds of one level, by moving one mine at a time.

use super::level::Rounds;
use super::logic::{clear_in_rounds, up_to};
use super::workshop::Workshop;
use crate::board::Cell;

/// A climb is abandoned after this many moves without a gain.
const PATIENCE: usize = 1500;

/// The share of moves, in percent, that are made beside a round that is too easy.
const AIMED_MOVES: usize = 75;

/// How a layout plays.
#[derive(Default)]
struct Trial {
    rounds: Rounds,
    /// One of the cells proved in each round below the wanted level.
    easy_spots: Vec<Cell>,
}

impl Workshop {
    /// Climbs from a layout that is within the level to one that has `min_rounds` of it. False if
    /// the climb stalls or the budget runs out.
    pub fn climb(&mut self, min_rounds: u32) -> bool {
        let Some(mut best) = self.play() else { return false };
        let mut idle = 0;
        while best.rounds.of(self.level) < min_rounds {
            idle += 1;
            if idle > PATIENCE || self.budget.left() == 0 {
                return false;
            }
            let Some(swap) = self.choose_swap(&best.easy_spots) else { continue };
            self.flip(swap);
            match self.play().filter(|trial| self.score(trial) >= self.score(&best)) {
                Some(trial) => {
                    if trial.rounds.of(self.level) > best.rounds.of(self.level) {
                        idle = 0;
                    }
                    best = trial;
                }
                None => self.flip(swap),
            }
        }
        true
    }

    /// Rounds of the wanted level count first. Those of lower levels are steps towards it.
    fn score(&self, trial: &Trial) -> (u32, u32) {
        let Rounds { medium, hard, .. } = trial.rounds;
        (trial.rounds.of(self.level), medium + 2 * hard)
    }

    /// `None` unless logic within the level clears the layout, and the budget leaves no doubt.
    fn play(&mut self) -> Option<Trial> {
        self.begin();
        let Self { layout, level, reasoner, rng, budget, .. } = self;
        let (mut trial, refusals) = (Trial::default(), budget.refusals());
        let is_cleared =
            clear_in_rounds(reasoner, layout, up_to(*level), budget, |needed, reasoner| {
                trial.rounds.add(needed);
                if needed < *level {
                    let place = rng.below(reasoner.found_cells().count());
                    trial.easy_spots.extend(reasoner.found_cells().nth(place));
                }
            });
        (is_cleared && budget.refusals() == refusals).then_some(trial)
    }

    /// A mine and a safe cell, both clear of the start.
    fn choose_swap(&mut self, spots: &[Cell]) -> Option<[Cell; 2]> {
        self.budget.charge(10);
        let spot = self.rng.pick(spots).filter(|_| self.rng.below(100) < AIMED_MOVES);
        let first = self.movable_cell(spot, None)?;
        let spot = spot.filter(|_| self.rng.below(2) == 0);
        Some([first, self.movable_cell(spot, Some(!self.layout.is_mine(first)))?])
    }

    /// A cell near `spot` or else anywhere, which is a mine or is safe if `mine` says so.
    fn movable_cell(&mut self, spot: Option<Cell>, mine: Option<bool>) -> Option<Cell> {
        let size = self.layout.size();
        let mut any_cell = || match spot {
            Some(Cell { row, col }) => {
                let mut near = |at: u16| i64::from(at) + self.rng.below(5) as i64 - 2;
                size.cell(near(row), near(col))
            }
            None => size.nth(self.rng.below(size.area())),
        };
        (0..64).filter_map(|_| any_cell()).find(|&cell| {
            cell.distance(self.start) > 1
                && mine.is_none_or(|mine| self.layout.is_mine(cell) == mine)
        })
    }

    fn flip(&mut self, cells: [Cell; 2]) {
        cells.into_iter().for_each(|cell| self.layout.set_mine(cell, !self.layout.is_mine(cell)));
    }
}
