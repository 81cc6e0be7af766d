//! Fifty-fifties that stand on the board now. Their risk will never fall and their count may help,
//! so they are best guessed at once.

use rustc_hash::FxHashMap;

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
