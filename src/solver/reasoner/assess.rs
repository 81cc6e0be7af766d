//! What a guess risks, and whether it could have been avoided.

use super::Reasoner;
use crate::board::Cell;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::count::Weight;
use crate::solver::guess::fifty_fifties;
use crate::solver::guess::probe::Node;
use crate::solver::knowledge::State;
use crate::solver::odds::{Odds, density, moderate};
use crate::solver::parts::{self, SearchedGuess};
use crate::solver::sites::Site;

/// Risks that differ by less than this are the same risk.
const TOLERANCE: f64 = 1e-9;

/// The most that a survey charges for each count, whether or not the budget has it.
const SURVEY_STEPS_PER_COUNT: usize = 100;

/// The opening of some cells, judged by what a player could know.
#[derive(Clone, Copy, Debug)]
pub struct Assessment {
    /// The chance that any of them is a mine: 0 only if they are all proved safe, and 1 only if
    /// they cannot all be safe.
    pub risk: f64,
    /// Whether it is a guess that had to be made: no cell is proved safe, or it is unavoidable. Any
    /// other guess with a risk below 1 is needless.
    pub is_forced: bool,
    /// Whether it is a fifty-fifty that no later count could decide.
    pub is_fifty_fifty: bool,
    /// False if the budget ran out, so that these are estimates.
    pub exact: bool,
}

impl Assessment {
    pub fn exactly(risk: f64) -> Self {
        Self { risk, is_forced: false, is_fifty_fifty: false, exact: true }
    }
}

impl Reasoner {
    /// Judges the opening of `cells`, and takes in all that is proved on the way. This draws the
    /// one line between forced and needless guesses, for reviews and for the rules on guesses.
    pub fn assess(&mut self, mut cells: Vec<Cell>, budget: &mut Budget) -> Assessment {
        cells.retain(|&cell| !self.proves_safe(cell, &mut Budget::new(0)));
        let can_think = !cells.is_empty() && self.can_afford_a_survey(budget);
        if can_think {
            cells.retain(|&cell| !self.proves_safe(cell, budget));
        }
        let has_odds = can_think && !cells.is_empty() && self.find_odds(budget).is_some();
        let sites = self.doubtful_sites(&cells);
        if sites.is_empty() {
            return Assessment::exactly(0.0);
        }
        let has_safe_cell = self.knows_a_safe_cell();
        let node = Node::new(&self.knowledge, &self.odds).filter(|_| has_odds);
        let counted = node.and_then(|node| exactly(&node, &sites, has_safe_cell, budget).ok());
        counted.unwrap_or_else(|| {
            let risk = self.estimate(&sites, has_odds);
            let is_forced = !has_safe_cell && risk < 1.0;
            Assessment { is_forced, exact: false, ..Assessment::exactly(risk) }
        })
    }

    /// Searches in full the opening of `cells` by a move at `at`, if their part of the board is
    /// small enough. It must come straight after an exact [`Self::assess`] of those cells.
    pub fn search_guess(
        &self,
        cells: &[Cell],
        at: Cell,
        budget: &mut Budget,
    ) -> Option<SearchedGuess> {
        let node = Node::new(&self.knowledge, &self.odds)?;
        parts::search_guess(&node, &self.doubtful_sites(cells), at, budget)
    }

    /// Returns the cell nearest to `at` that has been proved safe so far.
    pub fn nearest_safe_cell(&self, at: Cell, budget: &mut Budget) -> Option<Cell> {
        let safe = self.knowledge.safe().map(|site| self.knowledge.sites().cell(site));
        safe.inspect(|_| budget.charge(1)).min_by_key(|cell| cell.remoteness(at))
    }

    /// A survey overdraws a small budget, and over many moves that would undo the bound on work.
    fn can_afford_a_survey(&mut self, budget: &mut Budget) -> bool {
        budget.spend(self.knowledge.counts().len()).is_ok() && {
            self.knowledge.tidy();
            budget.check(SURVEY_STEPS_PER_COUNT * self.knowledge.counts().len()).is_ok()
        }
    }

    fn doubtful_sites(&self, cells: &[Cell]) -> Vec<Site> {
        let sites = cells.iter().map(|&cell| self.knowledge.sites().site(cell));
        sites.filter(|&site| self.knowledge.state(site) != State::Safe).collect()
    }

    fn find_odds(&mut self, budget: &mut Budget) -> Option<()> {
        budget.spend(self.knowledge.sites().len()).ok()?;
        self.odds.find(&mut self.knowledge, &mut self.counter, budget).ok()?;
        self.odds.apply_proofs(&mut self.knowledge);
        Some(())
    }

    /// Estimates the risk of opening `sites` as if they were independent. Without odds, each has
    /// the density of the mines.
    fn estimate(&self, sites: &[Site], has_odds: bool) -> f64 {
        let risk = |&site: &Site| match self.knowledge.state(site) {
            State::Mine => 1.0,
            _ if has_odds => self.odds.risks[site],
            _ => density(&self.knowledge),
        };
        if sites.iter().any(|site| risk(site) == 1.0) {
            return 1.0;
        }
        moderate(&self.knowledge, 1.0 - sites.iter().map(|site| 1.0 - risk(site)).product::<f64>())
    }
}

fn exactly(
    node: &Node,
    sites: &[Site],
    has_safe_cell: bool,
    budget: &mut Budget,
) -> Result<Assessment, Exhausted> {
    let riskiest = sites.iter().map(|&site| node.risks[site]).fold(0.0, f64::max);
    let risk = if sites.len() < 2 || riskiest == 1.0 {
        riskiest
    } else {
        let all_safe = Odds::supposing(node.knowledge, sites, false, budget)?.layouts;
        riskiest.max(1.0 - all_safe.unwrap_or_default().share_of(node.layouts))
    };
    let is_even = (risk - 0.5).abs() < TOLERANCE && risk - riskiest < TOLERANCE;
    let is_fifty_fifty = is_even && is_undecidable(node, sites[0], budget)?;
    let is_forced =
        risk < 1.0 && (!has_safe_cell || is_fifty_fifty || parts::are_sealed(node, sites, budget)?);
    Ok(Assessment { risk, is_forced, is_fifty_fifty, exact: true })
}

/// Returns whether `site` belongs to a group of cells with just two fillings, which the mine total
/// and every cell that could ever show a count see alike.
fn is_undecidable(node: &Node, site: Site, budget: &mut Budget) -> Result<bool, Exhausted> {
    let if_mine = Odds::supposing(node.knowledge, &[site], true, budget)?.risks;
    let if_safe = Odds::supposing(node.knowledge, &[site], false, budget)?.risks;
    let swing = |site: Site| if_mine[site] - if_safe[site];
    let decided = node.knowledge.unknown_sites().filter(|&site| swing(site).abs() == 1.0);
    let chain: Vec<_> = decided.map(|site| (site, swing(site) as i32)).collect();
    Ok(fifty_fifties::is_unavoidable(node.knowledge, &chain))
}
