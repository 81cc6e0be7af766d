//! The move to make and why, and what is known of any one cell.

mod deduction;
mod groups;
mod proof;
mod reason;
mod search;
mod step;
mod step_text;

pub use step::{Rule, Step};
pub use step_text::amount;

use super::guess::Choice;
use super::knowledge::State;
use super::view::View;
use super::{Budget, Impossible, Solver};
use crate::board::{Cell, Position};
use deduction::{Goal, Target};
use proof::Proof;

/// A cell to open, with the reason for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The cell to open.
    pub cell: Cell,
    /// Its chance of a mine: 0 only if it is proved safe.
    pub risk: f64,
    /// For a guess, the chance of winning the game by opening it and playing on as the engine does.
    /// A cut position has none.
    pub win_chance: Option<f64>,
    /// A sentence that a player can follow.
    pub reason: String,
    /// The counts that prove the cell safe, in row order; none for a guess.
    pub witnesses: Vec<Cell>,
    /// The proof, in order; the last step proves the cell safe. None for a guess or a first open.
    pub steps: Vec<Step>,
    /// False if the position is cut, or the budget ran out and `risk` is an estimate.
    pub exact: bool,
    /// After [`Self::with_flags`], the flags on cells that are proved safe here, in row order.
    pub wrong_flags: Vec<Cell>,
}

/// What is proved of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Certainty {
    /// It is proved safe.
    Safe,
    /// It is proved to be a mine.
    Mine,
    /// Neither is proved.
    Unknown,
}

/// What is known of one covered cell, and why.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// What is proved of it.
    pub kind: Certainty,
    /// Its chance of a mine: 0 or 1 only if that is proved.
    pub risk: f64,
    /// False if the position is cut, or the budget ran out and `risk` is an estimate.
    pub exact: bool,
    /// A sentence that a player can follow.
    pub text: String,
    /// The proof, in order; the last step proves this very cell. There is none for an unknown
    /// cell, a first open, or a mine that the player has been shown.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub steps: Vec<Step>,
    /// The flags on cells that the steps prove safe, in row order.
    pub wrong_flags: Vec<Cell>,
}

impl Hint {
    /// Makes a hint that rests on no counts.
    pub(crate) fn new(cell: Cell, risk: f64, reason: String) -> Self {
        let (witnesses, steps, wrong_flags) = Default::default();
        Self { cell, risk, win_chance: None, reason, witnesses, steps, exact: true, wrong_flags }
    }

    /// Fills in `wrong_flags` and each step's `flagged`, from the flags that the player has set.
    pub fn with_flags(mut self, has_flag: impl Fn(Cell) -> bool) -> Self {
        self.wrong_flags = step::note_flags(&mut self.steps, &has_flag);
        // A first open is safe with no step.
        if self.steps.is_empty() && self.risk == 0.0 && has_flag(self.cell) {
            self.wrong_flags.push(self.cell);
        }
        self
    }
}

impl Explanation {
    /// Makes an explanation that rests on no counts.
    pub(crate) fn new(risk: f64, text: String) -> Self {
        let kind = match risk {
            0.0 => Certainty::Safe,
            1.0 => Certainty::Mine,
            _ => Certainty::Unknown,
        };
        Self { kind, risk, exact: true, text, steps: Vec::new(), wrong_flags: Vec::new() }
    }

    /// Fills in `wrong_flags` and each step's `flagged`, from the flags that the player has set.
    pub fn with_flags(mut self, has_flag: impl Fn(Cell) -> bool) -> Self {
        self.wrong_flags = step::note_flags(&mut self.steps, has_flag);
        self
    }
}

impl Solver {
    /// Returns the simplest safe move, or else the best guess, or `None` if every covered cell is a
    /// mine.
    pub fn hint(&mut self, position: &Position) -> Result<Option<Hint>, Impossible> {
        self.hint_within(position, &mut self.budget())
    }

    /// Gives a hint as [`Self::hint`] does, but picks the cell nearest to `near` among those that
    /// the simplest kind of argument proves safe.
    pub fn hint_near(
        &mut self,
        position: &Position,
        near: Cell,
    ) -> Result<Option<Hint>, Impossible> {
        self.hint_near_within(position, Some(near), &mut self.budget())
    }

