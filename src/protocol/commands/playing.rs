//! The commands that play a game.

use super::Context;
use crate::board::{Cell, Size};
use crate::game::{Action, Game, Mark, Millis, Move};
use crate::protocol::complaints::show_number;
use crate::protocol::error::{Code, Result};
use crate::protocol::reply::{Done, History, Moved, Snapshot};
use crate::protocol::request::{Flag, OnCell, OnGame};
use crate::protocol::scalars::Coordinate;

/// What a move's request asks for.
#[derive(Clone, Copy)]
pub enum Intent {
    Open,
    Chord,
    Flag(Option<Mark>),
}

pub fn open(context: &mut Context, request: OnCell) -> Result<Moved> {
    play(context, request.game(), (request.row, request.col), Intent::Open)
}

pub fn chord(context: &mut Context, request: OnCell) -> Result<Moved> {
    play(context, request.game(), (request.row, request.col), Intent::Chord)
}

pub fn flag(context: &mut Context, request: Flag) -> Result<Moved> {
    let intent = Intent::Flag(request.mark.map(Mark::from));
    play(context, request.game(), (request.row, request.col), intent)
}

pub fn play(
    Context { games, time, flush, .. }: &mut Context,
    name: &str,
    (row, col): (Coordinate, Coordinate),
    intent: Intent,
) -> Result<Moved> {
    games.play(name, |game| {
        game.check_not_over()?;
        let cell = locate(game.size(), row, col)?;
        let action = match intent {
            Intent::Open => Action::Open,
            Intent::Chord => Action::Chord,
            Intent::Flag(mark) => Action::Mark(mark.unwrap_or(game.tiles()[cell].toggled())),
        };
        if game.layout().is_none() && game.source().no_guess() {
            flush();
        }
        let changed = game.play(Move { action, cell }, || time.now())?;
        Ok(Moved::of(game, &changed, time.now()))
    })
}

fn locate(size: Size, row: Coordinate, col: Coordinate) -> Result<Cell> {
    let along = |field, Coordinate(number), count: usize| {
        if (0.0..count as f64).contains(&number) {
            return Ok(number as u16);
        }
        let (number, last) = (show_number(number), count - 1);
        let message = format!("{field} {number} is off the board: {field}s run from 0 to {last}");
        Err(Code::OutOfBounds.because(message).in_field(field))
    };
    Ok(Cell::new(along("row", row, size.rows())?, along("col", col, size.cols())?))
}

pub fn undo(context: &mut Context, request: OnGame) -> Result<Moved> {
    let now = context.time.now();
    context.games.update(request.game(), |game| match game.undo(now) {
        Some(changed) => Ok(Moved::of(game, &changed, now)),
        None => Err(Code::NothingToUndo.because("no move has changed a cell yet")),
    })
}

pub fn state(context: &mut Context, request: OnGame) -> Result<Snapshot> {
    show_after(context, &request, |_, _| {})
}

pub fn restart(context: &mut Context, request: OnGame) -> Result<Snapshot> {
    show_after(context, &request, Game::restart)
}

pub fn pause(context: &mut Context, request: OnGame) -> Result<Snapshot> {
    show_after(context, &request, Game::pause)
}

pub fn resume(context: &mut Context, request: OnGame) -> Result<Snapshot> {
    show_after(context, &request, Game::resume)
}

fn show_after(
    context: &mut Context,
    request: &OnGame,
    change: fn(&mut Game, Millis),
) -> Result<Snapshot> {
    let now = context.time.now();
    context.games.update(request.game(), |game| {
        change(game, now);
        Ok(Snapshot::of(game, now))
    })
}

pub fn history(context: &mut Context, request: OnGame) -> Result<History> {
    let game = context.games.get(request.game())?;
    Ok(History { moves: game.history().iter().map(Into::into).collect() })
}

pub fn close(context: &mut Context, request: OnGame) -> Result<Done> {
    context.games.remove(request.game()).map(|()| Done {})
}
