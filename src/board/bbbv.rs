//! 3BV, the fewest opens that clear a layout, and the openings and islands that make it up.

use std::mem::replace;

use super::{Cell, Grid, Layout, flood};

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
