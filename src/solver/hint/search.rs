//! Finding the simplest proof that meets a goal.
//!
//! The search reasons as a player does. It marks cells by the simplest argument that still proves
//! one, and stops when an argument proves a cell that the goal wants.

use super::deduction::{Argument, Deduction, Goal, extend_to_pattern};
use super::groups::Groups;
use super::proof::{Proof, full_counts, needed_for};
use crate::solver::budget::Budget;
use crate::solver::count::Counter;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::pairs::Pair;
use crate::solver::sites::Site;

/// How many deductions of one kind are compared for the one with the shortest proof.
const COMPARED: usize = 32;

/// The rounds that are played whatever the budget, as the solver's own sweeps of pairs are.
const FREE_ROUNDS: usize = 5;

/// The price of looking at one count in a round, and of following one mine back to its proof.
const COUNT_STEPS: usize = 40;
const MINE_STEPS: usize = 20;

/// Returns the simplest proof that meets `goal`, given that the solver has proved `site`, which
/// meets it.
pub fn simplest_proof(
    goal: Goal,
    site: Site,
    is_mine: bool,
    counter: &mut Counter,
    budget: &mut Budget,
) -> Option<Proof> {
    let mut blank = Knowledge::default();
    blank.load(&goal.view.position);
    let mut search = Search::new(goal, &blank);
    let found = search.by_full_count(site).or_else(|| search.find(counter, budget));
    let deductions = match found {
        Some(last) => search.needed_for(last),
        None => {
            let mut whole = Deduction::new(Argument::WholeBoard, blank.counts());
            if is_mine { &mut whole.mines } else { &mut whole.safe }.push(site);
            vec![whole]
        }
    };
    Proof::new(goal, &deductions, blank)
}

struct Search<'a> {
    goal: Goal<'a>,
    /// The position with nothing proved.
    blank: &'a Knowledge,
    /// The position with the cells proved so far.
    knowledge: Knowledge,
    /// What proved each cell that no full count did at the start, with the cells that were new.
    earlier: Vec<(Deduction, Vec<Site>)>,
}

impl<'a> Search<'a> {
    /// Begins with the mines that full counts prove.
    fn new(goal: Goal<'a>, blank: &'a Knowledge) -> Self {
        let mut knowledge = Knowledge::default();
        knowledge.copy(blank);
        for &count in blank.counts() {
            if is_full(&knowledge, count) {
                knowledge.unknown_around(count).for_each(|cell| knowledge.decide(cell, true));
            }
        }
        Self { goal, blank, knowledge, earlier: Vec::new() }
    }

    /// Returns the deduction for a mine that was marked at the start.
    fn by_full_count(&self, site: Site) -> Option<Deduction> {
        if self.knowledge.state(site) != State::Mine {
            return None;
        }
        let counts = full_counts(&self.knowledge, site);
        let lowest = counts.min_by_key(|&count| self.goal.view.count(count))?;
        Some(Deduction::full(&self.knowledge, lowest))
    }

    /// Returns the first deduction that meets the goal, or `None` if the budget runs out before it.
    fn find(&mut self, counter: &mut Counter, budget: &mut Budget) -> Option<Deduction> {
        for round in 0.. {
            if round >= FREE_ROUNDS && budget.left() == 0 || !self.tidy() {
                break;
            }
            budget.charge(self.knowledge.counts().len() * COUNT_STEPS);
            let simple = self.choose(self.by_one_count(), budget);
            if let Some(found) = simple.or_else(|| self.choose(self.by_two_counts(), budget)) {
                return Some(found);
            }
            if !self.mark_by_single_counts() && !self.mark_by_pairs() {
                let (goal, knowledge) = (self.goal, &self.knowledge);
                let found = Groups { goal, knowledge, counter, budget }.smallest()?;
                if goal.is_met_by(&found) {
                    return Some(found);
                }
                self.mark(found);
            }
        }
        None
    }

