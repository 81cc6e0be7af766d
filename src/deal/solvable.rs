//! Playing a known layout by logic alone.

use crate::board::{Cell, Layout};
use crate::solver::{Budget, Reasoner};

/// Opens the safe cell `start`, then every cell that logic proves safe. Tells whether that clears
/// the board.
pub fn clear_from(
    reasoner: &mut Reasoner,
    layout: &Layout,
    start: Cell,
    budget: &mut Budget,
) -> bool {
    reasoner.open(start, count(layout, start));
    clear_on(reasoner, layout, budget)
}

/// Opens every cell that logic proves safe, and tells whether that clears the board.
pub fn clear_on(reasoner: &mut Reasoner, layout: &Layout, budget: &mut Budget) -> bool {
    while let Some(cell) = reasoner.next_safe(budget) {
        budget.charge(10);
        reasoner.open(cell, count(layout, cell));
    }
    reasoner.unknown_cells() == 0
}

fn count(layout: &Layout, cell: Cell) -> u8 {
    layout.count(cell).expect("a cell that is proved safe is no mine")
}
