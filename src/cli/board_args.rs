//! The flags that choose boards, for the subcommands that deal their own.

use clap::builder::RangedU64ValueParser;
use clap::error::ErrorKind;
use clap::value_parser;

use crate::board::{Cell, MAX_SIDE, Size};
use crate::deal::{Dealing, FirstClick, Level, MAX_SEED, Preset, Recipe};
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
    /// The fewest rounds that need that level [default: 1]
    #[arg(long, value_name = "N", requires = "difficulty")]
    min_rounds: Option<u32>,
    /// The first board's seed; board k has this seed plus k [default: a random one]
    #[arg(long, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    pub seed: Option<u64>,
    /// The first open, counted from 0 [default: the best start for the rule]
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    start: Option<(i64, i64)>,
}

pub fn place(text: &str) -> Result<(i64, i64), &'static str> {
    let place = text
        .split_once(',')
        .and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()));
    place.ok_or("give a row and a column, as in 3,4")
}

/// A run of boards with seeds that follow one another.
#[derive(Clone, Copy)]
pub struct Boards {
    pub first: Recipe,
    pub start: Cell,
}

impl Boards {
    pub fn nth(&self, index: u64) -> Recipe {
        self.first.with_seed(self.first.seed() + index)
    }

    pub fn index_of(&self, seed: u64) -> u64 {
        seed.wrapping_sub(self.first.seed()) & MAX_SEED
    }
}

impl BoardArgs {
    pub fn boards(&self) -> Result<Boards, clap::Error> {
        let first = self.recipe()?;
        let Some((row, col)) = self.start else {
            return Ok(Boards { first, start: first.best_start() });
        };
        let size = first.size();
        let off_board =
            || usage(format!("--start {row},{col} is off a {size} board: count from 0"));
        Ok(Boards { first, start: size.cell(row, col).ok_or_else(off_board)? })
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
            recipe = recipe.with_difficulty(level, self.min_rounds.unwrap_or(1)).map_err(usage)?;
        }
        Ok(recipe.with_seed(self.seed.unwrap_or_else(system_seed)))
    }
}

/// Reads a number of boards: at most one for each seed.
pub fn how_many() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=MAX_SEED)
}

/// An error in the arguments that clap cannot see, reported as clap would.
pub fn usage(cause: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(
        ErrorKind::ValueValidation,
        format!("{cause}\n\nFor more information, try '--help'.\n"),
    )
}
