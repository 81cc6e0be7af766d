//! `minewire match`

mod bot;
mod keep;
mod log;
mod record;
mod report;
mod standings;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::cli::board_args::{BoardArgs, Boards, how_many};
use crate::cli::child_process::seconds;
use crate::cli::console::{Failure, Outcome, complain, say, say_json};
use crate::cli::workers::{progress_bar, thread_pool};
use crate::game::Game;
use bot::Bot;
use keep::Keeper;
use log::Log;
use record::{Record, Settings};
use standings::Standings;

#[derive(clap::Args)]
pub struct Args {
    /// A program that answers `hint` requests on positions; give it once for each bot
    #[arg(long = "bot", value_name = "COMMAND", required_unless_present = "report")]
    bots: Vec<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// The number of games for each bot
    #[arg(long, default_value_t = 1000, value_parser = how_many())]
    games: u64,
    /// The number of games at a time, each with bots of its own [default: one a core]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
    /// How long a bot may take over one reply
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Write a JSON line for each game to FILE, and go on from any games that it holds
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Save each bot's costliest games in DIR, for minewire-play --board
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Play nothing, and report on these logs as one match
    #[arg(long, value_name = "LOG", num_args = 1..)]
    #[arg(conflicts_with_all = ["bots", "BoardArgs", "games", "threads", "timeout", "log", "keep"])]
    report: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let standings = if args.report.is_empty() { args.play()? } else { log::merge(&args.report)? };
    let report = report::Report::of(&standings);
    if args.json { say_json(&report) } else { say(report) }
}

/// Where each finished game goes.
struct Results {
    standings: Standings,
    log: Option<Log>,
    keeper: Option<Keeper>,
    bar: ProgressBar,
}

impl Args {
    fn play(&self) -> Outcome<Standings> {
        let mut boards = self.board.boards()?;
        let pool = thread_pool(self.threads)?;
        let results = Mutex::new(self.open_results(&mut boards)?);
        let next = AtomicU64::new(0);
        let outcomes = pool.broadcast(|_| {
            self.work(&boards, &next, &results)
                .inspect_err(|_| next.store(self.games, Ordering::Relaxed))
        });
        let results = results.into_inner().map_err(Failure::new)?;
        results.bar.finish_and_clear();
        outcomes.into_iter().collect::<Outcome>().map(|()| results.standings)
    }

    /// Takes in the games of the log. Without `--seed`, the boards become the log's.
    fn open_results(&self, boards: &mut Boards) -> Outcome<Results> {
        let mut standings = Standings::new(Settings::of(boards, &self.bots, self.timeout));
        let mut keeper = self.keep.as_deref().map(Keeper::new).transpose()?;
        let mut has_seed = self.board.seed.is_some();
        let resume = |record: &Record| {
            if !std::mem::replace(&mut has_seed, true) {
                boards.first = boards.first.with_seed(record.first_seed);
            }
            if boards.index_of(record.seed) >= self.games {
                return Err(format!(
                    "seed {} is not among those of --seed and --games",
                    record.seed
                ));
            }
            keeper.iter_mut().for_each(|keeper| keeper.remember(record));
            standings.add(record)
        };
        let log = self.log.as_deref().map(|path| Log::open(path, resume)).transpose()?;
        let bar = progress_bar(self.games).with_position(standings.games());
        Ok(Results { standings, log, keeper, bar })
    }

    /// One thread's share: it takes the next board until there is none.
    fn work(&self, boards: &Boards, next: &AtomicU64, results: &Mutex<Results>) -> Outcome {
        let results = || results.lock().map_err(Failure::new);
        let bots = self.bots.iter().map(|command| Bot::start(command, self.timeout, boards));
        let mut bots = bots.collect::<Outcome<Vec<_>>>()?;
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for recipe in indices.take_while(|&index| index < self.games).map(|index| boards.nth(index))
        {
            if !results()?.standings.has(recipe.seed()) {
                let played = bots.iter_mut().map(|bot| bot.play(recipe));
                let (outcomes, games): (_, Vec<_>) = played.collect::<Outcome<_>>()?;
                let mut results = results()?;
                let settings = results.standings.settings.clone();
                results.enter(&Record::new(settings, boards, recipe.seed(), outcomes), &games)?;
            }
        }
        Ok(())
    }
}

impl Results {
    fn enter(&mut self, record: &Record, games: &[Game]) -> Outcome {
        for (number, (result, totals)) in (1..).zip(record.results.iter().zip(&self.standings.bots))
        {
            if let (Some(forfeit), 0) = (&result.forfeit, totals.forfeits) {
                let (seed, cause) = (record.seed, &forfeit.cause);
                self.bar
                    .suspend(|| complain(format!("bot {number} forfeits seed {seed}: {cause}")));
            }
        }
        self.keeper.iter_mut().try_for_each(|keeper| keeper.offer(record, games))?;
        self.log.iter_mut().try_for_each(|log| log.append(record))?;
        self.bar.inc(1);
        self.standings.add(record).map_err(Failure::new)
    }
}
