//! `minewire match`

mod keep;
mod log;
mod report;

use std::collections::HashSet;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::cli::board_args::{Boards, GameArgs, board_count_parser};
use crate::cli::console::{Failure, Outcome, complain, progress_bar, say, say_json, thread_pool};
use crate::game::MoveError;
use crate::players::{LuckMeter, PlayError};
use crate::review::{Grade, review};
use crate::runner::bot::{Bot, Forfeit};
use crate::runner::child_process::seconds;
use crate::runner::play_games;
use keep::Keeper;
use log::{BotResult, Log, Record, Settings};
use report::{Report, Standings};

/// The match stops once a bot that has never answered has forfeited this many games for each
/// thread. One is too few: a bot that crashes on some positions may meet one of them first.
const SILENT_GAMES_PER_THREAD: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    /// A program that answers `hint` requests on positions; give it once for each bot
    #[arg(long = "bot", value_name = "COMMAND", required_unless_present_any = ["report", "against"])]
    bots: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    /// The number of games for each bot
    #[arg(long, default_value_t = 1000, value_parser = board_count_parser())]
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
    /// Play nothing, and report on these logs as one match; different bots are compared
    #[arg(long, value_name = "LOG", num_args = 1..)]
    #[arg(conflicts_with_all = ["bots", "BoardArgs", "guesses", "games", "threads", "timeout", "log"])]
    report: Vec<PathBuf>,
    /// With --report: more logs, whose bots count as other bots even if their commands are the same
    #[arg(long, value_name = "LOG", num_args = 1.., requires = "report", conflicts_with = "bots")]
    against: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let standings = if args.report.is_empty() { args.play()? } else { args.read_logs()? };
    let report = Report::of(&standings);
    if args.json { say_json(&report) } else { say(report) }
}

impl Args {
    fn read_logs(&self) -> Outcome<Standings> {
        let games = log::merge(&[&self.report, &self.against])?;
        let mut results = Results::new(games.settings, self.keep.as_deref())?;
        games.results.into_iter().for_each(|(seed, played)| results.add(seed, played));
        results.update_folder()?;
        Ok(results.standings)
    }

    fn play(&self) -> Outcome<Standings> {
        let (mut boards, pool) = (self.game.boards()?, thread_pool(self.threads)?);
        let timeout = self.timeout.as_secs_f64();
        let settings = Settings { bots: self.bots.clone(), board: boards.settings(), timeout };
        let mut results = Results::new(settings, self.keep.as_deref())?;
        let (log, logged_seeds) = self.resume(&mut boards, &mut results)?;
        let mut referee = Referee {
            results,
            log,
            first_seed: boards.first.seed(),
            bar: progress_bar(self.games).with_position(logged_seeds.len() as u64),
            has_answered: vec![false; self.bots.len()],
            held: Vec::new(),
            max_held: SILENT_GAMES_PER_THREAD * pool.current_num_threads(),
        };
        let seeds = boards.seeds(self.games).filter(|seed| !logged_seeds.contains(seed));
        let new_worker = || Worker::new(boards, &self.bots, self.timeout);
        let played =
            pool.install(|| play_games(seeds, new_worker, Worker::play, |p| referee.take(p)));
        referee.finish(played)
    }

    /// Adds the log's games to `results`, and returns their seeds. Without `--seed`, `boards` takes
    /// the log's first seed.
    fn resume(
        &self,
        boards: &mut Boards,
        results: &mut Results,
    ) -> Outcome<(Option<Log>, HashSet<u64>)> {
        let mut seeds = HashSet::new();
        let take = |Record { seed, results: played, first_seed, settings, .. }| {
            results.standings.settings.check(&settings)?;
            if seeds.is_empty() && self.game.board.seed.is_none() {
                boards.first = boards.first.with_seed(first_seed);
            }
            if boards.index_of(seed) >= self.games {
                return Err(format!("seed {seed} is not among those of --seed and --games"));
            }
            seeds.insert(seed);
            results.add(seed, played);
            Ok(())
        };
        let log = self.log.as_deref().map(|path| Log::open(path, take)).transpose()?;
        results.standings.games_from_log = seeds.len() as u64;
        results.update_folder()?;
        Ok((log, seeds))
    }
}

/// One thread's bots.
struct Worker {
    boards: Boards,
    bots: Vec<Bot>,
    meter: LuckMeter,
}

/// A board's seed, and each bot's result on it.
type Played = (u64, Vec<BotResult>);

impl Worker {
    fn new(boards: Boards, commands: &[String], timeout: Duration) -> Self {
        let bots = commands.iter().map(|command| Bot::new(command, timeout)).collect();
        Self { boards, bots, meter: LuckMeter::starting_at(boards.start) }
    }

