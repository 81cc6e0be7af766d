//! The flags that choose boards, for the subcommands that deal their own.

use clap::builder::RangedU64ValueParser;
use clap::error::ErrorKind;
use clap::value_parser;

use crate::board::{MAX_SIDE, Size};
use crate::deal::{Dealing, FirstClick, MAX_SEED, Preset, Recipe};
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
    /// The first board's seed; board k has this seed plus k [default: a random one]
    #[arg(long, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,
}

impl BoardArgs {
    /// The first board's recipe.
    pub fn recipe(&self) -> Result<Recipe, clap::Error> {
        let (size, mines) = self.preset.board();
        let side = |given: Option<u16>, preset| given.map_or(preset, usize::from);
        let size =
            Size::new(side(self.rows, size.rows()), side(self.cols, size.cols())).unwrap_or(size);
        let dealing = Dealing::from_options(self.first_click, self.no_guess).map_err(usage)?;
        let recipe = Recipe::new(size, self.mines.unwrap_or(mines), dealing).map_err(usage)?;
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
