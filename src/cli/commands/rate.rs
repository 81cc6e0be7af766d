//! `minewire rate`

use serde::Serialize;

use crate::board::{Cell, Layout};
use crate::cli::board_args::place;
use crate::cli::console::{Failure, Outcome, say, say_json};
use crate::cli::input::{Input, Inputs};
use crate::deal::{self, Difficulty, FirstClick, Level, Puzzle, Rating};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The first open, counted from 0 [default: the file's own, or else the one that generate uses]
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    start: Option<(i64, i64)>,
    /// Print a JSON object for each position that needs more than one clue, with its answer
    #[arg(long)]
    puzzles: bool,
    /// Print a JSON object for each file; with --puzzles, it holds the file's puzzles
    #[arg(long)]
    json: bool,
}

/// `rate --json` and `generate --json` print this for each board. The fields of `name` come first,
/// and identify the board.
#[derive(Serialize)]
pub struct Report<Name> {
    #[serde(flatten)]
    name: Name,
    #[serde(flatten)]
    rating: Rating,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzles: Option<Vec<Puzzle>>,
}

impl<Name> Report<Name> {
    pub fn new(name: Name, layout: &Layout, start: Cell, with_puzzles: bool) -> Self {
        let puzzles = with_puzzles.then(|| deal::puzzles(layout, start));
        Self { name, rating: deal::rate(layout, start), puzzles }
    }
}

/// Prints a line of JSON for each puzzle, which begins with the fields of `name`.
pub fn say_puzzles(name: &impl Serialize, layout: &Layout, start: Cell) -> Outcome {
    #[derive(Serialize)]
    struct Line<Name> {
        #[serde(flatten)]
        name: Name,
        #[serde(flatten)]
        puzzle: Puzzle,
    }
    deal::puzzles(layout, start).into_iter().try_for_each(|puzzle| say_json(&Line { name, puzzle }))
}

#[derive(Serialize)]
struct Name {
    file: String,
    start: Cell,
}

pub fn run(Args { inputs, start, puzzles, json }: Args) -> Outcome {
    let inputs = inputs.each();
    let mut outcome = Ok(());
    for input in &inputs {
        let (layout, start) = match board(input, start) {
            Ok(board) => board,
            Err(failure) => {
                failure.report();
                outcome = Err(Failure::Reported);
                continue;
            }
        };
        let name = Name { file: input.name(), start };
        if json {
            say_json(&Report::new(name, &layout, start, puzzles))?;
        } else if puzzles {
            say_puzzles(&name, &layout, start)?;
        } else {
            let label = if inputs.len() > 1 { name.file + ": " } else { String::new() };
            say(label + &describe(deal::rate(&layout, start), start))?;
        }
    }
    outcome
}

/// Returns a file's layout, and the cell to rate it from.
fn board(input: &Input, start: Option<(i64, i64)>) -> Outcome<(Layout, Cell)> {
    let game = input.game()?;
    let layout = game.layout().expect("a file's game has its mines").clone();
    let size = layout.size();
    let usual = Some(FirstClick::Opening.best_start(size)).filter(|&cell| layout.is_zero(cell));
    let start = match start {
        Some((row, col)) => size.cell(row, col).ok_or_else(|| {
            input.failure(format!("--start {row},{col} is off a {size} board: count from 0"))
        })?,
        None => game.rated_start().or(usual).ok_or_else(|| {
            input.failure("it does not say where play begins: add --start ROW,COL")
        })?,
    };
    Ok((layout, start))
}

/// Describes a rating, as in "Hard from row 3, col 3: 4 medium rounds, 1 hard round."
fn describe(Rating { difficulty, rounds, exact }: Rating, start: Cell) -> String {
    let counted = Level::ALL.into_iter().filter_map(|level| match rounds.of(level) {
        0 => None,
        1 => Some(format!("1 {level} round")),
        many => Some(format!("{many} {level} rounds")),
    });
    let counted = counted.collect::<Vec<_>>().join(", ");
    let verdict = match difficulty {
        Difficulty::Easy => format!("Easy from {start}: one clue at a time clears it."),
        Difficulty::Medium => format!("Medium from {start}: {counted}."),
        Difficulty::Hard => format!("Hard from {start}: {counted}."),
        Difficulty::Evil => format!("Evil from {start}: {counted}."),
        Difficulty::Guess if counted.is_empty() => format!("Needs a guess from {start}."),
        Difficulty::Guess => format!("Needs a guess from {start}, after {counted}."),
    };
    if exact { verdict } else { verdict + " The budget ran out, so this is not certain." }
}
