//! The commands that think: `analyze`, `hint` and `review`.

use super::Context;
use crate::board::Position;
use crate::game::Status;
use crate::players;
use crate::protocol::error::{Code, Error, Result, bad_field, exclude};
use crate::protocol::messages::file_payload::FileFields;
use crate::protocol::messages::requests::{OnPosition, ReviewGame};
use crate::protocol::messages::scalars::Steps;
use crate::protocol::messages::solver_replies::{Analysis, Hint, Review};
use crate::review::review_within;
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
        Some(game) => players::first_hint(game),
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
    Ok(review_within(game, steps(request.budget)).into())
}

fn steps(budget: Option<Steps>) -> u64 {
    budget.map_or(MAX_BUDGET, |steps| steps.0)
}

/// The position that a request is about. Also readies the solver for it.
fn position(context: &mut Context, request: &OnPosition) -> Result<Position> {
    check_fields(request)?;
    (context.flush)();
    context.solver.set_budget(steps(request.budget));
    if let (Some(board), Some(mines)) = (&request.board, request.mines) {
        let position = Position::from_rows(&board.0, mines.0 as usize);
        return position.map_err(|error| Error::from(error).in_field("board"));
    }
    if let Some(data) = &request.data {
        let (encoding, mines) = (request.encoding, request.mines);
        return Ok(FileFields { data, encoding, format: None, mines }.position()?.0);
    }
    let game = context.games.get(request.game())?;
    Ok(game.check_not_over().map(|()| game.position())?)
}

fn check_fields(request: &OnPosition) -> Result<()> {
    let game = ("game", request.names_a_game());
    match request {
        OnPosition { board: Some(_), .. } => {
            exclude("board", &[game, ("data", request.data.is_some())])?
        }
        OnPosition { data: Some(_), .. } => exclude("data", &[game])?,
        _ => {}
    }
    match request {
        OnPosition { board: Some(_), mines: None, .. } => {
            Err(bad_field("mines", "mines is missing: a board needs its total"))
        }
        OnPosition { board: None, mines: Some(_), .. } => {
            Err(bad_field("mines", "mines goes only with board"))
        }
        OnPosition { data: None, encoding: Some(_), .. } => {
            Err(bad_field("encoding", "encoding goes only with data"))
        }
        _ => Ok(()),
    }
}

fn note_help(context: &mut Context, request: &OnPosition) -> Result<()> {
    if request.is_about_a_game() { context.note_help(request.game()) } else { Ok(()) }
}
