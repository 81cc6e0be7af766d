//! From a size, a seed and a first open to a [`Layout`].

mod dice;
mod logic;
mod recipe;
mod repair;

pub use logic::clear_from;
pub use recipe::{FirstClick, MAX_SEED, Preset, Recipe, RecipeError};

use crate::board::{Cell, Layout};
use crate::solver::{Budget, Reasoner};
use dice::Dice;

/// No board that logic alone clears was found within the bound on work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no board that needs no guess was found: try fewer mines, another seed or another cell")]
pub struct GaveUp;

/// The layout that `recipe` gives when the first open is at `start`.
pub fn deal(recipe: &Recipe, start: Cell) -> Result<Layout, GaveUp> {
    let mut dice = Dice::new(recipe.seed);
    let is_preset = Preset::ALL.iter().any(|preset| preset.board() == (recipe.size, recipe.mines));
    match recipe.no_guess {
        false => Ok(scatter(recipe, start, &mut dice)),
        true if is_preset => Ok(first_solvable(recipe, start, &mut dice)),
        true => repair::repair(scatter(recipe, start, &mut dice), start, &mut dice).ok_or(GaveUp),
    }
}

/// Draws layouts until perfect logic clears one; on expert, about one in eight does.
///
/// The solver gets no bound, so no change to it can alter which layout that is.
fn first_solvable(recipe: &Recipe, start: Cell, dice: &mut Dice) -> Layout {
    let mut reasoner = Reasoner::default();
    loop {
        let layout = scatter(recipe, start, dice);
        reasoner.begin(recipe.size, recipe.mines);
        if clear_from(&mut reasoner, &layout, start, &mut Budget::new(u64::MAX)) {
            return layout;
        }
    }
}

/// Lays the mines uniformly among the cells that the first-click rule allows.
///
/// Seeds are permanent: every step here is part of the protocol.
fn scatter(recipe: &Recipe, start: Cell, dice: &mut Dice) -> Layout {
    let mut cells = Vec::with_capacity(recipe.size.area());
    let allowed = recipe.size.cells().filter(|&cell| !recipe.first_click.protects(start, cell));
    allowed.for_each(|cell| cells.push(cell));
    Layout::new(recipe.size, dice.draw(&mut cells, recipe.mines).iter().copied())
}
