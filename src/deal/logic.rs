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

/// Returns whether `mine` could change places with a safe cell beside it, and change no other
/// count. Logic cannot clear such a layout, and this is far quicker to see than to play into.
pub fn is_in_fifty_fifty(layout: &Layout, mine: Cell, start: Cell) -> bool {
    let size = layout.size();
    // A pair needs three mines or the edge at each end, which rules out most mines at a glance.
    let may_be_walled = !size.is_inner(mine) || layout.mines_around(mine) >= 3;
    may_be_walled
        && [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().any(|(down, right)| {
            let cell = |ahead: i64, aside: i64| {
                let row = i64::from(mine.row) + ahead * down + aside * right;
                size.cell(row, i64::from(mine.col) + ahead * right + aside * down)
            };
            let is_wall = |ahead| {
                let is_blocked = |aside| cell(ahead, aside).is_none_or(|it| layout.is_mine(it));
                is_blocked(-1) & is_blocked(0) & is_blocked(1)
            };
            is_wall(-1)
                && is_wall(2)
                && cell(1, 0).is_some_and(|other| other != start && !layout.is_mine(other))
        })
}

/// Opens every cell that logic up to `top` proves safe, and tells whether that clears the board.
pub fn clear(reasoner: &mut Reasoner, layout: &Layout, top: Level, budget: &mut Budget) -> bool {
    if top < Level::Evil {
        return clear_in_rounds(reasoner, layout, up_to(top), budget, |_, _| {});
    }
    while let Some(cell) = reasoner.next_safe(budget) {
        open(reasoner, layout, cell, budget);
    }
    reasoner.unknown_cells() == 0
}

/// Returns the levels from the lowest to `top`.
pub fn up_to(top: Level) -> &'static [Level] {
    &Level::ALL[..=top as usize]
}

/// Plays in the rounds that define difficulty, and tells whether that clears the board. A round
/// takes all that is proved by the lowest of `levels` that proves anything. `watch` sees each round
/// above easy before its proofs are applied.
pub fn clear_in_rounds(
    reasoner: &mut Reasoner,
    layout: &Layout,
    levels: &[Level],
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
            _ if budget.spend(1).is_err() => false,
            Level::Medium => reasoner.search_two_clues(budget),
            Level::Hard => reasoner.search_three_clues(budget),
            Level::Evil => reasoner.search_all_clues(budget),
        };
        let Some(level) = levels.iter().copied().find(proves) else { return false };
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
