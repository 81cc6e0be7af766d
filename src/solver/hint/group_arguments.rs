//! The simplest argument for what a group of counts proves.

use super::deduction::{Argument, Deduction, Elsewhere, cells_around, overlapping};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// The most counts that a person could follow as an overlap.
const MAX_IN_OVERLAP: usize = 8;

/// The cells that some counts prove, in row order.
#[derive(Default)]
pub struct Proved {
    pub mines: Vec<Site>,
    pub safe: Vec<Site>,
}

impl Proved {
    pub fn add(&mut self, site: Site, mine: bool) {
        if mine { &mut self.mines } else { &mut self.safe }.push(site);
    }

    pub fn has(&self, site: Site) -> bool {
        self.mines.binary_search(&site).is_ok() || self.safe.binary_search(&site).is_ok()
    }
}

/// An overlap if there is one, even if it proves less than `proved`: the rest is another step.
pub fn local_deduction(knowledge: &Knowledge, counts: Vec<Site>, proved: Proved) -> Deduction {
    let overlap = sides(knowledge, &counts).and_then(|[one, other]| {
        Deduction::overlap(knowledge, &one, &other)
            .or_else(|| Deduction::overlap(knowledge, &other, &one))
    });
    overlap.unwrap_or_else(|| Deduction {
        premises: cells_around(knowledge, &counts, State::Mine),
        safe_premises: cells_around(knowledge, &counts, State::Safe),
        mines: proved.mines,
        safe: proved.safe,
        ..Deduction::new(Argument::Cases, counts)
    })
}

/// Parts a small group in two, with each count opposite to one that it overlaps.
fn sides(knowledge: &Knowledge, counts: &[Site]) -> Option<[Vec<Site>; 2]> {
    let (&first, rest) = counts.split_first().filter(|_| counts.len() <= MAX_IN_OVERLAP)?;
    let (mut sides, mut rest) = ([vec![first], Vec::new()], rest.to_vec());
    while !rest.is_empty() {
        let (index, side) = rest.iter().enumerate().find_map(|(index, &count)| {
            let meets = |side: &Vec<_>| overlapping(knowledge, count).any(|c| side.contains(&c));
            Some((index, sides.iter().position(meets)?))
        })?;
        sides[1 - side].push(rest.remove(index));
    }
    sides.iter_mut().for_each(|side| side.sort_unstable());
    Some(sides)
}

/// Its premises are all the mines proved so far, so that "mines left" is what a player would count.
pub fn total_deduction(knowledge: &Knowledge, counts: Vec<Site>, proved: Proved) -> Deduction {
    let beside = cells_around(knowledge, &counts, State::Unknown);
    let touches: u32 = counts.iter().map(|&count| u32::from(knowledge.room(count))).sum();
    let others = knowledge.unknown_cells() - beside.len();
    let reaches = |cells: &[Site]| cells.iter().any(|cell| beside.binary_search(cell).is_err());
    let elsewhere = match others {
        0 => Elsewhere::NoCells,
        _ if reaches(&proved.safe) => Elsewhere::Safe,
        _ if reaches(&proved.mines) => Elsewhere::Mines(others),
        _ => Elsewhere::Undecided(others),
    };
    let argument = Argument::Total { apart: touches as usize == beside.len(), elsewhere };
    let all_in = |state| knowledge.sites().span().filter(move |&s| knowledge.state(s) == state);
    let Proved { mut mines, mut safe } = proved;
    let mut safe_premises: Vec<_> = all_in(State::Safe).collect();
    if elsewhere == Elsewhere::Safe {
        // Whatever else follows would be a second deduction.
        mines.clear();
        safe.append(&mut safe_premises);
        safe_premises = cells_around(knowledge, &counts, State::Safe);
        safe.retain(|cell| beside.binary_search(cell).is_err() && !safe_premises.contains(cell));
        safe.sort_unstable();
    }
    let premises = all_in(State::Mine).collect();
    Deduction { premises, safe_premises, mines, safe, ..Deduction::new(argument, counts) }
}
