//! From the deduction that meets the goal to the steps that lead up to it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::deduction::{Argument, Deduction, Goal, covered_around};
use super::step::{Rule, Step};
use super::step_text;
use crate::board::Cell;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;
use crate::solver::view::View;

/// More full counts in a row than this become one step.
const MAX_SEPARATE_FULL_COUNTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Proof {
    pub cell: Cell,
    pub is_mine: bool,
    pub steps: Vec<Step>,
    /// The counts of all the steps, in row order.
    pub witnesses: Vec<Cell>,
    /// The deduction of the last step.
    pub last: Deduction,
}

impl Proof {
    /// Words the deductions as steps. `knowledge` must have proved nothing yet, so that each step
    /// rests on the earlier ones alone.
    pub fn new(goal: Goal, deductions: &[Deduction], mut knowledge: Knowledge) -> Option<Self> {
        let (last, earlier) = deductions.split_last()?;
        let (site, is_mine) = goal.reached_by(last)?;
        let merged = merge_full_counts(earlier);
        let steps: Vec<_> = (merged.iter().chain([last]))
            .map(|deduction| take_step(goal.view, deduction, &mut knowledge))
            .collect();
        let witnesses = in_order(steps.iter().flat_map(|step| &step.counts));
        Some(Self { cell: goal.view.cell(site)?, is_mine, steps, witnesses, last: last.clone() })
    }
}

fn merge_full_counts(deductions: &[Deduction]) -> Vec<Deduction> {
    let runs = deductions.chunk_by(|a, b| a.argument == Argument::Full && b.argument == a.argument);
    let merge = |run: &[Deduction]| Deduction {
        safe_premises: in_order(run.iter().flat_map(|full| &full.safe_premises)),
        mines: in_order(run.iter().flat_map(|full| &full.mines)),
        ..Deduction::new(Argument::Full, in_order(run.iter().flat_map(|full| &full.counts)))
    };
    let is_long = |run: &[Deduction]| run.len() > MAX_SEPARATE_FULL_COUNTS;
    runs.flat_map(|run| if is_long(run) { vec![merge(run)] } else { run.to_vec() }).collect()
}

/// Sorts cells or sites into row order, and drops repeats.
fn in_order<'a, T: Copy + Ord + 'a>(items: impl Iterator<Item = &'a T>) -> Vec<T> {
    let mut sorted: Vec<_> = items.copied().collect();
    sorted.sort_unstable();
    sorted.dedup();
    sorted
}

fn take_step(view: &View, deduction: &Deduction, knowledge: &mut Knowledge) -> Step {
    let rule = match deduction.argument {
        Argument::Full => Rule::Full,
        Argument::Satisfied => Rule::Satisfied,
        Argument::Overlap { .. } => Rule::Overlap,
        Argument::Pattern(_) => Rule::Pattern,
        Argument::Cases => Rule::Cases,
        Argument::WholeBoard if view.is_cut() => Rule::Cases,
        Argument::Total { .. } | Argument::WholeBoard => Rule::Total,
    };
    let mut text = step_text::for_deduction(deduction, knowledge);
    let is_beyond = |&site: &Site| view.cell(site).is_none();
    if view.is_cut() && covered_around(knowledge, &deduction.counts).iter().any(is_beyond) {
        text += " The cells beyond the cut count as covered.";
    }
    let step = Step {
        counts: view.cells(deduction.counts.iter().copied()),
        uses_total: rule == Rule::Total,
        mines: view.cells(deduction.new_mines(knowledge)),
        safe: view.cells(deduction.new_safe(knowledge)),
        text,
        rule,
        pattern: step_text::pattern_name(deduction, knowledge),
        flagged: false,
    };
    deduction.apply(knowledge);
    step
}

/// Builds a proof that ends with `last`, and has only the deductions that it needs: some full
/// counts, and some of `earlier`. The mines that `blank` holds were shown to the player, and need
/// no proof.
pub fn needed_for(
    last: Deduction,
    earlier: &[(Deduction, Vec<Site>)],
    knowledge: &Knowledge,
    blank: &Knowledge,
) -> Vec<Deduction> {
    let mut unproved: FxHashSet<_> =
        last.premises.iter().chain(&last.safe_premises).copied().collect();
    let mut needed = vec![last];
    for (deduction, new_cells) in earlier.iter().rev() {
        if new_cells.iter().any(|cell| unproved.contains(cell)) {
            deduction.conclusions().for_each(|(cell, _)| _ = unproved.remove(&cell));
            unproved.extend(deduction.premises.iter().chain(&deduction.safe_premises));
            needed.push(deduction.clone());
        }
    }
    unproved.retain(|&mine| blank.state(mine) == State::Unknown);
    let full_counts = cover(unproved, knowledge).into_iter().rev();
    needed.extend(full_counts.map(|count| Deduction::full(knowledge, count)));
    needed.reverse();
    needed
}

/// Returns a few full counts that touch all of `mines` between them, none of them spare, in row
/// order.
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

/// Returns the counts beside a mine whose covered neighbours are all mines.
pub fn full_counts(knowledge: &Knowledge, mine: Site) -> impl Iterator<Item = Site> {
    let counts = knowledge.around(mine, State::Open);
    counts.filter(|&count| {
        let has_safe_cell = || knowledge.around(count, State::Safe).next().is_some();
        knowledge.ring(count) == 0 && knowledge.need(count) == 0 && !has_safe_cell()
    })
}
