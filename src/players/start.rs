//! The first move of a game.

use crate::board::Cell;
use crate::deal::FirstClick;
use crate::game::{Game, Guesses};
use crate::solver::Hint;

/// The first open that wins most often. A restarted no-guess board is sure only from its own.
pub fn best_start(game: &Game) -> Cell {
    let source = game.source();
    source.no_guess_start().unwrap_or_else(|| source.first_click().best_start(game.size()))
}

/// The chance that a game's first open is a mine, if it is at `cell`.
pub fn first_risk(game: &Game, cell: Cell) -> f64 {
    let source = game.source();
    let is_promised = source.first_click() != FirstClick::Any
        || source.no_guess_start() == Some(cell)
        || game.rules().guesses != Guesses::Chance;
    if is_promised { 0.0 } else { game.mines() as f64 / game.size().area() as f64 }
}

/// The hint for a game in which nothing is open yet.
pub fn first_hint(game: &Game) -> Hint {
    let reason = match game.source().first_click() {
        _ if game.source().no_guess_start().is_some() => {
            "This is the board's start: it is safe, and logic alone clears the board from it."
        }
        FirstClick::Safe => {
            "The first open is always safe, and a corner is the likeliest to open an area."
        }
        FirstClick::Opening => {
            "The first open always opens an area, and this start wins most often."
        }
        FirstClick::Any => {
            "All cells are alike for now, and a corner is the likeliest to open an area."
        }
    };
    let cell = best_start(game);
    Hint::new(cell, first_risk(game, cell), reason.into())
}
