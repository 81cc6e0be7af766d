//! The move to make, and why.

mod guess_reason;
mod proof;
mod wording;

use super::guess::Motive;
use crate::board::{Cell, Position};
pub use proof::{Proof, Prover};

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
    /// False if the budget ran out and `risk` is an estimate.
    pub exact: bool,
}

impl Hint {
    /// A hint that rests on no counts.
    pub(crate) fn new(cell: Cell, risk: f64, reason: String) -> Self {
        Self { cell, risk, win_chance: None, reason, witnesses: Vec::new(), exact: true }
    }

    pub(super) fn proved(position: &Position, proof: Proof) -> Self {
        let reason = wording::for_proof(position, &proof);
        Self { witnesses: proof.witnesses, ..Self::new(proof.cell, 0.0, reason) }
    }

    pub(super) fn guessed(cell: Cell, risk: f64, motive: Motive, exact: bool) -> Self {
        Self { exact, ..Self::new(cell, risk, guess_reason::for_guess(motive, risk, exact)) }
    }
}
