//! A layout says where the mines are. Its 3BV, openings and islands are counted here too.

use std::mem::replace;

use super::{Cell, Grid, RowsError, Size, count_of, digit, flood};

/// Set in a mine's byte. The bits below it count neighbouring mines, in every cell.
const MINE: u8 = 0x10;

/// Every mine of a board, and so every count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    cells: Grid<u8>,
    mines: usize,
}

impl Layout {
    /// A layout with these mines. A cell named twice is one mine.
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

    /// Itself, unless there is no cell to open.
    pub(crate) fn playable(self) -> Result<Self, RowsError> {
        if self.mines == self.size().area() { Err(RowsError::NoSafeCell) } else { Ok(self) }
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The number of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// Whether the cell holds a mine.
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(|byte| byte >= MINE)
    }

    /// What a safe cell shows when it is opened; `None` for a mine or a cell off the board.
    pub fn count(&self, cell: Cell) -> Option<u8> {
        self.cells.get(cell).filter(|&count| count < MINE)
    }

    /// For a cell that is known to be on the board.
    pub(crate) fn is_zero(&self, cell: Cell) -> bool {
        self.cells[cell] == 0
    }

    /// The mines, in row order.
    pub fn mine_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.cells_where(|byte| byte >= MINE)
    }

    /// Lays or lifts one mine.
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

    /// Rows of `*` and `.`: the reverse of [`Self::from_rows`].
    pub fn to_rows(&self) -> Vec<String> {
        self.cells.draw(|byte| if byte >= MINE { '*' } else { '.' })
    }

    /// Rows of `*` and counts.
    pub fn solution(&self) -> Vec<String> {
        self.cells.draw(|byte| if byte >= MINE { '*' } else { digit(byte) })
    }

    /// One bit a cell in row order, set for a mine, starting from the top bit of the first byte.
    pub(crate) fn bitmap(&self) -> Vec<u8> {
        let pack = |cells: &[u8]| {
            (0..)
                .zip(cells)
                .fold(0, |bits, (bit, &cell)| bits | u8::from(cell >= MINE) << (7 - bit))
        };
        self.cells.values().chunks(8).map(pack).collect()
    }

    /// The reverse of [`Self::bitmap`]; `None` if its length is wrong or a spare bit is set.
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
    /// The groups of touching zeros. The rest of the total is lone cells.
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

    /// Marks all that one open at `start` reaches, and tells whether all of it is open.
    fn reach(&self, start: Cell, reached: &mut Grid<bool>, is_open: impl Fn(Cell) -> bool) -> bool {
        let mut all_open = true;
        flood(self.size(), start, |cell| {
            all_open &= is_open(cell);
            !replace(&mut reached[cell], true) && self.is_zero(cell)
        });
        all_open
    }

    /// Which cells are lone: safe, but opened by no opening, so that each takes a click.
    pub(crate) fn lone_cells(&self) -> Grid<bool> {
        let size = self.size();
        let is_lone = |cell| {
            self.count(cell).is_some_and(|count| count > 0)
                && !size.neighbours(cell).any(|neighbour| self.is_zero(neighbour))
        };
        Grid::from_values(size, size.cells().map(is_lone).collect())
    }

    /// The number of groups of touching lone cells.
    pub(crate) fn islands(&self) -> usize {
        let (mut uncounted, mut islands) = (self.lone_cells(), 0);
        for start in self.size().cells() {
            islands += usize::from(uncounted[start]);
            flood(self.size(), start, |cell| replace(&mut uncounted[cell], false));
        }
        islands
    }
}
