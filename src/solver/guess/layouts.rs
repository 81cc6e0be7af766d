//! Listing every layout of a few cells.

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::{Site, bits};

/// The most cells whose layouts can be listed: one bit each.
pub const MAX_CELLS: usize = 64;

/// Some of the cells in hand, one bit each.
pub type Cells = u64;

/// The bits of those of `cells` that are unknown neighbours of `site`.
pub fn neighbours(knowledge: &Knowledge, cells: &[Site], site: Site) -> Cells {
    let place = |neighbour| cells.iter().position(|&cell| cell == neighbour);
    knowledge.unknown_around(site).filter_map(place).fold(0, |set, bit| set | 1 << bit)
}

/// The unknown cells in an order that finishes counts early, so that [`list`] meets few dead ends.
pub fn listing_order(knowledge: &Knowledge) -> Vec<Site> {
    let mut cells = Vec::with_capacity(MAX_CELLS);
    let mut counts = knowledge.counts().to_vec();
    let unlisted = |cells: &[Site], count| {
        knowledge.unknown_around(count).filter(|cell| !cells.contains(cell)).count()
    };
    while let Some(next) = (0..counts.len()).min_by_key(|&place| unlisted(&cells, counts[place])) {
        let fresh: Vec<_> = knowledge
            .unknown_around(counts.swap_remove(next))
            .filter(|cell| !cells.contains(cell))
            .collect();
        cells.extend(fresh);
    }
    cells.extend(knowledge.unknown_sites().filter(|&site| !knowledge.touches_a_count(site)));
    cells
}

/// Every way to lay `mines` in `cells` that meets the counts they touch, or `Exhausted` if there
/// are more than `limit`. No other unknown cell may touch those counts.
pub fn list(
    knowledge: &Knowledge,
    cells: &[Site],
    mines: usize,
    limit: usize,
    budget: &mut Budget,
) -> Result<Vec<Cells>, Exhausted> {
    list_with_needs(knowledge, cells, mines, |count| knowledge.need(count) as u32, limit, budget)
}

/// The same, where `need` tells how many mines a count has among `cells`.
pub fn list_with_needs(
    knowledge: &Knowledge,
    cells: &[Site],
    mines: usize,
    need: impl Fn(Site) -> u32,
    limit: usize,
    budget: &mut Budget,
) -> Result<Vec<Cells>, Exhausted> {
    let all = Cells::MAX >> (MAX_CELLS - cells.len());
    let rules_on = |&cell: &Site| -> Vec<Rule> {
        let counts = knowledge.around(cell, State::Open);
        let rules = counts.map(|count| (neighbours(knowledge, cells, count), need(count)));
        std::iter::once((all, mines as u32)).chain(rules).collect()
    };
    let rules: Vec<_> = cells.iter().map(rules_on).collect();
    let (mut found, mut partial) = (Vec::new(), vec![(0, all)]);
    while let Some((laid, undecided)) = partial.pop() {
        budget.spend(4)?;
        match bits(undecided).next() {
            None if found.len() == limit => return Err(Exhausted),
            None => found.push(laid),
            Some(cell) => {
                let rest = undecided & !(1 << cell);
                let choices = [(laid, rest), (laid | 1 << cell, rest)].into_iter();
                partial.extend(
                    choices
                        .filter(|&choice| rules[cell].iter().all(|&rule| can_meet(rule, choice))),
                );
            }
        }
    }
    Ok(found)
}

/// So many mines lie among these cells.
type Rule = (Cells, u32);

fn can_meet((among, need): Rule, (laid, undecided): (Cells, Cells)) -> bool {
    (laid & among).count_ones() <= need && need <= ((laid | undecided) & among).count_ones()
}
