//! A [`Game`] applies the rules, and keeps the marks, the clock and the history.
//!
//! ```
//! use minewire::board::{Cell, Layout};
//! use minewire::game::{Game, Move, Rules, Status};
//!
//! let mut game = Game::from_layout(Layout::from_rows(&["*..", "...", "..*"])?, Rules::default());
//! game.play(Move::open(Cell::new(0, 2)))?;
//! game.advance_clock(1500);
//! game.play(Move::open(Cell::new(0, 0)))?;
//! assert_eq!((game.status(), game.elapsed_ms()), (Status::Lost, 1500));
//!
//! game.undo();
//! assert_eq!(game.board(), ["#10", "#21", "###"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod field;
mod guesses;
mod rules;
mod saved;
mod source;
mod stats;
mod undo;
mod zini;

pub use rules::{Action, Guesses, Mark, Move, MoveError, Played, Rules, Status, Tile};
pub use stats::Stats;

pub(crate) use saved::SavedGame;
pub(crate) use source::{NoGuessStart, Origin, Source};
pub(crate) use stats::Clicks;

use std::sync::Arc;

use crate::board::{Bbbv, Cell, Grid, Layout, Position, Size};
use crate::deal::{self, Level, Puzzle, Rating, Recipe};
use field::{Field, push_compactly};

/// A length of time in milliseconds.
pub(crate) type Millis = u64;

/// The clock stops here, at the largest integer that every JSON library holds exactly.
pub(crate) const MAX_ELAPSED: Millis = (1 << 53) - 1;

/// The most moves that one game's history holds.
pub(crate) const MAX_MOVES: usize = 2_000_000;

/// A game of Minesweeper. It reads no clock: [`Game::advance_clock`] tells it that time has passed.
#[derive(Clone, Debug)]
pub struct Game {
    source: Source,
    mines: usize,
    rules: Rules,
    field: Field,
    history: Vec<Played>,
    status: Status,
    elapsed: Millis,
    paused: bool,
    assisted: bool,
    /// The clicks that made no move.
    wasted: Clicks,
    /// The replay that the game was imported from, as `replay` packs it.
    recording: Option<Arc<[u8]>>,
}

impl Game {
    /// Makes a game whose mines are dealt at its first open.
    pub fn new(recipe: Recipe, rules: Rules) -> Self {
        Self::begin(Source::Seed(recipe), recipe.mines(), Field::new(recipe.size(), None), rules)
    }

    /// Makes a game like [`Game::new`], from a seed that the system drew and the player cannot
    /// know.
    pub(crate) fn random(recipe: Recipe, rules: Rules) -> Self {
        Self { source: Source::Random(recipe), ..Self::new(recipe, rules) }
    }

    /// Makes a game on a fixed layout, so the first open can lose. The mines move only under a
    /// [`Guesses`] rule other than chance.
    pub fn from_layout(layout: Layout, rules: Rules) -> Self {
        let (source, mines) = (Source::Layout(None), layout.mines());
        Self::begin(source, mines, Field::new(layout.size(), Some(layout)), rules)
    }

    fn begin(source: Source, mines: usize, field: Field, rules: Rules) -> Self {
        Self {
            source,
            mines,
            rules,
            field,
            history: Vec::new(),
            status: Status::Ready,
            elapsed: 0,
            paused: false,
            assisted: false,
            wasted: Clicks::default(),
            recording: None,
        }
    }

    /// Makes a move, and returns the cells that it changed, in row order.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Cell>, MoveError> {
        self.play_at(mv, self.elapsed)
    }

    /// Makes a recorded move, and moves the clock on to its time if it is accepted.
    pub(crate) fn play_at(&mut self, mv: Move, at_ms: Millis) -> Result<Vec<Cell>, MoveError> {
        self.check_not_over()?;
        self.field.check(mv)?;
        if let (Action::Open, None, Some(recipe)) = (mv.action, self.layout(), self.recipe()) {
            self.field.set_layout(Some(recipe.deal(mv.cell)?));
        }
        if self.rules.guesses != Guesses::Chance {
            self.apply_guess_rule(mv);
        }
        let version = self.field.version();
        self.elapsed = at_ms.clamp(self.elapsed, MAX_ELAPSED);
        push_compactly(&mut self.history, Played::new(mv, self.elapsed, version));
        self.status = self.field.apply(mv, self.rules);
        self.resume();
        Ok(self.field.changed_since(version))
    }

    /// Tells the game that time has passed. It counts only in play, and not during a pause.
    pub fn advance_clock(&mut self, ms: u64) {
        if self.clock_is_running() {
            self.elapsed = self.elapsed.saturating_add(ms).min(MAX_ELAPSED);
        }
    }

    /// Stops the clock of a game in play until [`Game::resume`], a move or an undo.
    pub fn pause(&mut self) {
        self.paused = self.status == Status::Playing;
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Marks the game as assisted, unless it is already over.
    pub(crate) fn assist(&mut self) {
        self.assisted |= !self.is_over();
    }

    /// Marks the game as assisted, even if it is over.
    pub(crate) fn into_assisted(self) -> Self {
        Self { assisted: true, ..self }
    }

    /// Keeps the packed replay that the game was imported from, until a restart.
    pub(crate) fn set_recording(&mut self, recording: Arc<[u8]>) {
        self.recording = Some(recording);
    }

    pub(crate) fn check_not_over(&self) -> Result<(), MoveError> {
        if self.is_over() { Err(MoveError::GameOver) } else { Ok(()) }
    }
}

