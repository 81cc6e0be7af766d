//! `minewire selfplay`

use std::num::NonZero;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use crate::cli::board_args::{BoardArgs, how_many};
use crate::cli::console::{Failure, Outcome, name, say, say_json};
use crate::deal::{FirstClick, Recipe};
use crate::game::{Game, Rules, Status};
use crate::players::{self, SolverPlayer, confidence_interval};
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
    seconds: f64,
    threads: usize,
}

pub fn run(args: Args) -> Outcome {
    let (recipe, games) = (args.board.recipe()?, args.games);
    let threads = args.threads.map_or(0, |threads| threads.get().into());
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Failure::new)?;
    let started = Instant::now();
    let wins = pool.install(|| play(&recipe, games))?;
    let report = Report {
        dimensions: (recipe.size(), recipe.mines()).into(),
        first_click: recipe.first_click(),
        no_guess: recipe.no_guess(),
        seed: recipe.seed(),
        games,
        wins,
        win_rate: wins as f64 / games as f64,
        interval: confidence_interval(wins, games),
        seconds: started.elapsed().as_secs_f64(),
        threads: pool.current_num_threads(),
    };
    if args.json { say_json(&report) } else { say(describe(&report)) }
}

/// Plays the games on the current thread pool, and counts the wins.
fn play(first: &Recipe, games: u64) -> Outcome<u64> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(games).with_style(style.map_err(Failure::new)?);
    let results = (0..games).into_par_iter().map_init(SolverPlayer::new, |player, game| {
        let recipe = first.with_seed(first.seed() + game);
        let won = wins(player, &recipe);
        bar.inc(1);
        won.map(u64::from)
    });
    let wins = results.sum();
    bar.finish_and_clear();
    wins
}

/// A wrong proof is a bug, and must not pass for a lost game.
fn wins(player: &mut SolverPlayer, recipe: &Recipe) -> Outcome<bool> {
    let mut game = Game::new(*recipe, Rules::default());
    let status =
        players::play(&mut game, player).map_err(|error| Failure::of_seed(recipe, error))?;
    if !game.layout().is_some_and(|layout| player.proofs_hold(layout)) {
        return Err(Failure::of_seed(recipe, "a proof was wrong: this is a bug, please report it"));
    }
    Ok(status == Status::Won)
}

fn describe(report: &Report) -> String {
    let Report { dimensions: Dimensions { rows, cols, mines }, seed, games, wins, seconds, .. } =
        report;
    let [rate, low, high] =
        [report.win_rate, report.interval[0], report.interval[1]].map(|share| 100.0 * share);
    let rule = if report.no_guess {
        "no guess".into()
    } else {
        format!("first click {}", name(report.first_click))
    };
    format!(
        "board    {rows}x{cols}, {mines} mines, {rule}\n\
         games    {games}, from seed {seed}\n\
         wins     {wins} ({rate:.2}%, 95% interval {low:.2}% to {high:.2}%)\n\
         seconds  {seconds:.2} ({:.0} games a second; threads: {})",
        *games as f64 / seconds,
        report.threads,
    )
}
