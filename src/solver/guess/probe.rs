//! Trying a supposition on a copy of the position.

use crate::solver::budget::{Budget, Exhausted};
use crate::solver::count::{Counter, Weight, Wide};
use crate::solver::knowledge::Knowledge;
use crate::solver::odds::Odds;

/// A node of the search: a position with its exact odds.
pub struct Node<'a> {
    pub knowledge: &'a Knowledge,
    pub risks: &'a [f64],
    pub layouts: Wide,
}

impl<'a> Node<'a> {
    /// Makes a node, unless the odds are estimates.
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
    /// Returns the share of the node's layouts that fit what `suppose` adds to it.
    pub fn chance(
        &mut self,
        node: &Node,
        budget: &mut Budget,
        suppose: impl FnOnce(&mut Knowledge),
    ) -> Result<f64, Exhausted> {
        Ok(self.layouts(node, budget, suppose)?.share_of(node.layouts))
    }

    /// Returns the number of those layouts.
    pub fn layouts(
        &mut self,
        node: &Node,
        budget: &mut Budget,
        suppose: impl FnOnce(&mut Knowledge),
    ) -> Result<Wide, Exhausted> {
        budget.spend(50 + node.knowledge.sites().len() / 16)?;
        self.knowledge.copy(node.knowledge);
        suppose(&mut self.knowledge);
        if self.counter.settle_and_survey(&mut self.knowledge, budget).is_err() {
            return Ok(Wide::default());
        }
        self.counter.layouts(&self.knowledge, budget)
    }
}
