//! The solver's replies, where they differ in shape from the library's own types.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::replies::MoveCommand;
use crate::board::{Cell, Grid};
use crate::review::{self, Grade};
use crate::solver::{self, RatedMove, Step};

#[derive(Serialize, JsonSchema)]
pub struct Analysis {
    /// Each row's chances of a mine, with all layouts that fit equally likely; 0 for open cells.
    #[serde(serialize_with = "in_rows")]
    #[schemars(with = "Vec<Vec<f64>>", inner(inner(range(min = 0, max = 1))))]
    pub probabilities: Grid<f64>,
    /// The covered cells that are proved safe, in row order.
    pub safe_cells: Vec<Cell>,
    /// The cells that are proved to be mines, in row order.
    pub mine_cells: Vec<Cell>,
    /// False if the budget ran out: the chances are estimates, and the lists may lack some proofs.
    pub exact: bool,
    /// With `echo`, the position that was read: rows of `#`, `F`, `?` and counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<String>")]
    pub board: Option<Vec<String>>,
    /// With `echo`, its total of mines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "usize")]
    pub mines: Option<usize>,
}

fn in_rows<S: Serializer>(grid: &Grid<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(grid.rows())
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
    /// For a safe cell, its proof in order. A first open needs no step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<Step>")]
    pub steps: Option<Vec<Step>>,
    /// For a guess, the chance of winning the game by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64", range(min = 0, max = 1))]
    pub win_chance: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Review {
    /// Each open or chord that changed a cell, oldest first.
    pub moves: Vec<GradedMove>,
    /// False if the budget ran out, so that some risks and grades are estimates.
    pub exact: bool,
    /// The chance of a win before the first open.
    pub start_chance: f64,
    /// The sum of the guesses' losses.
    pub loss: f64,
    /// What makes `start_chance - loss + luck` equal 1 for a win and 0 for a loss.
    pub luck: f64,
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
    /// For a guess, the move that `evaluate` puts first, unless the budget was spent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "RatedMove")]
    pub best: Option<RatedMove>,
    /// For a guess, the chance of winning the game by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64")]
    pub win_chance: Option<f64>,
    /// For a guess, how much less that is than the best move's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64")]
    pub loss: Option<f64>,
}

impl From<solver::Analysis> for Analysis {
    fn from(analysis: solver::Analysis) -> Self {
        let solver::Analysis { risks, safe, mines, exact } = analysis;
        Self {
            probabilities: risks,
            safe_cells: safe,
            mine_cells: mines,
            exact,
            board: None,
            mines: None,
        }
    }
}

impl From<solver::Hint> for Hint {
    fn from(hint: solver::Hint) -> Self {
        let solver::Hint { cell, risk, reason, witnesses, exact, steps, win_chance } = hint;
        let (kind, steps) =
            if risk == 0.0 { (HintKind::Safe, Some(steps)) } else { (HintKind::Guess, None) };
        Self { at: cell, risk, kind, reason, witnesses, exact, steps, win_chance }
    }
}

impl From<&review::Review> for Review {
    fn from(review: &review::Review) -> Self {
        let &review::Review { exact, start_chance, loss, luck, .. } = review;
        Self {
            moves: review.moves.iter().map(Into::into).collect(),
            exact,
            start_chance,
            loss,
            luck,
        }
    }
}

impl From<&review::GradedMove> for GradedMove {
    fn from(
        &review::GradedMove { index, mv, risk, grade, exact, guess }: &review::GradedMove,
    ) -> Self {
        Self {
            index,
            cmd: mv.action.into(),
            at: mv.cell,
            risk,
            grade,
            exact,
            best: guess.and_then(|guess| guess.best),
            win_chance: guess.map(|guess| guess.win_chance),
            loss: guess.map(|guess| guess.loss),
        }
    }
}
