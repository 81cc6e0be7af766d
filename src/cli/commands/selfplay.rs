//! `minewire selfplay`

use std::fmt::{self, Display};
use std::num::NonZero;
use std::time::Instant;

use serde::Serialize;

use crate::board::{Cell, Layout, Position};
use crate::cli::board_args::{BoardSettings, Boards, GameArgs, board_count_parser};
use crate::cli::console::{
    self, Failure, Outcome, progress_bar, rate_with_interval, say, say_json, thread_pool,
};
use crate::players::{LuckMeter, Mean, Player, Score, SolverPlayer, confidence_interval};
use crate::runner::play_games_in_order;
use crate::solver::{Effort, Evaluation, Solver};

/// The moves that are listed for each position.
const TOP_MOVES: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The number of games
    #[arg(long, default_value_t = 1000, value_parser = board_count_parser())]
    games: u64,
    /// How long the engine thinks about each guess
    #[arg(long, value_enum, default_value_t)]
    effort: Effort,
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Which {
    /// The position before every move but the first open
    All,
    /// Only those in which no cell is proved safe
    Guesses,
}

pub fn run(args: Args) -> Outcome {
    let (boards, games, pool) = (args.game.boards()?, args.games, thread_pool(args.threads)?);
    let (bar, started) = (progress_bar(games), Instant::now());
    let (mut wins, mut adjusted) = (0, Mean::default());
    let record = |(score, lines): (Score, Vec<u8>)| {
        wins += u64::from(score.won);
        adjusted += score.adjusted();
        bar.inc(1);
        console::write(&lines)
    };
    let new_worker = || Worker::new(boards, args.effort, args.positions);
    pool.install(|| play_games_in_order(boards.seeds(games), new_worker, Worker::play, record))?;
    bar.finish_and_clear();
    if args.positions.is_some() {
        return Ok(());
    }
    let (adjusted_win_rate, adjusted_interval) = adjusted.as_rate();
    let report = Report {
        board: boards.settings(),
        seed: boards.first.seed(),
        effort: args.effort,
        games,
        wins,
        win_rate: wins as f64 / games as f64,
        interval: confidence_interval(wins, games),
        adjusted_win_rate,
        adjusted_interval,
        seconds: started.elapsed().as_secs_f64(),
        threads: pool.current_num_threads(),
    };
    if args.json { say_json(&report) } else { say(report) }
}

struct Worker {
    boards: Boards,
    meter: LuckMeter,
    collector: Collector,
    solver: Solver,
}

/// A line of `--positions`.
#[derive(Serialize)]
struct Labelled<'a> {
    seed: u64,
    board: Vec<String>,
    mines: usize,
    probabilities: Vec<&'a [f64]>,
    #[serde(flatten)]
    evaluation: Evaluation,
    /// The cell that the engine opened next.
    played: Cell,
    /// Where the mines were, as rows of `*` and `.`.
    layout: Vec<String>,
    /// How the engine's own game ended.
    won: bool,
}

impl Worker {
    fn new(boards: Boards, effort: Effort, which: Option<Which>) -> Self {
        let (player, mut solver) = (SolverPlayer::with_effort(effort), Solver::new());
        solver.set_effort(effort);
        let collector = Collector { player, which, turns: Vec::new() };
        Self { boards, meter: LuckMeter::starting_at(boards.start), collector, solver }
    }

    /// Plays one game, and returns its score and its lines for `--positions`.
    fn play(&mut self, seed: u64) -> Outcome<(Score, Vec<u8>)> {
        let (recipe, mut game) = (self.boards.first.with_seed(seed), self.boards.game(seed));
        self.collector.turns.clear();
        let score = self.meter.play(&mut game, &mut self.collector);
        let score = score.map_err(|error| Failure::of_seed(&recipe, error))?;
        // A wrong proof is a bug, and must not pass for a lost game.
        let layout = game.layout().filter(|layout| self.collector.player.proofs_hold(layout));
        let bug =
            || Failure::of_seed(&recipe, "a proof was wrong: this is a bug, please report it");
        Ok((score, self.label(seed, layout.ok_or_else(bug)?, score.won)?))
    }

    fn label(&mut self, seed: u64, layout: &Layout, won: bool) -> Outcome<Vec<u8>> {
        let mut lines = Vec::new();
        for (position, played) in &self.collector.turns {
            let analysis = self.solver.analyze(position).map_err(Failure::new)?;
            let labelled = Labelled {
                seed,
                board: position.to_rows(),
                mines: position.mines(),
                probabilities: analysis.probabilities().collect(),
                evaluation: self.solver.evaluate(position, TOP_MOVES).map_err(Failure::new)?,
                played: *played,
                layout: layout.to_rows(),
                won,
            };
            serde_json::to_writer(&mut lines, &labelled).map_err(Failure::new)?;
            lines.push(b'\n');
        }
        Ok(lines)
    }
}

/// This player wraps the solver, and records each position with the move that it chose.
struct Collector {
    player: SolverPlayer,
    which: Option<Which>,
    turns: Vec<(Position, Cell)>,
}

impl Player for Collector {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        let cells = self.player.choose(position);
        if self.which.is_some_and(|which| which == Which::All || self.player.has_guessed()) {
            self.turns.extend(cells.first().map(|&cell| (position.clone(), cell)));
        }
        cells
    }

    fn begin(&mut self, position: &Position) {
        self.player.begin(position);
    }

    fn observe(&mut self, cell: Cell, count: u8) {
        self.player.observe(cell, count);
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    board: BoardSettings,
    seed: u64,
    effort: Effort,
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

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { board, seed, games, wins, seconds, threads, .. } = self;
        let plain = rate_with_interval(self.win_rate, self.interval);
        let adjusted = rate_with_interval(self.adjusted_win_rate, self.adjusted_interval);
        let pace = *games as f64 / seconds;
        write!(
            f,
            "board    {board}\n\
             games    {games}, from seed {seed}\n\
             wins     {wins} ({plain})\n\
             adjusted {adjusted}, with luck taken out\n\
             seconds  {seconds:.2} ({pace:.0} games a second; threads: {threads})"
        )
    }
}
