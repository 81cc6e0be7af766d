//! The commands that play a game.

use super::Context;
use crate::board::{Cell, Size};
use crate::formats::FormatError;
use crate::game::{Game, Move, Stats, Tile};
use crate::protocol::error::{Code, Result};
use crate::protocol::messages::replies::{Done, History, Moved, Snapshot};
use crate::protocol::messages::requests::{Flag, OnCell, OnGame};
use crate::protocol::messages::scalars::Coordinate;

pub fn open(context: &mut Context, request: OnCell) -> Result<Moved> {
    play(context, request.game(), [&request.row, &request.col], request.brief, |cell, _| {
        Move::open(cell)
    })
}

pub fn chord(context: &mut Context, request: OnCell) -> Result<Moved> {
    play(context, request.game(), [&request.row, &request.col], request.brief, |cell, _| {
        Move::chord(cell)
    })
}

pub fn flag(context: &mut Context, request: Flag) -> Result<Moved> {
    play(context, request.game(), [&request.row, &request.col], request.brief, |cell, tile| {
        Move::mark(cell, request.mark.map_or(tile.toggled(), |mark| mark.0))
    })
}

fn play(
    Context { games, flush, .. }: &mut Context,
    name: &str,
    place: [&Coordinate; 2],
    brief: Option<bool>,
    to_move: impl FnOnce(Cell, Tile) -> Move,
) -> Result<Moved> {
    games.play(name, |game| {
        game.check_not_over()?;
        let cell = locate(game.size(), place)?;
        if game.layout().is_none() && game.source().no_guess() {
            flush();
        }
        let changed = game.play(to_move(cell, game.tiles()[cell]))?;
        Ok(if brief == Some(true) {
            Moved::brief(game, &changed)
        } else {
            Moved::of(game, &changed)
        })
    })
}

pub fn locate(size: Size, [row, col]: [&Coordinate; 2]) -> Result<Cell> {
    let along = |field, coordinate: &Coordinate, count: usize| {
        let number = match coordinate {
            &Coordinate::Small(number) if usize::from(number) < count => return Ok(number),
            Coordinate::Small(number) => &number.to_string(),
            Coordinate::Outside(number) => number,
        };
        let last = count - 1;
        let message = format!("{field} {number} is off the board: {field}s run from 0 to {last}");
        Err(Code::OutOfBounds.because(message).in_field(field))
    };
    Ok(Cell::new(along("row", row, size.rows())?, along("col", col, size.cols())?))
}

pub fn undo(context: &mut Context, request: OnGame) -> Result<Moved> {
    context.games.update(request.game(), |game| match game.undo() {
        Some(changed) => Ok(Moved::of(game, &changed)),
        None => Err(Code::NothingToUndo.because("no move has changed a cell yet")),
    })
}

pub fn state(context: &mut Context, request: OnGame) -> Result<Snapshot> {
    context.games.get(request.game()).map(Snapshot::of)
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

fn show_after(context: &mut Context, request: &OnGame, change: fn(&mut Game)) -> Result<Snapshot> {
    context.games.update(request.game(), |game| {
        change(game);
        Ok(Snapshot::of(game))
    })
}

pub fn history(context: &mut Context, request: OnGame) -> Result<History> {
    let game = context.games.get(request.game())?;
    Ok(History { moves: game.history().iter().map(Into::into).collect() })
}

pub fn stats(context: &mut Context, request: OnGame) -> Result<Stats> {
    (context.flush)();
    context.games.update(request.game(), |game| {
        let stats = game.stats().ok_or_else(FormatError::not_dealt)?;
        game.assist();
        Ok(stats)
    })
}

pub fn close(context: &mut Context, request: OnGame) -> Result<Done> {
    context.games.remove(request.game()).map(|()| Done {})
}
