//! The solver's replies.

use schemars::JsonSchema;
use serde::Serialize;

use super::replies::MoveCommand;
use crate::board::Cell;
use crate::review::{self, Grade};
use crate::solver;

#[derive(Serialize, JsonSchema)]
pub struct Analysis {
    /// Each row's chances of a mine, with all layouts that fit equally likely; 0 for open cells.
    #[schemars(inner(inner(range(min = 0, max = 1))))]
    pub probabilities: Vec<Vec<f64>>,
    /// The covered cells that are proved safe, in row order.
    pub safe_cells: Vec<Cell>,
    /// The cells that are proved to be mines, in row order.
    pub mine_cells: Vec<Cell>,
    /// False if the budget ran out: the chances are estimates, and the lists may lack some proofs.
    pub exact: bool,
}

/// Whether a hinted cell is proved safe.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HintKind {
    Safe,
    Guess,
}

#[derive(Serialize, JsonSchema)]
pub struct Hint {
    #[serde(flatten)]
    pub at: Cell,
    /// The cell's chance of a mine.
    #[schemars(range(min = 0, max = 1))]
    pub risk: f64,
    pub kind: HintKind,
    /// A sentence that a player can follow. The wording may improve.
    pub reason: String,
    /// The counts that the reason uses, in row order.
    pub witnesses: Vec<Cell>,
    /// False if the budget ran out and `risk` is an estimate.
    pub exact: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Review {
    /// Each open or chord that changed a cell, oldest first.
    pub moves: Vec<GradedMove>,
    /// False if the budget ran out, so that some risks and grades are estimates.
    pub exact: bool,
}

/// A move, judged by what the player could see when making it.
#[derive(Serialize, JsonSchema)]
pub struct GradedMove {
    /// Its place in `history`, from 0.
    pub index: usize,
    pub cmd: MoveCommand,
    #[serde(flatten)]
    pub at: Cell,
    /// The chance of a mine in the cell, or in any cell that a chord opens.
    #[schemars(range(min = 0, max = 1))]
    pub risk: f64,
    pub grade: Grade,
    /// False if its risk or its grade is an estimate.
    pub exact: bool,
}

impl From<solver::Analysis> for Analysis {
    fn from(analysis: solver::Analysis) -> Self {
        Self {
            probabilities: analysis.probabilities().map(Vec::from).collect(),
            safe_cells: analysis.safe_cells().into(),
            mine_cells: analysis.mine_cells().into(),
            exact: analysis.is_exact(),
        }
    }
}

impl From<solver::Hint> for Hint {
    fn from(solver::Hint { cell, risk, reason, witnesses, exact, .. }: solver::Hint) -> Self {
        let kind = if risk == 0.0 { HintKind::Safe } else { HintKind::Guess };
        Self { at: cell, risk, kind, reason, witnesses, exact }
    }
}

impl From<review::Review> for Review {
    fn from(review: review::Review) -> Self {
        let moves = review.moves.into_iter().map(|graded| GradedMove {
            cmd: graded.mv.action.into(),
            at: graded.mv.cell,
            risk: graded.risk,
            grade: graded.grade,
            index: graded.index,
            exact: graded.exact,
        });
        Self { moves: moves.collect(), exact: review.exact }
    }
}
