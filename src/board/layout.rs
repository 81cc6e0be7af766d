//! A layout says where the mines are. Its 3BV, openings and islands are counted here too.

use std::mem::replace;

use super::{Cell, Grid, RowsError, Size, count_of, digit, flood};

/// This bit is set in a mine's byte. In every cell, the bits below it count the neighbouring mines.
const MINE: u8 = 0x10;

/// A layout holds the place of every mine, and so the count of every safe cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    cells: Grid<u8>,
    mines: usize,
}

impl Layout {
    /// Makes a layout with these mines. A cell named twice is one mine.
    ///
    /// # Panics
    ///
    /// If a mine is off the board.
    pub fn new(size: Size, mines: impl IntoIterator<Item = Cell>) -> Self {
        let mut layout = Self { cells: Grid::filled(size, 0), mines: 0 };
        for cell in mines {
            assert!(size.contains(cell), "{cell} is off a {size} board");
            layout.set_mine(cell, true);
        }
        layout
    }

    /// Reads rows of `*` (a mine) and `.` or the true count (a safe cell).
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, RowsError> {
        let symbols = Grid::parse(rows, "* for a mine and . or the count for a safe cell", |c| {
            matches!(c, '*' | '.' | '0'..='8').then_some(c)
        })?;
        let layout = Self::new(symbols.size(), symbols.cells_where(|symbol| symbol == '*'));
        layout.check_counts(&symbols.map(count_of))?;
        layout.playable()
    }

    /// Checks that each of the counts claimed for safe cells is true.
    pub(crate) fn check_counts(&self, claimed: &Grid<Option<u8>>) -> Result<(), RowsError> {
        self.size().cells().try_for_each(|cell| match (claimed[cell], self.count(cell)) {
            (Some(found), Some(actual)) if found != actual => {
                Err(RowsError::WrongCount { cell, found, actual })
            }
            _ => Ok(()),
        })
    }

    /// Refuses a layout that has no safe cell.
    pub(crate) fn playable(self) -> Result<Self, RowsError> {
        if self.mines == self.size().area() { Err(RowsError::NoSafeCell) } else { Ok(self) }
    }

    /// Returns the board's rows and columns.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Returns the number of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// Returns whether the cell holds a mine.
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(|byte| byte >= MINE)
    }

    /// Returns what a safe cell shows when it is opened, or `None` for a mine or a cell off the
    /// board.
    pub fn count(&self, cell: Cell) -> Option<u8> {
        self.cells.get(cell).filter(|&count| count < MINE)
    }

    /// Returns the number of mines beside a cell of the board, which may be a mine itself.
    pub(crate) fn mines_around(&self, cell: Cell) -> u8 {
        self.cells[cell] & !MINE
    }

    /// Returns whether the cell is a zero. The cell must be on the board.
    pub(crate) fn is_zero(&self, cell: Cell) -> bool {
        self.cells[cell] == 0
    }

    /// Returns the mines, in row order.
    pub fn mine_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.cells_where(|byte| byte >= MINE)
    }

    /// Adds or removes one mine, and updates the counts around it.
    #[inline]
    pub(crate) fn set_mine(&mut self, cell: Cell, mine: bool) {
        if (self.cells[cell] >= MINE) == mine {
            return;
        }
        let change = if mine { 1 } else { -1 };
        self.cells[cell] ^= MINE;
        self.mines = self.mines.wrapping_add_signed(change.into());
        for neighbour in self.size().neighbours(cell) {
            self.cells[neighbour] = self.cells[neighbour].wrapping_add_signed(change);
        }
    }

    /// Draws the layout as rows of `*` and `.`, which [`Self::from_rows`] reads.
    pub fn to_rows(&self) -> Vec<String> {
        self.cells.draw(|byte| if byte >= MINE { '*' } else { '.' })
    }

    /// Draws the layout as rows of `*` and counts.
    pub fn solution(&self) -> Vec<String> {
        self.cells.draw(|byte| if byte >= MINE { '*' } else { digit(byte) })
    }

    /// Packs the mines as one bit per cell, in row order, starting from the top bit of the first
    /// byte.
    pub(crate) fn bitmap(&self) -> Vec<u8> {
        let pack = |cells: &[u8]| {
            (0..)
                .zip(cells)
                .fold(0, |bits, (bit, &cell)| bits | u8::from(cell >= MINE) << (7 - bit))
        };
        self.cells.values().chunks(8).map(pack).collect()
    }

    /// Unpacks a [`Self::bitmap`]. Returns `None` if its length is wrong or a spare bit is set.
    pub(crate) fn from_bitmap(size: Size, bitmap: &[u8]) -> Option<Self> {
        if bitmap.len() != size.area().div_ceil(8) {
            return None;
        }
        let is_set = |index: usize| bitmap[index / 8] & (0x80 >> (index % 8)) != 0;
        let layout = Self::new(size, size.cells().filter(|&cell| is_set(size.index(cell))));
        (!(size.area()..bitmap.len() * 8).any(is_set)).then_some(layout)
    }
}

// 3BV: the fewest opens that clear a layout

/// A layout's 3BV, and how much of it a player has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bbbv {
    pub total: usize,
    pub solved: usize,
    /// An opening is a group of touching zeros. The rest of the total is lone cells.
    pub openings: usize,
}

impl Bbbv {
    fn add(&mut self, solved: bool) {
        self.total += 1;
        self.solved += usize::from(solved);
    }
}

impl Layout {
    /// Counts the openings and the safe cells outside them. An opening is solved once its zeros
    /// and the counts around them are all open.
    pub(crate) fn bbbv(&self, is_open: impl Fn(Cell) -> bool) -> Bbbv {
        let mut bbbv = Bbbv::default();
        let mut reached = Grid::filled(self.size(), false);
        for zero in self.size().cells().filter(|&cell| self.is_zero(cell)) {
            if !reached[zero] {
                bbbv.add(self.reach(zero, &mut reached, &is_open));
            }
        }
        bbbv.openings = bbbv.total;
        let lone_cells =
            reached.cells_where(|reached| !reached).filter(|&cell| !self.is_mine(cell));
        lone_cells.for_each(|cell| bbbv.add(is_open(cell)));
        bbbv
    }

    /// Marks every cell that opening `start` would reach, and returns whether all of them are open.
    fn reach(&self, start: Cell, reached: &mut Grid<bool>, is_open: impl Fn(Cell) -> bool) -> bool {
        let mut all_open = true;
        flood(self.size(), start, |cell| {
            all_open &= is_open(cell);
            !replace(&mut reached[cell], true) && self.is_zero(cell)
        });
        all_open
    }

    /// Finds the lone cells. A lone cell is safe but belongs to no opening, so it takes a click of
    /// its own.
    pub(crate) fn lone_cells(&self) -> Grid<bool> {
        let size = self.size();
        let is_lone = |cell| {
            self.count(cell).is_some_and(|count| count > 0)
                && !size.neighbours(cell).any(|neighbour| self.is_zero(neighbour))
        };
        Grid::from_values(size, size.cells().map(is_lone).collect())
    }

    /// Counts the islands, which are the groups of touching lone cells.
    pub(crate) fn islands(&self) -> usize {
        let (mut uncounted, mut islands) = (self.lone_cells(), 0);
        for start in self.size().cells() {
            islands += usize::from(uncounted[start]);
            flood(self.size(), start, |cell| replace(&mut uncounted[cell], false));
        }
        islands
    }
}
