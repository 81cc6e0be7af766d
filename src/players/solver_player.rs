//! The engine as a player.

use super::Player;
use super::book::Book;
use crate::board::{Cell, Layout, Position};
use crate::solver::{Budget, Effort, Fact, MAX_BUDGET, Reasoner, Solver, Strategy};

/// The engine's own play: it opens every cell that is proved safe, and otherwise the hint.
#[derive(Debug)]
pub struct SolverPlayer {
    /// Keeps what has been proved, so that most moves need no analysis of the whole board.
    reasoner: Reasoner,
    /// For the proofs between two guesses.
    budget: Budget,
    solver: Solver,
    book: Book<Cell>,
    /// The last cell that was chosen, if it was called safe.
    called_safe: Option<Cell>,
}

impl SolverPlayer {
    /// Makes a player for any number of games.
    pub fn new() -> Self {
        Self::with_solver(Solver::new())
    }

    /// Makes a player that thinks about each guess with that effort.
    pub fn with_effort(effort: Effort) -> Self {
        Self::with_solver(Solver::with_strategy(Strategy::new(effort)))
    }

    pub(crate) fn with_solver(solver: Solver) -> Self {
        let (reasoner, budget) = (Reasoner::default(), Budget::new(MAX_BUDGET));
        Self { reasoner, budget, solver, book: Book::new(), called_safe: None }
    }

    /// Returns whether its last choice was a guess.
    pub(crate) fn has_guessed(&self) -> bool {
        self.called_safe.is_none()
    }

    /// Returns whether all that it proved in its last game is true of that game's layout.
    pub(crate) fn proofs_hold(&self, layout: &Layout) -> bool {
        let mut mines = layout.size().cells().filter(|&c| self.reasoner.fact(c) == Fact::Mine);
        mines.all(|cell| layout.is_mine(cell))
            && self.called_safe.is_none_or(|cell| !layout.is_mine(cell))
    }

    fn hinted_cell(&mut self, position: &Position) -> Option<Cell> {
        self.budget = Budget::new(MAX_BUDGET);
        self.book.recall(position, || {
            let hint = self.solver.hint(position).ok()??;
            self.called_safe = (hint.risk == 0.0).then_some(hint.cell);
            Some(hint.cell)
        })
    }
}

impl Player for SolverPlayer {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        self.called_safe = self.reasoner.next_safe(&mut self.budget);
        self.called_safe.or_else(|| self.hinted_cell(position)).into_iter().collect()
    }

    fn begin(&mut self, position: &Position) {
        self.reasoner.begin_at(position);
        (self.budget, self.called_safe) = (Budget::new(MAX_BUDGET), None);
    }

    fn observe(&mut self, cell: Cell, count: u8) {
        self.budget.charge(10);
        self.reasoner.open(cell, count);
    }
}

impl Default for SolverPlayer {
    fn default() -> Self {
        Self::new()
    }
}