    /// Drops finished counts. It returns false if a count has too many mines, as it may in an
    /// impossible position that was too hard for the solver to refuse.
    fn tidy(&mut self) -> bool {
        let possible = self.knowledge.counts().iter().all(|&count| self.knowledge.need(count) >= 0);
        self.knowledge.tidy();
        possible
    }

    fn by_one_count(&self) -> impl Iterator<Item = Deduction> {
        let knowledge = &self.knowledge;
        knowledge.counts().iter().filter_map(|&count| match knowledge.need(count) {
            0 => Some(Deduction::satisfied(knowledge, count)),
            _ => is_full(knowledge, count).then(|| Deduction::full(knowledge, count)),
        })
    }

    fn by_two_counts(&self) -> impl Iterator<Item = Deduction> {
        let knowledge = &self.knowledge;
        let pairs = knowledge.counts().iter().flat_map(|&count| knowledge.pairs(count));
        pairs.filter(|pair| knowledge.need(pair.low) > 0).filter_map(|pair| {
            let pattern = extend_to_pattern(knowledge, pair)
                .filter(|found| !found.safe.is_empty() && self.goal.is_met_by(found));
            pattern.or_else(|| self.by_pair(pair))
        })
    }

    fn by_pair(&self, pair: Pair) -> Option<Deduction> {
        Deduction::overlap(&self.knowledge, &[pair.high], &[pair.low])
    }

    /// Chooses the nearest candidate that meets the goal. Ties go to the proof with the fewest
    /// steps, and then the fewest counts.
    fn choose(
        &self,
        candidates: impl Iterator<Item = Deduction>,
        budget: &mut Budget,
    ) -> Option<Deduction> {
        let goal = self.goal;
        let useful = candidates.filter(|candidate| goal.is_met_by(candidate));
        let limit = if goal.near().is_some() { usize::MAX } else { COMPARED };
        let useful: Vec<_> =
            useful.take(limit).map(|found| (goal.distance(&found), found)).collect();
        let min_distance = useful.iter().map(|(distance, _)| *distance).min()?;
        let nearest = useful.into_iter().filter(|(distance, _)| *distance == min_distance);
        nearest.map(|(_, candidate)| candidate).min_by_key(|candidate| {
            let proof = self.needed_for(candidate.clone());
            budget.charge((self.earlier.len() + proof.len()) * MINE_STEPS);
            (proof.len(), proof.iter().map(|deduction| deduction.counts.len()).sum::<usize>())
        })
    }

    fn needed_for(&self, last: Deduction) -> Vec<Deduction> {
        needed_for(last, &self.earlier, &self.knowledge, self.blank)
    }

    /// Marks what single counts prove now, but not what follows from that. It returns false if
    /// they prove nothing.
    fn mark_by_single_counts(&mut self) -> bool {
        let found: Vec<_> = self.by_one_count().collect();
        let before = self.earlier.len();
        found.into_iter().for_each(|deduction| self.mark(deduction));
        self.earlier.len() > before
    }

    /// Marks what is proved by the pairs that do not meet the goal, and tells whether there were
    /// any.
    fn mark_by_pairs(&mut self) -> bool {
        let before = self.earlier.len();
        for index in 0..self.knowledge.counts().len() {
            // The sweep's own marks may satisfy or fill a count, and that is a simpler argument.
            let knowledge = &self.knowledge;
            let found = (knowledge.pairs(knowledge.counts()[index]))
                .filter(|pair| knowledge.need(pair.low) > 0 && !is_full(knowledge, pair.high))
                .find_map(|pair| self.by_pair(pair).filter(|found| !self.goal.is_met_by(found)));
            if let Some(found) = found {
                self.mark(found);
            }
        }
        self.earlier.len() > before
    }

    fn mark(&mut self, deduction: Deduction) {
        let new_cells = deduction.apply(&mut self.knowledge);
        if !new_cells.is_empty() {
            self.earlier.push((deduction, new_cells));
        }
    }
}

/// Returns whether a count needs a mine in each of its unknown cells.
fn is_full(knowledge: &Knowledge, count: Site) -> bool {
    knowledge.need(count) == knowledge.room(count) as i8
}
