//! The levels of difficulty, and what rating a board finds.

use std::fmt;

use crate::board::Size;

/// How many clues a player may have to use at once. A clue is an open count, or the total of mines
/// left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Level {
    /// One clue: a full or satisfied count.
    Easy,
    /// Two clues, as in 1-1, 1-2 and 1-2-1.
    Medium,
    /// Three clues, as in holes, triangles and short chains.
    Hard,
    /// More than three: long chains, and counting mines over many counts.
    Evil,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Evil];

    /// Returns the `min_rounds` that makes a board of this size feel like this level: 1 on
    /// beginner, 2 on intermediate and 3 on expert. It is always 1 for [`Level::Easy`].
    pub fn usual_rounds(self, size: Size, mines: usize) -> u32 {
        // A sparse or narrow board opens almost by itself, and has little room for hard rounds.
        let is_roomy = 7 * mines >= size.area() && size.rows().min(size.cols()) >= 8;
        if self == Self::Easy || !is_roomy {
            return 1;
        }
        (1 + size.area() / 200).min(MAX_USUAL_ROUNDS) as u32
    }
}

const MAX_USUAL_ROUNDS: usize = 4;

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Difficulty::from(*self).fmt(f)
    }
}

/// The highest level that a board needs, if logic clears it at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Difficulty {
    /// One clue at a time clears it.
    Easy,
    /// It needs two clues at once.
    Medium,
    /// It needs three clues at once.
    Hard,
    /// It needs more than three clues at once.
    Evil,
    /// Logic cannot clear it.
    Guess,
}

impl Difficulty {
    /// Returns the level, unless the board needs a guess.
    pub fn level(self) -> Option<Level> {
        Level::ALL.into_iter().find(|&level| self == level.into())
    }
}

impl From<Level> for Difficulty {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Medium => Self::Medium,
            Level::Hard => Self::Hard,
            Level::Evil => Self::Evil,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Evil => "evil",
            Self::Guess => "guess",
        })
    }
}

/// How often play needs each level above easy. A round takes all that its level proves at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
pub struct Rounds {
    /// The rounds that need two clues at once.
    pub medium: u32,
    /// The rounds that need three clues at once.
    pub hard: u32,
    /// The rounds that need more than three clues at once.
    pub evil: u32,
}

impl Rounds {
    /// Returns the rounds of one level. Easy ones are not counted, and give 0.
    pub fn of(self, level: Level) -> u32 {
        [0, self.medium, self.hard, self.evil][level as usize]
    }

    /// Returns the highest level of any round.
    pub fn highest(self) -> Level {
        Level::ALL.into_iter().rfind(|&level| self.of(level) > 0).unwrap_or(Level::Easy)
    }

    pub(super) fn add(&mut self, level: Level) {
        match level {
            Level::Easy => {}
            Level::Medium => self.medium += 1,
            Level::Hard => self.hard += 1,
            Level::Evil => self.evil += 1,
        }
    }
}
