//! `minewire generate`

use std::io::{self, IsTerminal};

use serde::Serialize;

use super::rate::{Report, say_puzzles};
use crate::board::Cell;
use crate::cli::board_args::{BoardArgs, Boards, board_count_parser, usage};
use crate::cli::console::{Failure, Outcome, complain, say, say_json};
use crate::cli::output::{JsonFile, Target};
use crate::deal::Recipe;
use crate::formats::{self, Format};
use crate::game::{Game, Move, Rules};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The number of boards
    #[arg(long, default_value_t = 1, value_parser = board_count_parser())]
    count: u64,
    /// The format to write: any but mine and position, which hold no layout
    #[arg(long, value_name = "FORMAT", default_value = "grid", value_parser = Target::parser())]
    to: Target,
    /// Print a JSON object for each board, with `seed`, `start`, `format`, `data` and its rating
    #[arg(long)]
    json: bool,
    /// Print a JSON object for each position that needs more than one clue, with its answer; with
    /// --json, each board's object holds them
    #[arg(long)]
    puzzles: bool,
}

#[derive(Serialize)]
struct Dealt {
    seed: u64,
    start: Cell,
    /// With this, a board that is read back keeps its guarantee.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_guess: bool,
    #[serde(flatten)]
    file: Option<JsonFile>,
}

pub fn run(args: Args) -> Outcome {
    let boards @ Boards { first, start, .. } = args.board.boards()?;
    args.check_format()?;
    if !args.prints_json() && io::stderr().is_terminal() {
        complain(format!("from seed {}, with the first open at {start}", first.seed()));
    }
    (0..args.count).try_for_each(|index| {
        if index > 0 && args.to.format == Format::Grid && !args.prints_json() {
            say("")?;
        }
        args.write(boards.nth(index), start)
    })
}

impl Args {
    fn prints_json(&self) -> bool {
        self.json || self.puzzles
    }

    fn check_format(&self) -> Result<(), clap::Error> {
        let format = self.to.format;
        let holds_one = self.to.is_binary() || format == Format::Rawvf;
        if format.is_position() {
            Err(usage("a position holds no layout: use grid, mbf, mbf-hex or tatham"))
        } else if self.count > 1 && holds_one && !self.prints_json() {
            Err(usage(format!(
                "one {format} file holds one board: use --json or --to mbf-hex for several"
            )))
        } else {
            Ok(())
        }
    }

    fn write(&self, recipe: Recipe, start: Cell) -> Outcome {
        let (seed, mut game) = (recipe.seed(), Game::new(recipe, Rules::default()));
        game.play(Move::open(start)).map_err(|error| Failure::of_seed(&recipe, error))?;
        let bytes = formats::write(&game, self.to.format).map_err(Failure::new)?;
        let layout = game.layout().expect("the first open deals the mines");
        if self.json {
            let dealt = Dealt {
                seed,
                start,
                no_guess: recipe.no_guess(),
                file: Some(self.to.in_json(bytes)),
            };
            say_json(&Report::new(dealt, layout, start, self.puzzles))
        } else if self.puzzles {
            say_puzzles(
                &Dealt { seed, start, no_guess: recipe.no_guess(), file: None },
                layout,
                start,
            )
        } else {
            self.to.print(bytes)
        }
    }
}
