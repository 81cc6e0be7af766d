//! Which moves are allowed, and what they do.

use super::field::Field;
use super::{Mark, Tile};
use crate::board::{Cell, flood};
use crate::deal::GaveUp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ready,
    Playing,
    Won,
    Lost,
}

/// What a player does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Open,
    Chord,
    Mark(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub action: Action,
    pub cell: Cell,
}

impl Move {
    pub fn open(cell: Cell) -> Self {
        Self { action: Action::Open, cell }
    }
}

pub fn first_open(mut moves: impl Iterator<Item = Move>) -> Option<Cell> {
    moves.find(|mv| mv.action == Action::Open).map(|mv| mv.cell)
}

/// Why a move is not allowed. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over: undo, restart or begin a new one")]
    GameOver,
    #[error("{0} is already open: choose a covered cell")]
    AlreadyOpen(Cell),
    #[error("{0} has a flag: remove it before opening the cell")]
    Flagged(Cell),
    #[error("{0} is covered: a chord needs an open cell")]
    NotOpen(Cell),
    #[error(
        "{cell} shows {count}, but the flags around it number {flags}: a chord needs them equal"
    )]
    FlagMismatch { cell: Cell, count: u8, flags: usize },
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

impl Field {
    pub fn check(&self, Move { action, cell }: Move) -> Result<(), Refusal> {
        match (action, self.tiles()[cell]) {
            (Action::Chord, Tile::Open(count)) => self.check_chord(cell, count),
            (Action::Chord, _) => Err(Refusal::NotOpen(cell)),
            (_, Tile::Open(_)) => Err(Refusal::AlreadyOpen(cell)),
            (Action::Open, Tile::FLAG) => Err(Refusal::Flagged(cell)),
            _ => Ok(()),
        }
    }

    fn check_chord(&self, cell: Cell, count: u8) -> Result<(), Refusal> {
        let around = self.tiles().size().neighbours(cell);
        let flags = around.filter(|&cell| self.tiles()[cell].has_flag()).count();
        if flags == usize::from(count) {
            Ok(())
        } else {
            Err(Refusal::FlagMismatch { cell, count, flags })
        }
    }

    /// Makes a move that passed [`Self::check`], and tells how the game then stands.
    pub fn apply(&mut self, Move { action, cell }: Move, win_by_flags: bool) -> Status {
        let mut exploded = false;
        match action {
            Action::Mark(mark) => self.set(cell, Tile::Covered(mark)),
            Action::Open => exploded = self.open(cell),
            Action::Chord => {
                self.tiles().size().neighbours(cell).for_each(|cell| exploded |= self.open(cell));
            }
        }
        self.conclude(exploded, win_by_flags)
    }

    /// Opens a cell, if it can be opened, and all that its flood reaches. True if it was a mine.
    fn open(&mut self, start: Cell) -> bool {
        flood(self.tiles().size(), start, |cell| {
            if !self.tiles()[cell].can_open() {
                return false;
            }
            let tile = self.count_under(cell).map_or(Tile::Exploded, Tile::Open);
            self.set(cell, tile);
            tile == Tile::Open(0)
        });
        self.tiles()[start] == Tile::Exploded
    }

    fn count_under(&self, cell: Cell) -> Option<u8> {
        self.layout()?.count(cell)
    }

    fn conclude(&mut self, exploded: bool, win_by_flags: bool) -> Status {
        let safe_cells = self.layout().map(|layout| layout.size().area() - layout.mines());
        if exploded {
            self.show_loss();
            Status::Lost
        } else if self.opened() == 0 {
            Status::Ready
        } else if Some(self.opened()) == safe_cells
            || win_by_flags && self.flags_are_exactly_on_mines()
        {
            self.show_win();
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn show_loss(&mut self) {
        self.tiles().size().cells().for_each(|cell| {
            match (self.tiles()[cell], self.is_mine(cell)) {
                (Tile::FLAG, false) => self.set(cell, Tile::WrongFlag),
                (tile, true) if tile.can_open() => self.set(cell, Tile::Mine),
                _ => {}
            }
        });
    }

    fn show_win(&mut self) {
        self.tiles().size().cells().for_each(|cell| {
            self.set(cell, self.count_under(cell).map_or(Tile::FLAG, Tile::Open));
        });
    }
}
