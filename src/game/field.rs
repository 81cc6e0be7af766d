//! The tiles of a game, with running totals and a journal that takes changes back.

use super::{Tile, compact_vec};
use crate::board::{Cell, Grid, Layout, Size};

/// Every change goes through [`Field::set`], so no move has to look at the whole board.
#[derive(Clone, Debug)]
pub struct Field {
    tiles: Grid<Tile>,
    /// Each change, with the tile that it replaced.
    journal: Vec<(Cell, Tile)>,
    layout: Option<Layout>,
    opened: usize,
    flags: usize,
    flags_on_mines: usize,
}

impl Field {
    pub fn new(size: Size, layout: Option<Layout>) -> Self {
        let tiles = Grid::filled(size, Tile::BLANK);
        Self { tiles, journal: Vec::new(), layout, opened: 0, flags: 0, flags_on_mines: 0 }
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    /// Puts mines under the tiles, or takes them away.
    pub fn set_layout(&mut self, layout: Option<Layout>) {
        self.layout = layout;
        let flags = self.tiles.cells_where(Tile::has_flag);
        self.flags_on_mines = flags.filter(|&cell| self.is_mine(cell)).count();
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.layout().is_some_and(|layout| layout.is_mine(cell))
    }

    /// The number of safe cells that are open.
    pub fn opened(&self) -> usize {
        self.opened
    }

    pub fn flags(&self) -> usize {
        self.flags
    }

    pub fn flags_are_exactly_on_mines(&self) -> bool {
        self.flags == self.flags_on_mines && Some(self.flags) == self.layout().map(Layout::mines)
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if self.tiles[cell] != tile {
            compact_vec::push(&mut self.journal, (cell, self.tiles[cell]));
            self.replace(cell, tile);
        }
    }

    fn replace(&mut self, cell: Cell, new: Tile) {
        let old = std::mem::replace(&mut self.tiles[cell], new);
        let gain = |test: fn(Tile) -> bool| isize::from(test(new)) - isize::from(test(old));
        self.opened = self.opened.wrapping_add_signed(gain(|tile| tile.count().is_some()));
        let flags = gain(Tile::has_flag);
        self.flags = self.flags.wrapping_add_signed(flags);
        if flags != 0 && self.is_mine(cell) {
            self.flags_on_mines = self.flags_on_mines.wrapping_add_signed(flags);
        }
    }

    /// The number of changes so far: a point to list changes from, or to rewind to.
    pub fn version(&self) -> usize {
        self.journal.len()
    }

    /// The cells that changed since `version`, each once, in row order.
    pub fn changed_since(&self, version: usize) -> Vec<Cell> {
        let changed = self.journal[version..].iter().map(|&(cell, _)| cell);
        let size = self.tiles.size();
        // A sweep of the board keeps a great flood linear, where a sort would not.
        if changed.len() > size.area() / 8 {
            let mut marked = Grid::filled(size, false);
            changed.for_each(|cell| marked[cell] = true);
            return marked.cells_where(|marked| marked).collect();
        }
        let mut cells: Vec<_> = changed.collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub fn rewind(&mut self, version: usize) {
        for entry in (version..self.version()).rev() {
            let (cell, tile) = self.journal[entry];
            self.replace(cell, tile);
        }
        compact_vec::truncate(&mut self.journal, version);
    }
}
