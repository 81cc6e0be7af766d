//! The endgame: listing every layout of a few cells, and searching for the play that wins the most.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wide::u8x16;

use super::probe::Node;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::{Site, bits};

/// Up to this many layouts every move is tried at every turn, so the play is perfect.
pub const PERFECT_LAYOUTS: usize = 1000;

/// Up to this many layouts, two more cells are tried at each turn than in a larger endgame.
const WIDE_LAYOUTS: usize = 8000;

/// What each cell would show in one layout: a bit for its count, or 0 for a mine.
/// The counts 0 and 8 share a bit, which at worst overlooks a rare way to tell layouts apart.
type Shown = [u8; MAX_CELLS];

/// Some layouts that a player cannot tell apart yet: a span of [`Search::members`].
type Set = Range<usize>;

/// Cells worth opening, safest first, each with the number of layouts in which it is safe.
type Moves = SmallVec<[(u16, u8); MAX_CELLS]>;

/// A position small enough to search, with what has been found out about it so far.
#[derive(Debug)]
pub struct Endgame {
    cells: Vec<Site>,
    shown: Vec<Shown>,
    known: FxHashMap<u64, Known>,
    /// How many of the safest cells are tried at each turn after the first.
    width: usize,
    perfect: bool,
}

impl Endgame {
    /// Sets up the whole position, if it has some layouts but no more than `limit`, in few enough
    /// cells.
    pub fn of(node: &Node, limit: usize, budget: &mut Budget) -> Option<Self> {
        let knowledge = node.knowledge;
        if !(1..=MAX_CELLS).contains(&knowledge.unknown_cells())
            || node.layouts.to_f64() > limit as f64 + 0.5
        {
            return None;
        }
        let mut cells = listing_order(knowledge);
        let layouts =
            list(knowledge, &cells, knowledge.mines_left() as usize, limit, budget).ok()?;
        cells.extend(knowledge.safe().filter(|&site| knowledge.ring(site) != 0));
        (cells.len() <= MAX_CELLS).then(|| Self::new(knowledge, cells, &layouts, budget).ok())?
    }

    /// Sets up a search. `cells` begins with the unknown cells that `layouts` fill, and ends with
    /// any that are proved safe.
    pub fn new(
        knowledge: &Knowledge,
        cells: Vec<Site>,
        layouts: &[Cells],
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let around: Vec<_> =
            cells.iter().map(|&cell| neighbours(knowledge, &cells, cell)).collect();
        budget.spend(layouts.len() * cells.len() / 2)?;
        let shown = layouts.iter().map(|&layout| show(layout, &around)).collect();
        let can_show =
            |around: Cells, count| layouts.iter().any(|laid| (laid & around).count_ones() == count);
        let perfect = layouts.len() <= PERFECT_LAYOUTS
            && !around.iter().any(|&around| {
                around.count_ones() == 8 && can_show(around, 8) && can_show(around, 0)
            });
        Ok(Self { cells, shown, known: FxHashMap::default(), width: MAX_CELLS, perfect })
    }

    /// Forgets what was found. From now on, if it has too many layouts for perfect play, it tries
    /// only about `width` cells at each turn after the first.
    pub fn with_width(self, width: usize) -> Self {
        let width = match self.layouts() {
            ..=PERFECT_LAYOUTS => MAX_CELLS,
            layouts => width + if layouts <= WIDE_LAYOUTS { 2 } else { 0 },
        };
        Self { known: FxHashMap::default(), width, ..self }
    }

    pub fn layouts(&self) -> usize {
        self.shown.len()
    }

    /// Returns the cells that it may open.
    pub fn cells(&self) -> &[Site] {
        &self.cells
    }

    /// Converts a number of won layouts to a win chance.
    pub fn share(&self, wins: usize) -> f64 {
        wins as f64 / self.layouts() as f64
    }

    /// Returns whether the wins that it finds are those of perfect play.
    pub fn is_perfect(&self) -> bool {
        self.perfect
    }

    /// Returns the cell to open first, and the number of layouts that the best play from there
    /// wins.
    pub fn best(&mut self, budget: &mut Budget) -> Result<(Site, usize), Exhausted> {
        let (all, mut search) = (0..self.layouts(), self.search(budget));
        let moves = search.moves(&all);
        let (wins, cell) = search.best_of(&all, &moves, 0)?;
        // With nothing left to learn, one layout is as good a bet as another.
        let any_safe = || self.shown[0].iter().position(|&shown| shown != 0);
        Ok((self.cells[cell.map(usize::from).or_else(any_safe).unwrap_or(0)], wins))
    }

