//! Searching a list of layouts for the play that wins in the most of them.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::layouts::{Cells, MOST_CELLS, neighbours};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::Knowledge;
use crate::solver::sites::{Site, bits};

/// The most layouts that are searched.
pub const MOST_LAYOUTS: usize = 30_000;

/// How many of the safest cells are tried at each turn; twice as many for the first move. Up to a
/// thousand layouts that is all of them, so the play is perfect.
fn width(layouts: usize) -> usize {
    match layouts {
        ..=1000 => MOST_CELLS,
        1001..=8000 => 5,
        _ => 3,
    }
}

/// What each cell would show in one layout: a bit for its count, or 0 for a mine.
/// The counts 0 and 8 share a bit, which at worst overlooks a rare way to tell layouts apart.
type Shown = [u8; MOST_CELLS];

/// Some layouts that a player cannot tell apart yet: a span of [`Search::members`].
type Set = Range<usize>;

/// Cells worth opening, safest first, each with the number of layouts in which it is safe.
type Moves = SmallVec<[(u16, u8); MOST_CELLS]>;

/// The cell to open first, and the number of `layouts` that the best play from there wins.
pub fn best(
    knowledge: &Knowledge,
    cells: &[Site],
    layouts: &[Cells],
    budget: &mut Budget,
) -> Result<(Site, usize), Exhausted> {
    let around: Vec<_> = cells.iter().map(|&cell| neighbours(knowledge, cells, cell)).collect();
    budget.spend(layouts.len() * cells.len() / 2)?;
    let shown = layouts.iter().map(|&layout| show(layout, &around)).collect();
    let members = (0..layouts.len() as u16).collect();
    let width = width(layouts.len());
    let mut search = Search { shown, members, known: FxHashMap::default(), budget, width };
    let moves = search.moves(&(0..layouts.len()));
    let (wins, cell) =
        search.best_of(&(0..layouts.len()), &moves[..moves.len().min(2 * width)], 0)?;
    // With nothing left to learn, one layout is as good a bet as another.
    let cell = cell.unwrap_or_else(|| layouts[0].trailing_ones() as u8);
    Ok((cells[usize::from(cell)], wins))
}

fn show(layout: Cells, around: &[Cells]) -> Shown {
    let mut shown = [0; MOST_CELLS];
    for (cell, neighbours) in around.iter().enumerate() {
        shown[cell] = u8::from(layout >> cell & 1 == 0) << ((layout & neighbours).count_ones() % 8);
    }
    shown
}

#[derive(Clone, Copy)]
enum Known {
    Exactly(u16),
    AtMost(u16),
}

struct Search<'a> {
    shown: Vec<Shown>,
    /// The layouts of each set on the way down from the first.
    members: Vec<u16>,
    known: FxHashMap<u64, Known>,
    budget: &'a mut Budget,
    width: usize,
}

impl Search<'_> {
    /// The wins in a set if they are above `bar`; otherwise some bound that is not.
    fn wins(&mut self, set: &Set, bar: usize) -> Result<usize, Exhausted> {
        if set.len() <= bar.max(1) {
            return Ok(set.len());
        }
        self.budget.spend(8 + set.len() / 2)?;
        if let [a, b] = self.members[set.clone()] {
            return Ok(1 + usize::from(self.tells_apart(a, b)));
        }
        let key = self.members[set.clone()]
            .iter()
            .fold(0, |key: u64, &member| key.wrapping_add(scramble(member)));
        match self.known.get(&key) {
            Some(&Known::Exactly(wins)) => return Ok(wins.into()),
            Some(&Known::AtMost(wins)) if usize::from(wins) <= bar => return Ok(wins.into()),
            _ => self.budget.spend(30 + 2 * set.len())?,
        }
        let mut moves = self.moves(set);
        moves.truncate(self.width);
        let (wins, _) = self.best_of(set, &moves, bar)?;
        self.known
            .insert(key, if wins > bar { Known::Exactly } else { Known::AtMost }(wins as u16));
        Ok(wins)
    }

    fn tells_apart(&self, a: u16, b: u16) -> bool {
        let pairs = self.shown[usize::from(a)].iter().zip(&self.shown[usize::from(b)]);
        pairs.fold(false, |found, (&a, &b)| found | ((a != b) & (a != 0) & (b != 0)))
    }

    /// The cells that can show more than one count. If one is sure to be safe, just that one.
    fn moves(&self, set: &Set) -> Moves {
        let (mut safe, mut seen) = ([0u16; MOST_CELLS], [0u8; MOST_CELLS]);
        for &member in &self.members[set.clone()] {
            let shown = &self.shown[usize::from(member)];
            for cell in 0..MOST_CELLS {
                safe[cell] += u16::from(shown[cell] != 0);
                seen[cell] |= shown[cell];
            }
        }
        let live = (0..MOST_CELLS).fold(0, |live, cell| {
            live | u64::from(seen[cell] & seen[cell].wrapping_sub(1) != 0) << cell
        });
        let live = || bits(live).map(|cell| (safe[cell], cell as u8));
        if let Some(free) = live().find(|&(safe, _)| usize::from(safe) == set.len()) {
            return [free].into_iter().collect();
        }
        let mut moves: Moves = live().collect();
        moves.sort_unstable_by_key(|&(safe, cell)| (Reverse(safe), cell));
        moves
    }

    /// The best of `moves` that wins more than `bar`. A player can always win one layout.
    fn best_of(
        &mut self,
        set: &Set,
        moves: &[(u16, u8)],
        bar: usize,
    ) -> Result<(usize, Option<u8>), Exhausted> {
        let mut best = (bar.max(1), None);
        for &(safe, cell) in moves {
            if usize::from(safe) <= best.0 {
                break;
            }
            let wins = self.wins_after(set, cell.into(), best.0)?;
            if wins > best.0 {
                best = (wins, Some(cell));
            }
        }
        Ok(best)
    }

    /// Like [`Self::wins`], when `cell` is opened first.
    fn wins_after(&mut self, set: &Set, cell: usize, bar: usize) -> Result<usize, Exhausted> {
        self.budget.spend(6 + set.len() / 2)?;
        let top = self.members.len();
        let parts = self.split(set, cell);
        let mut possible: usize = parts.iter().map(Set::len).sum();
        for part in &parts {
            let others = possible - part.len();
            possible = others + self.wins(part, bar.saturating_sub(others))?;
            if possible <= bar {
                break;
            }
        }
        self.members.truncate(top);
        Ok(possible)
    }

    /// Sorts the layouts in which `cell` is safe by what it shows, into new sets, largest first.
    fn split(&mut self, set: &Set, cell: usize) -> SmallVec<[Set; 8]> {
        let part_of = |member: u16| self.shown[usize::from(member)][cell].trailing_zeros() as usize;
        let mut ends = [0; 9];
        self.members[set.clone()].iter().for_each(|&member| ends[part_of(member)] += 1);
        let mut parts = SmallVec::<[Set; 8]>::new();
        let mut next = self.members.len();
        for (part, end) in ends.iter_mut().enumerate() {
            let start = next;
            next += std::mem::replace(end, start);
            parts.extend((next > start && part < 8).then_some(start..next));
        }
        self.members.resize(next, 0);
        for place in set.clone() {
            let member = self.members[place];
            let end = &mut ends[part_of(member)];
            self.members[*end] = member;
            *end += 1;
        }
        parts.sort_unstable_by_key(|part| (Reverse(part.len()), part.start));
        parts
    }
}

/// A random-looking number for each layout. Their sum names a set.
fn scramble(member: u16) -> u64 {
    let spread = (u64::from(member) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}
