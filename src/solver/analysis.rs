//! The odds of a position, cell by cell.

use super::knowledge::{Knowledge, State};
use super::odds::Odds;
use crate::board::{Cell, Grid};

/// The chance of a mine in every cell of a position, and the cells that are certain.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) risks: Grid<f64>,
    pub(crate) safe: Vec<Cell>,
    pub(crate) mines: Vec<Cell>,
    pub(crate) exact: bool,
}

impl Analysis {
    pub(super) fn new(knowledge: &Knowledge, odds: &Odds) -> Self {
        let size = knowledge.sites().size();
        let mut risks = Vec::with_capacity(size.area());
        let (mut safe, mut mines) = (Vec::new(), Vec::with_capacity(128));
        for row in 0..size.rows() as u16 {
            let first = knowledge.sites().site(Cell::new(row, 0));
            let row_risks = &odds.risks[first..first + size.cols()];
            risks.extend_from_slice(row_risks);
            for (col, (&risk, &state)) in
                (0..).zip(row_risks.iter().zip(&knowledge.states()[first..]))
            {
                if risk == 1.0 {
                    mines.push(Cell { row, col });
                } else if (risk == 0.0) & (state != State::Open) {
                    safe.push(Cell { row, col });
                }
            }
        }
        Self { risks: Grid::from_values(size, risks), safe, mines, exact: odds.layouts.is_some() }
    }

    /// Each row's chances of a mine, with all layouts that fit equally likely; 0 for open cells.
    pub fn probabilities(&self) -> impl Iterator<Item = &[f64]> {
        self.risks.rows()
    }

    /// The chance of a mine in one cell; 0 if it is open or off the board.
    pub fn risk(&self, cell: Cell) -> f64 {
        self.risks.get(cell).unwrap_or(0.0)
    }

    /// The covered cells that are proved safe, in row order.
    pub fn safe_cells(&self) -> &[Cell] {
        &self.safe
    }

    /// The cells that are proved to be mines, in row order.
    pub fn mine_cells(&self) -> &[Cell] {
        &self.mines
    }

    /// False if the budget ran out: the chances are then estimates, and some proofs may be missing.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}
