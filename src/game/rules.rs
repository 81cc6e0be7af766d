//! Which moves are allowed, and what they do.

use super::field::Field;
use super::{Action, Move, MoveError, Tile};
use crate::board::{Cell, flood};

/// The choices in the rules. The default is the classic game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Whether flags exactly on the mines also win.
    pub win_by_flags: bool,
    /// What becomes of a guess.
    pub guesses: Guesses,
}

/// What becomes of a guess: an open or a chord of cells that are not all proved safe.
///
/// A guess is forced if no cell is proved safe, or if no play elsewhere could tell more about it.
/// Otherwise it is needless. Under every rule, a proved mine loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Guesses {
    /// Every guess takes its chance, as in the classic game.
    #[default]
    Chance,
    /// A forced guess is safe, and a needless one takes its chance.
    Fair,
    /// A forced guess is safe, and a needless one loses.
    Strict,
    /// Every guess is safe.
    Kind,
}

impl Rules {
    /// The same rules, with or without a win by flags.
    pub fn with_win_by_flags(mut self, wins: bool) -> Self {
        self.win_by_flags = wins;
        self
    }

    /// The same rules, with that rule for guesses.
    pub fn with_guesses(self, guesses: Guesses) -> Self {
        Self { guesses, ..self }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Status {
    /// No cell has been opened yet.
    Ready,
    /// Begun and not over.
    Playing,
    /// Every safe cell is open.
    Won,
    /// A mine was opened.
    Lost,
}

impl Field {
    pub fn check(&self, Move { action, cell }: Move) -> Result<(), MoveError> {
        let size = self.tiles().size();
        if !size.contains(cell) {
            return Err(MoveError::OffBoard { cell, size });
        }
        match (action, self.tiles()[cell]) {
            (Action::Chord, Tile::Open(count)) => self.check_chord(cell, count),
            (Action::Chord, _) => Err(MoveError::NotOpen(cell)),
            (_, Tile::Open(_)) => Err(MoveError::AlreadyOpen(cell)),
            (Action::Open, Tile::FLAG) => Err(MoveError::Flagged(cell)),
            _ => Ok(()),
        }
    }

    fn check_chord(&self, cell: Cell, count: u8) -> Result<(), MoveError> {
        let around = self.tiles().size().neighbours(cell);
        let flags = around.filter(|&cell| self.tiles()[cell].has_flag()).count();
        if flags == usize::from(count) {
            Ok(())
        } else {
            Err(MoveError::FlagMismatch { cell, count, flags })
        }
    }

    /// The cells that a move opens, apart from floods.
    pub fn targets(&self, Move { action, cell }: Move) -> Vec<Cell> {
        let can_open = |&cell: &Cell| self.tiles()[cell].can_open();
        match action {
            Action::Open => vec![cell],
            Action::Chord => self.tiles().size().neighbours(cell).filter(can_open).collect(),
            Action::Mark(_) => Vec::new(),
        }
    }

    /// Makes a move that passed [`Self::check`], and tells how the game then stands.
    pub fn apply(&mut self, Move { action, cell }: Move, rules: Rules) -> Status {
        let mut exploded = false;
        match action {
            Action::Mark(mark) => self.set(cell, Tile::Covered(mark)),
            Action::Open => exploded = self.open(cell),
            Action::Chord => {
                self.tiles().size().neighbours(cell).for_each(|cell| exploded |= self.open(cell));
            }
        }
        self.conclude(exploded, rules)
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

    fn conclude(&mut self, exploded: bool, rules: Rules) -> Status {
        let safe_cells = self.layout().map(|layout| layout.size().area() - layout.mines());
        if exploded {
            self.show_loss();
            Status::Lost
        } else if self.opened() == 0 {
            Status::Ready
        } else if Some(self.opened()) == safe_cells
            || rules.win_by_flags && self.flags_are_exactly_on_mines()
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
