//! Grading the moves of a game: was a loss luck, or a mistake?
//!
//! ```
//! use minewire::board::{Cell, Layout};
//! use minewire::game::{Game, Move, Rules};
//! use minewire::review::{Grade, review};
//!
//! let mut game = Game::from_layout(Layout::from_rows(&["*..."])?, Rules::default());
//! game.play(Move::open(Cell::new(0, 1)))?;
//! game.play(Move::open(Cell::new(0, 0)))?;
//!
//! let fatal = review(&game).moves[1];
//! assert_eq!((fatal.grade, fatal.risk), (Grade::NeedlessGuess, 0.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod evaluate_game;
mod risks;
mod win_chances;

pub(crate) use evaluate_game::evaluate_game;

use crate::board::Cell;
use crate::game::{Action, Game, Move, Status};
use crate::solver::{Budget, MAX_BUDGET, RatedMove};
use win_chances::Pricer;

/// How good a move was, given what the player could see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Grade {
    /// Proved safe, or the first open.
    Safe,
    /// The best guess, within the evaluation's noise, or a fifty-fifty that nothing could decide.
    BestGuess,
    /// No cell was proved safe, but there was a better guess.
    WorseGuess,
    /// A guess while some cell was proved safe.
    NeedlessGuess,
}

/// A move, judged by what the player could see when making it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GradedMove {
    /// Its place in the game's history, from 0.
    pub index: usize,
    /// The move.
    pub mv: Move,
    /// The chance that it opens a mine.
    pub risk: f64,
    /// How good it was.
    pub grade: Grade,
    /// False if its risk or its grade is an estimate.
    pub exact: bool,
    /// What it was worth, unless its grade is [`Grade::Safe`].
    pub guess: Option<Guess>,
}

impl GradedMove {
    /// The chance of a win that it gave away.
    pub fn loss(&self) -> f64 {
        self.guess.map_or(0.0, |guess| guess.loss)
    }
}

/// What a guess was worth, beside the best move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// The best move, unless the budget was spent.
    pub best: Option<RatedMove>,
    /// The chance of winning the game by this guess.
    pub win_chance: f64,
    /// How much less that is than the best move's.
    pub loss: f64,
}

/// The verdict on a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Each open or chord that changed a cell.
    pub moves: Vec<GradedMove>,
    /// False if the budget ran out, so that some risks and grades are estimates.
    pub exact: bool,
    /// The chance of a win before the first open.
    pub start_chance: f64,
    /// The sum of the guesses' losses.
    pub loss: f64,
    /// What makes `start_chance - loss + luck` equal 1 for a win, 0 for a loss, and otherwise the
    /// chance that is left.
    pub luck: f64,
}

/// Grades the moves so far, in about two seconds at most.
pub fn review(game: &Game) -> Review {
    review_within(game, MAX_BUDGET)
}

/// The same, with at most `steps` of the solver's work for each move.
pub fn review_within(game: &Game, steps: u64) -> Review {
    let budget = &mut Budget::new(MAX_BUDGET);
    // Risks and grades come first, so that pricing takes only the budget that they leave.
    let mut assessed = risks::assess(game, steps, budget);
    let mut pricer = Pricer::new(game, steps, budget);
    let start_chance = pricer.chance();
    pricer.price_all(&mut assessed, budget);
    let end_chance = match game.status() {
        Status::Won => 1.0,
        Status::Lost => 0.0,
        Status::Ready => start_chance,
        Status::Playing => pricer.last_chance(budget),
    };
    let moves: Vec<_> = assessed.into_iter().map(|found| found.graded).collect();
    let loss = moves.iter().fold(0.0, |sum, graded| sum + graded.loss());
    let (exact, luck) = (moves.iter().all(|graded| graded.exact), end_chance - start_chance + loss);
    Review { moves, exact, start_chance, loss, luck }
}

/// The cells that a move opens, apart from floods.
fn targets(game: &Game, Move { action, cell }: Move) -> Vec<Cell> {
    let can_open = |&cell: &Cell| game.tiles()[cell].can_open();
    match action {
        Action::Open => vec![cell],
        Action::Chord => game.size().neighbours(cell).filter(can_open).collect(),
        Action::Mark(_) => Vec::new(),
    }
}
