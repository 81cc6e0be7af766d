//! Fifty-fifties that no count can decide. The risk of such a guess never falls, and its count may
//! help elsewhere, so it is best made at once.

use rustc_hash::FxHashMap;

use super::probe::{Node, Probe};
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// Returns the cells of each chain that can be filled in two ways which no other cell can tell
/// apart.
///
/// Each link of a chain is a count that needs one mine from two cells.
pub fn chains(knowledge: &Knowledge) -> Vec<Vec<Site>> {
    let (mut sides, mut chains) = (FxHashMap::default(), Vec::new());
    let links = knowledge.counts().iter().filter(|&&count| is_link(knowledge, count));
    for first in links.filter_map(|&link| knowledge.unknown_around(link).next()) {
        if sides.contains_key(&first) {
            continue;
        }
        let chain = trace_chain(knowledge, first, &mut sides);
        if is_unavoidable(knowledge, &chain) {
            chains.push(chain.into_iter().map(|(cell, _)| cell).collect());
        }
    }
    chains
}

/// Returns the highest possible win chance. Each undecidable fifty-fifty halves it.
pub fn ceiling(chains: &[Vec<Site>]) -> f64 {
    chains.iter().map(|_| 0.5).product()
}

fn is_link(knowledge: &Knowledge, count: Site) -> bool {
    knowledge.need(count) == 1 && knowledge.room(count) == 2
}

/// Returns the cells linked to `first`, each with its side: 1 if it goes as `first` does, else -1.
fn trace_chain(
    knowledge: &Knowledge,
    first: Site,
    sides: &mut FxHashMap<Site, i32>,
) -> Vec<(Site, i32)> {
    let mut chain = vec![(first, 1)];
    sides.insert(first, 1);
    let mut next = 0;
    while let Some(&(cell, side)) = chain.get(next) {
        let links = knowledge.around(cell, State::Open).filter(|&count| is_link(knowledge, count));
        for other in links.flat_map(|link| knowledge.unknown_around(link)) {
            sides.entry(other).or_insert_with(|| {
                chain.push((other, -side));
                -side
            });
        }
        next += 1;
    }
    chain
}

/// Returns whether the mine total, and every cell that could ever show a count, sees both sides
/// alike. Each cell of `chain` has the side 1 or -1, and the mines are on one side or the other.
pub fn is_unavoidable(knowledge: &Knowledge, chain: &[(Site, i32)]) -> bool {
    let mut balance = FxHashMap::<Site, i32>::default();
    for &(cell, side) in chain {
        let sighted = [State::Unknown, State::Safe, State::Open];
        for watcher in sighted.into_iter().flat_map(|state| knowledge.around(cell, state)) {
            *balance.entry(watcher).or_default() += side;
        }
    }
    chain.iter().for_each(|(cell, _)| _ = balance.remove(cell));
    chain.iter().map(|(_, side)| side).sum::<i32>() == 0 && balance.values().all(|&sum| sum == 0)
}

// Fifty-fifties that may lie ahead

/// Allows for rounding when two chances are compared.
const NEARLY: f64 = 1.0 - 1e-9;

/// Returns a cell that is safe unless it is part of a fifty-fifty, so that it costs nothing to open
/// it now.
pub fn free_guess(node: &Node, probe: &mut Probe, budget: &mut Budget) -> Option<Site> {
    let row = node.knowledge.sites().stride();
    node.knowledge.unknown_sites().find_map(|a| {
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
            .filter(|pattern| pattern.is_possible(node.knowledge))
            .find_map(|pattern| pattern.free_cell(node, probe, budget))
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

    /// Returns the unknown cells that could split it.
    fn walls(&self, knowledge: &Knowledge) -> impl Iterator<Item = Site> {
        self.splitters.iter().copied().filter(|&site| knowledge.state(site) == State::Unknown)
    }

    fn is_possible(&self, knowledge: &Knowledge) -> bool {
        self.cells().all(|site| knowledge.state(site) == State::Unknown)
            && self.splitters.iter().all(|&site| knowledge.state(site) != State::Open)
    }

    /// Returns the pattern's safest cell, if that cell can be a mine only as part of the
    /// fifty-fifty.
    fn free_cell(&self, node: &Node, probe: &mut Probe, budget: &mut Budget) -> Option<Site> {
        let cell = self.cells().min_by_key(|&cell| node.risks[cell].to_bits())?;
        let risk = NEARLY * node.risks[cell];
        // The two fillings are equally likely, and each needs every wall.
        if self.walls(node.knowledge).any(|wall| node.risks[wall] < 2.0 * risk) {
            return None;
        }
        let suppose = |copy: &mut Knowledge| {
            let mines = self.mines.iter().copied().chain(self.walls(node.knowledge));
            mines.for_each(|site| copy.decide(site, true));
            self.safe.iter().for_each(|&site| copy.decide(site, false));
        };
        (probe.chance(node, budget, suppose).ok()? >= risk).then_some(cell)
    }
}
