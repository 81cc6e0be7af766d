//! Recognising 1-2-1 and 1-2-2-1, which a player takes in as one step.

use super::deduction::{Argument, Deduction, cells_around, covered_around, touch};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::pairs::Pair;
use crate::solver::sites::Site;

const PATTERNS: [(&str, &[i8]); 2] = [("1-2-1", &[1, 2, 1]), ("1-2-2-1", &[1, 2, 2, 1])];

/// The pattern that begins with `pair`, unless it touches a cell that is proved safe, or a proved
/// mine that the pair does not need.
pub fn extend(knowledge: &Knowledge, pair: Pair) -> Option<Deduction> {
    let (name, counts) =
        PATTERNS.iter().find_map(|&(name, needs)| Some((name, line(knowledge, pair, needs)?)))?;
    let mines = mines_of(knowledge, pair, &counts)?;
    let premises = cells_around(knowledge, &counts, State::Mine);
    if premises != Deduction::overlap(knowledge, &[pair.high], &[pair.low])?.premises
        || !cells_around(knowledge, &counts, State::Safe).is_empty()
    {
        return None;
    }
    let mut safe = covered_around(knowledge, &counts);
    safe.retain(|cell| !mines.contains(cell) && !premises.contains(cell));
    Some(Deduction { premises, mines, safe, ..Deduction::new(Argument::Pattern(name), counts) })
}

/// The mines that the pairs at the two ends of `counts` prove, if they satisfy all the counts.
fn mines_of(knowledge: &Knowledge, pair: Pair, counts: &[Site]) -> Option<Vec<Site>> {
    let &[high, low] = counts.last_chunk()?;
    let mirror = knowledge.pairs(high).find(|mirror| mirror.low == low)?;
    let mut mines = Vec::from_iter(pair.mine_sites(knowledge).chain(mirror.mine_sites(knowledge)));
    mines.sort_unstable();
    mines.dedup();
    let beside = |count| mines.iter().filter(|&&mine| touch(knowledge, count, mine)).count() as i8;
    counts.iter().all(|&count| beside(count) == knowledge.need(count)).then_some(mines)
}

/// The row or column of counts that begins with `pair`, if they need just these numbers of mines.
fn line(knowledge: &Knowledge, Pair { high, low, .. }: Pair, needs: &[i8]) -> Option<Vec<Site>> {
    if ![1, knowledge.sites().stride()].contains(&high.abs_diff(low)) {
        return None;
    }
    let step = high as isize - low as isize;
    // Only an open cell needs a mine, so the line stops at the border.
    let sites = (0..).map(|place| low.wrapping_add_signed(place * step));
    sites.zip(needs).map(|(site, &need)| (knowledge.need(site) == need).then_some(site)).collect()
}
