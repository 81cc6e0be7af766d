//! The command that judges a finished game: `review`.

use schemars::JsonSchema;
use serde::Serialize;

use super::playing::MoveCommand;
use super::solving::budget;
use crate::board::Cell;
use crate::protocol::context::Context;
use crate::protocol::error::{Code, Result};
use crate::protocol::request::request;
use crate::protocol::values::Integer;
use crate::review::{self, Grade, review_within};
use crate::solver::RatedMove;

request! {
    pub struct ReviewGame on game {
        /// Lowers the bound on the solver's work for each move, in steps.
        budget: Option<Integer>,
    }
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
        &review::GradedMove { index, mv, risk, grade, exact, guess, .. }: &review::GradedMove,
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

pub fn review(context: &mut Context, request: ReviewGame) -> Result<Review> {
    let game = context.games.get(request.game())?;
    if !game.is_over() {
        return Err(Code::GameNotOver.because("only a game that is won or lost can be reviewed"));
    }
    (context.flush)();
    Ok(Review::from(&review_within(game, budget(request.budget).left())))
}
