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

mod risks;

use crate::board::Cell;
use crate::game::{Action, Game, Move};
use crate::solver::{Budget, MAX_BUDGET};

/// How good a move was, given what the player could see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Grade {
    /// Proved safe, or the first open.
    Safe,
    /// As good as any guess when no cell was proved safe, or a fifty-fifty that nothing could decide.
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
}

/// The verdict on a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Each open or chord that changed a cell.
    pub moves: Vec<GradedMove>,
    /// False if the budget ran out, so that some risks and grades are estimates.
    pub exact: bool,
}

/// Grades the moves so far, in about two seconds at most.
pub fn review(game: &Game) -> Review {
    review_within(game, MAX_BUDGET)
}

/// The same, with at most `steps` of the solver's work for each move.
pub fn review_within(game: &Game, steps: u64) -> Review {
    let budget = &mut Budget::new(MAX_BUDGET);
    let moves = risks::grade(game, steps, budget);
    Review { exact: moves.iter().all(|graded| graded.exact), moves }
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