    fn play(&mut self, seed: u64) -> Outcome<Played> {
        let results = (0..self.bots.len()).map(|bot| self.play_bot(bot, seed));
        Ok((seed, results.collect::<Outcome<_>>()?))
    }

    fn play_bot(&mut self, index: usize, seed: u64) -> Outcome<BotResult> {
        let (bot, mut game) = (&mut self.bots[index], self.boards.game(seed));
        bot.prepare(game.size()).map_err(Failure::new)?;
        let (score, ending) = self.meter.play_until_error(&mut game, bot, |_| {});
        if let Err(PlayError::Move(MoveError::Deal(error))) = ending {
            return Err(Failure::of_seed(&self.boards.first.with_seed(seed), error));
        }
        let forfeit = ending.err().map(|error| bot.forfeit(error));
        let review = review(&game);
        let needless = review.moves.iter().filter(|graded| graded.grade == Grade::NeedlessGuess);
        let opens = game.history().iter().map(|played| game.size().index(played.mv().cell) as u32);
        Ok(BotResult {
            won: score.won,
            correction: score.luck,
            cost: review.loss,
            needless_guesses: needless.count() as u64,
            replies: bot.replies(),
            forfeit,
            opens: opens.collect(),
        })
    }
}

/// The games that count, whether they were played now or read from a log.
struct Results {
    standings: Standings,
    keeper: Option<Keeper>,
}

impl Results {
    fn new(settings: Settings, keep: Option<&Path>) -> Outcome<Self> {
        let keeper = keep.map(|folder| Keeper::new(folder, &settings)).transpose()?;
        Ok(Self { standings: Standings::new(settings), keeper })
    }

    fn add(&mut self, seed: u64, results: Vec<BotResult>) {
        self.standings.add(seed, &results);
        if let Some(keeper) = &mut self.keeper {
            keeper.offer(seed, results);
        }
    }

    fn update_folder(&mut self) -> Outcome {
        self.keeper.iter_mut().try_for_each(Keeper::update_folder)
    }
}

/// The referee records each game as it ends, and stops the match if a bot never answers.
struct Referee {
    results: Results,
    log: Option<Log>,
    first_seed: u64,
    bar: ProgressBar,
    /// Whether each bot has given any reply in this run.
    has_answered: Vec<bool>,
    /// These games were forfeited by a bot that has never replied. They count only once it replies.
    held: Vec<Played>,
    max_held: usize,
}

impl Referee {
    fn take(&mut self, played: Played) -> Outcome {
        if self.is_stopped() {
            return Err(Failure::Reported);
        }
        for (has_answered, result) in self.has_answered.iter_mut().zip(&played.1) {
            *has_answered |= result.replies.count > 0;
        }
        self.held.push(played);
        for (seed, results) in std::mem::take(&mut self.held) {
            match self.silent_forfeit(&results) {
                Some(_) => self.held.push((seed, results)),
                None => self.enter(seed, results)?,
            }
        }
        if self.is_stopped() { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Returns whether a silent bot has stopped the match. `finish` tells the user, once all
    /// threads end.
    fn is_stopped(&self) -> bool {
        self.held.len() >= self.max_held
    }

    fn finish(self, outcome: Outcome) -> Outcome<Standings> {
        self.bar.finish_and_clear();
        let mut forfeits = self.held.iter().filter_map(|(_, results)| self.silent_forfeit(results));
        if let Some((bot, forfeit)) = forfeits.next() {
            let command = &self.results.standings.settings.bots[bot];
            let reason = format!("bot {} ({command}) has never answered: {forfeit}", bot + 1);
            reason.lines().for_each(complain);
            return outcome.and(Err(Failure::Reported));
        }
        outcome.map(|()| self.results.standings)
    }

    /// Returns the index and the forfeit of a bot that has never answered.
    fn silent_forfeit<'a>(&self, results: &'a [BotResult]) -> Option<(usize, &'a Forfeit)> {
        let mut silent = (0..results.len()).filter(|&bot| !self.has_answered[bot]);
        silent.find_map(|bot| Some((bot, results[bot].forfeit.as_ref()?)))
    }

    fn enter(&mut self, seed: u64, results: Vec<BotResult>) -> Outcome {
        let standings = &self.results.standings;
        for (bot, result) in results.iter().enumerate() {
            if let Some(Forfeit { cause, .. }) = &result.forfeit
                && !standings.has_forfeited(bot)
            {
                let notice = format!("bot {} forfeits seed {seed}: {cause}", bot + 1);
                self.bar.suspend(|| complain(notice));
            }
        }
        let (settings, first_seed) = (standings.settings.clone(), self.first_seed);
        let record =
            Record { format: settings.board.log_format(), seed, results, first_seed, settings };
        self.log.iter_mut().try_for_each(|log| log.append(&record))?;
        self.results.add(seed, record.results);
        self.bar.inc(1);
        self.results.update_folder()
    }
}
