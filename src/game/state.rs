//! What can be read off a game.

use super::{Game, Move, Played, Rules, Source, Status, Tile};
use crate::board::{Bbbv, Cell, Grid, Layout, Position, Size};
use crate::deal::Recipe;

impl Game {
    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.tiles().size()
    }

    /// The total of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What deals the board, unless the game began or restarted on a layout.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.source.recipe()
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Won | Status::Lost)
    }

    /// Whether the clock of a game in play is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the player has had help, such as an undo.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// The time on the game's clock.
    pub fn elapsed_ms(&self) -> u64 {
        self.elapsed
    }

    /// Mines minus flags, wrong ones too.
    pub fn mines_left(&self) -> isize {
        self.mines as isize - self.field.flags() as isize
    }

    /// The number of safe cells that are not yet open.
    pub fn safe_left(&self) -> usize {
        self.size().area() - self.mines - self.field.opened()
    }

    /// What a cell shows, if it is on the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.size().contains(cell).then(|| self.tiles()[cell])
    }

    /// One string a row, of each tile's [symbol](Tile::symbol).
    pub fn board(&self) -> Vec<String> {
        self.tiles().draw(Tile::symbol)
    }

    /// All that the player has to go on.
    pub fn position(&self) -> Position {
        Position::new(self.tiles().map(Tile::count), self.mines)
    }

    /// The mines, once they are dealt.
    pub fn layout(&self) -> Option<&Layout> {
        self.field.layout()
    }

    /// Each accepted move, oldest first.
    pub fn history(&self) -> &[Played] {
        &self.history
    }

    /// The first open.
    pub fn start(&self) -> Option<Cell> {
        Played::first_open(&self.history)
    }

    /// The cells that a move would open, apart from floods.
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
