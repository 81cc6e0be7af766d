//! Trying a supposition on a copy of the position.

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::count::{Counter, Weight, Wide};
use crate::solver::knowledge::Knowledge;
use crate::solver::odds::Odds;

/// The position that suppositions start from, with its exact odds.
pub struct Root<'a> {
    pub knowledge: &'a Knowledge,
    pub risks: &'a [f64],
    pub layouts: Wide,
}

impl<'a> Root<'a> {
    /// `None` if the odds are estimates.
    pub fn new(knowledge: &'a Knowledge, odds: &'a Odds) -> Option<Self> {
        Some(Self { knowledge, risks: &odds.risks, layouts: odds.layouts? })
    }
}

/// The position under the last supposition.
#[derive(Debug, Default)]
pub struct Probe {
    pub knowledge: Knowledge,
    pub counter: Counter,
}

impl Probe {
    /// The share of the root's layouts that fit what `suppose` adds to it.
    pub fn chance(
        &mut self,
        root: &Root,
        budget: &mut Budget,
        suppose: impl FnOnce(&mut Knowledge),
    ) -> Result<f64, Exhausted> {
        Ok(self.layouts(root, budget, suppose)?.share_of(root.layouts))
    }

    /// The number of those layouts.
    pub fn layouts(
        &mut self,
        root: &Root,
        budget: &mut Budget,
        suppose: impl FnOnce(&mut Knowledge),
    ) -> Result<Wide, Exhausted> {
        budget.spend(50 + root.knowledge.sites().len() / 16)?;
        self.knowledge.copy(root.knowledge);
        suppose(&mut self.knowledge);
        if self.counter.settle_and_survey(&mut self.knowledge, budget).is_err() {
            return Ok(Wide::default());
        }
        self.counter.layouts(&self.knowledge, budget)
    }
}