// Queries

impl Game {
    /// Returns the board's rows and columns.
    pub fn size(&self) -> Size {
        self.tiles().size()
    }

    /// Returns the total of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// Returns the game's rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the recipe that deals the board, unless the game began or restarted on a fixed
    /// layout.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.source.recipe()
    }

    /// Returns how the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Returns whether it is won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Won | Status::Lost)
    }

    /// Returns whether the clock of a game in play is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Returns whether the player has had help, such as an undo.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Returns the time on the game's clock.
    pub fn elapsed_ms(&self) -> u64 {
        self.elapsed
    }

    /// Returns the number of mines minus the number of flags, including wrong flags.
    pub fn mines_left(&self) -> isize {
        self.mines as isize - self.field.flags() as isize
    }

    /// Returns the number of safe cells that are not yet open.
    pub fn safe_left(&self) -> usize {
        self.size().area() - self.mines - self.field.opened()
    }

    /// Returns what a cell shows, if it is on the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.size().contains(cell).then(|| self.tiles()[cell])
    }

    /// Draws the board as one string per row, with each tile's [symbol](Tile::symbol).
    pub fn board(&self) -> Vec<String> {
        self.tiles().draw(Tile::symbol)
    }

    /// Returns the position, which is all that the player knows.
    pub fn position(&self) -> Position {
        Position::new(self.tiles().map(Tile::count), self.mines)
    }

    /// Returns the mines, once they are dealt.
    pub fn layout(&self) -> Option<&Layout> {
        self.field.layout()
    }

    /// Returns each accepted move, oldest first.
    pub fn history(&self) -> &[Played] {
        &self.history
    }

    /// Returns the cell of the first open, if there has been one.
    pub fn start(&self) -> Option<Cell> {
        Played::first_open(&self.history)
    }

    /// Returns the cells that a move would open directly, without any flood fill.
    pub(crate) fn targets(&self, mv: Move) -> Vec<Cell> {
        self.field.targets(mv)
    }

    pub(crate) fn recording(&self) -> Option<&[u8]> {
        self.recording.as_deref()
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    pub(crate) fn tiles(&self) -> &Grid<Tile> {
        self.field.tiles()
    }

    pub(crate) fn clock_is_running(&self) -> bool {
        self.status == Status::Playing && !self.paused
    }

    pub(crate) fn bbbv(&self) -> Option<Bbbv> {
        Some(self.layout()?.bbbv(|cell| self.tiles()[cell].count().is_some()))
    }
}

// No-guess boards and their rating

/// Why [`Game::promise_no_guess`] refused a board.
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
    /// Returns whether the board is known to need no guess from its start.
    pub fn no_guess(&self) -> bool {
        self.source.no_guess()
    }

    /// Returns the level that the board was dealt at, or that [`Game::promise_no_guess`] found.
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
        // A game that was dealt as no-guess from this start keeps its seed.
        if !(self.no_guess() && self.recipe().is_some() && self.start() == Some(start)) {
            self.source = Source::Layout(Some(NoGuessStart { start, level: Some(level) }));
        }
        Ok(())
    }

    /// Marks the game as no-guess from `start` without checking, because its replay says so. A
    /// guess rule may have moved the mines since the deal, so no check is possible.
    pub(crate) fn assume_no_guess(&mut self, start: Cell) {
        self.source = Source::Layout(Some(NoGuessStart { start, level: None }));
    }

    /// Rates the board from the first open, or from a no-guess board's start while nothing is open.
    /// Returns `None` if there is neither.
    pub fn rate(&self) -> Option<Rating> {
        self.layout_and_start().map(|(layout, start)| deal::rate(layout, start))
    }

    /// Returns the board's [puzzles](deal::puzzles), from the same start as [`Game::rate`].
    pub fn puzzles(&self) -> Option<Vec<Puzzle>> {
        self.layout_and_start().map(|(layout, start)| deal::puzzles(layout, start))
    }

    /// Returns the cell that [`Game::rate`] begins at.
    pub(crate) fn rated_start(&self) -> Option<Cell> {
        self.start().or(self.source.no_guess_start())
    }

    fn layout_and_start(&self) -> Option<(&Layout, Cell)> {
        self.layout().zip(self.rated_start())
    }
}
