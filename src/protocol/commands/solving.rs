//! The commands that think: `analyze`, `hint`, `evaluate` and `review`.

use super::Context;
use super::playing::locate;
use super::subject::Subject;
use crate::board::{Cell, Position};
use crate::game::{MoveError, Status};
use crate::players::first_hint;
use crate::protocol::error::{Code, Error, Result, exclude};
use crate::protocol::messages::lists::Place;
use crate::protocol::messages::scalars::Steps;
use crate::protocol::messages::solver_replies::{Analysis, Hint, Review};
use crate::protocol::messages::solver_requests::{Analyze, Evaluate, OnPosition, ReviewGame};
use crate::review::{evaluate_game, review_within};
use crate::solver::{Budget, Evaluation, MAX_BUDGET};

const DEFAULT_TOP: usize = 5;

pub fn analyze(context: &mut Context, request: Analyze) -> Result<Analysis> {
    let subject = Subject::of(context, &request.position_fields())?;
    let analysis = context.solver.analyze_within(&subject.position, &mut budget(request.budget))?;
    subject.note_help(context)?;
    let board = subject.board.filter(|_| request.echo == Some(true));
    let mines = board.is_some().then(|| subject.position.mines());
    Ok(Analysis { board, mines, ..analysis.into() })
}

pub fn hint(context: &mut Context, request: OnPosition) -> Result<Hint> {
    let subject = Subject::of(context, &request.position_fields())?;
    let (solver, budget) = (&mut *context.solver, &mut budget(request.budget));
    let hint = match subject.game.map(|name| context.games.get(name)).transpose()? {
        Some(game) if game.status() == Status::Ready => {
            let mut hint = first_hint(game);
            let is_guess = hint.risk > 0.0;
            hint.win_chance =
                is_guess.then(|| evaluate_game(solver, game, (0, &[]), budget).win_chance);
            hint
        }
        _ => solver.hint_within(&subject.position, budget)?.ok_or_else(nothing_to_open)?,
    };
    subject.note_help(context).map(|()| hint.into())
}

fn nothing_to_open() -> Error {
    Code::GameOver.because("no safe cell is left to open in this position")
}

pub fn evaluate(context: &mut Context, request: Evaluate) -> Result<Evaluation> {
    if request.cells.is_some() {
        exclude("cells", &[("top", request.top.is_some())])?;
    }
    let subject = Subject::of(context, &request.position_fields())?;
    let places = request.cells.iter().flat_map(|cells| &cells.0);
    let cells: Vec<_> =
        places.map(|place| covered(&subject.position, place)).collect::<Result<_>>()?;
    let default_top = if request.cells.is_some() { 0 } else { DEFAULT_TOP };
    let moves = (request.top.map_or(default_top, |top| top.0 as usize), &cells[..]);
    let (solver, budget) = (&mut *context.solver, &mut budget(request.budget));
    let evaluation = match subject.game {
        Some(name) => evaluate_game(solver, context.games.get(name)?, moves, budget),
        None => solver.evaluate_with(&subject.position, moves, budget)?,
    };
    subject.note_help(context).map(|()| evaluation)
}

fn covered(position: &Position, Place { row, col }: &Place) -> Result<Cell> {
    let cell = locate(position.size(), [row, col]).and_then(|cell| match position.count(cell) {
        Some(_) => Err(MoveError::AlreadyOpen(cell).into()),
        None => Ok(cell),
    });
    cell.map_err(|error| error.in_field("cells"))
}

pub fn review(context: &mut Context, request: ReviewGame) -> Result<Review> {
    let game = context.games.get(request.game())?;
    if !game.is_over() {
        return Err(Code::GameNotOver.because("only a game that is won or lost can be reviewed"));
    }
    (context.flush)();
    Ok(Review::from(&review_within(game, budget(request.budget).left())))
}

fn budget(steps: Option<Steps>) -> Budget {
    Budget::new(steps.map_or(MAX_BUDGET, |steps| steps.0.min(MAX_BUDGET)))
}