    /// Says what is known of one cell, with its proof. It returns `None` if the cell is open or off
    /// the board.
    ///
    /// ```
    /// use minewire::solver::Certainty;
    /// use minewire::{Cell, Position, Solver};
    ///
    /// let position = Position::from_rows(&["###", "121"], 2)?;
    /// let corner = Solver::new().explain(&position, Cell::new(0, 0))?.expect("it is covered");
    /// assert_eq!((corner.kind, corner.steps[0].pattern), (Certainty::Mine, Some("1-2-1")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(
        &mut self,
        position: &Position,
        cell: Cell,
    ) -> Result<Option<Explanation>, Impossible> {
        self.explain_within(position, cell, &mut self.budget())
    }

    pub(crate) fn hint_within(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<Option<Hint>, Impossible> {
        self.hint_near_within(position, None, budget)
    }

    pub(crate) fn hint_near_within(
        &mut self,
        position: &Position,
        near: Option<Cell>,
        budget: &mut Budget,
    ) -> Result<Option<Hint>, Impossible> {
        let view = &View::new(position);
        self.study(view, budget, |solver, budget| {
            solver.safe_move(view, near, budget).or_else(|| {
                if view.is_cut() {
                    solver.safest_in_view(view)
                } else {
                    solver.best_guess(view, budget)
                }
            })
        })
    }

    /// Returns the simplest safe move near a cell, if there is one. It spends nothing on a guess.
    pub(crate) fn safe_hint(
        &mut self,
        position: &Position,
        near: Cell,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let view = &View::new(position);
        self.study(view, budget, |solver, budget| solver.safe_move(view, Some(near), budget))
            .ok()?
    }

    pub(crate) fn explain_within(
        &mut self,
        position: &Position,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<Option<Explanation>, Impossible> {
        let view = &View::new(position);
        self.study(view, budget, |solver, budget| {
            if !position.is_covered(cell) {
                return None;
            }
            let (site, is_exact) = (view.site(cell), solver.odds.layouts.is_some());
            let risk = solver.odds.risks[site];
            if !matches!(risk, 0.0 | 1.0) {
                let text = reason::for_unknown(view, risk, is_exact);
                return Some(Explanation { exact: is_exact, ..Explanation::new(risk, text) });
            }
            let (text, steps) = if position.shown_mines().contains(&cell) {
                ("This mine has been shown.".into(), Vec::new())
            } else {
                let goal = Goal { view, target: Target::Site(site) };
                let proof =
                    search::simplest_proof(goal, site, risk == 1.0, &mut solver.counter, budget)?;
                (reason::for_proof(view, &proof), proof.steps)
            };
            Some(Explanation { steps, exact: !view.is_cut(), ..Explanation::new(risk, text) })
        })
    }

    /// Returns the safe move with the simplest proof, if the odds prove any.
    pub(super) fn safe_move(
        &mut self,
        view: &View,
        near: Option<Cell>,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let goal = Goal { view, target: Target::SafeCell { near } };
        let is_covered = |site| matches!(self.knowledge.state(site), State::Unknown | State::Safe);
        let is_safe = |site| is_covered(site) && self.odds.risks[site] == 0.0;
        let safe =
            self.knowledge.sites().span().find(|&site| is_safe(site) && goal.wants(site, false))?;
        let proof = search::simplest_proof(goal, safe, false, &mut self.counter, budget)?;
        let reason = reason::for_proof(view, &proof);
        let Proof { cell, witnesses, steps, .. } = proof;
        Some(Hint { witnesses, steps, exact: !view.is_cut(), ..Hint::new(cell, 0.0, reason) })
    }

    fn best_guess(&mut self, view: &View, budget: &mut Budget) -> Option<Hint> {
        let exact = self.odds.layouts.is_some();
        self.learn_proofs(budget);
        let Choice { best, kind, .. } = self.guess(budget)?;
        let (cell, risk) = (view.cell(best.site)?, self.odds.risks[best.site]);
        let reason = if exact {
            reason::for_guess(kind, risk)
        } else {
            reason::for_estimated_guess(view, risk)
        };
        Some(Hint { win_chance: Some(best.win_chance), exact, ..Hint::new(cell, risk, reason) })
    }

    /// A cut position has no win chance, so its best guess is the one of lowest risk.
    fn safest_in_view(&self, view: &View) -> Option<Hint> {
        let unknown = self.knowledge.unknown_sites();
        let risks = unknown.filter_map(|site| Some((view.cell(site)?, self.odds.risks[site])));
        let (cell, risk) = risks.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(Hint {
            exact: false,
            ..Hint::new(cell, risk, reason::for_estimated_guess(view, risk))
        })
    }
}
