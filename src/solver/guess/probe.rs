//! Trying a supposition on a copy of the position.

use super::tune;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::count::{Counter, Weight, Wide};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::{AROUND, CENTRE, Site, bits, spread};

/// The position that suppositions start from.
pub struct Root<'a> {
    pub knowledge: &'a Knowledge,
    pub layouts: Wide,
}

/// How well a position stands for the next move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The two best chances of surviving among the cells that would teach something.
    pub best: f64,
    pub second: f64,
    pub free: usize,
}

impl Outlook {
    fn offer(&mut self, safety: f64) {
        self.second = self.second.max(safety.min(self.best));
        self.best = self.best.max(safety);
        self.free += usize::from(safety == 1.0);
    }
}

#[derive(Debug, Default)]
pub struct Probe {
    pub knowledge: Knowledge,
    pub counter: Counter,
    pub layouts: Wide,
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
        if self.knowledge.resurvey(&mut self.counter, budget).is_err() {
            return Ok(0.0);
        }
        self.layouts = self.counter.layouts(&self.knowledge, budget)?;
        Ok(self.layouts.share_of(root.layouts))
    }

    /// The outlook under the last supposition, which must have had a chance.
    pub fn outlook(&mut self) -> Outlook {
        let knowledge = &self.knowledge;
        let mut outlook = Outlook::default();
        let enough = tune("FREE", 2.0) as usize;
        knowledge
            .safe()
            .filter(|&site| !is_dead(knowledge, site))
            .take(enough)
            .for_each(|_| outlook.offer(1.0));
        if outlook.free >= enough {
            return outlook;
        }
        self.counter.weigh(knowledge);
        let mut fallback = if knowledge.unknown_cells() == 0 { 1.0 } else { 0.0f64 };
        for (site, risk) in self.counter.frontier_risks() {
            fallback = fallback.max(1.0 - risk);
            if (1.0 - risk > outlook.second || risk == 0.0) && !is_dead(knowledge, site) {
                outlook.offer(1.0 - risk);
            }
        }
        if let Some(risk) = self.counter.interior_risk(knowledge) {
            outlook.offer(1.0 - risk);
            outlook.offer(1.0 - risk);
        }
        if outlook.best == 0.0 {
            outlook.best = if fallback == 0.0 { 1.0 } else { fallback };
        }
        if outlook.second == 0.0 {
            outlook.second = outlook.best;
        }
        outlook
    }
}

/// Whether a cell plainly can show only one count: whole counts account for all its neighbours.
pub fn is_dead(knowledge: &Knowledge, site: Site) -> bool {
    let mut open_question = spread(knowledge.ring(site), CENTRE);
    while let Some(bit) = bits(open_question).next() {
        let cell = knowledge.sites().in_window(site, bit);
        let counts =
            (0..8).map(|direction| (knowledge.sites().neighbour(cell, direction), direction));
        let covered = counts
            .filter(|&(count, _)| knowledge.state(count) == State::Open)
            .map(|(count, direction)| {
                spread(knowledge.ring(count), bit as u32 + AROUND[direction] - CENTRE)
            })
            .find(|cells| cells & !open_question & !(1 << CENTRE) == 0);
        match covered {
            Some(cells) => open_question &= !cells,
            None => return false,
        }
    }
    true
}
