//! The sums over a match's games, and its result as JSON and as text.

use std::fmt::{self, Display};

use serde::Serialize;

use super::log::{BotResult, Settings};
use crate::cli::board_args::BoardSettings;
use crate::cli::console::rate_with_interval;
use crate::players::{Mean, confidence_interval};
use crate::runner::bot::Forfeit;

/// These are the totals of a match. They do not depend on the order of its games.
pub struct Standings {
    pub settings: Settings,
    /// How many of the games an earlier run played.
    pub games_from_log: u64,
    games: u64,
    lowest_seed: u64,
    bots: Vec<Totals>,
}

/// One bot's sums.
#[derive(Clone, Default)]
struct Totals {
    wins: u64,
    forfeits: u64,
    /// The forfeit with the lowest seed.
    first_forfeit: Option<(u64, Forfeit)>,
    /// This is the cost and the seed of the game in which the bot gave away the most win chance.
    costliest: Option<(f64, u64)>,
    adjusted: Mean,
    /// This is the bot's adjusted result minus the first bot's, on each board.
    difference: Mean,
    cost: Mean,
    needless_guesses: u64,
    timed_moves: u64,
    seconds: f64,
}

impl Standings {
    pub fn new(settings: Settings) -> Self {
        let bots = vec![Totals::default(); settings.bots.len()];
        Self { settings, games_from_log: 0, games: 0, lowest_seed: u64::MAX, bots }
    }

    pub fn has_forfeited(&self, bot: usize) -> bool {
        self.bots[bot].forfeits > 0
    }

    pub fn add(&mut self, seed: u64, results: &[BotResult]) {
        self.games += 1;
        self.lowest_seed = self.lowest_seed.min(seed);
        for (totals, result) in self.bots.iter_mut().zip(results) {
            totals.add(seed, result, &results[0]);
        }
    }
}

impl Totals {
    fn add(&mut self, seed: u64, result: &BotResult, first: &BotResult) {
        self.wins += u64::from(result.won);
        self.adjusted += result.adjusted();
        self.difference += result.adjusted() - first.adjusted();
        self.cost += result.cost;
        self.needless_guesses += result.needless_guesses;
        self.timed_moves += result.replies.timed();
        self.seconds += result.replies.seconds;
        let (highest, earliest) = self.costliest.unwrap_or((0.0, 0));
        if result.cost > highest || result.cost == highest && seed < earliest {
            self.costliest = Some((result.cost, seed));
        }
        if let Some(forfeit) = &result.forfeit {
            self.forfeits += 1;
            if self.first_forfeit.as_ref().is_none_or(|(earliest, _)| seed < *earliest) {
                self.first_forfeit = Some((seed, forfeit.clone()));
            }
        }
    }
}

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    board: BoardSettings,
    /// The lowest seed.
    seed: u64,
    games: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    games_from_log: Option<u64>,
    bots: Vec<BotReport<'a>>,
}

#[derive(Serialize)]
struct BotReport<'a> {
    command: &'a str,
    wins: u64,
    #[serde(rename = "losses")]
    games_lost: u64,
    forfeits: u64,
    win_rate: f64,
    interval: [f64; 2],
    adjusted_win_rate: f64,
    adjusted_interval: [f64; 2],
    #[serde(flatten)]
    paired: Option<Paired>,
    needless_guesses_per_game: f64,
    /// The win chance that its guesses gave away.
    #[serde(rename = "loss_per_game")]
    cost_per_game: f64,
    seconds_per_move: f64,
    /// This is the seed of the game in which the bot gave away the most win chance, if it gave away
    /// any.
    costliest_seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_forfeit: Option<FirstForfeit<'a>>,
}

/// A bot's adjusted rate less the first bot's, on the same boards.
#[derive(Serialize)]
struct Paired {
    difference: f64,
    difference_interval: [f64; 2],
    significant: bool,
}

#[derive(Serialize)]
struct FirstForfeit<'a> {
    seed: u64,
    #[serde(flatten)]
    forfeit: &'a Forfeit,
}

