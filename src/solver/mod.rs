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
mod evaluation;
#[cfg(feature = "training")]
pub(crate) mod example;
mod guess;
mod hint;
mod knowledge;
pub(crate) mod model;
mod odds;
mod pairs;
mod parts;
mod reasoner;
mod sample;
mod sites;
#[cfg(feature = "training")]
pub(crate) mod solved;
mod view;

pub use analysis::{Analysis, percent, whole_percent};
pub use budget::MAX_BUDGET;
pub use evaluation::{Basis, EVALUATION_NOISE, Evaluation, RatedMove};
pub use guess::Effort;
pub use hint::{Certainty, Explanation, Hint, Rule, Step};
pub use odds::Impossible;
pub use sample::SampleError;

pub(crate) use budget::{Budget, SETUP_STEPS_PER_CELL};
#[cfg(feature = "training")]
pub(crate) use evaluation::{MODEL_PERCENT_MINES, MODEL_SIDES};
pub(crate) use evaluation::{Outcomes, noise};
#[cfg(feature = "training")]
pub(crate) use guess::Depth;
pub(crate) use guess::Strategy;
pub(crate) use hint::amount;
pub(crate) use parts::SearchedGuess;
pub(crate) use reasoner::{Assessment, Fact, Reasoner};
pub(crate) use sample::Sampler;

use crate::board::Position;
use count::Counter;
use guess::probe::Node;
use guess::{Choice, Guesser};
use knowledge::Knowledge;
use odds::Odds;
use view::View;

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
    /// Makes a solver with the largest budget, which is about two seconds of work.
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

    /// Sets how long it thinks about a guess, in later hints and evaluations.
    ///
    /// ```
    /// use minewire::solver::Effort;
    /// use minewire::{Position, Solver};
    ///
    /// let mut solver = Solver::new();
    /// solver.set_effort(Effort::Deep);
    /// let hint = solver.hint(&Position::from_rows(&["11", "##"], 1)?)?;
    /// assert_eq!(hint.and_then(|hint| hint.win_chance), Some(0.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_effort(&mut self, effort: Effort) {
        self.guesser.lookahead.strategy = Strategy::new(effort);
    }

    /// Returns the budget for one question.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.budget)
    }

    /// Works out the odds of a whole board, and then concludes something from them.
    fn answer<T>(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        conclude: impl FnOnce(&mut Self, &mut Budget) -> T,
    ) -> Result<T, Impossible> {
        let view = View::new(position);
        if view.is_cut() { Err(Impossible::Cut) } else { self.study(&view, budget, conclude) }
    }

    /// Works as [`Self::answer`] does, but also takes a position that is cut.
    fn study<T>(
        &mut self,
        view: &View,
        budget: &mut Budget,
        conclude: impl FnOnce(&mut Self, &mut Budget) -> T,
    ) -> Result<T, Impossible> {
        let steps = budget.left();
        self.knowledge.load_with_full_counts(&view.position);
        let mut found = self.find_odds(view, budget);
        if let Err(Impossible::Count(_)) = found {
            // The count that gets the blame depends on the order of proofs, and replies name it.
            self.knowledge.load(&view.position);
            found = self.find_odds(view, budget);
        }
        let answer = found.map(|()| conclude(self, budget));
        if steps - budget.left() > KEPT_STEPS {
            *self = Self {
                budget: self.budget,
                ..Self::with_strategy(self.guesser.lookahead.strategy.clone())
            };
        }
        answer
    }

    fn find_odds(&mut self, view: &View, budget: &mut Budget) -> Result<(), Impossible> {
        let Self { knowledge, counter, odds, .. } = self;
        if view.is_cut() {
            odds.find_without_total(knowledge, counter, budget).map_err(|at| view.impossible(at))
        } else {
            odds.find(knowledge, counter, budget)
        }
    }

    /// Records in the knowledge all that the odds prove.
    fn learn_proofs(&mut self, budget: &mut Budget) {
        if self.odds.apply_proofs(&mut self.knowledge) && self.odds.layouts.is_some() {
            // Proved mines may cut a region in two. What the odds prove cannot conflict.
            _ = self.counter.settle_and_survey(&mut self.knowledge, budget);
        }
    }

    /// Returns the best guess, after [`Self::learn_proofs`] has left no safe cell.
    fn guess(&mut self, budget: &mut Budget) -> Option<Choice> {
        let Self { knowledge, counter, odds, guesser, .. } = self;
        let considered =
            Node::new(knowledge, odds).and_then(|node| guesser.guess(&node, counter, budget));
        considered.or_else(|| guesser.quick_guess(knowledge, odds, budget))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
