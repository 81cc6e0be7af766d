//! The move to make, and why.

mod deduction;
mod group_arguments;
mod groups;
mod guess_reason;
mod patterns;
mod proof;
mod reason;
mod search;
mod step_text;

use super::budget::Budget;
use super::count::Counter;
use super::guess::GuessKind;
use super::sites::Site;
use crate::board::{Cell, Position};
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
    pub win_chance: Option<f64>,
    /// A sentence that a player can follow.
    pub reason: String,
    /// The counts that prove the cell safe, in row order; none for a guess.
    pub witnesses: Vec<Cell>,
    /// The proof, in order; the last step proves the cell safe. None for a guess or a first open.
    pub steps: Vec<Step>,
    /// False if the budget ran out and `risk` is an estimate.
    pub exact: bool,
}

/// One deduction in the proof of a safe hint, which a person can check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The open cells that it uses, in row order. With what earlier steps proved, they prove it.
    pub counts: Vec<Cell>,
    /// Whether it also needs the number of mines left.
    pub uses_total: bool,
    /// The cells that it proves to be mines and no earlier step did, in row order.
    pub mines: Vec<Cell>,
    /// The cells that it proves safe, in row order.
    pub safe: Vec<Cell>,
    /// A sentence that calls the counts A, B, C in the order of `counts`. The wording may improve.
    pub text: String,
}

impl Hint {
    /// A hint that rests on no counts.
    pub(crate) fn new(cell: Cell, risk: f64, reason: String) -> Self {
        let (witnesses, steps) = Default::default();
        Self { cell, risk, win_chance: None, reason, witnesses, steps, exact: true }
    }

    /// The safe move with the simplest proof, given that `safe` is one.
    pub(super) fn proved(
        position: &Position,
        safe: Site,
        counter: &mut Counter,
        budget: &mut Budget,
    ) -> Option<Self> {
        let proof = search::simplest_proof(position, safe, counter, budget)?;
        let reason = reason::for_proof(position, &proof);
        let Proof { cell, witnesses, steps, .. } = proof;
        Some(Self { witnesses, steps, ..Self::new(cell, 0.0, reason) })
    }

    pub(super) fn guessed(cell: Cell, risk: f64, kind: GuessKind, exact: bool) -> Self {
        Self { exact, ..Self::new(cell, risk, guess_reason::for_guess(kind, risk, exact)) }
    }
}
