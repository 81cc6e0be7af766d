//! `minewire generate`

use std::io::{self, IsTerminal};

use serde_json::json;

use crate::board::Cell;
use crate::cli::board_args::{BoardArgs, how_many, usage};
use crate::cli::console::{Failure, Outcome, complain, say, say_json};
use crate::cli::output::{self, Target};
use crate::deal::Recipe;
use crate::formats::LayoutFormat;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The number of boards
    #[arg(long, default_value_t = 1, value_parser = how_many())]
    count: u64,
    /// The first open, counted from 0 [default: the best start for the rule]
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    start: Option<(i64, i64)>,
    /// The format to write: any but mine, which holds no layout
    #[arg(long, value_name = "FORMAT", default_value = "grid")]
    to: Target,
    /// Print a JSON object for each board, with `seed`, `start`, `format` and `data`
    #[arg(long)]
    json: bool,
}

fn place(text: &str) -> Result<(i64, i64), &'static str> {
    let place = text
        .split_once(',')
        .and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()));
    place.ok_or("give a row and a column, as in 3,4")
}

pub fn run(args: Args) -> Outcome {
    let first = args.board.recipe()?;
    let (start, format) = (args.start(&first)?, args.format()?);
    if !args.json && io::stderr().is_terminal() {
        complain(format!("from seed {}, with the first open at {start}", first.seed()));
    }
    (0..args.count).try_for_each(|index| {
        if index > 0 && format == LayoutFormat::Grid && !args.json {
            say("")?;
        }
        args.write(&first.with_seed(first.seed() + index), start, format)
    })
}

impl Args {
    fn start(&self, recipe: &Recipe) -> Result<Cell, clap::Error> {
        let size = recipe.size();
        let Some((row, col)) = self.start else {
            return Ok(recipe.best_start());
        };
        size.cell(row, col).ok_or_else(|| {
            usage(format!("--start {row},{col} is off a {size} board: count from 0"))
        })
    }

    fn format(&self) -> Result<LayoutFormat, clap::Error> {
        if self.count > 1 && self.to.is_binary(self.json) {
            return Err(usage("a binary MBF file holds one board: use --to mbf-hex for several"));
        }
        self.to
            .layout_format()
            .ok_or_else(|| usage("mine holds no layout: use grid, mbf, mbf-hex or tatham"))
    }

    fn write(&self, recipe: &Recipe, start: Cell, format: LayoutFormat) -> Outcome {
        let layout = recipe.deal(start).map_err(|error| Failure::of_seed(recipe, error))?;
        if self.to.is_binary(self.json) {
            return output::write_binary(&layout);
        }
        let data = output::layout_text(&layout, Some(start), format)?;
        if !self.json {
            return output::write_text(&data);
        }
        let seed = recipe.seed();
        say_json(&json!({ "seed": seed, "start": start, "format": self.to, "data": data }))
    }
}
