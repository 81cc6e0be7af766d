//! The command that judges a finished game: `review`.

use schemars::JsonSchema;
use serde::Serialize;

use super::playing::MoveCommand;
use super::solving::{budget, effort};
use crate::board::Cell;
use crate::game::Game;
use crate::protocol::context::Context;
use crate::protocol::error::{Code, Result};
use crate::protocol::request::request;
use crate::protocol::values::{Integer, Word};
use crate::replay::Header;
use crate::review::{self, CurvePoint, Grade, LogicCost, Pause, Ruling, Verdict, review_with};
use crate::solver::{Effort, RatedMove};

request! {
    pub struct ReviewGame on game {
        /// Lowers the bound on the solver's work for each move, in steps.
        budget: Option<Integer>,
        /// Also reply with the points of a graph.
        curve: Option<bool>,
        /// How long to think about each guess. The default is `fast`.
        effort: Option<Word<Effort>>,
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
    /// How the game ended.
    // Only the command line reviews a game that is not over.
    #[schemars(with = "Verdict")]
    pub verdict: Option<Verdict>,
    /// How many moves have `mistake`.
    pub mistakes: usize,
    /// The sum of their losses.
    pub mistakes_cost: f64,
    /// A sentence about the mistakes. The wording may improve.
    pub mistakes_text: String,
    /// A line that says what the luck was, unless good play always wins. The wording may improve.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub luck_text: Option<String>,
    /// Whether logic alone could not have cleared the board from its first open, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    pub needs_guess: Option<bool>,
    /// For an imported replay, the mode that its file names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub mode: Option<String>,
    /// The five longest waits before a move, longest first.
    pub pauses: Vec<Pause>,
    /// The median wait before a move.
    pub median_think_ms: u64,
    /// The time lost and the mistakes made for each rule and pattern, costliest first.
    pub logic_costs: Vec<LogicCost>,
    /// With `curve`, the win chance and the pace from the start to the result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<CurvePoint>")]
    pub curve: Option<Vec<CurvePoint>>,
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
    /// Whether it was a worse or needless guess that gave something away.
    pub mistake: bool,
    /// For a guess, a sentence or two about it. The wording may improve.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub text: Option<String>,
    /// For a guess, what the game's rule did with it, unless it took its chance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Ruling")]
    pub ruling: Option<Ruling>,
    /// The time since the last move that opened a cell.
    pub think_ms: u64,
}

impl Review {
    pub fn new(game: &Game, review: review::Review) -> Self {
        Self {
            moves: review.moves.iter().map(Into::into).collect(),
            exact: review.exact,
            start_chance: review.start_chance,
            loss: review.loss,
            luck: review.luck,
            verdict: review.verdict,
            mistakes: review.mistakes,
            mistakes_cost: review.mistakes_cost,
            mistakes_text: review.mistakes_text,
            luck_text: review.luck_text,
            needs_guess: review.needs_guess,
            mode: Header::of(game).and_then(|header| header.mode).map(|mode| mode.to_string()),
            pauses: review.pauses,
            median_think_ms: review.median_think_ms,
            logic_costs: review.logic_costs,
            curve: None,
        }
    }
}

impl From<&review::GradedMove> for GradedMove {
    fn from(graded: &review::GradedMove) -> Self {
        Self {
            index: graded.index,
            cmd: graded.mv.action.into(),
            at: graded.mv.cell,
            risk: graded.risk,
            grade: graded.grade,
            exact: graded.exact,
            best: graded.guess.and_then(|guess| guess.best),
            win_chance: graded.guess.map(|guess| guess.win_chance),
            loss: graded.guess.map(|guess| guess.loss),
            mistake: graded.mistake,
            text: graded.text(),
            ruling: graded.ruling,
            think_ms: graded.think_ms,
        }
    }
}

pub fn review(context: &mut Context, request: ReviewGame) -> Result<Review> {
    let game = context.games.get(request.game())?;
    if !game.is_over() {
        return Err(Code::GameNotOver.because("only a game that is won or lost can be reviewed"));
    }
    (context.flush)();
    let steps = budget(request.budget).left();
    let review = review_with(game, effort(request.effort), steps);
    let curve = (request.curve == Some(true)).then(|| review.curve_within(game, steps));
    Ok(Review { curve, ..Review::new(game, review) })
}
