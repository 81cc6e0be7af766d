//! Judging a game: was a loss luck or a mistake, and where did the time go?
//!
//! ```
//! use minewire::board::{Cell, Layout};
//! use minewire::game::{Game, Move, Rules};
//! use minewire::review::{Grade, VerdictKind, review};
//!
//! let mut game = Game::from_layout(Layout::from_rows(&["*..."])?, Rules::default());
//! game.play(Move::open(Cell::new(0, 1)))?;
//! game.play(Move::open(Cell::new(0, 0)))?;
//!
//! let review = review(&game);
//! assert_eq!((review.moves[1].grade, review.moves[1].risk), (Grade::NeedlessGuess, 0.5));
//! assert_eq!(review.verdict.map(|verdict| verdict.kind), Some(VerdictKind::Mistake));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No sentence here names a row or a column, and each counts moves from 1.

mod curve;
mod graded;
mod in_game;
mod pauses;
mod playback;
mod risks;
mod verdict;
mod win_chances;

pub use curve::CurvePoint;
pub use graded::{Grade, GradedMove, Guess, Ruling};
pub use pauses::{Logic, LogicCost, Pause};
pub use verdict::{Cause, Verdict, VerdictKind};

pub(crate) use in_game::{evaluate_game, explain_game, hint_game};

use crate::deal::Difficulty;
use crate::game::{Game, Status};
use crate::solver::{Budget, Effort, MAX_BUDGET, Solver};
use in_game::good_play_always_wins;
use win_chances::Pricer;

/// The most steps for each of the lesser parts: the verdict, the pauses and the curve.
const PART_STEPS: u64 = MAX_BUDGET / 8;

/// All that is said of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Each open or chord that changed a cell.
    pub moves: Vec<GradedMove>,
    /// False if the budget ran out, so that some risks and grades are estimates.
    pub exact: bool,
    /// The chance of a win before the first open.
    pub start_chance: f64,
    /// The sum of the guesses' losses.
    pub loss: f64,
    /// What makes `start_chance - loss + luck` equal 1 for a win, 0 for a loss, and otherwise the
    /// chance that is left.
    pub luck: f64,
    /// How the game ended, if it has.
    pub verdict: Option<Verdict>,
    /// How many moves were mistakes.
    pub mistakes: usize,
    /// The sum of their losses.
    pub mistakes_cost: f64,
    /// A sentence about the mistakes.
    pub mistakes_text: String,
    /// A line that says what the luck was. There is none where good play always wins.
    pub luck_text: Option<String>,
    /// Whether logic alone could not have cleared the board from its first open. It is not known if
    /// that open was a mine, or the budget ran out.
    pub needs_guess: Option<bool>,
    /// The five longest waits before a move, longest first.
    pub pauses: Vec<Pause>,
    /// The median wait before a move.
    pub median_think_ms: u64,
    /// The time lost and the mistakes made for each rule and pattern, costliest first.
    pub logic_costs: Vec<LogicCost>,
}

impl Review {
    /// Samples the win chance and the pace of `game`, which must be the reviewed game, at enough
    /// positions for a graph: from the start to the result, and round each guess.
    pub fn curve(&self, game: &Game) -> Vec<CurvePoint> {
        self.curve_within(game, MAX_BUDGET)
    }

    /// Works as [`Self::curve`] does, with at most `steps` of the solver's work for each position.
    pub fn curve_within(&self, game: &Game, steps: u64) -> Vec<CurvePoint> {
        curve::sample(game, &self.moves, self.start_chance, steps, &mut Budget::new(PART_STEPS))
    }
}

/// Judges the moves so far, in about two seconds at most.
pub fn review(game: &Game) -> Review {
    review_within(game, MAX_BUDGET)
}

/// Works as [`review`] does, with at most `steps` of the solver's work for each move.
pub fn review_within(game: &Game, steps: u64) -> Review {
    review_with(game, Effort::Fast, steps)
}

/// Works as [`review_within`] does, with a chosen effort. With either effort, a forced guess is
/// called a mistake only once a deep search agrees.
pub fn review_with(game: &Game, effort: Effort, steps: u64) -> Review {
    let (solver, budget) = (&mut Solver::new(), &mut Budget::new(MAX_BUDGET));
    solver.set_effort(effort);
    // Risks and grades come first, so that pricing takes only the budget that they leave.
    let mut assessed = risks::assess(game, steps, budget);
    let mut pricer = Pricer::new(game, solver, steps, budget);
    let start_chance = pricer.chance();
    pricer.price_all(&mut assessed, budget);
    let end_chance = match game.status() {
        Status::Won => 1.0,
        Status::Lost => 0.0,
        Status::Ready => start_chance,
        Status::Playing => pricer.last_chance(budget),
    };
    let moves: Vec<_> = assessed.into_iter().map(|found| found.graded).collect();
    let mistakes = moves.iter().filter(|graded| graded.mistake);
    let loss = moves.iter().fold(0.0, |sum, graded| sum + graded.loss());
    let (pauses, logic_costs) =
        pauses::study(game, &moves, solver, steps, &mut Budget::new(PART_STEPS));
    Review {
        exact: moves.iter().all(|graded| graded.exact),
        start_chance,
        loss,
        luck: end_chance - start_chance + loss,
        verdict: Verdict::of(game, &moves, solver, &mut Budget::new(PART_STEPS.min(steps))),
        mistakes: mistakes.clone().count(),
        mistakes_cost: mistakes.fold(0.0, |sum, graded| sum + graded.loss()),
        mistakes_text: verdict::mistakes_text(game, &moves),
        luck_text: (!good_play_always_wins(game))
            .then(|| verdict::luck_text(game, &moves, start_chance)),
        needs_guess: needs_guess(game),
        pauses,
        median_think_ms: pauses::median_think_ms(&moves),
        logic_costs,
        moves,
    }
}

fn needs_guess(game: &Game) -> Option<bool> {
    game.layout()?.count(game.start()?)?;
    if game.no_guess() && good_play_always_wins(game) {
        return Some(false);
    }
    game.rate().filter(|rating| rating.exact).map(|rating| rating.difficulty == Difficulty::Guess)
}
