//! The odds of a position, cell by cell.

use rustc_hash::FxHashMap;

use super::knowledge::{Knowledge, State};
use super::odds::Odds;
use super::view::View;
use super::{Budget, Impossible, Solver};
use crate::board::{Cell, Grid, Position};

/// A risk that this many cells share would be noise if it were written on each of them.
const MIN_USUAL_CELLS: usize = 20;

/// The chance of a mine in every cell of a position, and the cells that are certain.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) risks: Grid<f64>,
    pub(crate) safe: Vec<Cell>,
    pub(crate) mines: Vec<Cell>,
    pub(crate) exact: bool,
}

impl Solver {
    /// Finds the chance of a mine in every cell, and the cells that are certain.
    pub fn analyze(&mut self, position: &Position) -> Result<Analysis, Impossible> {
        self.analyze_within(position, &mut self.budget())
    }

    pub(crate) fn analyze_within(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Analysis, Impossible> {
        let view = View::new(position);
        self.study(&view, budget, |solver, _| {
            solver.odds.apply_proofs(&mut solver.knowledge);
            Analysis::new(&view, &solver.knowledge, &solver.odds)
        })
    }

    /// Checks that some layout meets the counts, with any total of mines. A conflict in a region
    /// that is too hard to count may go unnoticed.
    pub fn check_counts(&mut self, position: &Position) -> Result<(), Impossible> {
        let (view, budget) = (View::new(position), &mut self.budget());
        self.knowledge.load(&view.position);
        let surveyed = self.counter.settle_and_survey(&mut self.knowledge, budget);
        surveyed.map_err(|conflict| view.impossible(conflict))
    }
}

impl Analysis {
    /// Collects the analysis. `knowledge` must hold all that `odds` prove.
    fn new(view: &View, knowledge: &Knowledge, odds: &Odds) -> Self {
        let size = view.size;
        let mut risks = Vec::with_capacity(size.area());
        for row in 0..size.rows() as u16 {
            risks.extend_from_slice(&odds.risks[view.site(Cell::new(row, 0))..][..size.cols()]);
        }
        let [safe, mines] = [(State::Safe, 16), (State::Mine, 128)].map(|(wanted, capacity)| {
            let mut cells = Vec::with_capacity(capacity);
            knowledge.sites_in(wanted).for_each(|site| cells.extend(view.cell(site)));
            cells
        });
        Self { risks: Grid::from_values(size, risks), safe, mines, exact: odds.layouts.is_some() }
    }

    /// Returns each row's chances of a mine, with all layouts that fit equally likely. An open cell
    /// has 0.
    pub fn probabilities(&self) -> impl Iterator<Item = &[f64]> {
        self.risks.rows()
    }

    /// Returns the chance of a mine in one cell, or 0 if it is open or off the board.
    pub fn risk(&self, cell: Cell) -> f64 {
        self.risks.get(cell).unwrap_or(0.0)
    }

    /// Returns the covered cells that are proved safe, in row order.
    pub fn safe_cells(&self) -> &[Cell] {
        &self.safe
    }

    /// Returns the cells that are proved to be mines, in row order.
    pub fn mine_cells(&self) -> &[Cell] {
        &self.mines
    }

    /// Returns false if the position is cut or the budget ran out. The chances are then estimates,
    /// and in the second case some proofs may be missing.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Returns the risk that the cells far from any count share, if they are so many that a
    /// frontend should say it once.
    pub fn usual_risk(&self) -> Option<f64> {
        let mut cells_by_risk = FxHashMap::<u64, usize>::default();
        for risk in self.risks.values().iter().filter(|risk| !matches!(risk, 0.0 | 1.0)) {
            *cells_by_risk.entry(risk.to_bits()).or_default() += 1;
        }
        let (risk, cells) = cells_by_risk.into_iter().max_by_key(|&(risk, cells)| (cells, risk))?;
        (cells >= MIN_USUAL_CELLS).then(|| f64::from_bits(risk))
    }
}

/// Rounds a chance to whole percent, to write on a cell. The result is 0 or 100 only for a
/// certainty.
///
/// ```
/// use minewire::solver::whole_percent;
///
/// assert_eq!([0.0, 0.001, 0.125, 0.999, 1.0].map(whole_percent), [0, 1, 13, 99, 100]);
/// ```
pub fn whole_percent(chance: f64) -> u8 {
    (100.0 * clear_of_certainty(chance, 0.01)).round() as u8
}

/// Writes a chance to a tenth of a percent, for a sentence. It is 0 or 100 only for a certainty.
///
/// ```
/// use minewire::solver::percent;
///
/// assert_eq!([1e-9, 0.125, 1.0].map(percent), ["0.1%", "12.5%", "100.0%"]);
/// ```
pub fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * clear_of_certainty(chance, 0.001))
}

fn clear_of_certainty(chance: f64, margin: f64) -> f64 {
    if matches!(chance, 0.0 | 1.0) { chance } else { chance.clamp(margin, 1.0 - margin) }
}
