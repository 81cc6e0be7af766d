//! `minewire review`

mod many;
mod one;

use serde::Serialize;

use crate::cli::console::{Failure, Outcome, say, say_json};
use crate::cli::input::{Input, Inputs};
use crate::cli::workers::progress_bar;
use crate::formats::save::Save;
use crate::game::{Game, Stats, Status};
use crate::protocol;
use crate::protocol::Dimensions;
use crate::review::{Review, review_with};
use crate::runner::play_games_in_order;
use crate::solver::{Effort, MAX_BUDGET};
use many::Totals;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// List every move, not only the costliest; of several games, give each one's full review
    #[arg(long)]
    all: bool,
    /// Print a JSON object for each game, with its verdict, statistics and graded moves
    #[arg(long)]
    json: bool,
}

/// A file's game, with all that is said about it.
struct Reviewed {
    name: String,
    notes: Vec<String>,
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
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    /// Lets the other subcommands read this object as a game.
    save: Save,
}

pub fn run(Args { inputs, all, json }: Args) -> Outcome {
    let inputs = inputs.each();
    let (is_alone, mut totals) = (inputs.len() == 1, Totals::default());
    let mut show = |input: &Input, reviewed: Outcome<Reviewed>| {
        let Ok(reviewed) = reviewed.inspect_err(Failure::report) else {
            totals.unread += 1;
            return Ok(());
        };
        input.report(&reviewed.notes);
        totals.add(&reviewed);
        match (json, is_alone, all) {
            (true, ..) => say_json(&reviewed.report()),
            (false, true, _) => say(one::describe(&reviewed, all)),
            (false, false, true) => {
                say(format!("{}\n{}\n", reviewed.name, one::describe(&reviewed, all)))
            }
            (false, false, false) => say(many::line(&reviewed, totals.games() == 1)),
        }
    };
    let effort = if is_alone { Effort::Deep } else { Effort::Fast };
    let bar = progress_bar(inputs.len() as u64);
    let outcome = play_games_in_order(
        inputs.iter(),
        || (),
        |(), input| Ok((input, Reviewed::of(input, effort))),
        |(input, reviewed)| bar.suspend(|| show(input, reviewed)).map(|()| bar.inc(1)),
    );
    bar.finish_and_clear();
    outcome?;
    if !json && !is_alone {
        say(&totals)?;
    }
    if totals.unread > 0 { Err(Failure::Reported) } else { Ok(()) }
}

impl Reviewed {
    fn of(input: &Input, effort: Effort) -> Outcome<Self> {
        let (game, notes) = input.game_and_notes()?;
        let stats = game.stats().expect("an input's game is dealt");
        Ok(Self {
            name: input.name(),
            notes,
            review: review_with(&game, effort, MAX_BUDGET),
            game,
            stats,
        })
    }

    fn report(&self) -> Report<'_> {
        let Self { name, notes, game, stats, review } = self;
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
            review: protocol::Review::new(game, review.clone()),
            notes,
            save: Save::of(game),
        }
    }
}

/// A rate, or a dash where there is none.
fn rate(rate: Option<f64>) -> String {
    rate.map_or("-".into(), |rate| format!("{rate:.3}"))
}
