//! The move to make, and why.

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
    /// A sentence that a player can follow.
    pub reason: String,
    /// The counts that prove the cell safe, in row order; none for a guess.
    pub witnesses: Vec<Cell>,
    /// False if the budget ran out and `risk` is an estimate.
    pub exact: bool,
}

impl Hint {
    pub(super) fn proved(position: &Position, proof: Proof) -> Self {
        let reason = wording::for_proof(position, &proof);
        Self { cell: proof.cell, risk: 0.0, reason, witnesses: proof.witnesses, exact: true }
    }

    pub(super) fn guessed(cell: Cell, risk: f64, motive: Motive, exact: bool) -> Self {
        Self {
            cell,
            risk,
            reason: wording::for_guess(motive, risk, exact),
            witnesses: Vec::new(),
            exact,
        }
    }
}
