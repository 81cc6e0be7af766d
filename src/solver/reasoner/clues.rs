//! All that one, two, three or all clues prove at once. A clue is an open count, or the total of
//! mines left.
//!
//! Each search takes for granted that fewer clues prove nothing. It gathers its proofs before it
//! takes any in, so what it finds does not depend on the order of work.

use smallvec::SmallVec;

use super::Reasoner;
use crate::board::Cell;
use crate::solver::budget::Budget;
use crate::solver::count::Weight;
use crate::solver::knowledge::{Knowledge, State, refill};
use crate::solver::sites::{CENTRE, Ring, Site, Window, bits, spread};

const STEPS_PER_COUNT: usize = 6;
const STEPS_PER_TRIPLE: usize = 3;

/// The cells that the latest search proved, and what earlier searches need not look at again.
#[derive(Debug, Default)]
pub struct Clues {
    /// Each site with whether it is a mine. A site may be listed more than once.
    proofs: Vec<(Site, bool)>,
    pairs: Searched,
    triples: Searched,
    /// The counts that the current search looks at.
    queue: Vec<Site>,
}

impl Clues {
    pub fn clear(&mut self) {
        self.pairs.0.clear();
        self.triples.0.clear();
    }
}

/// Each count's unknown neighbours and need, as they were at the last search. Counts that have not
/// changed since then prove nothing together.
#[derive(Debug, Default)]
struct Searched(Vec<(Ring, i8)>);

impl Searched {
    /// Lists the counts that have changed, and notes them as searched.
    fn take_changes(&mut self, knowledge: &Knowledge, changed: &mut Vec<Site>) {
        if self.0.is_empty() {
            refill(&mut self.0, knowledge.sites().len(), (0, 0));
        }
        changed.clear();
        changed.extend(knowledge.counts().iter().filter(|&&count| {
            let now = (knowledge.ring(count), knowledge.need(count));
            std::mem::replace(&mut self.0[count], now) != now
        }));
    }
}

impl Reasoner {
    /// Returns a covered cell that single clues, one after another, prove safe.
    #[inline(always)] // Dealing spends most of its time in the loop round this.
    pub fn next_safe_by_one_clue(&mut self) -> Option<Cell> {
        let knowledge = &mut self.knowledge;
        knowledge.settle().ok()?;
        if knowledge.mines_left() == 0 && knowledge.unknown_cells() > 0 {
            let rest: Vec<_> = knowledge.unknown_sites().collect();
            rest.into_iter().for_each(|site| knowledge.decide(site, false));
        }
        let safe = knowledge.peek_safe();
        if safe.is_none() {
            knowledge.tidy();
        }
        safe.map(|site| knowledge.sites().cell(site))
    }

    /// Returns whether every cell that is still unknown must be a mine.
    pub fn only_mines_are_left(&self) -> bool {
        self.knowledge.mines_left() == self.knowledge.unknown_cells() as isize
    }

    /// Finds all that any two clues prove, and tells whether there is anything.
    pub fn search_two_clues(&mut self, budget: &mut Budget) -> bool {
        let (knowledge, Clues { proofs, pairs, queue, .. }) = (&self.knowledge, &mut self.clues);
        proofs.clear();
        pairs.take_changes(knowledge, queue);
        budget.charge(knowledge.counts().len() / 2 + STEPS_PER_COUNT * queue.len());
        for &count in queue.iter() {
            let own = Count::centred(knowledge, count);
            for other in overlapping(knowledge, count) {
                for (high, low) in [(own, other), (other, own)] {
                    let (mines, safe) = (high.cells & !low.cells, low.cells & !high.cells);
                    if high.need - low.need == mines.count_ones() as isize {
                        note(knowledge, count, mines, true, proofs);
                        note(knowledge, count, safe, false, proofs);
                    }
                }
            }
        }
        if total_is_within_reach(knowledge, 1) {
            for &count in knowledge.counts() {
                prove_with_total(knowledge, [count, count], budget, proofs);
            }
        }
        !proofs.is_empty()
    }

