//! One game: the rules, the marks, the clock and the history.

mod clock;
mod field;
mod lists;
mod restore;
mod rules;
mod source;
mod tile;

pub use clock::{MAX_ELAPSED, Millis};
pub use restore::Kept;
pub use rules::{Action, Move, Refusal, Status};
pub use source::{Origin, Source};
pub use tile::{Mark, Tile};

use crate::board::{Bbbv, Cell, Grid, Layout, Position, Size};
use crate::deal::{Recipe, deal};
use clock::Clock;
use field::{Changed, Field};
use rules::first_open;

/// The most moves that one game's history holds.
pub const MAX_MOVES: usize = 2_000_000;

/// An accepted move. It is packed, since a process may hold 16 million.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(2))]
pub struct Played {
    pub mv: Move,
    /// The game's clock when it was made.
    pub at: Millis,
    /// The field's version before it.
    version: u32,
}

#[derive(Clone, Debug)]
pub struct Game {
    source: Source,
    mines: usize,
    win_by_flags: bool,
    field: Field,
    history: Vec<Played>,
    status: Status,
    clock: Clock,
    assisted: bool,
}

impl Game {
    /// A game that its first open will deal. `source` is [`Source::Random`] or [`Source::Seed`].
    pub fn from_recipe(recipe: Recipe, source: fn(Recipe) -> Source, win_by_flags: bool) -> Self {
        Self::new(source(recipe), recipe.mines(), Field::new(recipe.size(), None), win_by_flags)
    }

    /// A game on mines that never move.
    pub fn from_layout(layout: Layout, win_by_flags: bool) -> Self {
        let (source, mines) = (Source::Layout { no_guess_start: None }, layout.mines());
        Self::new(source, mines, Field::new(layout.size(), Some(layout)), win_by_flags)
    }

    fn new(source: Source, mines: usize, field: Field, win_by_flags: bool) -> Self {
        let (history, status, clock) = (Vec::new(), Status::Ready, Clock::default());
        Self { source, mines, win_by_flags, field, history, status, clock, assisted: false }
    }

    /// Makes a move, and returns the cells that it changed, in row order.
    ///
    /// `now` is asked only after dealing, so a slow deal is not on the player's clock.
    pub fn play(&mut self, mv: Move, now: impl FnOnce() -> Millis) -> Result<Changed, Refusal> {
        self.check_not_over()?;
        self.field.check(mv)?;
        if let (Action::Open, None, Some(recipe)) = (mv.action, self.layout(), self.source.recipe())
        {
            self.field.set_layout(Some(deal(recipe, mv.cell)?));
        }
        let (now, version) = (now(), self.field.version());
        let played = Played { mv, at: self.elapsed(now), version: version as u32 };
        lists::push(&mut self.history, played);
        self.status = self.field.apply(mv, self.win_by_flags);
        self.resume(now);
        Ok(self.field.changed_since(version))
    }

    /// Takes back the last move that changed a cell, and all that followed it. Returns the cells
    /// that this changed, or `None` if there is no such move.
    pub fn undo(&mut self, now: Millis) -> Option<Changed> {
        let current = self.field.version().checked_sub(1)?;
        let last = self.history.iter().rposition(|played| played.version as usize <= current)?;
        let Played { mv, version, .. } = self.history[last];
        let changed = self.field.changed_since(version as usize);
        self.field.rewind(version as usize);
        lists::truncate(&mut self.history, last);
        self.status = if self.field.opened() == 0 { Status::Ready } else { Status::Playing };
        if self.status == Status::Ready
            && mv.action == Action::Open
            && self.source.recipe().is_some()
        {
            self.field.set_layout(None);
        }
        self.assisted = true;
        self.resume(now);
        Some(changed)
    }

    /// Begins again on the same mines. An undealt game only loses its marks.
    pub fn restart(&mut self, now: Millis) {
        let no_guess_start =
            self.source.no_guess_start().or(self.start()).filter(|_| self.source.no_guess());
        self.field.rewind(0);
        self.history = Vec::new();
        self.status = Status::Ready;
        if self.layout().is_some() {
            self.source = Source::Layout { no_guess_start };
            self.clock = Clock::default();
        }
        if let Some(start) = no_guess_start {
            self.play(Move::open(start), || now).expect("any cell of a fresh layout opens");
        }
    }

    pub fn pause(&mut self, now: Millis) {
        self.clock.set_running(false, now);
    }

    /// Lets the clock run, which it does only while the game is being played.
    pub fn resume(&mut self, now: Millis) {
        self.clock.set_running(self.status == Status::Playing, now);
    }

    /// Notes that the player has had help, unless the game is already over.
    pub fn assist(&mut self) {
        self.assisted |= !self.is_over();
    }

    pub fn check_not_over(&self) -> Result<(), Refusal> {
        if self.is_over() { Err(Refusal::GameOver) } else { Ok(()) }
    }
}

/// What can be read off a game.
impl Game {
    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn size(&self) -> Size {
        self.tiles().size()
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    pub fn win_by_flags(&self) -> bool {
        self.win_by_flags
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Won | Status::Lost)
    }

    pub fn is_paused(&self) -> bool {
        self.status == Status::Playing && !self.clock.is_running()
    }

    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    pub fn elapsed(&self, now: Millis) -> Millis {
        self.clock.elapsed(now)
    }

    /// Mines minus flags, wrong ones too.
    pub fn mines_left(&self) -> isize {
        self.mines as isize - self.field.flags() as isize
    }

    pub fn safe_left(&self) -> usize {
        self.size().area() - self.mines - self.field.opened()
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        self.field.tiles()
    }

    pub fn position(&self) -> Position {
        Position::new(self.tiles().map(Tile::count), self.mines)
    }

    /// The mines, once they are dealt.
    pub fn layout(&self) -> Option<&Layout> {
        self.field.layout()
    }

    pub fn history(&self) -> &[Played] {
        &self.history
    }

    /// The first open.
    pub fn start(&self) -> Option<Cell> {
        first_open(self.history.iter().map(|played| played.mv))
    }

    pub fn bbbv(&self) -> Option<Bbbv> {
        Some(self.layout()?.bbbv(|cell| self.tiles()[cell].count().is_some()))
    }
}
