//! Playing a known layout by logic alone.

use super::level::Level;
use crate::board::{Cell, Layout};
use crate::solver::{Budget, Reasoner};

const STEPS_PER_OPEN: usize = 10;

/// Begins a game on `layout` by opening the safe cell `start`.
pub fn begin(reasoner: &mut Reasoner, layout: &Layout, start: Cell) {
    reasoner.begin(layout.size(), layout.mines());
    reasoner.open(start, count(layout, start));
}

/// Opens every cell that logic up to `top` proves safe, and tells whether that clears the board.
pub fn clear(reasoner: &mut Reasoner, layout: &Layout, top: Level, budget: &mut Budget) -> bool {
    if top < Level::Evil {
        return clear_in_rounds(reasoner, layout, top, budget, |_, _| {});
    }
    while let Some(cell) = reasoner.next_safe(budget) {
        open(reasoner, layout, cell, budget);
    }
    reasoner.unknown_cells() == 0
}

/// Like [`clear`], but in the rounds that define difficulty: each takes all that the lowest
/// sufficient level proves. `watch` sees each round above easy before its proofs are taken in.
pub fn clear_in_rounds(
    reasoner: &mut Reasoner,
    layout: &Layout,
    top: Level,
    budget: &mut Budget,
    mut watch: impl FnMut(Level, &Reasoner),
) -> bool {
    loop {
        while let Some(cell) = reasoner.next_safe_by_one_clue() {
            open(reasoner, layout, cell, budget);
        }
        if reasoner.only_mines_are_left() {
            return true;
        }
        let proves = |&level: &Level| match level {
            Level::Easy => false,
            _ if level > top || budget.spend(1).is_err() => false,
            Level::Medium => reasoner.search_two_clues(budget),
            Level::Hard => reasoner.search_three_clues(budget),
            Level::Evil => reasoner.search_all_clues(budget),
        };
        let Some(level) = Level::ALL.into_iter().find(proves) else { return false };
        watch(level, reasoner);
        reasoner.accept_found();
    }
}

#[inline(always)]
fn open(reasoner: &mut Reasoner, layout: &Layout, cell: Cell, budget: &mut Budget) {
    budget.charge(STEPS_PER_OPEN);
    reasoner.open(cell, count(layout, cell));
}

fn count(layout: &Layout, cell: Cell) -> u8 {
    layout.count(cell).expect("a cell that is proved safe is no mine")
}
