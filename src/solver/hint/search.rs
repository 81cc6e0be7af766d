//! Finding the simplest proof that some cell is safe.
//!
//! The search reasons as a player does. It marks mines by the simplest argument that still proves
//! one, and stops when an argument proves a safe cell.

use super::deduction::{Argument, Deduction};
use super::groups::Groups;
use super::patterns;
use super::proof::{Proof, needed_for};
use crate::board::Position;
use crate::solver::budget::Budget;
use crate::solver::count::Counter;
use crate::solver::knowledge::Knowledge;
use crate::solver::pairs::Pair;
use crate::solver::sites::Site;

/// How many deductions of one kind are compared for the one with the shortest proof.
const COMPARED: usize = 32;

/// The rounds that are played whatever the budget, as the solver's own sweeps of pairs are.
const FREE_ROUNDS: usize = 5;

/// The price of looking at one count in a round, and of following one mine back to its proof.
const COUNT_STEPS: usize = 40;
const MINE_STEPS: usize = 20;

/// The simplest proof of any safe cell, given that the solver has proved the site `safe`.
pub fn simplest_proof(
    position: &Position,
    safe: Site,
    counter: &mut Counter,
    budget: &mut Budget,
) -> Option<Proof> {
    let mut blank = Knowledge::default();
    blank.load(position);
    let mut search = Search::new(position, &blank);
    let deductions = match search.find_safe(counter, budget) {
        Some(last) => needed_for(last, &search.earlier, &search.knowledge),
        None => vec![Deduction {
            safe: vec![safe],
            ..Deduction::new(Argument::WholeBoard, blank.counts())
        }],
    };
    Proof::new(deductions, blank)
}

struct Search<'a> {
    position: &'a Position,
    /// The position with the mines proved so far. No cell in it is proved safe.
    knowledge: Knowledge,
    /// What proved each mine that no full count does, in order, with the mines that were new.
    earlier: Vec<(Deduction, Vec<Site>)>,
}

impl<'a> Search<'a> {
    /// Begins with the mines that full counts prove. `blank` is the position with nothing proved.
    fn new(position: &'a Position, blank: &Knowledge) -> Self {
        let mut knowledge = Knowledge::default();
        knowledge.copy(blank);
        for &count in blank.counts() {
            if knowledge.need(count) == knowledge.ring(count).count_ones() as i8 {
                knowledge.unknown_around(count).for_each(|cell| knowledge.decide(cell, true));
            }
        }
        Self { position, knowledge, earlier: Vec::new() }
    }

    /// The first deduction that proves a safe cell; `None` if the budget runs out before it.
    fn find_safe(&mut self, counter: &mut Counter, budget: &mut Budget) -> Option<Deduction> {
        for round in 0.. {
            if round >= FREE_ROUNDS && budget.left() == 0 || !self.tidy() {
                break;
            }
            budget.charge(self.knowledge.counts().len() * COUNT_STEPS);
            let simple = self.shortest(self.by_one_count(), budget);
            if let Some(found) = simple.or_else(|| self.shortest(self.by_two_counts(), budget)) {
                return Some(found);
            }
            if !self.mark_mines_by_pairs() {
                let (position, knowledge) = (self.position, &self.knowledge);
                let found = Groups { position, knowledge, counter, budget }.smallest()?;
                if !found.safe.is_empty() {
                    return Some(found);
                }
                self.mark_mines(found);
            }
        }
        None
    }

    /// Drops finished counts. False if a count has too many mines, as it may in an impossible
    /// position that was too hard for the solver to refuse.
    fn tidy(&mut self) -> bool {
        let possible = self.knowledge.counts().iter().all(|&count| self.knowledge.need(count) >= 0);
        self.knowledge.tidy();
        possible
    }

    fn by_one_count(&self) -> impl Iterator<Item = Deduction> {
        let counts = self.knowledge.counts().iter();
        let satisfied = counts.filter(|&&count| self.knowledge.need(count) == 0);
        satisfied.map(|&count| Deduction::satisfied(&self.knowledge, count))
    }

    fn by_two_counts(&self) -> impl Iterator<Item = Deduction> {
        let knowledge = &self.knowledge;
        let pairs = knowledge.counts().iter().flat_map(|&count| knowledge.pairs(count));
        pairs.filter_map(|pair| {
            let pattern = patterns::extend(knowledge, pair).filter(|found| !found.safe.is_empty());
            pattern.or_else(|| pair.safe_sites(knowledge).next().and_then(|_| self.by_pair(pair)))
        })
    }

    fn by_pair(&self, pair: Pair) -> Option<Deduction> {
        Deduction::overlap(&self.knowledge, &[pair.high], &[pair.low])
    }

    /// The candidate whose whole proof has the fewest steps, and then the fewest counts.
    fn shortest(
        &self,
        candidates: impl Iterator<Item = Deduction>,
        budget: &mut Budget,
    ) -> Option<Deduction> {
        candidates.take(COMPARED).min_by_key(|candidate| {
            let proof = needed_for(candidate.clone(), &self.earlier, &self.knowledge);
            budget.charge((self.earlier.len() + proof.len()) * MINE_STEPS);
            (proof.len(), proof.iter().map(|deduction| deduction.counts.len()).sum::<usize>())
        })
    }

    /// One sweep over the pairs that prove only mines. False if there was none.
    fn mark_mines_by_pairs(&mut self) -> bool {
        let before = self.earlier.len();
        for index in 0..self.knowledge.counts().len() {
            // The sweep's own mines may satisfy a count, and that is a simpler argument.
            let pairs = self.knowledge.pairs(self.knowledge.counts()[index]);
            let found = pairs
                .filter(|pair| self.knowledge.need(pair.low) > 0)
                .find_map(|pair| self.by_pair(pair).filter(|found| found.safe.is_empty()));
            if let Some(found) = found {
                self.mark_mines(found);
            }
        }
        self.earlier.len() > before
    }

    fn mark_mines(&mut self, deduction: Deduction) {
        let new_mines: Vec<_> = deduction.new_mines(&self.knowledge).collect();
        new_mines.iter().for_each(|&mine| self.knowledge.decide(mine, true));
        self.earlier.push((deduction, new_mines));
    }
}
