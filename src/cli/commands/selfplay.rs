//! `minewire selfplay`

use std::num::NonZero;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use crate::cli::board_args::{BoardArgs, how_many};
use crate::cli::console::{Failure, Outcome, name, say, say_json};
use crate::deal::{FirstClick, Recipe};
use crate::game::{Game, Rules};
use crate::players::{LuckMeter, Mean, Score, SolverPlayer, confidence_interval};
use crate::protocol::messages::replies::Dimensions;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// The number of games
    #[arg(long, default_value_t = 1000, value_parser = how_many())]
    games: u64,
    /// The number of threads; it never changes the result [default: one a core]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    dimensions: Dimensions,
    first_click: FirstClick,
    no_guess: bool,
    seed: u64,
    games: u64,
    wins: u64,
    win_rate: f64,
    /// The 95% interval of the win rate.
    interval: [f64; 2],
    /// The win rate with each guess's luck taken out: as unbiased, and less noisy.
    adjusted_win_rate: f64,
    adjusted_interval: [f64; 2],
    seconds: f64,
    threads: usize,
}

pub fn run(args: Args) -> Outcome {
    let (recipe, games) = (args.board.recipe()?, args.games);
    let threads = args.threads.map_or(0, |threads| threads.get().into());
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Failure::new)?;
    let started = Instant::now();
    let (wins, adjusted) = pool.install(|| play(&recipe, games))?;
    let (adjusted_win_rate, adjusted_interval) = adjusted.as_rate();
    let report = Report {
        dimensions: (recipe.size(), recipe.mines()).into(),
        first_click: recipe.first_click(),
        no_guess: recipe.no_guess(),
        seed: recipe.seed(),
        games,
        wins,
        win_rate: wins as f64 / games as f64,
        interval: confidence_interval(wins, games),
        adjusted_win_rate,
        adjusted_interval,
        seconds: started.elapsed().as_secs_f64(),
        threads: pool.current_num_threads(),
    };
    if args.json { say_json(&report) } else { say(describe(&report)) }
}

/// Plays the games on the current thread pool, for the wins and the mean adjusted result.
fn play(first: &Recipe, games: u64) -> Outcome<(u64, Mean)> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(games).with_style(style.map_err(Failure::new)?);
    let tools = || (LuckMeter::new(), SolverPlayer::new());
    let results = (0..games).into_par_iter().map_init(tools, |(meter, player), game| {
        let score = score(meter, player, &first.with_seed(first.seed() + game));
        bar.inc(1);
        score.map(|score| (u64::from(score.won), Mean::of(score.adjusted())))
    });
    let totals = results.try_reduce(Default::default, |a, b| Ok((a.0 + b.0, a.1 + b.1)));
    bar.finish_and_clear();
    totals
}

/// A wrong proof is a bug, and must not pass for a lost game.
fn score(meter: &mut LuckMeter, player: &mut SolverPlayer, recipe: &Recipe) -> Outcome<Score> {
    let mut game = Game::new(*recipe, Rules::default());
    let score = meter.play(&mut game, player).map_err(|error| Failure::of_seed(recipe, error))?;
    if !game.layout().is_some_and(|layout| player.proofs_hold(layout)) {
        return Err(Failure::of_seed(recipe, "a proof was wrong: this is a bug, please report it"));
    }
    Ok(score)
}

fn describe(report: &Report) -> String {
    let Report { dimensions: Dimensions { rows, cols, mines }, seed, games, wins, seconds, .. } =
        report;
    let plain = percentages(report.win_rate, report.interval);
    let adjusted = percentages(report.adjusted_win_rate, report.adjusted_interval);
    let rule = if report.no_guess {
        "no guess".into()
    } else {
        format!("first click {}", name(report.first_click))
    };
    format!(
        "board    {rows}x{cols}, {mines} mines, {rule}\n\
         games    {games}, from seed {seed}\n\
         wins     {wins} ({plain})\n\
         adjusted {adjusted}, with luck taken out\n\
         seconds  {seconds:.2} ({:.0} games a second; threads: {})",
        *games as f64 / seconds,
        report.threads,
    )
}

fn percentages(rate: f64, [low, high]: [f64; 2]) -> String {
    let [rate, low, high] = [rate, low, high].map(|share| 100.0 * share);
    format!("{rate:.2}%, 95% interval {low:.2}% to {high:.2}%")
}