    /// Lists the cells that are worth opening first, safest first.
    pub fn first_moves(&mut self, budget: &mut Budget) -> Vec<Site> {
        let all = 0..self.layouts();
        let moves = self.search(budget).moves(&all);
        moves.iter().map(|&(_, cell)| self.cells[usize::from(cell)]).collect()
    }

    /// Finds the best first move among `sites`, with its wins. If the budget runs out, it returns
    /// the best so far, so the likeliest moves should come first.
    pub fn best_among(&mut self, sites: &[Site], budget: &mut Budget) -> Option<(Site, usize)> {
        let mut best = None;
        for &site in sites {
            let alpha = best.map_or(0, |(_, wins)| wins);
            let Ok(wins) = self.wins_above(site, alpha, budget) else { break };
            best = if wins > alpha { Some((site, wins)) } else { best };
        }
        best
    }

    /// Returns the number of layouts that the best play wins when it begins with an unknown `site`.
    pub fn wins_with(&mut self, site: Site, budget: &mut Budget) -> Result<usize, Exhausted> {
        self.wins_above(site, 0, budget)
    }

    /// Returns the wins of opening `site` if they exceed `alpha`, and otherwise an upper bound that
    /// does not.
    pub fn wins_above(
        &mut self,
        site: Site,
        alpha: usize,
        budget: &mut Budget,
    ) -> Result<usize, Exhausted> {
        let Some(cell) = self.cells.iter().position(|&cell| cell == site) else { return Ok(0) };
        let all = 0..self.layouts();
        self.search(budget).wins_after(&all, cell, alpha)
    }

    /// Returns the wins of the best play that begins by opening all of `sites` at once, as a chord
    /// does.
    pub fn wins_with_all(
        &mut self,
        sites: &[Site],
        budget: &mut Budget,
    ) -> Result<usize, Exhausted> {
        let cells: Vec<_> =
            (0..self.cells.len()).filter(|&cell| sites.contains(&self.cells[cell])).collect();
        let all = 0..self.layouts();
        self.search(budget).wins_after_all(&all, &cells)
    }

    fn search<'a>(&'a mut self, budget: &'a mut Budget) -> Search<'a> {
        let (members, width) = ((0..self.layouts() as u16).collect(), self.width);
        Search { shown: &self.shown, members, known: &mut self.known, budget, width }
    }
}

fn show(layout: Cells, around: &[Cells]) -> Shown {
    let mut shown = [0; MAX_CELLS];
    for (cell, neighbours) in around.iter().enumerate() {
        shown[cell] = u8::from(layout >> cell & 1 == 0) << ((layout & neighbours).count_ones() % 8);
    }
    shown
}

#[derive(Clone, Copy, Debug)]
enum Known {
    Exactly(u16),
    AtMost(u16),
}

struct Search<'a> {
    shown: &'a [Shown],
    /// The layouts of each set on the way down from the first.
    members: Vec<u16>,
    known: &'a mut FxHashMap<u64, Known>,
    budget: &'a mut Budget,
    width: usize,
}

