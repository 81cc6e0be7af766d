//! From a [`Position`] to proofs, exact probabilities and the best guess.
//!
//! ```
//! use minewire::{Cell, Position, Solver};
//!
//! let analysis = Solver::new().analyze(&Position::from_rows(&["###", "121"], 2)?)?;
//! assert_eq!(analysis.safe_cells(), [Cell::new(0, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here can reach a layout, so the solver cannot cheat. docs/solver.md tells the methods.

mod analysis;
mod budget;
mod count;
mod estimate;
mod evaluation;
#[cfg(feature = "training")]
pub(crate) mod example;
mod guess;
mod hint;
mod knowledge;
pub(crate) mod model;
mod odds;
mod pairs;
mod reasoner;
mod sample;
mod sites;
#[cfg(feature = "training")]
pub(crate) mod solved;

pub use analysis::Analysis;
pub use evaluation::{Basis, EVALUATION_NOISE, Evaluation, RatedMove};
pub use hint::{Hint, Step};
pub use odds::Impossible;
pub use sample::SampleError;

pub(crate) use budget::{Budget, MAX_BUDGET, SETUP_STEPS_A_CELL};
pub(crate) use evaluation::Outcomes;
#[cfg(feature = "training")]
pub(crate) use evaluation::{MODEL_PERCENT_MINES, MODEL_SIDES};
#[cfg(feature = "training")]
pub(crate) use guess::Depth;
pub(crate) use guess::Strategy;
pub(crate) use reasoner::{Assessment, Fact, Reasoner};
pub(crate) use sample::Sampler;

use crate::board::Position;
use count::Counter;
use guess::probe::Root;
use guess::{Choice, Guesser};
use knowledge::{Knowledge, State};
use odds::Odds;

/// After a question that took more steps than this, the working memory is given back.
const KEPT_STEPS: u64 = 10_000_000;

/// Analyses positions. It keeps only working memory, so no answer depends on an earlier one.
///
/// ```
/// use minewire::{Cell, Position, Solver};
///
/// let position = Position::from_rows(&["1##", "###"], 1)?;
/// let mut solver = Solver::new();
/// assert_eq!(solver.analyze(&position)?.safe_cells(), [Cell::new(0, 2), Cell::new(1, 2)]);
/// assert_eq!(solver.hint(&position)?.map(|hint| hint.risk), Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    budget: u64,
    knowledge: Knowledge,
    counter: Counter,
    odds: Odds,
    guesser: Guesser,
}

impl Solver {
    /// A solver with the largest budget, which is about two seconds of work.
    pub fn new() -> Self {
        Self::with_strategy(Strategy::default())
    }

    pub(crate) fn with_strategy(strategy: Strategy) -> Self {
        let (knowledge, counter, odds) = Default::default();
        Self { budget: MAX_BUDGET, knowledge, counter, odds, guesser: Guesser::new(strategy) }
    }

    /// Bounds the work on each later question to that many steps, at most the largest budget.
    pub fn set_budget(&mut self, steps: u64) {
        self.budget = steps.min(MAX_BUDGET);
    }

    /// The budget for one question.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.budget)
    }

    /// The chance of a mine in every cell, and the cells that are certain.
    pub fn analyze(&mut self, position: &Position) -> Result<Analysis, Impossible> {
        self.analyze_within(position, &mut Budget::new(self.budget))
    }

    /// The simplest safe move, or else the best guess; `None` if every covered cell is a mine.
    pub fn hint(&mut self, position: &Position) -> Result<Option<Hint>, Impossible> {
        self.hint_within(position, &mut Budget::new(self.budget))
    }

    pub(crate) fn analyze_within(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Analysis, Impossible> {
        self.answer(position, budget, |solver, _| Analysis::new(&solver.knowledge, &solver.odds))
    }

    pub(crate) fn hint_within(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Hint>, Impossible> {
        self.answer(position, budget, |solver, budget| {
            solver.safe_move(position, budget).or_else(|| {
                let exact = solver.odds.layouts.is_some();
                solver.learn_proofs(budget);
                let Choice { best, kind, .. } = solver.guess(budget)?;
                let cell = solver.knowledge.sites().cell(best.site);
                let hint = Hint::guessed(cell, solver.odds.risks[best.site], kind, exact);
                Some(Hint { win_chance: Some(best.win_chance), ..hint })
            })
        })
    }

    fn answer<T>(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        conclude: impl FnOnce(&mut Self, &mut Budget) -> T,
    ) -> Result<T, Impossible> {
        let steps = budget.left();
        self.knowledge.load(position);
        let found = self.odds.find(&mut self.knowledge, &mut self.counter, budget);
        let answer = found.map(|()| conclude(self, budget));
        if steps - budget.left() > KEPT_STEPS {
            *self = Self {
                budget: self.budget,
                ..Self::with_strategy(self.guesser.lookahead.strategy.clone())
            };
        }
        answer
    }

    fn safe_move(&mut self, position: &Position, budget: &mut Budget) -> Option<Hint> {
        let is_covered = |site| matches!(self.knowledge.state(site), State::Unknown | State::Safe);
        let safe = self
            .knowledge
            .sites()
            .span()
            .find(|&site| is_covered(site) && self.odds.risks[site] == 0.0)?;
        Hint::proved(position, safe, &mut self.counter, budget)
    }

    /// Takes all that the odds prove into the knowledge.
    fn learn_proofs(&mut self, budget: &mut Budget) {
        if self.odds.apply_proofs(&mut self.knowledge) && self.odds.layouts.is_some() {
            // Proved mines may cut a region in two. What the odds prove cannot conflict.
            _ = self.counter.settle_and_survey(&mut self.knowledge, budget);
        }
    }

    /// The best guess, after [`Self::learn_proofs`] has left no safe cell.
    fn guess(&mut self, budget: &mut Budget) -> Option<Choice> {
        let Self { knowledge, counter, odds, guesser, .. } = self;
        let considered =
            Root::new(knowledge, odds).and_then(|root| guesser.guess(&root, counter, budget));
        considered.or_else(|| guesser.quick_guess(knowledge, odds, budget))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