impl<'a> Report<'a> {
    pub fn of(standings: &'a Standings) -> Self {
        let (settings, games) = (&standings.settings, standings.games);
        let bots = settings.bots.iter().zip(&standings.bots).enumerate();
        Self {
            board: settings.board,
            seed: standings.lowest_seed,
            games,
            games_from_log: Some(standings.games_from_log).filter(|&games| games > 0),
            bots: bots
                .map(|(index, (command, totals))| BotReport::of(command, totals, games, index > 0))
                .collect(),
        }
    }
}

impl<'a> BotReport<'a> {
    fn of(command: &'a str, totals: &'a Totals, games: u64, is_paired: bool) -> Self {
        let &Totals { wins, forfeits, .. } = totals;
        let (adjusted_win_rate, adjusted_interval) = totals.adjusted.as_rate();
        Self {
            command,
            wins,
            games_lost: games - wins - forfeits,
            forfeits,
            win_rate: wins as f64 / games as f64,
            interval: confidence_interval(wins, games),
            adjusted_win_rate,
            adjusted_interval,
            paired: is_paired.then(|| Paired::of(totals)),
            needless_guesses_per_game: totals.needless_guesses as f64 / games as f64,
            cost_per_game: totals.cost.value(),
            seconds_per_move: totals.seconds / totals.timed_moves.max(1) as f64,
            costliest_seed: totals.costliest.map(|(_, seed)| seed),
            first_forfeit: totals
                .first_forfeit
                .as_ref()
                .map(|(seed, forfeit)| FirstForfeit { seed: *seed, forfeit }),
        }
    }
}

impl Paired {
    fn of(totals: &Totals) -> Self {
        let (difference, margin) = (totals.difference.value(), totals.difference.margin());
        let difference_interval =
            [difference - margin, difference + margin].map(|end| end.clamp(-1.0, 1.0));
        Self { difference, difference_interval, significant: difference.abs() > margin }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "board     {}\ngames     {}, from seed {}", self.board, self.games, self.seed)?;
        self.games_from_log.iter().try_for_each(|games| write!(f, " ({games} from the log)"))?;
        (1..).zip(&self.bots).try_for_each(|(number, bot)| write!(f, "\n\nbot {number:<5} {bot}"))
    }
}

impl Display for BotReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { command, wins, games_lost, forfeits, .. } = self;
        writeln!(
            f,
            "{command}\nresults   wins: {wins}, losses: {games_lost}, forfeits: {forfeits}"
        )?;
        writeln!(f, "win rate  {}", rate_with_interval(self.win_rate, self.interval))?;
        let adjusted = rate_with_interval(self.adjusted_win_rate, self.adjusted_interval);
        writeln!(f, "adjusted  {adjusted}, with luck taken out")?;
        self.paired.iter().try_for_each(|paired| writeln!(f, "to bot 1  {paired}"))?;
        let (needless, cost) = (self.needless_guesses_per_game, 100.0 * self.cost_per_game);
        write!(f, "a game    {needless:.2} needless guesses, {cost:.2} points given away")?;
        self.costliest_seed.iter().try_for_each(|seed| write!(f, " (most on seed {seed})"))?;
        write!(f, "\na move    {:.3} ms", 1000.0 * self.seconds_per_move)?;
        self.first_forfeit.iter().try_for_each(|forfeit| write!(f, "\nforfeit   {forfeit}"))
    }
}

impl Display for Paired {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = self.difference_interval.map(|end| 100.0 * end);
        let verdict = match (self.significant, self.difference > 0.0) {
            (false, _) => "not significant",
            (true, true) => "significantly stronger",
            (true, false) => "significantly weaker",
        };
        let difference = 100.0 * self.difference;
        write!(f, "{difference:+.2} points, 95% interval {low:+.2} to {high:+.2}: {verdict}")
    }
}

impl Display for FirstForfeit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "first on seed {}: {}", self.seed, self.forfeit)
    }
}
