//! The first move of a game.

use crate::board::{Cell, Size};
use crate::deal::FirstClick;
use crate::game::Game;
use crate::solver::Hint;

/// Where the first open wins most often. A corner is the likeliest zero; when a zero is promised,
/// a cell a little way in opens more.
pub fn best_start(size: Size, rule: FirstClick) -> Cell {
    let inset = match rule {
        FirstClick::Safe | FirstClick::Any => 0,
        FirstClick::Opening if size.area() < 480 => 2,
        FirstClick::Opening => 3,
    };
    let within = |side: usize| inset.min((side - 1) / 2) as u16;
    Cell::new(within(size.rows()), within(size.cols()))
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
    let (cell, risk) = (best_start(game.size(), rule), first_risk(game));
    Hint::new(cell, risk, reason.into())
}
