//! 3BV: the fewest opens that clear a layout.

use super::{Cell, Grid, Layout, flood};

/// A layout's 3BV, and how much of it a player has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bbbv {
    pub total: usize,
    pub solved: usize,
}

impl Layout {
    /// Counts the openings and the safe cells outside them. An opening is solved once its zeros
    /// and the counts around them are all open.
    pub fn bbbv(&self, is_open: impl Fn(Cell) -> bool) -> Bbbv {
        let mut bbbv = Bbbv::default();
        let mut reached = Grid::filled(self.size(), false);
        let zeros = self.size().cells().filter(|&cell| self.count(cell) == Some(0));
        let safe_cells = self.size().cells().filter(|&cell| !self.is_mine(cell));
        for start in zeros.chain(safe_cells) {
            if !reached[start] {
                bbbv.total += 1;
                bbbv.solved += usize::from(self.reach(start, &mut reached, &is_open));
            }
        }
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
