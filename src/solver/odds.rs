//! The chance of a mine at every site of a position. It is exact if the budget allows.

use std::fmt::Write;

use super::budget::{Budget, Exhausted};
use super::count::{Counter, Weight, Wide};
use super::knowledge::{Conflict, Knowledge, State};
use super::sites::Site;
use crate::board::Cell;

/// The most sweeps of pair logic spent on a position that cannot be counted.
const PAIR_SWEEPS: usize = 4;

/// The share of mines that is assumed where the total is not known. It is about expert's.
const ASSUMED_DENSITY: f64 = 0.2;

/// No layout fits a position, or it shows too little of the board for the question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// This count cannot be met together with the others.
    #[error("no layout fits: the count at {0} cannot be met together with those around it")]
    Count(Cell),
    /// The counts can be met, but not with this many mines.
    #[error("no layout fits that number of mines: {}", describe(.fitting))]
    Total {
        /// The spans of totals that would fit, each as its first and last. In a position too hard
        /// to count, no total outside them fits.
        fitting: Vec<(usize, usize)>,
    },
    /// The position is cut, and the question is about the whole board.
    #[error("the position is cut, and this needs the whole board and its total of mines")]
    Cut,
}

fn describe(fitting: &[(usize, usize)]) -> String {
    let mut text = String::from("the counts allow a total of ");
    for (index, &(first, last)) in fitting.iter().enumerate().take(8) {
        let separator = if index == 0 { "" } else { " or " };
        let _ = write!(text, "{separator}{first}");
        let _ = if last > first { write!(text, " to {last}") } else { Ok(()) };
    }
    text + if fitting.len() > 8 { " or some higher ones" } else { "" }
}

#[derive(Debug, Default)]
pub struct Odds {
    /// One risk a site. It is 0 or 1 only where that is proved, and 0 on open sites.
    pub risks: Vec<f64>,
    /// The number of layouts; `None` if the risks are estimates.
    pub layouts: Option<Wide>,
    /// The unknown sites whose risk is 0 or 1.
    proved: Vec<Site>,
}

impl Odds {
    /// Works out the odds, and leaves `counter` on that position.
    pub fn find(
        &mut self,
        knowledge: &mut Knowledge,
        counter: &mut Counter,
        budget: &mut Budget,
    ) -> Result<(), Impossible> {
        counter
            .settle_and_survey(knowledge, budget)
            .map_err(|conflict| at_count(knowledge, conflict))?;
        // A third is kept back, in case estimates are needed.
        self.layouts =
            budget.lend(budget.left() / 3 * 2, |share| counter.layouts(knowledge, share)).ok();
        match self.layouts {
            Some(layouts) if layouts.is_zero() => {
                Err(wrong_total(knowledge, counter.fitting_totals(knowledge)))
            }
            Some(_) => {
                self.weigh(knowledge, counter);
                Ok(())
            }
            None => self.estimate(knowledge, counter, budget),
        }
    }

    /// Works out the odds where the total is not known, so that only the counts prove anything.
    pub fn find_without_total(
        &mut self,
        knowledge: &mut Knowledge,
        counter: &mut Counter,
        budget: &mut Budget,
    ) -> Result<(), Conflict> {
        counter.settle_and_survey(knowledge, budget)?;
        let frontier = prove_cheaply(knowledge, counter)?;
        self.layouts = None;
        self.fill(knowledge, ASSUMED_DENSITY);
        estimate_locally(knowledge, &frontier, ASSUMED_DENSITY, &mut self.risks);
        counter.weigh_apart(ASSUMED_DENSITY, budget, |site, risk| self.risks[site] = risk);
        self.note_proofs(knowledge.unknown_sites());
        Ok(())
    }

    /// Returns the exact odds if `sites` are all mines, or all safe. There may be no such layout.
    pub fn supposing(
        known: &Knowledge,
        sites: &[Site],
        are_mines: bool,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        budget.spend(known.sites().len())?;
        let (mut knowledge, mut odds) = (Knowledge::default(), Self::default());
        knowledge.copy(known);
        sites.iter().for_each(|&site| knowledge.decide(site, are_mines));
        if odds.find(&mut knowledge, &mut Counter::default(), budget).is_err() {
            odds.layouts = Some(Wide::default());
        }
        if odds.layouts.is_some() { Ok(odds) } else { Err(Exhausted) }
    }

    /// Fills in the exact risks, once `counter` has found some layouts.
    pub fn weigh(&mut self, knowledge: &Knowledge, counter: &mut Counter) {
        counter.weigh(knowledge);
        let interior = counter.interior_risk(knowledge);
        self.fill(knowledge, interior.unwrap_or_default());
        counter.frontier_risks().for_each(|(site, risk)| self.risks[site] = risk);
        match interior {
            Some(0.0 | 1.0) => self.note_proofs(knowledge.unknown_sites()),
            _ => self.note_proofs(counter.frontier_cells()),
        }
    }

    fn estimate(
        &mut self,
        knowledge: &mut Knowledge,
        counter: &mut Counter,
        budget: &mut Budget,
    ) -> Result<(), Impossible> {
        let frontier =
            prove_cheaply(knowledge, counter).map_err(|conflict| at_count(knowledge, conflict))?;
        let cells = knowledge.unknown_cells() as isize;
        if !(0..=cells).contains(&knowledge.mines_left()) {
            return Err(wrong_total(knowledge, vec![(0, cells)]));
        }
        let mut estimates = vec![0.0; knowledge.sites().len()];
        let density = estimate(knowledge, &frontier, &mut estimates);
        counter.weigh_apart(density, budget, |site, risk| estimates[site] = risk);
        self.fill(knowledge, density);
        frontier.iter().for_each(|&site| self.risks[site] = moderate(knowledge, estimates[site]));
        self.note_proofs(knowledge.unknown_sites());
        Ok(())
    }

