//! Telling a game's luck from its player's skill.

use std::collections::VecDeque;

use super::{PlayError, Player, best_start, play_from};
use crate::board::{Cell, Position};
use crate::deal::FirstClick;
use crate::game::{Game, Guesses, Status};
use crate::solver::{Budget, MAX_BUDGET, Outcomes, Reasoner, Solver};

/// How a game ended, and how much of that was luck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Whether the game was won.
    pub won: bool,
    /// What the guesses turned out to be worth, less what they were worth on average. For any
    /// player its mean is zero, so it is a correction that takes noise out of a win rate. A
    /// review's `luck` differs: it is the remainder that makes one game's figures add up.
    pub luck: f64,
}

impl Score {
    /// Returns 1 for a win or 0 for a loss, less the luck. The mean of this is the win rate, with
    /// less noise.
    pub fn adjusted(&self) -> f64 {
        f64::from(self.won) - self.luck
    }
}

/// Runs games as [`play`](super::play) does, and measures their luck.
///
/// ```
/// use minewire::deal::{FirstClick, Preset};
/// use minewire::game::{Game, Rules};
/// use minewire::players::{LuckMeter, SolverPlayer};
///
/// let (mut meter, mut player, mut total) = (LuckMeter::new(), SolverPlayer::new(), 0.0);
/// for seed in 0..200 {
///     let recipe = Preset::Beginner.recipe(FirstClick::Safe).with_seed(seed);
///     total += meter.play(&mut Game::new(recipe, Rules::default()), &mut player)?.adjusted();
/// }
/// // The engine wins 91.8% of beginner games.
/// assert!((total / 200.0 - 0.918).abs() < 0.04);
/// # Ok::<(), minewire::players::PlayError>(())
/// ```
#[derive(Debug, Default)]
pub struct LuckMeter {
    solver: Solver,
    reasoner: Reasoner,
    /// The first open, if it is not to be the best start.
    start: Option<Cell>,
}

impl LuckMeter {
    /// Makes a meter for any number of games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a meter that makes each game's first open at `start`.
    pub fn starting_at(start: Cell) -> Self {
        Self { start: Some(start), ..Self::default() }
    }

    #[cfg(feature = "training")]
    pub(crate) fn with_solver(solver: Solver) -> Self {
        Self { solver, ..Self::default() }
    }

    /// Lets `player` finish `game`. The odds hold only if every layout was as likely to be dealt,
    /// and if every guess takes its chance. So a no-guess board, a given layout and a game with
    /// another rule for guesses have no luck.
    pub fn play(
        &mut self,
        game: &mut Game,
        player: &mut (impl Player + ?Sized),
    ) -> Result<Score, PlayError> {
        self.play_noting(game, player, |_| {})
    }

    /// Plays as [`Self::play`] does, and calls `note` before each turn.
    pub(crate) fn play_noting(
        &mut self,
        game: &mut Game,
        player: &mut (impl Player + ?Sized),
        note: impl FnMut(Turn),
    ) -> Result<Score, PlayError> {
        let (score, ending) = self.play_until_error(game, player, note);
        ending.map(|()| score)
    }

    /// A game that is broken off counts as lost, with the luck that it had had.
    pub(crate) fn play_until_error(
        &mut self,
        game: &mut Game,
        player: &mut (impl Player + ?Sized),
        note: impl FnMut(Turn),
    ) -> (Score, Result<(), PlayError>) {
        let start = self.start.unwrap_or_else(|| best_start(game));
        let is_uniform = game.source().recipe().is_some_and(|recipe| !recipe.no_guess());
        if !is_uniform || game.rules().guesses != Guesses::Chance {
            let ending = play_from(game, start, player);
            return (Score { won: ending == Ok(Status::Won), luck: 0.0 }, ending.map(drop));
        }
        self.measure(game, start, VecDeque::new(), player, note)
    }

    /// Opens `first` in a game under way, and lets `player` finish it. Its layout must have been
    /// drawn uniformly from those that fit its position.
    #[cfg(feature = "training")]
    pub(crate) fn roll_out(
        &mut self,
        game: &mut Game,
        first: Cell,
        player: &mut dyn Player,
    ) -> Result<Score, PlayError> {
        let (score, ending) = self.measure(game, first, [first].into(), player, |_| {});
        ending.map(|()| score)
    }

