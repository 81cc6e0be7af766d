//! The second pass of a review: what each guess cost, against the best move.
//!
//! A small sealed part of the board is searched in full. Otherwise `evaluate` rates the moves, and
//! a chord is assumed to reveal as much as the best of its cells.

use super::graded::{Grade, GradedMove, Guess, Ruling, Unavoidable};
use super::in_game::{evaluate_game, good_play_always_wins};
use super::playback::Playback;
use super::risks::Assessed;
use crate::board::Cell;
use crate::game::{Action, Game};
use crate::players::{best_start, evaluate_start_with, first_risk};
use crate::solver::{Basis, Budget, Evaluation, RatedMove, Solver, noise};

/// A smaller share of the win chance than this is rounding.
const TOLERANCE: f64 = 1e-9;

/// Goes through a game again, and prices its guesses.
pub struct Pricer<'a> {
    game: &'a Game,
    playback: Playback<'a>,
    solver: &'a mut Solver,
    /// The most steps for one position.
    steps: u64,
    /// The chance of a win in the last position that the budget reached.
    chance: f64,
}

/// What a guess was worth in a position whose chance is known.
struct Worth {
    win_chance: f64,
    /// The share of the position's chance that it kept.
    kept: f64,
    /// The share that a guess which had to be made may lose and still count as the best.
    noise: f64,
    /// The nearest of the best guesses, with its risk.
    best: Option<(Cell, f64)>,
    /// False if a larger budget might have given other numbers.
    is_final: bool,
}

impl<'a> Pricer<'a> {
    /// Begins before the first open.
    pub fn new(game: &'a Game, solver: &'a mut Solver, steps: u64, budget: &mut Budget) -> Self {
        let start = budget
            .lend(budget.left() / 4, |share| evaluate_start_with(solver, game, 0, &[], share));
        let chance = start.win_chance / promised_safety(game);
        let chance = if chance > 1.0 - TOLERANCE { 1.0 } else { chance };
        Self { game, playback: Playback::new(game), solver, steps, chance }
    }

    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// Prices the guesses, oldest first. Each may take a few times its even share of the budget.
    pub fn price_all(&mut self, moves: &mut [Assessed], budget: &mut Budget) {
        let is_guess = |found: &Assessed| found.graded.grade != Grade::Safe;
        let count = moves.iter().filter(|found| is_guess(found)).count() as u64;
        for (guess, later) in moves.iter_mut().filter(|found| is_guess(found)).zip((0..count).rev())
        {
            let share = (budget.left() * 4 / (later + 4)).min(self.steps);
            let worth = budget.lend(share, |share| self.worth(guess, share));
            self.price(guess, worth);
        }
    }

    /// Returns the chance that is left in a game that is not finished.
    pub fn last_chance(&mut self, budget: &mut Budget) -> f64 {
        let evaluate = |share: &mut _| evaluate_game(self.solver, self.game, 0, &[], share);
        budget.lend(self.steps, evaluate).win_chance
    }

    /// Finds the chance of the position before a guess, and what the guess was worth there.
    fn worth(
        &mut self,
        Assessed { graded, searched, .. }: &mut Assessed,
        budget: &mut Budget,
    ) -> Worth {
        if good_play_always_wins(self.game) {
            self.chance = 1.0;
            let is_forced = graded.grade == Grade::BestGuess;
            let kept = if is_forced { 1.0 } else { Ruling::safety(graded.ruling, graded.risk) };
            let is_best = is_forced && graded.mv.action == Action::Open;
            let best = is_best.then_some((graded.mv.cell, graded.risk));
            return Worth { best, is_final: true, ..self.keeping(kept) };
        }
        let Some(searched) = searched else { return self.evaluated(graded, budget) };
        let (kept, best) = (searched.chance / searched.best_chance, Some(searched.best));
        if searched.is_whole {
            self.chance = searched.best_chance;
            return Worth {
                win_chance: searched.chance,
                best,
                is_final: true,
                ..self.keeping(kept)
            };
        }
        let evaluation = self.evaluate(graded, &[], budget);
        if evaluation.is_none_or(|evaluation| evaluation.basis != Basis::Search) {
            self.chance = self.chance.min(searched.best_chance);
        }
        Worth { noise: TOLERANCE, best, is_final: true, ..self.keeping(kept) }
    }