    /// Gives every unknown site one risk.
    fn fill(&mut self, knowledge: &Knowledge, unknown: f64) {
        let mut by_state = [0.0; 8];
        (by_state[State::Unknown as usize], by_state[State::Mine as usize]) = (unknown, 1.0);
        self.risks.clear();
        self.risks.extend(knowledge.states().iter().map(|&state| by_state[state as usize]));
    }

    fn note_proofs(&mut self, sites: impl Iterator<Item = Site>) {
        self.proved.clear();
        self.proved.extend(sites.filter(|&site| matches!(self.risks[site], 0.0 | 1.0)));
    }

    /// Records in `knowledge` all that these odds prove, and tells whether any of it was new.
    pub fn apply_proofs(&mut self, knowledge: &mut Knowledge) -> bool {
        let before = knowledge.unknown_cells();
        self.proved.sort_unstable();
        self.proved.iter().for_each(|&site| knowledge.decide(site, self.risks[site] == 1.0));
        knowledge.unknown_cells() < before
    }
}

/// Records what the surveyed regions prove, and what pairs of counts prove in the others. It
/// returns the cells of the frontier that are still unknown.
fn prove_cheaply(knowledge: &mut Knowledge, counter: &mut Counter) -> Result<Vec<Site>, Conflict> {
    counter.local_proofs(|site, mine| knowledge.decide(site, mine));
    knowledge.settle()?;
    for _ in 0..PAIR_SWEEPS {
        if !knowledge.apply_pairs() {
            break;
        }
        knowledge.settle()?;
    }
    knowledge.tidy();
    Ok(counter.frontier_cells().filter(|&site| knowledge.state(site) == State::Unknown).collect())
}

fn at_count(knowledge: &Knowledge, Conflict(count): Conflict) -> Impossible {
    Impossible::Count(knowledge.sites().cell(count))
}

/// Makes the error for a wrong total. `spans` are the numbers of mines that the unknown cells could
/// hold.
fn wrong_total(knowledge: &Knowledge, spans: Vec<(isize, isize)>) -> Impossible {
    let proved = knowledge.states().iter().filter(|&&state| state == State::Mine).count();
    let total = |left: isize| proved + left as usize;
    Impossible::Total { fitting: spans.into_iter().map(|(a, b)| (total(a), total(b))).collect() }
}

// Estimates, for a position whose layouts are too costly to count

const SWEEPS: usize = 12;

/// An estimate stays this far from 0 and 1, or half as far as the density of mines if that is less.
const MARGIN: f64 = 0.05;

/// Writes a risk for each site of the frontier, and returns the risk of the other unknown cells.
///
/// All start equal. Each sweep rescales the odds of all cells until they add up to the mines left,
/// and then those round every count until they add up to its need.
pub fn estimate(knowledge: &Knowledge, frontier: &[Site], risks: &mut [f64]) -> f64 {
    let (mines, cells) = (knowledge.mines_left() as f64, knowledge.unknown_cells());
    let mut interior = density(knowledge);
    frontier.iter().for_each(|&site| risks[site] = interior);
    for _ in 0..SWEEPS {
        let on_frontier: f64 = frontier.iter().map(|&site| risks[site]).sum();
        let expected = on_frontier + interior * (cells - frontier.len()) as f64;
        let rescale = rescaling(expected, mines, cells as f64);
        interior = rescale(interior);
        frontier.iter().for_each(|&site| risks[site] = rescale(risks[site]));
        knowledge.counts().iter().for_each(|&count| fit(knowledge, count, risks));
    }
    moderate(knowledge, interior)
}

/// Estimates the frontier's risks in a position with no total, starting from the risk `density`.
pub fn estimate_locally(knowledge: &Knowledge, frontier: &[Site], density: f64, risks: &mut [f64]) {
    frontier.iter().for_each(|&site| risks[site] = density);
    for _ in 0..SWEEPS {
        knowledge.counts().iter().for_each(|&count| fit(knowledge, count, risks));
    }
    frontier.iter().for_each(|&site| risks[site] = risks[site].clamp(MARGIN, 1.0 - MARGIN));
}

fn fit(knowledge: &Knowledge, count: Site, risks: &mut [f64]) {
    let expected = knowledge.unknown_around(count).map(|site| risks[site]).sum();
    let room = knowledge.room(count);
    let rescale = rescaling(expected, knowledge.need(count).into(), room.into());
    knowledge.unknown_around(count).for_each(|site| risks[site] = rescale(risks[site]));
}

/// Moves the risks of `cells` cells, which add up to `expected`, towards a sum of `mines`.
fn rescaling(expected: f64, mines: f64, cells: f64) -> impl Fn(f64) -> f64 {
    let (more, less) = (mines * (cells - expected), expected * (cells - mines));
    move |risk| {
        let (mine, safe) = (risk * more, (1.0 - risk) * less);
        if mine + safe > 0.0 { unproved(mine / (mine + safe)) } else { risk }
    }
}

/// Returns the share of the unknown cells that are mines.
pub fn density(knowledge: &Knowledge) -> f64 {
    unproved(knowledge.mines_left() as f64 / knowledge.unknown_cells().max(1) as f64)
}

fn unproved(risk: f64) -> f64 {
    risk.clamp(1e-6, 1.0 - 1e-6)
}

/// An estimate should never look like a certainty.
pub fn moderate(knowledge: &Knowledge, risk: f64) -> f64 {
    let density = density(knowledge);
    risk.clamp(MARGIN.min(density / 2.0), 1.0 - MARGIN.min((1.0 - density) / 2.0))
}
