//! Fifty-fifties: guesses that no count will ever decide, and the chance of meeting one later.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::probe::Probe;
use super::tune;
use crate::solver::budget::Budget;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// A cell of a chain that can be filled in two ways which no other cell can tell apart.
///
/// Each link of a chain is a count that needs one mine from two cells.
pub fn in_chain(knowledge: &Knowledge) -> Option<Site> {
    let mut sides = FxHashMap::default();
    let links = knowledge.counts().iter().filter(|&&count| is_link(knowledge, count));
    links.filter_map(|&link| knowledge.unknown_around(link).next()).find(|&first| {
        !sides.contains_key(&first) && {
            let chain = trace_chain(knowledge, first, &mut sides);
            is_unavoidable(knowledge, &chain)
        }
    })
}

fn is_link(knowledge: &Knowledge, count: Site) -> bool {
    knowledge.need(count) == 1 && knowledge.ring(count).count_ones() == 2
}

/// The cells linked to `first`, each with its side: 1 if it goes as `first` does, else -1.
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

/// Whether the mine total, and every cell that could ever show a count, sees both sides alike.
fn is_unavoidable(knowledge: &Knowledge, chain: &[(Site, i32)]) -> bool {
    let mut balance = FxHashMap::<Site, i32>::default();
    for &(cell, side) in chain {
        for watcher in knowledge.unknown_around(cell).chain(knowledge.around(cell, State::Open)) {
            *balance.entry(watcher).or_default() += side;
        }
    }
    chain.iter().for_each(|(cell, _)| _ = balance.remove(cell));
    chain.iter().map(|(_, side)| side).sum::<i32>() == 0 && balance.values().all(|&sum| sum == 0)
}

/// A pair, or a 2 by 2 block, that is a fifty-fifty if the cells that could split it are mines.
struct Trap {
    /// One of its two fillings: half of its cells are mines and the others safe.
    mines: SmallVec<[Site; 2]>,
    safe: SmallVec<[Site; 2]>,
    /// The unknown cells that could split it.
    walls: SmallVec<[Site; 6]>,
}

impl Trap {
    fn new(
        knowledge: &Knowledge,
        mines: &[Site],
        safe: &[Site],
        splitters: &[Site],
    ) -> Option<Self> {
        let in_state = |state| move |site: &Site| knowledge.state(*site) == state;
        let walls: SmallVec<_> =
            splitters.iter().copied().filter(in_state(State::Unknown)).collect();
        let possible = walls.len() <= tune("WALLS", 3.0) as usize
            && !splitters.iter().any(in_state(State::Open));
        possible.then(|| Self { mines: mines.into(), safe: safe.into(), walls })
    }

    /// The traps whose top left cell is `a`.
    fn all_at(knowledge: &Knowledge, a: Site) -> impl Iterator<Item = Self> {
        let row = knowledge.sites().stride();
        let (b, c, d) = (a + 1, a + row, a + row + 1);
        let unknown =
            |sites: &[Site]| sites.iter().all(|&site| knowledge.state(site) == State::Unknown);
        let across = [a - row - 1, a - 1, c - 1, b - row + 1, b + 1, d + 1];
        let down = [a - row - 1, a - row, b - row, c + row - 1, c + row, d + row];
        let corners = [a - row - 1, b - row + 1, c + row - 1, d + row + 1];
        let traps = [
            unknown(&[b]).then(|| Self::new(knowledge, &[a], &[b], &across)),
            unknown(&[c]).then(|| Self::new(knowledge, &[a], &[c], &down)),
            unknown(&[b, c, d]).then(|| Self::new(knowledge, &[a, d], &[b, c], &corners)),
        ];
        traps.into_iter().flatten().flatten()
    }

    /// The chance that the walls are mines and the trap has this filling. The other is as likely.
    fn chance(
        &self,
        risks: &[f64],
        probe: &mut Probe,
        root: &super::probe::Root,
        budget: &mut Budget,
    ) -> f64 {
        let mines = || self.mines.iter().chain(&self.walls).copied();
        let rough: f64 = mines()
            .map(|site| risks[site])
            .chain(self.safe.iter().map(|&s| 1.0 - risks[s]))
            .product();
        if rough < tune("ROUGH", 0.004) {
            return rough;
        }
        let facts =
            mines().map(|site| (site, true)).chain(self.safe.iter().map(|&site| (site, false)));
        let suppose =
            |knowledge: &mut Knowledge| facts.for_each(|(site, mine)| knowledge.decide(site, mine));
        probe.chance(root, budget, suppose).unwrap_or(0.0)
    }
}

/// What the fifty-fifties that may lie ahead mean for the guess at hand.
pub enum Traps {
    /// This cell is safe unless it is part of a fifty-fifty, so it costs nothing to open it now.
    Sprung(Site),
    /// For each site, the share of layouts that a fifty-fifty would lose and opening it would save.
    Influence(Vec<f64>),
}

pub fn find_traps(
    root: &super::probe::Root,
    risks: &[f64],
    probe: &mut Probe,
    budget: &mut Budget,
) -> Traps {
    let knowledge = root.knowledge;
    let mut influence = vec![0.0; risks.len()];
    for trap in knowledge.unknown_sites().flat_map(|site| Trap::all_at(knowledge, site)) {
        let chance = trap.chance(risks, probe, root, budget);
        let cells = trap.mines.iter().chain(&trap.safe);
        if let Some(&cell) = cells.clone().find(|&&cell| chance >= risks[cell] * (1.0 - 1e-9)) {
            return Traps::Sprung(cell);
        }
        cells.for_each(|&site| influence[site] += chance);
        trap.walls.iter().for_each(|&site| influence[site] += chance * tune("WALLW", 1.0));
    }
    Traps::Influence(influence)
}
