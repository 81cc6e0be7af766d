//! Questions about a game, whose rules may promise more than its position shows.

use super::graded::Ruling;
use crate::board::Cell;
use crate::game::{Game, Guesses, Status};
use crate::players::{evaluate_start_with, first_hint, first_risk};
use crate::solver::{
    Basis, Budget, Evaluation, Explanation, Hint, RatedMove, Reasoner, Solver, percent,
};

const FITS: &str = "a game's own layout fits its position";

/// Rates the `top` best moves of a game that is not over, and also `cells`.
pub fn evaluate_game(
    solver: &mut Solver,
    game: &Game,
    top: usize,
    cells: &[Cell],
    budget: &mut Budget,
) -> Evaluation {
    if game.status() == Status::Ready {
        return evaluate_start_with(solver, game, top, cells, budget);
    }
    if game.rules().guesses != Guesses::Chance {
        return evaluate_under_rule(solver, game, top, cells, budget);
    }
    let evaluation = solver.evaluate_with(&game.position(), top, cells, budget).expect(FITS);
    if good_play_always_wins(game) { without_guessing(evaluation) } else { evaluation }
}

/// Returns the move to make in a game that is not over, or `None` if every covered cell is a mine.
pub fn hint_game(
    solver: &mut Solver,
    game: &Game,
    near: Option<Cell>,
    budget: &mut Budget,
) -> Option<Hint> {
    let mut hint = match game.status() {
        Status::Ready => first_hint(game),
        _ => solver.hint_near_within(&game.position(), near, budget).expect(FITS)?,
    };
    if hint.risk > 0.0 && game.status() == Status::Ready {
        hint.win_chance = Some(evaluate_game(solver, game, 0, &[], budget).win_chance);
    } else if hint.risk > 0.0 && hint.exact && game.rules().guesses != Guesses::Chance {
        hint.win_chance = Some(1.0);
        hint.reason = "No cell is certain, so the rule makes this guess safe.".into();
    }
    Some(hint.with_flags(|cell| game.tiles()[cell].has_flag()))
}

/// Explains a cell of a game that is not over. It returns `None` if the cell is open or off the
/// board.
pub fn explain_game(
    solver: &mut Solver,
    game: &Game,
    cell: Cell,
    budget: &mut Budget,
) -> Option<Explanation> {
    if game.status() != Status::Ready {
        let explanation = solver.explain_within(&game.position(), cell, budget).expect(FITS)?;
        return Some(explanation.with_flags(|cell| game.tiles()[cell].has_flag()));
    }
    let risk = game.size().contains(cell).then(|| first_risk(game, cell))?;
    let text = match risk {
        0.0 => "The first open is safe here.".into(),
        _ => format!("Nothing is open yet, so every cell has a risk of {}.", percent(risk)),
    };
    Some(Explanation::new(risk, text))
}

/// Returns whether the game's own rules promise that it can be won without luck.
pub fn good_play_always_wins(game: &Game) -> bool {
    let source = game.source();
    let is_from_start = source.no_guess_start().is_none_or(|cell| game.start() == Some(cell));
    source.no_guess() && is_from_start || game.rules().guesses != Guesses::Chance
}

/// Under a rule on guesses good play always wins, so a move is worth its chance of surviving.
fn evaluate_under_rule(
    solver: &mut Solver,
    game: &Game,
    top: usize,
    cells: &[Cell],
    budget: &mut Budget,
) -> Evaluation {
    let (position, mut reasoner, refusals) =
        (game.position(), Reasoner::default(), budget.refusals());
    let analysis = solver.analyze_within(&position, budget).expect(FITS);
    let hint = (top > 0).then(|| solver.hint_near_within(&position, None, budget).expect(FITS));
    let hinted = hint.flatten().map(|hint| hint.cell);
    let order = |cell: Cell| (Some(cell) != hinted, analysis.risk(cell).to_bits(), cell);
    let best_first = |a: &RatedMove, b: &RatedMove| {
        b.win_chance.total_cmp(&a.win_chance).then_with(|| order(a.cell).cmp(&order(b.cell)))
    };
    let rule = game.rules().guesses;
    reasoner.begin_at(&position);
    let mut rate = |cell| {
        let risk = analysis.risk(cell);
        let ruling = (0.0 < risk && risk < 1.0).then(|| {
            let is_free = rule == Guesses::Kind || analysis.safe_cells().is_empty();
            Ruling::under(rule, is_free || reasoner.assess(vec![cell], budget).is_forced)
        });
        RatedMove { cell, risk, win_chance: Ruling::safety(ruling.flatten(), risk) }
    };
    let mut candidates: Vec<_> =
        position.covered_cells().filter(|&c| analysis.risk(c) < 1.0).collect();
    candidates.sort_unstable_by_key(|&cell| order(cell));
    let (mut moves, mut sure_wins) = (Vec::new(), 0);
    for cell in candidates {
        if sure_wins == top {
            break;
        }
        let rated = rate(cell);
        sure_wins += usize::from(rated.win_chance == 1.0);
        moves.push(rated);
    }
    moves.sort_unstable_by(best_first);
    moves.truncate(top);
    let is_covered = |&cell: &Cell| game.tile(cell).is_some_and(|tile| tile.count().is_none());
    moves.extend(cells.iter().copied().filter(is_covered).map(rate));
    moves.sort_unstable_by(best_first);
    moves.dedup();
    let cut_short = !analysis.is_exact() || budget.refusals() > refusals;
    let basis = if cut_short { Basis::Rough } else { Basis::Search };
    Evaluation { win_chance: 1.0, moves, basis, exact: analysis.is_exact(), cut_short }
}

/// Logic alone wins the game, so a move can lose only by being a mine.
fn without_guessing(mut evaluation: Evaluation) -> Evaluation {
    evaluation.win_chance = 1.0;
    evaluation.moves.iter_mut().for_each(|rated| rated.win_chance = 1.0 - rated.risk);
    evaluation.moves.sort_by(|a, b| b.win_chance.total_cmp(&a.win_chance));
    evaluation.basis = evaluation.basis.max(Basis::Model);
    evaluation
}