    /// Returns the worth of a guess as the evaluation rates it.
    fn evaluated(&mut self, graded: &mut GradedMove, budget: &mut Budget) -> Worth {
        self.playback.seek(graded.index);
        let cells = self.playback.game.targets(graded.mv);
        let evaluation = self.evaluate(graded, &cells, budget);
        if graded.unavoidable == Some(Unavoidable::FiftyFifty) {
            let rated = evaluation.iter().flat_map(|evaluation| &evaluation.moves);
            let own = rated.filter(|rated| rated.risk > 0.0).find(|r| cells.contains(&r.cell));
            return Worth { best: own.map(cell_and_risk), is_final: true, ..self.keeping(1.0) };
        }
        let Some(Evaluation { moves, exact, cut_short, .. }) = evaluation else {
            // With nothing to compare it with, a guess that had to be made is taken to be the best.
            let is_forced = graded.grade == Grade::BestGuess;
            return self.keeping(if is_forced { 1.0 } else { 1.0 - graded.risk });
        };
        let doubtful = moves.iter().filter(|rated| rated.risk > 0.0 && cells.contains(&rated.cell));
        let win_chance = match &doubtful.copied().collect::<Vec<_>>()[..] {
            [only] if exact => {
                // This risk was counted afresh, so it agrees with a hint's to the last digit.
                graded.risk = only.risk;
                only.win_chance
            }
            several => (1.0 - graded.risk) * best_if_safe(several).unwrap_or(self.chance),
        };
        let win_chance = win_chance.min(self.chance);
        let best = moves.first().filter(|rated| rated.win_chance >= self.chance);
        let kept = match best {
            _ if self.chance > 0.0 => win_chance / self.chance,
            Some(best) if best.risk < 1.0 => ((1.0 - graded.risk) / (1.0 - best.risk)).min(1.0),
            _ => 1.0 - graded.risk,
        };
        Worth {
            win_chance,
            best: best.map(cell_and_risk),
            is_final: !cut_short,
            ..self.keeping(kept)
        }
    }

    /// Evaluates the position before a move, with some `cells` in it, if the budget allows.
    fn evaluate(
        &mut self,
        graded: &GradedMove,
        cells: &[Cell],
        budget: &mut Budget,
    ) -> Option<Evaluation> {
        let position = self.playback.position_at(graded.index, budget)?;
        let evaluation =
            self.solver.evaluate_near(&position, cells, graded.mv.cell, budget).ok()?;
        self.chance = evaluation.win_chance;
        Some(evaluation)
    }

    /// Returns the worth of a guess that keeps this share of the position's chance.
    fn keeping(&self, kept: f64) -> Worth {
        let noise = noise(self.chance);
        Worth { win_chance: self.chance * kept, kept, noise, best: None, is_final: false }
    }

    fn price(&self, Assessed { graded, safe_cell, .. }: &mut Assessed, worth: Worth) {
        let Worth { win_chance, kept, noise, best, is_final } = worth;
        let safe_cell = safe_cell.map(|cell| (cell, 0.0));
        let best =
            if graded.grade == Grade::NeedlessGuess { safe_cell } else { best.or(safe_cell) };
        let best = best.map(|(cell, risk)| RatedMove { cell, risk, win_chance: self.chance });
        graded.guess = Some(Guess { best, win_chance, loss: self.chance - win_chance, kept });
        if graded.grade == Grade::BestGuess {
            graded.grade =
                if is_final && 1.0 - kept > noise { Grade::WorseGuess } else { Grade::BestGuess };
            graded.exact &= is_final;
        }
        graded.mistake = graded.grade != Grade::BestGuess && 1.0 - kept > TOLERANCE;
    }
}

fn cell_and_risk(rated: &RatedMove) -> (Cell, f64) {
    (rated.cell, rated.risk)
}

/// A given layout has the rule `any`, but nearly every program that records a game or shares a
/// board makes the first open safe. So surviving it is no luck, and this is the chance to take out.
fn promised_safety(game: &Game) -> f64 {
    match (game.recipe(), game.layout().zip(game.start())) {
        (None, Some((layout, start))) if !layout.is_mine(start) => {
            1.0 - first_risk(game, best_start(game))
        }
        _ => 1.0,
    }
}

/// A chord that survives has learnt at least as much as the best of its cells would teach.
fn best_if_safe(cells: &[RatedMove]) -> Option<f64> {
    let possible = cells.iter().filter(|rated| rated.risk < 1.0);
    possible.map(|rated| rated.win_chance / (1.0 - rated.risk)).reduce(f64::max)
}
