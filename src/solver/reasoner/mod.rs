//! Following a game as its cells open, and proving only as much as the next move needs.

mod assess;
mod clues;

pub use assess::Assessment;

use super::budget::Budget;
use super::count::{Counter, Weight};
use super::knowledge::{Knowledge, State};
use super::odds::Odds;
use crate::board::{Cell, Position, Size};
use clues::Clues;

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Unknown,
    Safe,
    Mine,
    Open,
}

/// It must be told only true counts: from those no conflict can arise, so none is reported.
#[derive(Debug, Default)]
pub struct Reasoner {
    knowledge: Knowledge,
    counter: Counter,
    odds: Odds,
    clues: Clues,
}

impl Reasoner {
    /// Begins on a board with nothing open.
    pub fn begin(&mut self, size: Size, mines: usize) {
        self.begin_at(&Position::blank(size, mines));
    }

    /// Begins on a game that is under way.
    pub fn begin_at(&mut self, position: &Position) {
        self.knowledge.load_with_full_counts(position);
        self.clues.clear();
    }

    /// Records the count that a cell showed when it was opened.
    pub fn open(&mut self, cell: Cell, count: u8) {
        self.knowledge.open(self.knowledge.sites().site(cell), count);
    }

    /// Records that a mine was laid (1) or lifted (-1) beside an open cell. Only unknown cells may
    /// change, and the total must stay the same.
    pub fn recount(&mut self, cell: Cell, change: i8) {
        self.knowledge.adjust(self.knowledge.sites().site(cell), change);
    }

    /// Returns a covered cell that is proved safe, or `None` when logic has run out.
    #[inline(always)] // Dealing a no-guess board spends most of its time round this.
    pub fn next_safe(&mut self, budget: &mut Budget) -> Option<Cell> {
        loop {
            self.knowledge.settle().ok()?;
            if let Some(site) = self.knowledge.peek_safe() {
                return Some(self.knowledge.sites().cell(site));
            }
            if !self.think(budget) {
                return None;
            }
        }
    }

    /// Returns whether logic proves a cell safe. It thinks no further than it must.
    pub fn proves_safe(&mut self, cell: Cell, budget: &mut Budget) -> bool {
        while self.knowledge.settle().is_ok()
            && self.fact(cell) == Fact::Unknown
            && budget.left() > 0
            && self.think(budget)
        {}
        self.fact(cell) == Fact::Safe
    }

    /// Returns whether some covered cell has been proved safe so far.
    pub fn knows_a_safe_cell(&mut self) -> bool {
        self.knowledge.peek_safe().is_some()
    }

    /// Proves something new by the cheapest means that does, if any does.
    fn think(&mut self, budget: &mut Budget) -> bool {
        let Self { knowledge, counter, odds, .. } = self;
        let before = knowledge.unknown_cells();
        knowledge.tidy();
        budget.charge(10 * knowledge.counts().len());
        if before == 0
            || knowledge.apply_pairs()
            || counter.settle_and_survey(knowledge, budget).is_err()
        {
            return knowledge.unknown_cells() < before;
        }
        counter.local_proofs(|site, mine| knowledge.decide(site, mine));
        if knowledge.unknown_cells() == before
            && counter.total_may_prove(knowledge)
            && counter.layouts(knowledge, budget).is_ok_and(|layouts| !layouts.is_zero())
        {
            budget.charge(knowledge.sites().len() / 2);
            odds.weigh(knowledge, counter);
            odds.apply_proofs(knowledge);
        }
        knowledge.unknown_cells() < before
    }

    pub fn fact(&self, cell: Cell) -> Fact {
        match self.knowledge.state(self.knowledge.sites().site(cell)) {
            State::Unknown => Fact::Unknown,
            State::Safe => Fact::Safe,
            State::Mine => Fact::Mine,
            State::Open | State::Border => Fact::Open,
        }
    }

    pub fn unknown_cells(&self) -> usize {
        self.knowledge.unknown_cells()
    }

    /// Lists the open cells that have an unknown neighbour. It is called once logic has run out.
    pub fn stuck_counts(&self) -> impl Iterator<Item = Cell> {
        self.knowledge.counts().iter().map(|&count| self.knowledge.sites().cell(count))
    }
}