impl Search<'_> {
    /// Returns the wins in a set if they exceed `alpha`, and otherwise an upper bound that does not.
    fn wins(&mut self, set: &Set, alpha: usize) -> Result<usize, Exhausted> {
        if set.len() <= alpha.max(1) {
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
            Some(&Known::AtMost(wins)) if usize::from(wins) <= alpha => return Ok(wins.into()),
            _ => self.budget.spend(30 + 2 * set.len())?,
        }
        let mut moves = self.moves(set);
        moves.truncate(self.width);
        let (wins, _) = self.best_of(set, &moves, alpha)?;
        self.known
            .insert(key, if wins > alpha { Known::Exactly } else { Known::AtMost }(wins as u16));
        Ok(wins)
    }

    fn tells_apart(&self, a: u16, b: u16) -> bool {
        let pairs = self.shown[usize::from(a)].iter().zip(&self.shown[usize::from(b)]);
        pairs.fold(false, |found, (&a, &b)| found | ((a != b) & (a != 0) & (b != 0)))
    }

    /// Lists the cells that can show more than one count. If one is sure to be safe, it is the only
    /// move.
    fn moves(&self, set: &Set) -> Moves {
        let (mut safe, mut seen) = ([0u16; MAX_CELLS], [0u8; MAX_CELLS]);
        for &member in &self.members[set.clone()] {
            let shown = &self.shown[usize::from(member)];
            for cell in 0..MAX_CELLS {
                // The sum cannot overflow, and a check for that would stop the vectorizer.
                safe[cell] = safe[cell].wrapping_add(u16::from(shown[cell] != 0));
                seen[cell] |= shown[cell];
            }
        }
        let mut live = 0;
        for (first, seen) in (0..).step_by(16).zip(seen.as_chunks().0) {
            // Taking away the lowest bit leaves nothing if the cell shows only one count.
            let seen = u8x16::new(*seen);
            let is_dead = (seen & (seen - u8x16::splat(1))).cmp_eq(u8x16::splat(0));
            live |= u64::from(!is_dead.move_mask() as u16) << first;
        }
        let live = || bits(live).map(|cell| (safe[cell], cell as u8));
        if let Some(free) = live().find(|&(safe, _)| usize::from(safe) == set.len()) {
            return [free].into_iter().collect();
        }
        let mut moves: Moves = live().collect();
        moves.sort_unstable_by_key(|&(safe, cell)| (Reverse(safe), cell));
        moves
    }

    /// Returns the best of `moves` that wins more than `alpha`. A player can always win one layout.
    fn best_of(
        &mut self,
        set: &Set,
        moves: &[(u16, u8)],
        alpha: usize,
    ) -> Result<(usize, Option<u8>), Exhausted> {
        let mut best = (alpha.max(1), None);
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

    /// Works as [`Self::wins`] does, but opens `cell` first.
    fn wins_after(&mut self, set: &Set, cell: usize, alpha: usize) -> Result<usize, Exhausted> {
        self.budget.spend(6 + set.len() / 2)?;
        let top = self.members.len();
        let parts = self.split(set, cell);
        let mut possible: usize = parts.iter().map(Set::len).sum();
        for part in &parts {
            if possible <= alpha {
                break;
            }
            let others = possible - part.len();
            possible = others + self.wins(part, alpha.saturating_sub(others))?;
        }
        self.members.truncate(top);
        Ok(possible)
    }

    /// Returns the wins in a set when all of `cells` are opened first.
    fn wins_after_all(&mut self, set: &Set, cells: &[usize]) -> Result<usize, Exhausted> {
        let Some((&first, rest)) = cells.split_first() else { return self.wins(set, 0) };
        let top = self.members.len();
        let wins = self.split(set, first).iter().map(|part| self.wins_after_all(part, rest)).sum();
        self.members.truncate(top);
        wins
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

/// Hashes a layout's index. The sum of such hashes is a set's key.
fn scramble(member: u16) -> u64 {
    let spread = (u64::from(member) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}

// Listing the layouts

/// The most cells whose layouts can be listed: one bit each.
pub const MAX_CELLS: usize = 64;

/// Some of the cells in hand, one bit each.
pub type Cells = u64;

/// Returns the bits of those of `cells` that are unknown neighbours of `site`.
pub fn neighbours(knowledge: &Knowledge, cells: &[Site], site: Site) -> Cells {
    let place = |neighbour| cells.iter().position(|&cell| cell == neighbour);
    knowledge.unknown_around(site).filter_map(place).fold(0, |set, bit| set | 1 << bit)
}

/// Returns the unknown cells in an order that finishes counts early, so that [`list`] meets few
/// dead ends.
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

/// Returns every way to lay `mines` in `cells` that meets the counts they touch, or `Exhausted` if
/// there are more than `limit`. No other unknown cell may touch those counts.
pub fn list(
    knowledge: &Knowledge,
    cells: &[Site],
    mines: usize,
    limit: usize,
    budget: &mut Budget,
) -> Result<Vec<Cells>, Exhausted> {
    list_with_needs(knowledge, cells, mines, |count| knowledge.need(count) as u32, limit, budget)
}

/// Lists layouts as [`list`] does, where `need` tells how many mines a count has among `cells`.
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
