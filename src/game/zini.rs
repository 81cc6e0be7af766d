//! ZiNi: an estimate of the fewest clicks, with flags and chords, for a player who knows the mines.
//!
//! A safe cell's *gain* is the 3BV that chording it would solve, less the clicks that this takes.
//! The player chords the cell of highest gain while that is no loss, and otherwise opens a cell.
//! Ties go to the first cell column by column, as in other programs, since that changes the result.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::replace;

use crate::board::{Cell, Grid, Layout, flood};

/// Computes greedy ZiNi, in which the player may open any cell in order to chord it.
pub fn greedy(layout: &Layout) -> usize {
    Clearing::new(layout, true).finish()
}

/// Computes human ZiNi, in which the player begins with every opening, and chords only cells that
/// are already open.
pub fn human(layout: &Layout) -> usize {
    let mut clearing = Clearing::new(layout, false);
    for zero in layout.size().cells().filter(|&cell| layout.is_zero(cell)) {
        clearing.click_open(zero);
    }
    clearing.finish()
}

/// This simulates a player who clears the board. Each click changes only the gains near it, so a
/// large board stays fast.
struct Clearing<'a> {
    layout: &'a Layout,
    lone: Grid<bool>,
    /// Whether a safe cell is open, or a mine is flagged.
    done: Grid<bool>,
    gains: Grid<i8>,
    /// Each cell that is worth a chord has an entry here, whose key is at least the cell's current
    /// gain.
    queue: BinaryHeap<(i8, Reverse<(u16, u16)>)>,
    /// The number of the last flood to reach each cell.
    reached_by: Grid<u32>,
    floods: u32,
    chords_covered_cells: bool,
    clicks: usize,
}

impl<'a> Clearing<'a> {
    fn new(layout: &'a Layout, chords_covered_cells: bool) -> Self {
        let size = layout.size();
        let mut clearing = Self {
            layout,
            lone: layout.lone_cells(),
            done: Grid::filled(size, false),
            gains: Grid::filled(size, 0),
            queue: BinaryHeap::new(),
            reached_by: Grid::filled(size, 0),
            floods: 0,
            chords_covered_cells,
            clicks: 0,
        };
        size.cells().for_each(|cell| clearing.count_gains_from(cell));
        size.cells().for_each(|cell| clearing.offer(cell));
        clearing
    }

    /// Subtracts a cell's own clicks from its gain, and adds its 3BV to the gains of the cells
    /// whose chord would open it.
    fn count_gains_from(&mut self, cell: Cell) {
        let Some(mines) = self.layout.count(cell) else { return };
        // A chord costs one click for each flag, one to open the cell, and one for the chord
        // itself.
        self.gains[cell] -= mines as i8 + 2;
        if self.lone[cell] {
            self.square(cell).for_each(|near| self.gains[near] += 1);
        } else if mines == 0 && self.reached_by[cell] == 0 {
            self.over_opening(cell, |clearing, cell| clearing.gains[cell] += 1);
        }
    }

    fn finish(mut self) -> usize {
        let size = self.layout.size();
        for col in 0..size.cols() as u16 {
            for cell in (0..size.rows() as u16).map(|row| Cell { row, col }) {
                while let Some(best) = self.best_chord() {
                    self.chord(best);
                }
                if self.lone[cell] || self.layout.is_zero(cell) {
                    self.click_open(cell);
                }
            }
        }
        self.clicks
    }

    fn best_chord(&mut self) -> Option<Cell> {
        while let Some((gain, Reverse((col, row)))) = self.queue.pop() {
            let cell = Cell { row, col };
            if self.gains[cell] == gain {
                return Some(cell);
            }
            self.offer(cell);
        }
        None
    }

    fn offer(&mut self, cell: Cell) {
        let can_chord = self.chords_covered_cells || self.done[cell];
        if self.gains[cell] >= 0 && can_chord && !self.layout.is_mine(cell) {
            self.queue.push((self.gains[cell], Reverse((cell.col, cell.row))));
        }
    }

    fn chord(&mut self, cell: Cell) {
        self.click_open(cell);
        for near in self.layout.size().neighbours(cell) {
            if self.layout.is_mine(near) { self.click_flag(near) } else { self.open(near) }
        }
        self.clicks += 1;
    }

    fn click_open(&mut self, cell: Cell) {
        self.clicks += usize::from(!self.done[cell]);
        self.open(cell);
    }

    fn click_flag(&mut self, mine: Cell) {
        if !replace(&mut self.done[mine], true) {
            self.clicks += 1;
            self.layout.size().neighbours(mine).for_each(|near| self.raise_gain(near));
        }
    }

    fn open(&mut self, cell: Cell) {
        if self.layout.is_zero(cell) && !self.done[cell] {
            self.over_opening(cell, |clearing, cell| {
                clearing.gains[cell] -= 1;
                clearing.uncover(cell);
            });
        } else {
            self.uncover(cell);
        }
    }

    fn uncover(&mut self, cell: Cell) {
        if !replace(&mut self.done[cell], true) {
            if self.lone[cell] {
                self.square(cell).for_each(|near| self.gains[near] -= 1);
            }
            self.raise_gain(cell);
        }
    }

    fn raise_gain(&mut self, cell: Cell) {
        self.gains[cell] += 1;
        self.offer(cell);
    }

    /// Visits each cell of a zero's opening once, the counts around it included.
    fn over_opening(&mut self, zero: Cell, visit: impl Fn(&mut Self, Cell)) {
        self.floods += 1;
        flood(self.layout.size(), zero, |cell| {
            let is_new = replace(&mut self.reached_by[cell], self.floods) != self.floods;
            if is_new {
                visit(self, cell);
            }
            is_new && self.layout.is_zero(cell)
        });
    }

    /// Returns a cell and its neighbours.
    fn square(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.layout.size().neighbours(cell).chain([cell])
    }
}
