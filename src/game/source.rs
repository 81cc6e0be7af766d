//! These types record where a game's mines came from.

use crate::board::Cell;
use crate::deal::{FirstClick, Level, Recipe};

/// Who chose the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Origin {
    /// The system drew the seed.
    Random,
    /// The client gave the seed.
    Seed,
    /// The client gave the mines, or restarted the game.
    Layout,
}

/// Where a game's mines come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The mines are dealt at the first open, from a seed that the system drew.
    Random(Recipe),
    /// The mines are dealt at the first open, from a seed that the player chose.
    Seed(Recipe),
    /// The mines are fixed from the beginning. A no-guess layout also has its start.
    Layout(Option<NoGuessStart>),
}

/// This is the cell from which logic alone clears a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoGuessStart {
    pub start: Cell,
    /// The level of logic that the layout needs is known if it was requested or has been rated.
    pub level: Option<Level>,
}

impl Source {
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Random(recipe) | Self::Seed(recipe) => Some(recipe),
            Self::Layout(_) => None,
        }
    }

    pub fn origin(&self) -> Origin {
        match self {
            Self::Random(_) => Origin::Random,
            Self::Seed(_) => Origin::Seed,
            Self::Layout(_) => Origin::Layout,
        }
    }

    pub fn first_click(&self) -> FirstClick {
        self.recipe().map_or(FirstClick::Any, Recipe::first_click)
    }

    pub fn no_guess(&self) -> bool {
        self.recipe().is_some_and(Recipe::no_guess) || self.no_guess_start().is_some()
    }

    pub fn no_guess_start(&self) -> Option<Cell> {
        match self {
            Self::Layout(no_guess) => no_guess.map(|no_guess| no_guess.start),
            Self::Random(_) | Self::Seed(_) => None,
        }
    }

    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Layout(no_guess) => no_guess.and_then(|no_guess| no_guess.level),
            Self::Random(recipe) | Self::Seed(recipe) => recipe.level(),
        }
    }
}
