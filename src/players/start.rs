//! The first move of a game.

use crate::board::Cell;
use crate::deal::FirstClick;
use crate::game::Game;
use crate::solver::Hint;

/// The first open that wins most often.
pub fn best_start(game: &Game) -> Cell {
    game.source().first_click().best_start(game.size())
}

/// The chance that a game's first open is a mine.
pub fn first_risk(game: &Game) -> f64 {
    match game.source().first_click() {
        FirstClick::Safe | FirstClick::Opening => 0.0,
        FirstClick::Any => game.mines() as f64 / game.size().area() as f64,
    }
}

/// The hint for a game in which nothing is open yet.
pub fn first_hint(game: &Game) -> Hint {
    let rule = game.source().first_click();
    let reason = match rule {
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
    let (cell, risk) = (best_start(game), first_risk(game));
    Hint::new(cell, risk, reason.into())
}