    /// Finds all that any three clues prove, and tells whether there is anything.
    pub fn search_three_clues(&mut self, budget: &mut Budget) -> bool {
        let (knowledge, Clues { proofs, triples, queue, .. }) = (&self.knowledge, &mut self.clues);
        triples.take_changes(knowledge, queue);
        // Three counts prove more than two only if one of them overlaps both of the others.
        for index in 0..queue.len() {
            queue.extend(overlapping(knowledge, queue[index]).map(|other| other.site));
        }
        queue.sort_unstable();
        queue.dedup();
        budget.charge(knowledge.counts().len() / 2 + 2 * STEPS_PER_COUNT * queue.len());
        for &middle in queue.iter() {
            let others: SmallVec<[Count; 24]> = overlapping(knowledge, middle).collect();
            for (first, second) in each_two(&others) {
                budget.charge(STEPS_PER_TRIPLE);
                prove_with_counts(
                    knowledge,
                    [Count::centred(knowledge, middle), first, second],
                    proofs,
                );
            }
        }
        if total_is_within_reach(knowledge, 2) {
            for (first, second) in each_two(knowledge.counts()) {
                prove_with_total(knowledge, [first, second], budget, proofs);
            }
        }
        !proofs.is_empty()
    }

    /// Finds all that the clues prove together, as far as the budget allows, and tells whether
    /// there is anything.
    pub fn search_all_clues(&mut self, budget: &mut Budget) -> bool {
        let Self { knowledge, counter, odds, clues: Clues { proofs, .. } } = self;
        if counter.survey(knowledge, knowledge.counts(), budget).is_err() {
            return false;
        }
        if !counter.surveyed_every_region() {
            budget.refuse();
        } else if counter.total_may_prove(knowledge)
            && counter.layouts(knowledge, budget).is_ok_and(|layouts| !layouts.is_zero())
        {
            budget.charge(knowledge.sites().len() / 2);
            odds.weigh(knowledge, counter);
            let proved =
                knowledge.unknown_sites().filter(|&at| matches!(odds.risks[at], 0.0 | 1.0));
            proofs.extend(proved.map(|site| (site, odds.risks[site] == 1.0)));
            return !proofs.is_empty();
        }
        counter.local_proofs(|site, mine| proofs.push((site, mine)));
        !proofs.is_empty()
    }

    /// Returns the cells that the latest search proved. A cell may come more than once.
    pub fn found_cells(&self) -> impl Iterator<Item = Cell> {
        self.clues.proofs.iter().map(|&(site, _)| self.knowledge.sites().cell(site))
    }

    /// Records what the latest search proved.
    pub fn accept_found(&mut self) {
        self.clues.proofs.drain(..).for_each(|(site, mine)| self.knowledge.decide(site, mine));
    }
}

/// An open count, with its unknown neighbours in the window round it or round a count nearby.
#[derive(Clone, Copy)]
struct Count {
    site: Site,
    cells: Window,
    need: isize,
}

impl Count {
    fn centred(knowledge: &Knowledge, site: Site) -> Self {
        Self::at(knowledge, site, CENTRE)
    }

    fn at(knowledge: &Knowledge, site: Site, bit: u32) -> Self {
        Self { site, cells: spread(knowledge.ring(site), bit), need: knowledge.need(site).into() }
    }
}

/// Returns the other counts that share an unknown cell with `count`, in the window round it.
fn overlapping(knowledge: &Knowledge, count: Site) -> impl Iterator<Item = Count> {
    let own = spread(knowledge.ring(count), CENTRE);
    let wide = own | own << 1 | own >> 1;
    let beside_own = (wide | wide << 8 | wide >> 8) & !own & !(1 << CENTRE);
    bits(beside_own).filter_map(move |bit| {
        let site = knowledge.sites().in_window(count, bit);
        (knowledge.state(site) == State::Open).then(|| Count::at(knowledge, site, bit as u32))
    })
}

fn each_two<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    let with_earlier = |(index, &item)| items[..index].iter().map(move |&other| (other, item));
    items.iter().enumerate().flat_map(with_earlier)
}

