//! Win chances in a game, whose rules may promise more than its position shows.

use crate::board::Cell;
use crate::game::{Game, Status};
use crate::players::evaluate_start_with;
use crate::solver::{Basis, Budget, Evaluation, Solver};

/// Rates the `top` best moves of a game that is not over, and also `cells`.
pub fn evaluate_game(
    solver: &mut Solver,
    game: &Game,
    (top, cells): (usize, &[Cell]),
    budget: &mut Budget,
) -> Evaluation {
    if game.status() == Status::Ready {
        return evaluate_start_with(solver, game, (top, cells), budget);
    }
    let evaluation = solver.evaluate_with(&game.position(), (top, cells), budget);
    let evaluation = evaluation.expect("a game's own layout fits its position");
    let source = game.source();
    let needs_no_guess =
        source.no_guess() && source.no_guess_start().is_none_or(|cell| game.start() == Some(cell));
    if needs_no_guess { without_guessing(evaluation) } else { evaluation }
}

/// Logic alone wins the game, so a move can lose only by being a mine.
fn without_guessing(mut evaluation: Evaluation) -> Evaluation {
    evaluation.win_chance = 1.0;
    evaluation.moves.iter_mut().for_each(|rated| rated.win_chance = 1.0 - rated.risk);
    evaluation.moves.sort_by(|a, b| b.win_chance.total_cmp(&a.win_chance));
    evaluation.basis = evaluation.basis.max(Basis::Model);
    evaluation
}
