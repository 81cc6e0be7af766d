//! All that decides a board, apart from the first open.

use crate::board::{Cell, Size};

/// The largest seed: the largest integer that every JSON library holds exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// What the first open is promised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstClick {
    Safe,
    Opening,
    Any,
}

impl FirstClick {
    /// Whether a first open at `start` keeps mines off `cell`.
    pub fn protects(self, start: Cell, cell: Cell) -> bool {
        match self {
            Self::Safe => cell == start,
            Self::Opening => cell.distance(start) <= 1,
            Self::Any => false,
        }
    }

    /// The most mines that leave room for a first open anywhere.
    fn most_mines(self, size: Size) -> usize {
        match self {
            Self::Opening => size.area() - size.rows().min(3) * size.cols().min(3),
            Self::Safe | Self::Any => size.area() - 1,
        }
    }
}

/// The three classic boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Beginner,
    Intermediate,
    Expert,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    /// Its size and its number of mines.
    pub const fn board(self) -> (Size, usize) {
        match self {
            Self::Beginner => (const { Size::new(9, 9).unwrap() }, 10),
            Self::Intermediate => (const { Size::new(16, 16).unwrap() }, 40),
            Self::Expert => (const { Size::new(16, 30).unwrap() }, 99),
        }
    }
}

/// Why no board can be dealt that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecipeError {
    #[error("too many mines: a {size} board holds at most {most} under this first-click rule")]
    TooManyMines { size: Size, most: usize },
    #[error("a no-guess board needs the first-click rule \"opening\": choose that or leave it out")]
    NoGuessNeedsOpening,
}

/// A way to deal that works wherever the first open falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) size: Size,
    pub(super) mines: usize,
    pub(super) first_click: FirstClick,
    pub(super) no_guess: bool,
    pub(super) seed: u64,
}

impl Recipe {
    /// A recipe with seed 0. The rule defaults to `Safe`, or to `Opening` for a no-guess board.
    pub fn new(
        (size, mines): (Size, usize),
        first_click: Option<FirstClick>,
        no_guess: bool,
    ) -> Result<Self, RecipeError> {
        let first_click = match (first_click, no_guess) {
            (None | Some(FirstClick::Opening), true) => FirstClick::Opening,
            (Some(_), true) => return Err(RecipeError::NoGuessNeedsOpening),
            (rule, false) => rule.unwrap_or(FirstClick::Safe),
        };
        let most = first_click.most_mines(size);
        if mines > most {
            return Err(RecipeError::TooManyMines { size, most });
        }
        Ok(Self { size, mines, first_click, no_guess, seed: 0 })
    }

    /// The same with another seed. Seeds past [`MAX_SEED`] wrap round to 0.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: seed & MAX_SEED, ..self }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn mines(&self) -> usize {
        self.mines
    }

    pub fn first_click(&self) -> FirstClick {
        self.first_click
    }

    pub fn no_guess(&self) -> bool {
        self.no_guess
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }
}
