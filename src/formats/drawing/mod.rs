//! A board drawn as text, as people paste one. The table in docs/formats.md gives the rules.
//!
//! [`Drawing::find`] picks the rows out of the text around them, and [`Drawing::read`] splits them
//! into cells. The caller's [`Legend`] says what each character means.

mod cells;
mod find;
mod margins;

pub use find::header;

use super::error::{FormatError, Result};
use super::mine::Header;
use super::text::Line;
use crate::game::Mark;

/// What is drawn for a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Covered(Mark),
    Mine,
    Count(u8),
    /// A layout's safe cell, whatever its count.
    Safe,
    /// A zero that is drawn as this other character, or as a space for nothing at all.
    /// It could mean something else, so it is believed only where play could have left a zero.
    Blank(char),
}

impl Symbol {
    pub fn count(self) -> Option<u8> {
        match self {
            Self::Count(count) => Some(count),
            Self::Blank(_) => Some(0),
            Self::Covered(_) | Self::Mine | Self::Safe => None,
        }
    }

    /// A zero opens all its neighbours, and none of them is a mine.
    fn can_touch_a_zero(self) -> bool {
        !matches!(self, Self::Covered(_) | Self::Mine)
    }
}

/// What the characters of one kind of board mean.
pub struct Legend<'a> {
    pub symbol: &'a dyn Fn(char) -> Option<Symbol>,
    /// What to write in place of a character that is no cell.
    pub advice: &'static str,
    /// What is wrong with a [`Symbol::Blank`] that cannot be a zero, and what to write.
    pub blank_advice: &'static str,
}

/// The lines of a text that draw a board.
pub struct Drawing<'a> {
    /// A line such as `30x16x99` above them.
    pub header: Option<Header<'a>>,
    /// Those that are not blank. There is at least one.
    pub rows: Vec<Line<'a>>,
    /// The lines of white space among and around them, which may be rows of zeros.
    spaces: Vec<Line<'a>>,
}

impl<'a> Drawing<'a> {
    /// Whether a row has any of these characters.
    pub fn has(&self, symbols: &str) -> bool {
        self.first_of(symbols).is_some()
    }

    pub fn first_of(&self, symbols: &str) -> Option<(Line<'a>, char)> {
        self.first_where(|symbol| symbols.contains(symbol))
    }

    /// Whether it is more than stray characters in some other kind of text.
    pub fn is_plainly_a_board(&self) -> bool {
        self.rows.len() > 1
            && self.has("*#?.-xXhH!")
            && self.rows.iter().all(|row| find::marks(row).all(find::is_cell))
    }

    pub fn check_symbols(&self, legend: &Legend) -> Result<()> {
        match self.first_where(|symbol| (legend.symbol)(symbol).is_none()) {
            Some((line, symbol)) => {
                Err(line.error(format!("{symbol:?} is no cell: {}", legend.advice)))
            }
            None => Ok(()),
        }
    }

    fn first_where(&self, test: impl Fn(char) -> bool) -> Option<(Line<'a>, char)> {
        self.rows.iter().find_map(|row| Some((*row, find::marks(row).find(|&mark| test(mark))?)))
    }
}

pub fn second_board(line: &Line) -> FormatError {
    line.error("a second board seems to begin here: keep one board a file, with no gap in it")
}