/// Adds the cells of the window round `centre` to the proofs.
fn note(
    knowledge: &Knowledge,
    centre: Site,
    cells: Window,
    mine: bool,
    proofs: &mut Vec<(Site, bool)>,
) {
    proofs.extend(bits(cells).map(|bit| (knowledge.sites().in_window(centre, bit), mine)));
}

/// Adds what three counts prove. Their cells are in the window round the first.
fn prove_with_counts(knowledge: &Knowledge, counts: [Count; 3], proofs: &mut Vec<(Site, bool)>) {
    let parts: [Window; 8] = std::array::from_fn(|part| {
        let side = |clue: usize| {
            if part >> clue & 1 == 1 { counts[clue].cells } else { !counts[clue].cells }
        };
        side(0) & side(1) & side(2)
    });
    let venn = Venn {
        sizes: parts.map(|cells| cells.count_ones() as isize),
        needs: counts.map(|count| count.need),
    };
    for (part, mine) in venn.proved_parts() {
        note(knowledge, counts[0].site, parts[part], mine, proofs);
    }
}

/// Returns whether so many counts could hold all the mines that are left, or all the safe cells. If
/// they cannot, the total adds nothing to them.
fn total_is_within_reach(knowledge: &Knowledge, counts: isize) -> bool {
    let mines = knowledge.mines_left();
    mines.min(knowledge.unknown_cells() as isize - mines) <= 8 * counts
}

/// Adds what two counts prove with the total. They may be the same count.
fn prove_with_total(
    knowledge: &Knowledge,
    counts: [Site; 2],
    budget: &mut Budget,
    proofs: &mut Vec<(Site, bool)>,
) {
    let [first, second] = counts.map(|count| knowledge.room(count) as isize);
    let [first_need, second_need] = counts.map(|count| isize::from(knowledge.need(count)));
    let (cells, mines) = (knowledge.unknown_cells() as isize, knowledge.mines_left());
    budget.charge(1);
    if mines > first_need + second_need && cells - mines > first - first_need + second - second_need
    {
        return;
    }
    let touches = |count, site| knowledge.unknown_around(count).any(|other| other == site);
    let shared = knowledge.unknown_around(counts[0]).filter(|&site| touches(counts[1], site));
    let shared = shared.count() as isize;
    let sizes =
        [0, 0, 0, 0, cells - first - second + shared, first - shared, second - shared, shared];
    budget.charge(2 * STEPS_PER_TRIPLE);
    for (part, mine) in (Venn { sizes, needs: [first_need, second_need, mines] }).proved_parts() {
        let part_of = |site| {
            4 + usize::from(touches(counts[0], site)) + 2 * usize::from(touches(counts[1], site))
        };
        let proved = knowledge.unknown_sites().filter(|&site| part_of(site) == part);
        budget.charge(knowledge.sites().len() / 2);
        proofs.extend(proved.map(|site| (site, mine)));
    }
}

/// Three clues as a Venn diagram. Part `p` is the cells that lie under just those clues whose bits
/// are set in `p`; part 0 is not used.
struct Venn {
    sizes: [isize; 8],
    needs: [isize; 3],
}

impl Venn {
    /// Returns each part that is all mines (true) or all safe (false) in every way of meeting the
    /// clues.
    fn proved_parts(&self) -> impl Iterator<Item = (usize, bool)> + use<> {
        let (sizes, [a, b, c]) = (self.sizes, self.needs);
        let (mut has_mine, mut has_safe) = (0u64, 0u64);
        for abc in 0..=sizes[7] {
            for ab in 0..=sizes[3] {
                for ac in 0..=sizes[5] {
                    for bc in 0..=sizes[6] {
                        let (only_a, only_b) = (a - ab - ac - abc, b - ab - bc - abc);
                        let mines = [0, only_a, only_b, ab, c - ac - bc - abc, ac, bc, abc];
                        if [1, 2, 4].iter().all(|&part| (0..=sizes[part]).contains(&mines[part])) {
                            for part in 1..8 {
                                has_mine |= u64::from(mines[part] > 0) << part;
                                has_safe |= u64::from(mines[part] < sizes[part]) << part;
                            }
                        }
                    }
                }
            }
        }
        bits(has_mine ^ has_safe).map(move |part| (part, has_mine >> part & 1 == 1))
    }
}
