//! Fifty-fifties that may lie ahead, and which guesses would head them off.

use smallvec::SmallVec;

use super::probe::{Probe, Root};
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// A pattern that needs more mines round it than this is too unlikely to matter.
const MOST_WALLS: usize = 3;

/// A pattern that looks less likely than this is not worth counting exactly.
const NEGLIGIBLE: f64 = 0.001;

/// What the patterns mean for the guess at hand.
pub enum Futures {
    /// This cell is safe unless it is part of a fifty-fifty, so it costs nothing to open it now.
    Free(Site),
    /// For each site, the share of layouts that a fifty-fifty would lose and opening it would save.
    Influence(Vec<f64>),
}

pub fn find(root: &Root, probe: &mut Probe, budget: &mut Budget) -> Futures {
    let mut influence = vec![0.0; root.risks.len()];
    for pattern in
        root.knowledge.unknown_sites().flat_map(|site| Pattern::all_at(root.knowledge, site))
    {
        let chance = pattern.chance(root, probe, budget);
        let cells = pattern.mines.iter().chain(&pattern.safe);
        if let Some(&cell) = cells.clone().find(|&&cell| chance >= root.risks[cell] * (1.0 - 1e-9))
        {
            return Futures::Free(cell);
        }
        cells.chain(&pattern.walls).for_each(|&site| influence[site] += chance);
    }
    Futures::Influence(influence)
}

/// A pair, or a 2 by 2 block, that is a fifty-fifty if the cells that could split it are mines.
struct Pattern {
    /// One of its two fillings: half of its cells are mines and the others safe.
    mines: SmallVec<[Site; 2]>,
    safe: SmallVec<[Site; 2]>,
    /// The unknown cells that could split it.
    walls: SmallVec<[Site; MOST_WALLS]>,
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
            && walls().count() <= MOST_WALLS
            && splitters.iter().all(|&site| knowledge.state(site) != State::Open);
        possible.then(|| Self { mines: mines.into(), safe: safe.into(), walls: walls().collect() })
    }

    /// The chance that the walls are mines and the pattern has this filling. The other is as likely.
    fn chance(&self, root: &Root, probe: &mut Probe, budget: &mut Budget) -> f64 {
        let mines = self.mines.iter().chain(&self.walls).map(|&site| (site, true));
        let facts = mines.chain(self.safe.iter().map(|&site| (site, false)));
        let alone = |(site, mine): (Site, bool)| {
            if mine { root.risks[site] } else { 1.0 - root.risks[site] }
        };
        match facts.clone().map(alone).product() {
            rough if rough < NEGLIGIBLE => rough,
            _ => {
                let suppose =
                    |copy: &mut Knowledge| facts.for_each(|(site, mine)| copy.decide(site, mine));
                probe.chance(root, budget, suppose).unwrap_or(0.0)
            }
        }
    }
}
