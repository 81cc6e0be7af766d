//! `minewire review`

mod many;
mod one;

use serde::Serialize;

use crate::cli::console::{Failure, Outcome, say, say_json};
use crate::cli::input::{Input, Inputs};
use crate::formats::save::Save;
use crate::game::{Game, Stats, Status};
use crate::protocol;
use crate::protocol::Dimensions;
use crate::review::{Grade, GradedMove, Review, review};
use many::Totals;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// List every move, not only the costliest; of several files, give each one's full review
    #[arg(long)]
    all: bool,
    /// Print a JSON object for each file, with its outcome, statistics and graded moves
    #[arg(long)]
    json: bool,
}

/// A file's game, with all that is said about it.
struct Reviewed {
    name: String,
    game: Game,
    stats: Stats,
    review: Review,
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    #[serde(flatten)]
    dimensions: Dimensions,
    status: Status,
    bbbv: usize,
    solved_bbbv: usize,
    elapsed_ms: u64,
    seconds: f64,
    /// Null at 0 seconds.
    bbbv_per_second: Option<f64>,
    clicks: usize,
    stats: &'a Stats,
    #[serde(flatten)]
    review: protocol::Review,
    /// Lets the other subcommands read this object as a game.
    save: Save,
}

pub fn run(Args { inputs, all, json }: Args) -> Outcome {
    let inputs = inputs.each();
    let (is_alone, mut totals) = (inputs.len() == 1, Totals::default());
    for input in &inputs {
        let Ok(reviewed) = Reviewed::of(input).inspect_err(Failure::report) else {
            totals.unread += 1;
            continue;
        };
        totals.add(&reviewed);
        match (json, is_alone, all) {
            (true, ..) => say_json(&reviewed.report())?,
            (false, true, _) => say(one::describe(&reviewed, all))?,
            (false, false, true) => {
                say(format!("{}\n{}\n", reviewed.name, one::describe(&reviewed, all)))?
            }
            (false, false, false) => say(many::line(&reviewed, totals.games == 1))?,
        }
    }
    if !json && !is_alone {
        say(&totals)?;
    }
    if totals.unread > 0 { Err(Failure::Reported) } else { Ok(()) }
}

impl Reviewed {
    fn of(input: &Input) -> Outcome<Self> {
        let game = input.game()?;
        let stats = game.stats().expect("an input's game is dealt");
        Ok(Self { name: input.name(), review: review(&game), game, stats })
    }

    /// The move that lost the game, if it is lost.
    fn fatal_move(&self) -> Option<&GradedMove> {
        self.review.moves.last().filter(|_| self.game.status() == Status::Lost)
    }

    fn is_lost_by_a_mistake(&self) -> bool {
        self.fatal_move().is_some_and(is_mistake)
    }

    fn report(&self) -> Report<'_> {
        let Self { name, game, stats, review } = self;
        Report {
            file: name,
            dimensions: (game.size(), game.mines()).into(),
            status: game.status(),
            bbbv: stats.bbbv,
            solved_bbbv: stats.solved_bbbv,
            elapsed_ms: game.elapsed_ms(),
            seconds: stats.seconds,
            bbbv_per_second: stats.bbbv_per_second,
            clicks: game.history().len(),
            stats,
            review: review.into(),
            save: Save::of(game),
        }
    }
}

fn is_mistake(graded: &GradedMove) -> bool {
    matches!(graded.grade, Grade::WorseGuess | Grade::NeedlessGuess)
}

/// A rate, or a dash where there is none.
fn rate(rate: Option<f64>) -> String {
    rate.map_or("-".into(), |rate| format!("{rate:.3}"))
}
