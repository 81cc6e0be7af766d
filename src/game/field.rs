//! The tiles of a game, and what each move does to them. A journal of changes supports undo.

use super::{Action, Move, MoveError, Rules, Status, Tile};
use crate::board::{Cell, Grid, Layout, Size, flood};

/// Every change goes through [`Field::set`], so no move has to look at the whole board.
#[derive(Clone, Debug)]
pub struct Field {
    tiles: Grid<Tile>,
    /// The journal lists each changed cell, with the tile that it held before.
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

    /// Sets or removes the layout, and leaves the tiles as they are.
    pub fn set_layout(&mut self, layout: Option<Layout>) {
        self.layout = layout;
        let flags = self.tiles.cells_where(Tile::has_flag);
        self.flags_on_mines = flags.filter(|&cell| self.is_mine(cell)).count();
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.layout().is_some_and(|layout| layout.is_mine(cell))
    }

    /// Returns the number of safe cells that are open.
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
            push_compactly(&mut self.journal, (cell, self.tiles[cell]));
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

    /// Returns the number of changes so far. [`Self::changed_since`] and [`Self::rewind`] take it.
    pub fn version(&self) -> usize {
        self.journal.len()
    }

    /// Returns the cells that changed since `version`, each once, in row order.
    pub fn changed_since(&self, version: usize) -> Vec<Cell> {
        let changed = self.journal[version..].iter().map(|&(cell, _)| cell);
        let size = self.tiles.size();
        // After a large flood fill, scanning the board takes linear time, and sorting would not.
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
        truncate_compactly(&mut self.journal, version);
    }
}

// The rules of a move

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

    /// Returns the cells that a move opens directly, without any flood fill.
    pub fn targets(&self, Move { action, cell }: Move) -> Vec<Cell> {
        let can_open = |&cell: &Cell| self.tiles()[cell].can_open();
        match action {
            Action::Open => vec![cell],
            Action::Chord => self.tiles().size().neighbours(cell).filter(can_open).collect(),
            Action::Mark(_) => Vec::new(),
        }
    }

    /// Makes a move that passed [`Self::check`], and returns the game's new status.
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

    /// Opens a cell if it can be opened, with its flood fill. Returns whether it was a mine.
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

// Lists with little spare capacity, since a process may hold 100,000 games

pub fn push_compactly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(16 + list.len() / 4);
    }
    list.push(item);
}

/// Truncates a list, and frees its memory once most is unused, because the engine's limits count
/// only the items that remain.
pub fn truncate_compactly<T>(list: &mut Vec<T>, length: usize) {
    list.truncate(length);
    if list.capacity() > 64 + 4 * length {
        list.shrink_to(2 * length);
    }
}
