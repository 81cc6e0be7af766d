//! 3BV: the fewest opens that clear a layout.

use super::{Cell, Grid, Layout, flood};

/// A layout's 3BV, and how much of it a player has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bbbv {
    pub total: usize,
    pub solved: usize,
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
        for zero in self.size().cells().filter(|&cell| self.count(cell) == Some(0)) {
            if !reached[zero] {
                bbbv.add(self.reach(zero, &mut reached, &is_open));
            }
        }
        let lone_counts =
            reached.cells_where(|reached| !reached).filter(|&cell| !self.is_mine(cell));
        lone_counts.for_each(|cell| bbbv.add(is_open(cell)));
        bbbv
    }

    /// Marks all that one open at `start` reaches, and tells whether all of it is open.
    fn reach(&self, start: Cell, reached: &mut Grid<bool>, is_open: impl Fn(Cell) -> bool) -> bool {
        let mut all_open = true;
        flood(self.size(), start, |cell| {
            all_open &= is_open(cell);
            !std::mem::replace(&mut reached[cell], true) && self.count(cell) == Some(0)
        });
        all_open
    }
}
