//! `minewire selfplay`

mod positions;

use std::num::NonZero;
use std::sync::Mutex;
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;

use crate::board::Cell;
use crate::cli::board_args::{BoardArgs, Boards, how_many};
use crate::cli::console::{self, Failure, Outcome, dealing, rate_with_interval, say, say_json};
use crate::cli::workers::{progress_bar, thread_pool};
use crate::deal::{FirstClick, Recipe};
use crate::game::{Game, Rules};
use crate::players::{LuckMeter, Mean, Score, confidence_interval};
use crate::protocol::Dimensions;
use positions::{Collector, Which};

/// Games are played this many at a time for each thread, so that positions come out in order.
const BATCH: u64 = 1024;
const BATCH_WITH_POSITIONS: u64 = 16;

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
    /// Print, in place of the result, a JSON line for each position, with its odds and win chances
    #[arg(long, value_name = "WHICH")]
    positions: Option<Which>,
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
    start: Cell,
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
    let (boards, games, pool) = (args.board.boards()?, args.games, thread_pool(args.threads)?);
    let (recipe, started) = (boards.first, Instant::now());
    let (wins, adjusted) = pool.install(|| play(&boards, games, args.positions))?;
    if args.positions.is_some() {
        return Ok(());
    }
    let (adjusted_win_rate, adjusted_interval) = adjusted.as_rate();
    let report = Report {
        dimensions: (recipe.size(), recipe.mines()).into(),
        first_click: recipe.first_click(),
        no_guess: recipe.no_guess(),
        start: boards.start,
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
fn play(boards: &Boards, games: u64, which: Option<Which>) -> Outcome<(u64, Mean)> {
    let (bar, mut wins, mut adjusted) = (progress_bar(games), 0, Mean::default());
    let batch = if which.is_some() { BATCH_WITH_POSITIONS } else { BATCH };
    let batch = batch * rayon::current_num_threads() as u64;
    // Each thread keeps its player, and so the guesses that it remembers.
    let tools = || Mutex::new((LuckMeter::starting_at(boards.start), Collector::new(which)));
    let tools: Vec<_> = std::iter::repeat_with(tools).take(rayon::current_num_threads()).collect();
    for first in (0..games).step_by(batch as usize) {
        let indices = (first..games.min(first + batch)).into_par_iter();
        let played = indices.map(|index| {
            let own = &tools[rayon::current_thread_index().unwrap_or(0)];
            let (meter, collector) = &mut *own.lock().map_err(Failure::new)?;
            play_one(meter, collector, &boards.nth(index)).inspect(|_| bar.inc(1))
        });
        for outcome in played.collect::<Vec<_>>() {
            let (score, lines) = outcome?;
            wins += u64::from(score.won);
            adjusted += score.adjusted();
            console::write(&lines)?;
        }
    }
    bar.finish_and_clear();
    Ok((wins, adjusted))
}

/// A wrong proof is a bug, and must not pass for a lost game.
fn play_one(
    meter: &mut LuckMeter,
    collector: &mut Collector,
    recipe: &Recipe,
) -> Outcome<(Score, Vec<u8>)> {
    let mut game = Game::new(*recipe, Rules::default());
    let score =
        meter.play(&mut game, collector).map_err(|error| Failure::of_seed(recipe, error))?;
    if !game.layout().is_some_and(|layout| collector.player.proofs_hold(layout)) {
        return Err(Failure::of_seed(recipe, "a proof was wrong: this is a bug, please report it"));
    }
    Ok((score, collector.label(recipe.seed(), score.won)?))
}

fn describe(report: &Report) -> String {
    let Report { dimensions: Dimensions { rows, cols, mines }, seed, games, wins, seconds, .. } =
        report;
    let plain = rate_with_interval(report.win_rate, report.interval);
    let adjusted = rate_with_interval(report.adjusted_win_rate, report.adjusted_interval);
    let rule = dealing(report.first_click, report.no_guess);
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
