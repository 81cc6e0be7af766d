//! What each guess cost, against the best move.

use super::risks::Assessed;
use super::{Grade, Guess, evaluate_game, targets};
use crate::game::{Game, Played};
use crate::players::{best_start, evaluate_start_with, first_risk};
use crate::solver::{Budget, EVALUATION_NOISE, Evaluation, RatedMove, SETUP_STEPS_A_CELL, Solver};

/// Goes through a game again, and prices its guesses.
pub struct Pricer<'a> {
    history: &'a [Played],
    replay: Game,
    solver: Solver,
    /// The most steps for one position.
    steps: u64,
    /// The chance of a win in the last position that the budget reached.
    chance: f64,
}

impl<'a> Pricer<'a> {
    /// Begins before the first open.
    pub fn new(game: &'a Game, steps: u64, budget: &mut Budget) -> Self {
        let mut solver = Solver::new();
        let start = budget.lend(budget.left() / 4, |share| {
            evaluate_start_with(&mut solver, game, (0, &[]), share)
        });
        let chance = (start.win_chance / promised_safety(game)).min(1.0);
        let replay = game.after(0).expect("no history is shorter than no moves");
        Self { history: game.history(), replay, solver, steps, chance }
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
            let evaluation = budget.lend(share, |share| self.evaluate(guess.graded.index, share));
            self.price(guess, evaluation);
        }
    }

    /// The chance that is left in a game that is not finished.
    pub fn last_chance(&mut self, budget: &mut Budget) -> f64 {
        budget.lend(self.steps, |share| self.evaluate(self.history.len(), share));
        self.chance
    }

    /// Evaluates the position before the move at `index`, with the cells that it opens.
    fn evaluate(&mut self, index: usize, budget: &mut Budget) -> Option<Evaluation> {
        for played in &self.history[self.replay.history().len()..index] {
            self.replay.play(played.mv()).ok()?;
        }
        budget.spend(SETUP_STEPS_A_CELL * self.replay.size().area()).ok()?;
        let cells = self.history.get(index).map(|played| targets(&self.replay, played.mv()));
        let moves = (1, &cells.unwrap_or_default()[..]);
        Some(evaluate_game(&mut self.solver, &self.replay, moves, budget))
            .inspect(|evaluation| self.chance = evaluation.win_chance)
    }

    fn price(&self, Assessed { graded, is_unavoidable }: &mut Assessed, found: Option<Evaluation>) {
        let rated = found.as_ref().map_or(&[][..], |evaluation| &evaluation.moves);
        let opened = targets(&self.replay, graded.mv);
        let doubtful =
            rated.iter().filter(|rated| rated.risk > 0.0 && opened.contains(&rated.cell));
        let is_exact = found.as_ref().is_some_and(|evaluation| evaluation.exact);
        let (risk, chance) = match &doubtful.copied().collect::<Vec<_>>()[..] {
            [only] if is_exact => (only.risk, only.win_chance),
            cells => {
                (graded.risk, (1.0 - graded.risk) * best_if_safe(cells).unwrap_or(self.chance))
            }
        };
        // With nothing to compare it with, a guess that had to be made is taken to be the best.
        let is_free = *is_unavoidable || found.is_none() && graded.grade == Grade::BestGuess;
        let win_chance = if is_free { self.chance } else { chance.min(self.chance) };
        let loss = self.chance - win_chance;
        graded.risk = risk;
        graded.guess = Some(Guess { best: rated.first().copied(), win_chance, loss });
        if graded.grade == Grade::BestGuess && !*is_unavoidable {
            graded.grade =
                if loss > EVALUATION_NOISE { Grade::WorseGuess } else { Grade::BestGuess };
            graded.exact &= found.is_some_and(|evaluation| !evaluation.cut_short);
        }
    }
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
