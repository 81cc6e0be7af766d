//! What a guess risks, and whether it could have been avoided.

use super::Reasoner;
use crate::board::Cell;
use crate::solver::budget::Budget;
use crate::solver::count::{Counter, Weight};
use crate::solver::estimate::{density, moderate};
use crate::solver::guess::fifty_fifties;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::odds::Odds;
use crate::solver::sites::Site;

/// Risks that differ by less than this are the same risk.
const TOLERANCE: f64 = 1e-9;

/// The opening of some cells, judged by what a player could know.
#[derive(Clone, Copy, Debug)]
pub struct Assessment {
    /// The chance that any of them is a mine: 0 only if they are all proved safe.
    pub risk: f64,
    /// Whether it is a fifty-fifty that no later count could decide.
    pub is_unavoidable: bool,
    /// False if the budget ran out, so that these are estimates.
    pub exact: bool,
}

impl Assessment {
    pub fn exactly(risk: f64) -> Self {
        Self { risk, is_unavoidable: false, exact: true }
    }
}

impl Reasoner {
    /// Judges the opening of `cells`, and takes in all that is proved on the way.
    pub fn assess(&mut self, mut cells: Vec<Cell>, budget: &mut Budget) -> Assessment {
        cells.retain(|&cell| !self.proves_safe(cell, budget));
        if cells.is_empty() {
            return Assessment::exactly(0.0);
        }
        let has_odds = self.find_odds(budget).is_some();
        let sites = cells.iter().map(|&cell| self.knowledge.sites().site(cell));
        let sites: Vec<_> =
            sites.filter(|&site| self.knowledge.state(site) != State::Safe).collect();
        let counted = if has_odds { self.assess_exactly(&sites, budget) } else { None };
        counted.unwrap_or_else(|| self.estimate(&sites, has_odds))
    }

    fn find_odds(&mut self, budget: &mut Budget) -> Option<()> {
        budget.spend(self.knowledge.sites().len()).ok()?;
        self.odds.find(&mut self.knowledge, &mut self.counter, budget).ok()?;
        self.odds.apply_proofs(&mut self.knowledge);
        Some(())
    }

    /// Takes the cells to be independent. Without odds, each has the density of the mines.
    fn estimate(&self, sites: &[Site], has_odds: bool) -> Assessment {
        let risk = |&site: &Site| match self.knowledge.state(site) {
            State::Mine => 1.0,
            _ if has_odds => self.odds.risks[site],
            _ => density(&self.knowledge),
        };
        let risk = match 1.0 - sites.iter().map(|site| 1.0 - risk(site)).product::<f64>() {
            _ if sites.is_empty() => return Assessment::exactly(0.0),
            _ if sites.iter().any(|site| risk(site) == 1.0) => 1.0,
            risk => moderate(&self.knowledge, risk),
        };
        Assessment { risk, is_unavoidable: false, exact: false }
    }

    fn assess_exactly(&self, sites: &[Site], budget: &mut Budget) -> Option<Assessment> {
        let layouts = self.odds.layouts?;
        let riskiest = sites.iter().map(|&site| self.odds.risks[site]).fold(0.0, f64::max);
        let risk = if sites.len() < 2 || riskiest == 1.0 {
            riskiest
        } else {
            let all_safe = self.suppose(sites, false, budget)?.layouts?;
            riskiest.max(1.0 - all_safe.share_of(layouts))
        };
        let is_even = (risk - 0.5).abs() < TOLERANCE && risk - riskiest < TOLERANCE;
        let is_unavoidable = is_even && self.is_undecidable(sites, budget)?;
        Some(Assessment { risk, is_unavoidable, exact: true })
    }

    /// The exact odds if `sites` are all mines, or all safe. There may be no such layout.
    fn suppose(&self, sites: &[Site], mines: bool, budget: &mut Budget) -> Option<Odds> {
        budget.spend(self.knowledge.sites().len()).ok()?;
        let (mut knowledge, mut odds) = (Knowledge::default(), Odds::default());
        knowledge.copy(&self.knowledge);
        sites.iter().for_each(|&site| knowledge.decide(site, mines));
        if odds.find(&mut knowledge, &mut Counter::default(), budget).is_err() {
            odds.layouts = Some(Default::default());
        }
        odds.layouts.is_some().then_some(odds)
    }

    /// Whether `sites` belong to a group of cells with just two fillings, which the mine total and
    /// every cell that could ever show a count see alike.
    fn is_undecidable(&self, sites: &[Site], budget: &mut Budget) -> Option<bool> {
        let if_mine = self.suppose(&sites[..1], true, budget)?.risks;
        let if_safe = self.suppose(&sites[..1], false, budget)?.risks;
        let swing = |site: Site| if_mine[site] - if_safe[site];
        let decided = self.knowledge.unknown_sites().filter(|&site| swing(site).abs() == 1.0);
        let chain: Vec<_> = decided.map(|site| (site, swing(site) as i32)).collect();
        Some(fifty_fifties::is_unavoidable(&self.knowledge, &chain))
    }
}
