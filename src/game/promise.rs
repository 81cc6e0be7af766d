//! How hard a game's board is, and the promise that it needs no guess.

use super::{Game, Promise, Source};
use crate::board::{Cell, Layout};
use crate::deal::{self, Level, Puzzle, Rating};

/// Why a board cannot be promised to need no guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PromiseError {
    /// The game has no mines yet.
    #[error("the mines are not dealt yet: open a cell first")]
    NotDealt,
    /// The start is a mine, or is off the board.
    #[error("the start, at {0}, is not a safe cell of the board")]
    UnsafeStart(Cell),
    /// Logic runs out before the board is cleared.
    #[error("this board needs a guess when it is begun at {0}, so it cannot be a no-guess board")]
    NeedsGuess(Cell),
    /// The budget ran out before the board was cleared.
    #[error("this board is too large or too hard to check that it needs no guess")]
    GaveUp,
}

impl Game {
    /// Whether the board is promised to need no guess from its start.
    pub fn no_guess(&self) -> bool {
        self.source.no_guess()
    }

    /// The level that the board was dealt at, or that [`Game::promise_no_guess`] found.
    pub fn level(&self) -> Option<Level> {
        self.source.level()
    }

    /// Makes this a no-guess game on its present mines, if logic clears them from `start`. It opens
    /// nothing, and may come before or after the moves. A restart opens `start`.
    ///
    /// ```
    /// use minewire::board::{Cell, Layout};
    /// use minewire::deal::Level;
    /// use minewire::game::{Game, Move, Rules};
    ///
    /// let layout = Layout::from_rows(&[".*.*.", ".....", "....."])?;
    /// let (mut game, start) = (Game::from_layout(layout, Rules::default()), Cell::new(2, 0));
    /// game.promise_no_guess(start)?;
    /// game.play(Move::open(start))?;
    /// assert_eq!(game.level(), Some(Level::Medium));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn promise_no_guess(&mut self, start: Cell) -> Result<(), PromiseError> {
        let layout = self.layout().ok_or(PromiseError::NotDealt)?;
        layout.count(start).ok_or(PromiseError::UnsafeStart(start))?;
        let Rating { difficulty, exact, .. } = deal::rate(layout, start);
        let refusal = if exact { PromiseError::NeedsGuess(start) } else { PromiseError::GaveUp };
        let level = difficulty.level().ok_or(refusal)?;
        // A game that was dealt with this promise keeps its seed.
        if !(self.no_guess() && self.recipe().is_some() && self.start() == Some(start)) {
            self.source = Source::Layout(Some(Promise { start, level: Some(level) }));
        }
        Ok(())
    }

    /// Takes a recording's word that its board was dealt to need no guess from `start`. Under a
    /// rule for guesses the mines may have moved since, so that this cannot be checked.
    pub(crate) fn assume_no_guess(&mut self, start: Cell) {
        self.source = Source::Layout(Some(Promise { start, level: None }));
    }

    /// How hard the board is from the first open, or from a no-guess board's start while nothing is
    /// open. `None` if there is neither.
    pub fn rate(&self) -> Option<Rating> {
        self.layout_and_start().map(|(layout, start)| deal::rate(layout, start))
    }

    /// The board's [puzzles](deal::puzzles), from the same start as [`Game::rate`].
    pub fn puzzles(&self) -> Option<Vec<Puzzle>> {
        self.layout_and_start().map(|(layout, start)| deal::puzzles(layout, start))
    }

    /// The cell that [`Game::rate`] begins at.
    pub(crate) fn rated_start(&self) -> Option<Cell> {
        self.start().or(self.source.no_guess_start())
    }

    fn layout_and_start(&self) -> Option<(&Layout, Cell)> {
        self.layout().zip(self.rated_start())
    }
}
