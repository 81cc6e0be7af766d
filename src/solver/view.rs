//! A position as the solver takes it in.
//!
//! A cut position gets a line of covered cells beyond each cut side. Whatever really lies there,
//! even the edge of the board, is one way to fill those cells, so every proof holds for it.

use std::borrow::Cow;

use super::knowledge::Conflict;
use super::odds::Impossible;
use super::sites::{Site, Sites};
use crate::board::{Cell, Position, Size};

pub struct View<'a> {
    /// The position, with the cells beyond its cut sides.
    pub position: Cow<'a, Position>,
    /// The size of the part that the player sees, and its top left cell in `position`.
    pub size: Size,
    origin: Cell,
    sites: Sites,
}

impl<'a> View<'a> {
    pub fn new(seen: &'a Position) -> Self {
        let (position, origin) = if seen.cut().is_empty() {
            (Cow::Borrowed(seen), Cell::new(0, 0))
        } else {
            let (padded, origin) = seen.padded();
            (Cow::Owned(padded), origin)
        };
        Self { size: seen.size(), origin, sites: Sites::new(position.size()), position }
    }

    pub fn is_cut(&self) -> bool {
        !self.position.cut().is_empty()
    }

    /// Returns the site of a cell that the player sees.
    pub fn site(&self, cell: Cell) -> Site {
        self.sites.site(Cell::new(cell.row + self.origin.row, cell.col + self.origin.col))
    }

    /// Returns the cell that the player sees at a site, or `None` beyond a cut side.
    pub fn cell(&self, site: Site) -> Option<Cell> {
        let (Cell { row, col }, origin) = (self.sites.cell(site), self.origin);
        let cell = Cell::new(row.checked_sub(origin.row)?, col.checked_sub(origin.col)?);
        self.size.contains(cell).then_some(cell)
    }

    /// Returns the cells that the player sees at some sites.
    pub fn cells(&self, sites: impl Iterator<Item = Site>) -> Vec<Cell> {
        sites.filter_map(|site| self.cell(site)).collect()
    }

    /// Returns the count that an open site shows.
    pub fn count(&self, site: Site) -> u8 {
        self.position.count(self.sites.cell(site)).unwrap_or(0)
    }

    pub fn impossible(&self, Conflict(count): Conflict) -> Impossible {
        Impossible::Count(self.cell(count).expect("no count lies beyond a cut side"))
    }
}
