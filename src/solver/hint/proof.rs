//! From the deduction that proves a safe cell to the steps that lead up to it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::deduction::Deduction;
use super::{Step, step_text};
use crate::board::Cell;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::{Site, Sites};

#[derive(Clone, Debug)]
pub struct Proof {
    pub cell: Cell,
    pub steps: Vec<Step>,
    /// The counts of all the steps, in row order.
    pub witnesses: Vec<Cell>,
    /// The deduction of the last step.
    pub last: Deduction,
    pub sites: Sites,
}

impl Proof {
    /// `knowledge` has proved nothing yet, so that each step is worded from the earlier ones alone.
    pub fn new(mut deductions: Vec<Deduction>, mut knowledge: Knowledge) -> Option<Self> {
        let steps: Vec<_> =
            deductions.iter().map(|found| take_step(found, &mut knowledge)).collect();
        let mut witnesses: Vec<_> = steps.iter().flat_map(|step| step.counts.clone()).collect();
        witnesses.sort_unstable();
        witnesses.dedup();
        let cell = *steps.last()?.safe.first()?;
        Some(Self { cell, steps, witnesses, last: deductions.pop()?, sites: *knowledge.sites() })
    }
}

fn take_step(deduction: &Deduction, knowledge: &mut Knowledge) -> Step {
    let sites = *knowledge.sites();
    let cells = |list: &[Site]| list.iter().map(|&site| sites.cell(site)).collect();
    let mines: Vec<_> = deduction.new_mines(knowledge).collect();
    let text = step_text::for_deduction(deduction, knowledge);
    mines.iter().for_each(|&mine| knowledge.decide(mine, true));
    Step {
        counts: cells(&deduction.counts),
        uses_total: deduction.uses_total(),
        mines: cells(&mines),
        safe: cells(&deduction.safe),
        text,
    }
}

/// `last`, after just those deductions that it needs: some full counts, and some of `earlier`.
pub fn needed_for(
    last: Deduction,
    earlier: &[(Deduction, Vec<Site>)],
    knowledge: &Knowledge,
) -> Vec<Deduction> {
    let mut unproved: FxHashSet<_> = last.premises.iter().copied().collect();
    let mut needed = vec![last];
    for (deduction, new_mines) in earlier.iter().rev() {
        if new_mines.iter().any(|mine| unproved.contains(mine)) {
            deduction.mines.iter().for_each(|mine| _ = unproved.remove(mine));
            unproved.extend(&deduction.premises);
            needed.push(deduction.clone());
        }
    }
    let full_counts = cover(unproved, knowledge).into_iter().rev();
    needed.extend(full_counts.map(|count| Deduction::full(knowledge, count)));
    needed.reverse();
    needed
}

/// A few full counts that touch all of `mines` between them, none of them spare, in row order.
fn cover(mines: FxHashSet<Site>, knowledge: &Knowledge) -> Vec<Site> {
    let mut in_order = Vec::from_iter(mines);
    in_order.sort_unstable();
    let mut times_covered: FxHashMap<_, u8> = in_order.iter().map(|&mine| (mine, 0)).collect();
    let mines_of = |count| knowledge.around(count, State::Mine);
    let mut chosen = Vec::new();
    for mine in in_order {
        let uncovered = |mine: &Site| times_covered.get(mine) == Some(&0);
        let gain = |&count: &Site| mines_of(count).filter(uncovered).count();
        if uncovered(&mine)
            && let Some(count) = full_counts(knowledge, mine).max_by_key(gain)
        {
            mines_of(count).for_each(|mine| _ = times_covered.entry(mine).and_modify(|n| *n += 1));
            chosen.push(count);
        }
    }
    chosen.retain(|&count| {
        let spare = mines_of(count).all(|mine| times_covered.get(&mine) != Some(&1));
        if spare {
            mines_of(count).for_each(|mine| _ = times_covered.entry(mine).and_modify(|n| *n -= 1));
        }
        !spare
    });
    chosen.sort_unstable();
    chosen
}

/// The counts beside a mine whose covered neighbours are all mines.
fn full_counts(knowledge: &Knowledge, mine: Site) -> impl Iterator<Item = Site> {
    let counts = knowledge.around(mine, State::Open);
    counts.filter(|&count| knowledge.ring(count) == 0 && knowledge.need(count) == 0)
}
