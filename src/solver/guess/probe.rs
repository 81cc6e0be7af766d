//! Trying a supposition on a copy of the position.

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::count::{Counter, Weight, Wide};
use crate::solver::knowledge::Knowledge;

/// The position that suppositions start from. Nothing in it is proved safe.
pub struct Root<'a> {
    pub knowledge: &'a Knowledge,
    pub risks: &'a [f64],
    pub layouts: Wide,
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
        budget.spend(50 + root.knowledge.sites().len() / 16)?;
        self.knowledge.copy(root.knowledge);
        suppose(&mut self.knowledge);
        if self.counter.settle_and_survey(&mut self.knowledge, budget).is_err() {
            return Ok(0.0);
        }
        Ok(self.counter.layouts(&self.knowledge, budget)?.share_of(root.layouts))
    }
}
