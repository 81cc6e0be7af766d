//! Fifty-fifties that may lie ahead, and the guesses that they make free.

use super::probe::{Probe, Root};
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// Allows for rounding when two chances are compared.
const NEARLY: f64 = 1.0 - 1e-9;

/// A cell that is safe unless it is part of a fifty-fifty, so that it costs nothing to open it now.
pub fn free_guess(root: &Root, probe: &mut Probe, budget: &mut Budget) -> Option<Site> {
    let row = root.knowledge.sites().stride();
    root.knowledge.unknown_sites().find_map(|a| {
        // The patterns whose top left cell is `a`.
        let (b, c, d) = (a + 1, a + row, a + row + 1);
        let shapes: [[&[Site]; 3]; 3] = [
            [&[a], &[b], &[a - row - 1, a - 1, c - 1, b - row + 1, b + 1, d + 1]],
            [&[a], &[c], &[a - row - 1, a - row, b - row, c + row - 1, c + row, d + row]],
            [&[a, d], &[b, c], &[a - row - 1, b - row + 1, c + row - 1, d + row + 1]],
        ];
        let patterns =
            shapes.iter().map(|&[mines, safe, splitters]| Pattern { mines, safe, splitters });
        patterns
            .filter(|pattern| pattern.is_possible(root.knowledge))
            .find_map(|pattern| pattern.free_cell(root, probe, budget))
    })
}

/// A pair, or a 2 by 2 block, that is a fifty-fifty if the cells that could split it are mines.
struct Pattern<'a> {
    /// One of its two fillings: half of its cells are mines and the others safe.
    mines: &'a [Site],
    safe: &'a [Site],
    splitters: &'a [Site],
}

impl Pattern<'_> {
    fn cells(&self) -> impl Iterator<Item = Site> {
        self.mines.iter().chain(self.safe).copied()
    }

    /// The unknown cells that could split it.
    fn walls(&self, knowledge: &Knowledge) -> impl Iterator<Item = Site> {
        self.splitters.iter().copied().filter(|&site| knowledge.state(site) == State::Unknown)
    }

    fn is_possible(&self, knowledge: &Knowledge) -> bool {
        self.cells().all(|site| knowledge.state(site) == State::Unknown)
            && self.splitters.iter().all(|&site| knowledge.state(site) != State::Open)
    }

    /// Its safest cell, if that is a mine only when the walls are and the pattern has that filling.
    fn free_cell(&self, root: &Root, probe: &mut Probe, budget: &mut Budget) -> Option<Site> {
        let cell = self.cells().min_by_key(|&cell| root.risks[cell].to_bits())?;
        let risk = NEARLY * root.risks[cell];
        // The two fillings are equally likely, and each needs every wall.
        if self.walls(root.knowledge).any(|wall| root.risks[wall] < 2.0 * risk) {
            return None;
        }
        let suppose = |copy: &mut Knowledge| {
            let mines = self.mines.iter().copied().chain(self.walls(root.knowledge));
            mines.for_each(|site| copy.decide(site, true));
            self.safe.iter().for_each(|&site| copy.decide(site, false));
        };
        (probe.chance(root, budget, suppose).ok()? >= risk).then_some(cell)
    }
}
