//! From a size, a seed and a first open to a [`Layout`].
//!
//! ```
//! use minewire::board::{Cell, Size};
//! use minewire::deal::{FirstClick, Recipe};
//!
//! let size = Size::new(4, 6).expect("the sides are within the limits");
//! let layout = Recipe::new(size, 5, FirstClick::Safe)?.with_seed(2026).deal(Cell::new(1, 2))?;
//! assert_eq!(layout.solution(), ["1111**", "2*1122", "*32100", "12*100"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod recipe;
mod repair;
mod rng;
mod solvable;

pub use recipe::{Dealing, FirstClick, Preset, Recipe, RecipeError};

pub(crate) use recipe::MAX_SEED;
pub(crate) use rng::SeededRng;

use crate::board::{Cell, Layout};
use crate::solver::{Budget, Reasoner};
use solvable::clear_from;

/// Why a recipe gave no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The board has no such cell.
    #[error("the first open, at {0}, is off the board: count from 0")]
    OffBoard(Cell),
    /// No board that logic alone clears was found within the bound on work.
    #[error(
        "no board that needs no guess was found: try fewer mines, another seed or another cell"
    )]
    GaveUp,
}

impl Recipe {
    /// The layout that this gives when the first open is at `start`.
    pub fn deal(&self, start: Cell) -> Result<Layout, DealError> {
        if !self.size().contains(start) {
            return Err(DealError::OffBoard(start));
        }
        let rng = &mut SeededRng::new(self.seed());
        let board = (self.size(), self.mines());
        let is_preset = Preset::ALL.iter().any(|preset| preset.board() == board);
        match self.no_guess() {
            false => Ok(scatter(self, start, rng)),
            true if is_preset => Ok(first_solvable(self, start, rng)),
            true => repair::repair(scatter(self, start, rng), start, rng).ok_or(DealError::GaveUp),
        }
    }
}

/// Draws layouts until perfect logic clears one; on expert, about one in eight does.
///
/// The solver gets no bound, so no change to it can alter which layout that is.
fn first_solvable(recipe: &Recipe, start: Cell, rng: &mut SeededRng) -> Layout {
    let mut reasoner = Reasoner::default();
    loop {
        let layout = scatter(recipe, start, rng);
        reasoner.begin(recipe.size(), recipe.mines());
        if clear_from(&mut reasoner, &layout, start, &mut Budget::new(u64::MAX)) {
            return layout;
        }
    }
}

/// Lays the mines uniformly among the cells that the first-click rule allows.
///
/// Seeds are permanent: every step here is part of the protocol.
fn scatter(recipe: &Recipe, start: Cell, rng: &mut SeededRng) -> Layout {
    let mut cells = Vec::with_capacity(recipe.size().area());
    let allowed = recipe.size().cells().filter(|&cell| !recipe.first_click().protects(start, cell));
    allowed.for_each(|cell| cells.push(cell));
    Layout::new(recipe.size(), rng.draw(&mut cells, recipe.mines()).iter().copied())
}