    /// Opens `start` if nothing is open, then the cells in `queue`, and then the player's.
    fn measure(
        &mut self,
        game: &mut Game,
        start: Cell,
        queue: VecDeque<Cell>,
        player: &mut (impl Player + ?Sized),
        note: impl FnMut(Turn),
    ) -> (Score, Result<(), PlayError>) {
        let tally = Tally { correction: 0.0, pending: self.first_guess(game, start) };
        let budget = Budget::new(MAX_BUDGET);
        let mut metered = Metered { meter: self, player, note, queue, budget, tally };
        let ending = play_from(game, start, &mut metered);
        let (tally, position, won) = (metered.tally, game.position(), ending == Ok(Status::Won));
        let left = ending.err().and_then(|_| self.solver.evaluate(&position, 0).ok());
        let reached = left.map_or(f64::from(won), |left| left.win_chance);
        (Score { won, luck: tally.close(&position, reached) }, ending.map(drop))
    }

    /// The first open is a guess too: at its count, if not at its safety.
    fn first_guess(&mut self, game: &Game, cell: Cell) -> Option<(Cell, Outcomes)> {
        let rule = game.source().first_click();
        if game.status() != Status::Ready
            || rule == FirstClick::Opening
            || !game.size().contains(cell)
        {
            return None;
        }
        let blank = Position::blank(game.size(), game.mines());
        let outcomes = self.solver.outcomes(&blank, cell, &mut Budget::new(MAX_BUDGET))?;
        Some((cell, if rule == FirstClick::Safe { outcomes.given_safe(&blank) } else { outcomes }))
    }
}

/// A move that is about to be made.
#[cfg_attr(not(feature = "training"), expect(dead_code))]
pub struct Turn<'a> {
    pub position: &'a Position,
    pub cell: Cell,
    pub is_guess: bool,
    /// The correction for the guesses before it, unless they were in a searched endgame.
    pub correction: f64,
}

/// The correction so far, and the last guess if its outcome is not yet known.
struct Tally {
    correction: f64,
    pending: Option<(Cell, Outcomes)>,
}

impl Tally {
    /// Adds a guess that the net judged, now that `position` shows its count or its mine.
    fn reveal(&mut self, position: &Position) {
        if let Some((cell, outcomes @ Outcomes::Modelled(by_count))) = &self.pending {
            let reached = position.count(*cell).map_or(0.0, |count| by_count[usize::from(count)].1);
            self.correction = self.correction + reached - outcomes.win_chance();
            self.pending = None;
        }
    }

    /// Adds a searched guess, and all the safe moves after it, now that they have led to `value`.
    fn reach(&mut self, value: f64) {
        if let Some((_, outcomes)) = self.pending.take() {
            self.correction += value - outcomes.win_chance();
        }
    }

    fn guess(&mut self, cell: Cell, outcomes: Option<Outcomes>) {
        if let Some(Outcomes::Searched { before, .. }) = outcomes {
            self.reach(before);
        }
        self.pending = outcomes.map(|outcomes| (cell, outcomes));
    }

    fn close(mut self, position: &Position, reached: f64) -> f64 {
        self.reveal(position);
        self.reach(reached);
        self.correction
    }
}

/// Passes on a player's cells one at a time, and adds up the luck of the guesses among them.
struct Metered<'a, P: ?Sized, N> {
    meter: &'a mut LuckMeter,
    player: &'a mut P,
    note: N,
    queue: VecDeque<Cell>,
    /// For the proofs between two guesses.
    budget: Budget,
    tally: Tally,
}

impl<P: Player + ?Sized, N: FnMut(Turn)> Metered<'_, P, N> {
    fn next_cell(&mut self, position: &Position) -> Option<Cell> {
        let mut queued = std::iter::from_fn(|| self.queue.pop_front());
        queued.find(|&cell| position.count(cell).is_none()).or_else(|| {
            self.queue = self.player.choose(position).into();
            self.queue.pop_front()
        })
    }
}

impl<P: Player + ?Sized, N: FnMut(Turn)> Player for Metered<'_, P, N> {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        self.tally.reveal(position);
        let Some(cell) = self.next_cell(position) else { return Vec::new() };
        let is_covered = position.size().contains(cell) && position.count(cell).is_none();
        let is_guess = is_covered && !self.meter.reasoner.proves_safe(cell, &mut self.budget);
        (self.note)(Turn { position, cell, is_guess, correction: self.tally.correction });
        if is_guess {
            self.budget = Budget::new(MAX_BUDGET);
            self.tally.guess(cell, self.meter.solver.outcomes(position, cell, &mut self.budget));
        }
        vec![cell]
    }

    fn begin(&mut self, position: &Position) {
        self.meter.reasoner.begin_at(position);
        self.player.begin(position);
    }

    fn observe(&mut self, cell: Cell, count: u8) {
        self.meter.reasoner.open(cell, count);
        self.player.observe(cell, count);
    }
}
