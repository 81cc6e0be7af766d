//! The commands that think: `analyze`, `hint` and `review`.

use super::Context;
use crate::board::Position;
use crate::coach;
use crate::game::Status;
use crate::protocol::error::{Code, Error, Result, bad_field, exclude};
use crate::protocol::request::{OnPosition, ReviewGame};
use crate::protocol::scalars::Steps;
use crate::protocol::thoughts::{Analysis, Hint, Review};
use crate::solver::MAX_BUDGET;

pub fn analyze(context: &mut Context, request: OnPosition) -> Result<Analysis> {
    let position = position(context, &request)?;
    let analysis = context.solver.analyze(&position)?;
    note_help(context, &request).map(|()| analysis.into())
}

pub fn hint(context: &mut Context, request: OnPosition) -> Result<Hint> {
    let position = position(context, &request)?;
    let game = context.games.get(request.game()).ok().filter(|_| request.is_about_a_game());
    let hint = match game.filter(|game| game.status() == Status::Ready) {
        Some(game) => coach::first_hint(game),
        None => context.solver.hint(&position)?.ok_or_else(nothing_to_open)?,
    };
    note_help(context, &request).map(|()| hint.into())
}

fn nothing_to_open() -> Error {
    Code::GameOver.because("no safe cell is left to open in this position")
}

pub fn review(context: &mut Context, request: ReviewGame) -> Result<Review> {
    let game = context.games.get(request.game())?;
    if !game.is_over() {
        return Err(Code::GameNotOver.because("only a game that is won or lost can be reviewed"));
    }
    (context.flush)();
    Ok(coach::review(game, steps(request.budget)).into())
}

fn steps(budget: Option<Steps>) -> u64 {
    budget.map_or(MAX_BUDGET, |steps| steps.0)
}

/// The position that a request is about. Also readies the solver for it.
fn position(context: &mut Context, request: &OnPosition) -> Result<Position> {
    let position = match (&request.board, request.mines) {
        (Some(board), Some(mines)) => {
            exclude("board", &[("game", request.names_a_game())])?;
            Position::from_rows(&board.0, mines.0 as usize)
                .map_err(|e| Error::from(e).in_field("board"))?
        }
        (Some(_), None) => {
            return Err(bad_field("mines", "mines is missing: a board needs its total"));
        }
        (None, Some(_)) => return Err(bad_field("mines", "mines goes only with board")),
        (None, None) => {
            let game = context.games.get(request.game())?;
            game.check_not_over().map(|()| game.position())?
        }
    };
    context.solver.set_budget(steps(request.budget));
    (context.flush)();
    Ok(position)
}

fn note_help(context: &mut Context, request: &OnPosition) -> Result<()> {
    if !request.is_about_a_game() {
        return Ok(());
    }
    context.games.update(request.game(), |game| {
        game.assist();
        Ok(())
    })
}
