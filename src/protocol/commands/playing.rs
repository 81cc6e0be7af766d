//! The commands that play a game, show it and go back in it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::board::Cell;
use crate::formats::FormatError;
use crate::game::{Action, Game, Guesses, Mark, Move, MoveError, Played, Stats, Status, Tile};
use crate::protocol::context::Context;
use crate::protocol::error::{Code, Result, bad_field};
use crate::protocol::request::request;
use crate::protocol::snapshot::{Progress, Snapshot};
use crate::protocol::values::{Coordinate, Integer, Name, Word, locate};
use crate::replay::{MousePoint, mouse_path};

// Moves

/// Declares a request that makes a move.
macro_rules! move_request {
    (pub struct $name:ident { $($fields:tt)* }) => {
        request! {
            pub struct $name on game {
                /// The row, from 0 at the top.
                row: Coordinate,
                /// The column, from 0 at the left.
                col: Coordinate,
                $($fields)*
                /// If the move ends the game, leave out `result`, and after a loss the changed
                /// cells too.
                brief: Option<bool>,
                /// Accept a click that can do nothing on this cell, and count it in `stats`.
                lenient: Option<bool>,
            }
        }

        impl $name {
            fn click(&self) -> Click<'_> {
                let (brief, lenient) = (self.brief == Some(true), self.lenient == Some(true));
                Click { game: self.game(), row: &self.row, col: &self.col, brief, lenient }
            }
        }
    };
}

/// What the requests for a move have in common.
struct Click<'a> {
    game: &'a str,
    row: &'a Coordinate,
    col: &'a Coordinate,
    brief: bool,
    lenient: bool,
}

move_request! {
    pub struct OnCell {}
}

move_request! {
    pub struct Flag {
        /// The mark to set. Absent, a flag is removed and any other covered cell gets one.
        mark: Option<Word<Mark>>,
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Moved {
    #[serde(flatten)]
    pub progress: Progress,
    /// Every cell whose character changed, once, in row order.
    pub changed: Vec<Change>,
}

/// A cell and the character that it now shows.
#[derive(Serialize, JsonSchema)]
pub struct Change {
    /// The row, from 0 at the top.
    pub row: u16,
    /// The column, from 0 at the left.
    pub col: u16,
    /// The character, as in `board`.
    #[schemars(pattern(r"^[#F?0-8@*X]$"))]
    pub cell: char,
}

impl Moved {
    fn of(game: &Game, changed: &[Cell]) -> Self {
        Self { progress: Progress::of(game), changed: changes(game, changed) }
    }

    /// Builds a reply without the result, and after a loss without the changed cells.
    fn brief(game: &Game, changed: &[Cell]) -> Self {
        let shown = if game.status() == Status::Lost { &[] } else { changed };
        Self { progress: Progress::without_result(game), changed: changes(game, shown) }
    }
}

fn changes(game: &Game, cells: &[Cell]) -> Vec<Change> {
    let change = |&at: &Cell| Change { row: at.row, col: at.col, cell: game.tiles()[at].symbol() };
    cells.iter().map(change).collect()
}

pub fn open(context: &mut Context, request: OnCell) -> Result<Moved> {
    play(context, request.click(), |cell, _| Move::open(cell))
}

pub fn chord(context: &mut Context, request: OnCell) -> Result<Moved> {
    play(context, request.click(), |cell, _| Move::chord(cell))
}

pub fn flag(context: &mut Context, request: Flag) -> Result<Moved> {
    play(context, request.click(), |cell, tile| {
        Move::mark(cell, request.mark.map_or(tile.toggled(), |mark| mark.0))
    })
}

fn play(
    Context { games, flush, .. }: &mut Context,
    click: Click,
    to_move: impl FnOnce(Cell, Tile) -> Move,
) -> Result<Moved> {
    games.play(click.game, |game| {
        game.check_not_over()?;
        let cell = locate(game.size(), click.row, click.col)?;
        let deals_no_guess = game.layout().is_none() && game.no_guess();
        if deals_no_guess || game.rules().guesses != Guesses::Chance {
            flush();
        }
        let mv = to_move(cell, game.tiles()[cell]);
        let changed = match game.play(mv) {
            Err(error) if click.lenient && is_wasted_click(&error) => {
                game.count_refused_click(mv.action);
                Vec::new()
            }
            outcome => outcome?,
        };
        Ok(if click.brief { Moved::brief(game, &changed) } else { Moved::of(game, &changed) })
    })
}

/// Returns whether a move was refused only because of what its cell shows.
fn is_wasted_click(error: &MoveError) -> bool {
    use MoveError::{AlreadyOpen, FlagMismatch, Flagged, NotOpen};
    matches!(error, AlreadyOpen(_) | Flagged(_) | NotOpen(_) | FlagMismatch { .. })
}

// The game as a whole

request! {
    pub struct OnGame on game {}
}

#[derive(Serialize, JsonSchema)]
pub struct Done {}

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

request! {
    pub struct CopyGame on game {
        /// The copy's name. It takes the place of any other game of that name.
        to: Name,
        /// Keep only this many moves of the history, with the clock as it then stood.
        at: Option<Integer>,
    }
}

pub fn copy(context: &mut Context, request: CopyGame) -> Result<Snapshot> {
    let original = context.games.get(request.game())?;
    let copy = match request.at {
        None => original.clone(),
        Some(at) => original.after(at.get()).ok_or_else(|| {
            let moves = original.history().len();
            bad_field("at", format!("at must be from 0 to {moves}, the length of the history"))
        })?,
    };
    let snapshot = context.begin(&request.to.0, copy.into_assisted())?;
    context.mark_assisted(request.game()).map(|()| snapshot)
}

// The history

request! {
    pub struct AskHistory on game {
        /// For a game that was imported from a replay, also reply with the pointer's path.
        mouse: Option<bool>,
    }
}

#[derive(Serialize, JsonSchema)]
pub struct History {
    /// Each accepted move, oldest first.
    pub moves: Vec<PastMove>,
    /// With `mouse`, where a replay's pointer was over the board, from the first open on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<MousePoint>")]
    pub mouse: Option<Vec<MousePoint>>,
}

/// The command that made a move.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MoveCommand {
    Open,
    Flag,
    Chord,
}

/// An accepted move.
#[derive(Serialize, JsonSchema)]
pub struct PastMove {
    pub cmd: MoveCommand,
    #[serde(flatten)]
    pub at: Cell,
    /// For a `flag`, the mark that the cell was left with.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Mark")]
    pub mark: Option<Mark>,
    /// The game's clock when the move was made.
    pub at_ms: u64,
}

impl From<Action> for MoveCommand {
    fn from(action: Action) -> Self {
        match action {
            Action::Open => Self::Open,
            Action::Chord => Self::Chord,
            Action::Mark(_) => Self::Flag,
        }
    }
}

impl From<&Played> for PastMove {
    fn from(played: &Played) -> Self {
        let Move { action, cell } = played.mv();
        let mark = match action {
            Action::Mark(mark) => Some(mark),
            Action::Open | Action::Chord => None,
        };
        Self { cmd: action.into(), at: cell, mark, at_ms: played.at_ms() }
    }
}

pub fn history(context: &mut Context, request: AskHistory) -> Result<History> {
    let game = context.games.get(request.game())?;
    let mouse = request.mouse.filter(|&is_wanted| is_wanted).and_then(|_| mouse_path(game));
    Ok(History { moves: game.history().iter().map(Into::into).collect(), mouse })
}
