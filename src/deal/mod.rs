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

mod fitting;
mod level;
mod logic;
mod rating;
mod recipe;
mod rng;
mod workshop;

pub use fitting::fitting_layouts;
pub use level::{Difficulty, Level, Rounds};
pub use rating::{Puzzle, Rating, puzzles, rate};
pub use recipe::{Dealing, FirstClick, Preset, Recipe, RecipeError};

pub(crate) use fitting::{Fate, layout_with_fate};
pub(crate) use recipe::MAX_SEED;
pub(crate) use rng::SeededRng;

use crate::board::{Cell, Layout};
use crate::solver::{Budget, Reasoner};
use workshop::Workshop;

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
    /// No board of the wanted level was found within the bound on work.
    #[error("{}", advice(*.level, *.min_rounds))]
    #[allow(missing_docs)]
    LevelNotFound { level: Level, min_rounds: u32 },
    /// No board as easy as the wanted level was found within the bound on work.
    #[error("no {0} board was found: try fewer mines, a higher difficulty or another seed")]
    TooDense(Level),
}

fn advice(level: Level, min_rounds: u32) -> String {
    match min_rounds {
        1 => format!(
            "no {level} board was found: try a lower difficulty, or a larger board with about one mine in five cells"
        ),
        _ => format!(
            "no board with {min_rounds} {level} rounds was found: try fewer rounds, a lower difficulty, or a larger board with about one mine in five cells"
        ),
    }
}

impl Recipe {
    /// Returns the layout that this gives when the first open is at `start`.
    pub fn deal(&self, start: Cell) -> Result<Layout, DealError> {
        if !self.size().contains(start) {
            return Err(DealError::OffBoard(start));
        }
        let mut rng = SeededRng::new(self.seed());
        match self.no_guess() {
            false => Ok(self.scatter(start, &mut rng)),
            true if self.is_permanent() => Ok(self.first_that_fits(start, &mut rng)),
            true => self.search(start, rng),
        }
    }

    /// Draws layouts until logic clears one, at the wanted level if there is one. On expert, logic
    /// clears about one in eight.
    ///
    /// The solver gets no bound, so no change to it can alter which layout that is.
    fn first_that_fits(&self, start: Cell, rng: &mut SeededRng) -> Layout {
        let (reasoner, budget) = (&mut Reasoner::default(), &mut Budget::new(u64::MAX));
        // With no level to meet, a search of three clues would only be a slower way to the same end.
        let levels = self.level().map_or(&[Level::Medium, Level::Evil][..], logic::up_to);
        let (allowed, mut cells) = (self.allowed_cells(start), Vec::new());
        loop {
            cells.clone_from(&allowed);
            let mines = rng.draw(&mut cells, self.mines());
            let layout = Layout::new(self.size(), mines.iter().copied());
            if mines.iter().any(|&mine| logic::is_in_fifty_fifty(&layout, mine, start)) {
                continue;
            }
            logic::begin(reasoner, &layout, start);
            let mut highest = Level::Easy;
            let note = |level, _: &_| highest = highest.max(level);
            if logic::clear_in_rounds(reasoner, &layout, levels, budget, note)
                && self.level().is_none_or(|level| level == highest)
            {
                return layout;
            }
        }
    }

    /// Repairs a layout until logic clears it, and then makes it as hard as is wanted. If that
    /// stalls, it begins again on another layout.
    fn search(&self, start: Cell, mut rng: SeededRng) -> Result<Layout, DealError> {
        let (level, min_rounds) = (self.level().unwrap_or(Level::Evil), self.min_rounds());
        let mut workshop = Workshop::new(self.scatter(start, &mut rng), start, level, rng);
        if !workshop.repair() {
            let is_capped = level < Level::Evil;
            return Err(if is_capped { DealError::TooDense(level) } else { DealError::GaveUp });
        }
        while self.level() > Some(Level::Easy) && !workshop.climb(min_rounds) {
            workshop.layout = self.scatter(start, &mut workshop.rng);
            if !workshop.repair() {
                return Err(DealError::LevelNotFound { level, min_rounds });
            }
        }
        Ok(workshop.layout)
    }

    /// Lays the mines uniformly among the cells that the first-click rule allows.
    ///
    /// Seeds are permanent: every step here is part of the protocol.
    fn scatter(&self, start: Cell, rng: &mut SeededRng) -> Layout {
        let mut cells = self.allowed_cells(start);
        Layout::new(self.size(), rng.draw(&mut cells, self.mines()).iter().copied())
    }

    /// Returns the cells that may hold a mine, in row order.
    fn allowed_cells(&self, start: Cell) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.size().area());
        let allowed = self.size().cells().filter(|&cell| !self.first_click().protects(start, cell));
        allowed.for_each(|cell| cells.push(cell));
        cells
    }
}
