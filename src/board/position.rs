//! What a player sees.

use super::{Grid, RowsError, Size, count_of};

/// The open counts of a board and its mine total: all that a player has to go on.
///
/// Flags and question marks are opinions, so a position holds them as covered cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    counts: Grid<Option<u8>>,
    mines: usize,
}

impl Position {
    pub(crate) fn new(counts: Grid<Option<u8>>, mines: usize) -> Self {
        Self { counts, mines }
    }

    /// Reads rows of `#`, `F`, `?` (all covered) and `0` to `8`; `mines` is the board's total.
    pub fn from_rows(rows: &[impl AsRef<str>], mines: usize) -> Result<Self, RowsError> {
        let counts = Grid::parse(rows, "#, F, ? or a count from 0 to 8", |symbol| match symbol {
            '#' | 'F' | '?' => Some(None),
            _ => count_of(symbol).map(Some),
        })?;
        Ok(Self { counts, mines })
    }

    pub(crate) fn size(&self) -> Size {
        self.counts.size()
    }

    pub(crate) fn mines(&self) -> usize {
        self.mines
    }

    /// The count of each open cell, and `None` for each covered one.
    pub(crate) fn counts(&self) -> &Grid<Option<u8>> {
        &self.counts
    }
}
