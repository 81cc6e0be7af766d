//! The result of a match, as JSON and as text.

use std::fmt::{self, Display};

use serde::Serialize;

use super::record::{Forfeit, Start};
use super::standings::{Standings, Totals};
use crate::cli::console::{dealing, rate_with_interval};
use crate::deal::FirstClick;
use crate::players::confidence_interval;

#[derive(Serialize)]
pub struct Report<'a> {
    rows: usize,
    cols: usize,
    mines: usize,
    first_click: FirstClick,
    no_guess: bool,
    start: Start,
    /// The lowest.
    seed: u64,
    games: u64,
    bots: Vec<BotReport<'a>>,
}

#[derive(Serialize)]
struct BotReport<'a> {
    command: &'a str,
    wins: u64,
    losses: u64,
    forfeits: u64,
    win_rate: f64,
    interval: [f64; 2],
    adjusted_win_rate: f64,
    adjusted_interval: [f64; 2],
    #[serde(flatten)]
    paired: Option<Paired>,
    needless_guesses_per_game: f64,
    loss_per_game: f64,
    seconds_per_move: f64,
    /// The seed of the game in which it gave most away, if it gave away anything.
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
        let (settings, games) = (&standings.settings, standings.games());
        let bots = settings.bots.iter().zip(&standings.bots).enumerate();
        Self {
            rows: settings.rows,
            cols: settings.cols,
            mines: settings.mines,
            first_click: settings.first_click,
            no_guess: settings.no_guess,
            start: settings.start,
            seed: standings.lowest_seed(),
            games,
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
            losses: games - wins - forfeits,
            forfeits,
            win_rate: wins as f64 / games as f64,
            interval: confidence_interval(wins, games),
            adjusted_win_rate,
            adjusted_interval,
            paired: is_paired.then(|| Paired::of(totals)),
            needless_guesses_per_game: totals.needless_guesses as f64 / games as f64,
            loss_per_game: totals.loss.value(),
            seconds_per_move: totals.seconds / totals.moves.max(1) as f64,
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
        let Self { rows, cols, mines, start: Start { row, col }, seed, games, .. } = self;
        let rule = dealing(self.first_click, self.no_guess);
        writeln!(f, "board     {rows}x{cols}, {mines} mines, {rule}, from row {row}, col {col}")?;
        write!(f, "games     {games}, from seed {seed}")?;
        (1..).zip(&self.bots).try_for_each(|(number, bot)| write!(f, "\n\nbot {number:<5} {bot}"))
    }
}

impl Display for BotReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { command, wins, losses, forfeits, .. } = self;
        writeln!(f, "{command}\nresults   wins: {wins}, losses: {losses}, forfeits: {forfeits}")?;
        writeln!(f, "win rate  {}", rate_with_interval(self.win_rate, self.interval))?;
        let adjusted = rate_with_interval(self.adjusted_win_rate, self.adjusted_interval);
        writeln!(f, "adjusted  {adjusted}, with luck taken out")?;
        self.paired.iter().try_for_each(|paired| writeln!(f, "to bot 1  {paired}"))?;
        let (needless, loss) = (self.needless_guesses_per_game, 100.0 * self.loss_per_game);
        write!(f, "a game    {needless:.2} needless guesses, {loss:.2} points given away")?;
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
        write!(f, "first on seed {}: {}", self.seed, self.forfeit.cause)?;
        self.forfeit.stderr.lines().try_for_each(|line| write!(f, "\nstderr    {line}"))
    }
}
