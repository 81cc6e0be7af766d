//! Fifty-fifties that may lie ahead, and the guesses that they make free.

use smallvec::SmallVec;

use super::probe::{Probe, Root};
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// Allows for rounding when two chances are compared.
const NEARLY: f64 = 1.0 - 1e-9;

/// A cell that is safe unless it is part of a fifty-fifty, so that it costs nothing to open it now.
pub fn free_guess(root: &Root, probe: &mut Probe, budget: &mut Budget) -> Option<Site> {
    let sites = root.knowledge.unknown_sites();
    let mut patterns = sites.flat_map(|site| Pattern::all_at(root.knowledge, site));
    patterns.find_map(|pattern| pattern.free_cell(root, probe, budget))
}

/// A pair, or a 2 by 2 block, that is a fifty-fifty if the cells that could split it are mines.
struct Pattern {
    /// One of its two fillings: half of its cells are mines and the others safe.
    mines: SmallVec<[Site; 2]>,
    safe: SmallVec<[Site; 2]>,
    /// The unknown cells that could split it.
    walls: SmallVec<[Site; 6]>,
}

impl Pattern {
    /// The patterns whose top left cell is `a`.
    fn all_at(knowledge: &Knowledge, a: Site) -> SmallVec<[Self; 1]> {
        let row = knowledge.sites().stride();
        let (b, c, d) = (a + 1, a + row, a + row + 1);
        let shapes: [[&[Site]; 3]; 3] = [
            [&[a], &[b], &[a - row - 1, a - 1, c - 1, b - row + 1, b + 1, d + 1]],
            [&[a], &[c], &[a - row - 1, a - row, b - row, c + row - 1, c + row, d + row]],
            [&[a, d], &[b, c], &[a - row - 1, b - row + 1, c + row - 1, d + row + 1]],
        ];
        shapes.into_iter().filter_map(|shape| Self::new(knowledge, shape)).collect()
    }

    fn new(knowledge: &Knowledge, [mines, safe, splitters]: [&[Site]; 3]) -> Option<Self> {
        let is_unknown = |&site: &Site| knowledge.state(site) == State::Unknown;
        let walls = || splitters.iter().copied().filter(is_unknown);
        let possible = mines.iter().chain(safe).all(is_unknown)
            && splitters.iter().all(|&site| knowledge.state(site) != State::Open);
        possible.then(|| Self { mines: mines.into(), safe: safe.into(), walls: walls().collect() })
    }

    /// Its safest cell, if that is a mine only when the walls are and the pattern has that filling.
    fn free_cell(&self, root: &Root, probe: &mut Probe, budget: &mut Budget) -> Option<Site> {
        let cell =
            *self.mines.iter().chain(&self.safe).min_by_key(|&&cell| root.risks[cell].to_bits())?;
        let risk = NEARLY * root.risks[cell];
        // The two fillings are equally likely, and each needs every wall.
        if self.walls.iter().any(|&wall| root.risks[wall] < 2.0 * risk) {
            return None;
        }
        let suppose = |copy: &mut Knowledge| {
            self.mines.iter().chain(&self.walls).for_each(|&site| copy.decide(site, true));
            self.safe.iter().for_each(|&site| copy.decide(site, false));
        };
        (probe.chance(root, budget, suppose).ok()? >= risk).then_some(cell)
    }
}
