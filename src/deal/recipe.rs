//! All that decides a board, apart from the first open.

use super::level::Level;
use crate::board::{Cell, Size};

/// The largest seed: the largest integer that every JSON library holds exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// What the first open is promised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum FirstClick {
    /// The opened cell is not a mine.
    Safe,
    /// Neither it nor its neighbours are mines.
    Opening,
    /// Nothing: the first open can lose.
    Any,
}

impl FirstClick {
    /// Returns whether a first open at `start` keeps mines off `cell`.
    pub(crate) fn protects(self, start: Cell, cell: Cell) -> bool {
        match self {
            Self::Safe => cell == start,
            Self::Opening => cell.distance(start) <= 1,
            Self::Any => false,
        }
    }

    /// Returns the first open that wins most often. A corner is the likeliest zero, but when a zero
    /// is promised, a cell a little way in opens more.
    pub(crate) fn best_start(self, size: Size) -> Cell {
        let inset = match self {
            Self::Safe | Self::Any => 0,
            Self::Opening if size.area() < 480 => 2,
            Self::Opening => 3,
        };
        let within = |side: usize| inset.min((side - 1) / 2) as u16;
        Cell::new(within(size.rows()), within(size.cols()))
    }

    /// Returns the most mines that leave room for a first open anywhere.
    fn max_mines(self, size: Size) -> usize {
        match self {
            Self::Opening => size.area() - size.rows().min(3) * size.cols().min(3),
            Self::Safe | Self::Any => size.area() - 1,
        }
    }
}

/// How mines are laid. A [`FirstClick`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dealing {
    /// Uniformly, among the cells that the rule allows.
    Uniform(FirstClick),
    /// So that the first open is a zero, and logic alone clears the board from it.
    NoGuess,
}

impl Dealing {
    /// Builds a dealing from the two options that the protocol and the command line have.
    pub(crate) fn from_options(
        first_click: Option<FirstClick>,
        no_guess: bool,
    ) -> Result<Self, RecipeError> {
        match (first_click, no_guess) {
            (None | Some(FirstClick::Opening), true) => Ok(Self::NoGuess),
            (Some(_), true) => Err(RecipeError::NoGuessNeedsOpening),
            (rule, false) => Ok(Self::Uniform(rule.unwrap_or(FirstClick::Safe))),
        }
    }
}

impl From<FirstClick> for Dealing {
    fn from(rule: FirstClick) -> Self {
        Self::Uniform(rule)
    }
}

/// A classic board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Preset {
    /// 9 rows, 9 columns, 10 mines.
    Beginner,
    /// 16 rows, 16 columns, 40 mines.
    Intermediate,
    /// 16 rows, 30 columns, 99 mines.
    Expert,
}

impl Preset {
    pub(crate) const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    /// Makes a recipe for this board, with seed 0.
    pub fn recipe(self, dealing: impl Into<Dealing>) -> Recipe {
        let (size, mines) = self.board();
        Recipe { size, mines, dealing: dealing.into(), wanted: None, seed: 0 }
    }

    /// Returns the preset's size and its number of mines.
    pub(crate) const fn board(self) -> (Size, usize) {
        match self {
            Self::Beginner => (const { Size::new(9, 9).unwrap() }, 10),
            Self::Intermediate => (const { Size::new(16, 16).unwrap() }, 40),
            Self::Expert => (const { Size::new(16, 30).unwrap() }, 99),
        }
    }
}

/// Why no board can be dealt that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The mines leave no room for what the first open is promised.
    #[error("too many mines: a {size} board holds at most {most} under this first-click rule")]
    #[allow(missing_docs)]
    TooManyMines { size: Size, most: usize },
    /// A no-guess board was asked for with another first-click rule than its own.
    #[error("a no-guess board needs the first-click rule \"opening\": choose that or leave it out")]
    NoGuessNeedsOpening,
    /// No rounds were asked for.
    #[error("the number of rounds must be at least 1")]
    NoRounds,
    /// Several rounds were asked of an easy board.
    #[error(
        "an easy board has no rounds to count: choose a higher difficulty, or ask for no rounds"
    )]
    EasyHasNoRounds,
}

/// All that decides a board, apart from the first open. It works wherever that falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    size: Size,
    mines: usize,
    dealing: Dealing,
    /// The level that is asked for, and the fewest rounds of it.
    wanted: Option<(Level, u32)>,
    seed: u64,
}

impl Recipe {
    /// Makes a recipe with seed 0.
    pub fn new(size: Size, mines: usize, dealing: impl Into<Dealing>) -> Result<Self, RecipeError> {
        let recipe = Self { size, mines, dealing: dealing.into(), wanted: None, seed: 0 };
        let most = recipe.first_click().max_mines(size);
        if mines > most { Err(RecipeError::TooManyMines { size, most }) } else { Ok(recipe) }
    }

    /// Returns this recipe for a no-guess board of exactly that level, with at least `min_rounds`
    /// rounds of it.
    ///
    /// `min_rounds` is 1 or more, and just 1 for [`Level::Easy`]. With 1, a preset's seeds are
    /// permanent. [`Level::usual_rounds`] gives the number that suits a board.
    pub fn with_difficulty(self, level: Level, min_rounds: u32) -> Result<Self, RecipeError> {
        match (level, min_rounds) {
            (_, 0) => Err(RecipeError::NoRounds),
            (Level::Easy, 2..) => Err(RecipeError::EasyHasNoRounds),
            _ => {
                let no_guess = Self::new(self.size, self.mines, Dealing::NoGuess)?;
                Ok(Self { wanted: Some((level, min_rounds)), seed: self.seed, ..no_guess })
            }
        }
    }

    /// Returns this recipe with another seed. Only the seed's lowest 53 bits count.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: seed & MAX_SEED, ..self }
    }

    /// Returns the board's rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the number of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// Returns what the first open is guaranteed to be.
    pub fn first_click(&self) -> FirstClick {
        match self.dealing {
            Dealing::Uniform(rule) => rule,
            Dealing::NoGuess => FirstClick::Opening,
        }
    }

    /// Returns whether logic alone clears the board from its first open.
    pub fn no_guess(&self) -> bool {
        self.dealing == Dealing::NoGuess
    }

    /// Returns the level that is asked for, if one is.
    pub fn level(&self) -> Option<Level> {
        self.wanted.map(|(level, _)| level)
    }

    /// Returns the fewest rounds of its level that the board may have, or 1 if no level is asked
    /// for.
    pub fn min_rounds(&self) -> u32 {
        self.wanted.map_or(1, |(_, rounds)| rounds)
    }

    /// Returns whether its seeds deal the same boards in every release. Boards that are searched
    /// for hold only within one.
    pub fn is_permanent(&self) -> bool {
        let is_preset = Preset::ALL.iter().any(|preset| preset.board() == (self.size, self.mines));
        !self.no_guess() || is_preset && self.min_rounds() == 1
    }

    /// Returns the seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns the first open that wins most often.
    pub fn best_start(&self) -> Cell {
        self.first_click().best_start(self.size)
    }
}
