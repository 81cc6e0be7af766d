//! The flags that choose boards, for the subcommands that deal their own.

use std::fmt::{self, Display};

use clap::builder::RangedU64ValueParser;
use clap::error::ErrorKind;
use clap::value_parser;
use serde::{Deserialize, Serialize};

use super::console::name;
use crate::board::{Cell, MAX_SIDE, Size};
use crate::deal::{Dealing, FirstClick, Level, MAX_SEED, Preset, Recipe};
use crate::game::{Game, Guesses, Rules};
use crate::protocol::system_seed;

#[derive(clap::Args)]
pub struct BoardArgs {
    /// A classic board; it supplies whichever of -r, -c and -m are left out
    #[arg(long, default_value = "beginner")]
    preset: Preset,
    /// The number of rows
    #[arg(short, long, value_parser = value_parser!(u16).range(1..=MAX_SIDE as i64))]
    rows: Option<u16>,
    /// The number of columns
    #[arg(short, long, value_parser = value_parser!(u16).range(1..=MAX_SIDE as i64))]
    cols: Option<u16>,
    /// The number of mines
    #[arg(short, long)]
    mines: Option<usize>,
    /// What the first open is promised [default: safe, or opening with --no-guess]
    #[arg(long, value_name = "RULE")]
    first_click: Option<FirstClick>,
    /// Deal boards that logic alone clears
    #[arg(long)]
    no_guess: bool,
    /// Deal no-guess boards of exactly this level
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Level>,
    /// The fewest rounds that need that level, or auto for as many as suit the board [default: 1]
    #[arg(long, value_name = "N", requires = "difficulty", value_parser = min_rounds)]
    min_rounds: Option<MinRounds>,
    /// The first board's seed; board k has this seed plus k [default: a random one]
    #[arg(long, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    pub seed: Option<u64>,
    /// The first open, counted from 0 [default: the best start for the rule]
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    start: Option<(i64, i64)>,
}

/// The flags of the subcommands that also play their boards.
#[derive(clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// What happens to a guess
    #[arg(long, value_name = "RULE", default_value = "chance")]
    guesses: Guesses,
}

impl GameArgs {
    pub fn boards(&self) -> Result<Boards, clap::Error> {
        Ok(Boards { guesses: self.guesses, ..self.board.boards()? })
    }
}

#[derive(Clone, Copy)]
enum MinRounds {
    Count(u32),
    Auto,
}

fn min_rounds(text: &str) -> Result<MinRounds, &'static str> {
    match text {
        "auto" => Ok(MinRounds::Auto),
        _ => text.parse().map(MinRounds::Count).map_err(|_| "give a whole number, or auto"),
    }
}

pub fn place(text: &str) -> Result<(i64, i64), &'static str> {
    let place = text
        .split_once(',')
        .and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()));
    place.ok_or("give a row and a column, as in 3,4")
}

/// This is a series of boards with consecutive seeds.
#[derive(Clone, Copy)]
pub struct Boards {
    pub first: Recipe,
    pub start: Cell,
    pub guesses: Guesses,
}

impl Boards {
    pub fn nth(&self, index: u64) -> Recipe {
        self.first.with_seed(self.first.seed() + index)
    }

    pub fn index_of(&self, seed: u64) -> u64 {
        seed.wrapping_sub(self.first.seed()) & MAX_SEED
    }

    /// Returns the seeds of the first `count` boards.
    pub fn seeds(self, count: u64) -> impl Iterator<Item = u64> {
        (0..count).map(move |index| self.nth(index).seed())
    }

    /// Returns the game of that seed, before its first open.
    pub fn game(&self, seed: u64) -> Game {
        Game::new(self.first.with_seed(seed), Rules::default().with_guesses(self.guesses))
    }

    pub fn settings(&self) -> BoardSettings {
        let &Self { first, start, guesses } = self;
        BoardSettings {
            rows: first.size().rows(),
            cols: first.size().cols(),
            mines: first.mines(),
            first_click: first.first_click(),
            no_guess: first.no_guess(),
            difficulty: first.level(),
            min_rounds: first.level().map(|_| first.min_rounds()),
            guesses,
            start: Start { row: start.row, col: start.col },
        }
    }
}

