//! One game: the rules, the marks, the clock and the history.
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

mod compact_vec;
mod field;
mod going_back;
mod guesses;
mod moves;
mod promise;
mod rules;
mod saved;
mod source;
mod state;
mod stats;
mod tile;

pub use moves::{Action, Move, MoveError, Played};
pub use promise::PromiseError;
pub use rules::{Guesses, Rules, Status};
pub use stats::Stats;
pub use tile::{Mark, Tile};

pub(crate) use saved::SavedGame;
pub(crate) use source::{Origin, Promise, Source};
pub(crate) use stats::Clicks;

use std::sync::Arc;

use crate::board::{Cell, Layout};
use crate::deal::Recipe;
use field::Field;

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
    /// A game whose mines are dealt at its first open.
    pub fn new(recipe: Recipe, rules: Rules) -> Self {
        Self::begin(Source::Seed(recipe), recipe.mines(), Field::new(recipe.size(), None), rules)
    }

    /// The same, where the system drew the recipe's seed, so the player cannot know the board.
    pub(crate) fn random(recipe: Recipe, rules: Rules) -> Self {
        Self { source: Source::Random(recipe), ..Self::new(recipe, rules) }
    }

    /// A game on these mines, so that its first open can lose. Only a rule for [`Guesses`] other
    /// than chance ever moves them.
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
        compact_vec::push(&mut self.history, Played::new(mv, self.elapsed, version));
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

    /// Notes that the player has had help, unless the game is already over.
    pub(crate) fn assist(&mut self) {
        self.assisted |= !self.is_over();
    }

    /// The same game, marked as assisted even if it is over.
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
