//! Listing every layout of a few cells.

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::{Site, bits};

/// The most cells whose layouts can be listed: one bit each.
pub const MOST_CELLS: usize = 64;

/// Some of the cells in hand, one bit each.
pub type Cells = u64;

/// The bits of those of `cells` that are unknown neighbours of `site`.
pub fn neighbours(knowledge: &Knowledge, cells: &[Site], site: Site) -> Cells {
    let place = |neighbour| cells.iter().position(|&cell| cell == neighbour);
    knowledge.unknown_around(site).filter_map(place).fold(0, |set, bit| set | 1 << bit)
}

/// Every way to lay `mines` in `cells` that meets the counts they touch, or `Exhausted` if there
/// are more than `limit`. No other unknown cell may touch those counts.
pub fn list(
    knowledge: &Knowledge,
    (cells, mines): (&[Site], usize),
    limit: usize,
    budget: &mut Budget,
) -> Result<Vec<Cells>, Exhausted> {
    let rule = |count| (neighbours(knowledge, cells, count), knowledge.need(count) as u32);
    let rules_of = |&cell: &Site| knowledge.around(cell, State::Open).map(rule).collect();
    let rules: Vec<Vec<_>> = cells.iter().map(rules_of).collect();
    let all = Cells::MAX >> (MOST_CELLS - cells.len());
    let mut found = Vec::new();
    let mut partial: Vec<(Cells, Cells)> = vec![(0, all)];
    while let Some((laid, undecided)) = partial.pop() {
        budget.spend(4)?;
        match bits(undecided).next() {
            None if found.len() == limit => return Err(Exhausted),
            None => found.push(laid),
            Some(cell) => {
                let rest = undecided & !(1 << cell);
                for laid in [laid, laid | 1 << cell] {
                    let can_meet = |&(among, need): &(Cells, u32)| {
                        (laid & among).count_ones() <= need
                            && need <= ((laid | rest) & among).count_ones()
                    };
                    if can_meet(&(all, mines as u32)) && rules[cell].iter().all(can_meet) {
                        partial.push((laid, rest));
                    }
                }
            }
        }
    }
    Ok(found)
}