/// These settings decide a game, apart from its seed. Reports and match logs include them.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct BoardSettings {
    rows: usize,
    cols: usize,
    mines: usize,
    first_click: FirstClick,
    no_guess: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_rounds: Option<u32>,
    /// Logs from older releases omit this field.
    #[serde(default)]
    guesses: Guesses,
    start: Start,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Start {
    row: u16,
    col: u16,
}

impl BoardSettings {
    /// Returns the oldest match log format that can hold these settings.
    pub fn log_format(&self) -> u64 {
        if self.difficulty.is_some() || self.guesses != Guesses::Chance { 2 } else { 1 }
    }

    /// Rebuilds the boards from their settings, starting at seed 0. Returns `None` if the settings
    /// are invalid.
    pub fn boards(&self) -> Option<Boards> {
        let size = Size::new(self.rows, self.cols)?;
        let dealing = Dealing::from_options(Some(self.first_click), self.no_guess).ok()?;
        let mut first = Recipe::new(size, self.mines, dealing).ok()?;
        if let Some(level) = self.difficulty {
            first = first.with_difficulty(level, self.min_rounds?).ok()?;
        }
        let start = size.cell(self.start.row.into(), self.start.col.into())?;
        Some(Boards { first, start, guesses: self.guesses })
    }
}

impl Display for BoardSettings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rows, cols, mines, start: Start { row, col }, .. } = self;
        write!(f, "{rows}x{cols}, {mines} mines, ")?;
        match (self.difficulty.map(name), self.min_rounds) {
            (Some(level), Some(rounds @ 2..)) => write!(f, "at least {rounds} {level} rounds"),
            (Some(level), _) => write!(f, "{level}"),
            (None, _) if self.no_guess => write!(f, "no guess"),
            (None, _) => write!(f, "first click {}", name(self.first_click)),
        }?;
        if self.guesses != Guesses::Chance {
            write!(f, ", {} guesses", name(self.guesses))?;
        }
        write!(f, ", from row {row}, col {col}")
    }
}

impl BoardArgs {
    pub fn boards(&self) -> Result<Boards, clap::Error> {
        let first = self.recipe()?;
        let size = first.size();
        let start = match self.start {
            None => first.best_start(),
            Some((row, col)) => size.cell(row, col).ok_or_else(|| {
                usage(format!("--start {row},{col} is off a {size} board: count from 0"))
            })?,
        };
        Ok(Boards { first, start, guesses: Guesses::Chance })
    }

    fn recipe(&self) -> Result<Recipe, clap::Error> {
        let (size, mines) = self.preset.board();
        let side = |given: Option<u16>, preset| given.map_or(preset, usize::from);
        let size =
            Size::new(side(self.rows, size.rows()), side(self.cols, size.cols())).unwrap_or(size);
        let no_guess = self.no_guess || self.difficulty.is_some();
        let dealing = Dealing::from_options(self.first_click, no_guess).map_err(usage)?;
        let mut recipe = Recipe::new(size, self.mines.unwrap_or(mines), dealing).map_err(usage)?;
        if let Some(level) = self.difficulty {
            let rounds = match self.min_rounds.unwrap_or(MinRounds::Count(1)) {
                MinRounds::Count(rounds) => rounds,
                MinRounds::Auto => level.usual_rounds(size, recipe.mines()),
            };
            recipe = recipe.with_difficulty(level, rounds).map_err(usage)?;
        }
        Ok(recipe.with_seed(self.seed.unwrap_or_else(system_seed)))
    }
}

/// Parses a number of boards, which cannot exceed the number of seeds.
pub fn board_count_parser() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=MAX_SEED)
}

/// Makes a usage error in clap's style, for a problem that clap cannot detect.
pub fn usage(cause: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(
        ErrorKind::ValueValidation,
        format!("{cause}\n\nFor more information, try '--help'.\n"),
    )
}
