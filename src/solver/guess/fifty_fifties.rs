//! Fifty-fifties that stand on the board now. Their risk will never fall and their count may help,
//! so they are best guessed at once.

use rustc_hash::FxHashMap;

use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// The cells of each chain that can be filled in two ways which no other cell can tell apart.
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

/// The best chance of a win that these chains allow.
pub fn ceiling(chains: &[Vec<Site>]) -> f64 {
    chains.iter().map(|_| 0.5).product()
}

fn is_link(knowledge: &Knowledge, count: Site) -> bool {
    knowledge.need(count) == 1 && knowledge.room(count) == 2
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
/// Each cell of `chain` has the side 1 or -1, and the mines are on one side or the other.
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
