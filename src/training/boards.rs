//! The boards that training games are played on.

use crate::board::Size;
use crate::deal::{FirstClick, Preset, Recipe, SeededRng};

/// Draws a board to train on. Most are expert, the standard, and the rest make the net good on any
/// board.
pub fn training_recipe(rng: &mut SeededRng) -> Recipe {
    let rule = any_rule(rng);
    let (size, mines) = match rng.below(100) {
        0..54 => Preset::Expert.board(),
        54..64 => Preset::Intermediate.board(),
        64..74 => Preset::Beginner.board(),
        74..96 => custom_board(rng, (4, 42), (6, 27)),
        96..99 => custom_board(rng, (1, 24), (2, 40)),
        _ => custom_board(rng, (40, 80), (8, 22)),
    };
    let fitting = Recipe::new(size, mines, rule).ok();
    fitting.unwrap_or(Preset::Expert.recipe(rule))
}

pub fn any_rule(rng: &mut SeededRng) -> FirstClick {
    match rng.below(10) {
        0..6 => FirstClick::Safe,
        6..9 => FirstClick::Opening,
        _ => FirstClick::Any,
    }
}

/// Draws a board whose sides, and whose percentage of mines, lie in those spans.
pub fn custom_board(
    rng: &mut SeededRng,
    sides: (usize, usize),
    percent: (usize, usize),
) -> (Size, usize) {
    let mut between = |min: usize, max: usize| min + rng.below(max.saturating_sub(min) + 1);
    let size = Size::new(between(sides.0, sides.1), between(sides.0, sides.1))
        .expect("the sides are in range");
    (size, between((percent.0 * size.area()).div_ceil(100), percent.1 * size.area() / 100))
}
