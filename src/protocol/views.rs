//! How a game looks on the wire.

use super::reply::{
    Cell, Change, Dimensions, GameResult, MoveCommand, Moved, PastMove, Progress, Snapshot,
};
use crate::board::{self, Size};
use crate::deal::Recipe;
use crate::game::{Action, Game, Millis, Played, Tile};

impl From<board::Cell> for Cell {
    fn from(board::Cell { row, col }: board::Cell) -> Self {
        Self { row, col }
    }
}

impl From<(Size, usize)> for Dimensions {
    fn from((size, mines): (Size, usize)) -> Self {
        Self { rows: size.rows(), cols: size.cols(), mines }
    }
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
    fn from(&Played { mv, at, .. }: &Played) -> Self {
        let mark = match mv.action {
            Action::Mark(mark) => Some(mark.into()),
            Action::Open | Action::Chord => None,
        };
        Self { cmd: mv.action.into(), at: mv.cell.into(), mark, at_ms: at }
    }
}

impl Progress {
    fn of(game: &Game, now: Millis) -> Self {
        Self {
            status: game.status().into(),
            mines_left: game.mines_left(),
            safe_left: game.safe_left(),
            elapsed_ms: game.elapsed(now),
            result: GameResult::of(game).map(Box::new),
        }
    }
}

impl GameResult {
    /// `None` until the game is over: a result gives the mines away.
    fn of(game: &Game) -> Option<Self> {
        let layout = game.layout().filter(|_| game.is_over())?;
        let bbbv = game.bbbv()?;
        Some(Self {
            solution: layout.solution(),
            start: game.start()?.into(),
            bbbv: bbbv.total,
            solved_bbbv: bbbv.solved,
            clicks: game.history().len(),
            assisted: game.is_assisted(),
            seed: game.source().recipe().map(Recipe::seed),
        })
    }
}

impl Snapshot {
    pub fn of(game: &Game, now: Millis) -> Self {
        Self {
            dimensions: (game.size(), game.mines()).into(),
            origin: game.source().origin().into(),
            first_click: game.source().first_click().into(),
            no_guess: game.source().no_guess(),
            win_by_flags: game.win_by_flags(),
            progress: Progress::of(game, now),
            paused: game.is_paused(),
            assisted: game.is_assisted(),
            board: game.tiles().draw(Tile::symbol),
        }
    }
}

impl Moved {
    pub fn of(game: &Game, changed: &[board::Cell], now: Millis) -> Self {
        let change =
            |&cell: &board::Cell| Change { at: cell.into(), cell: game.tiles()[cell].symbol() };
        Self { progress: Progress::of(game, now), changed: changed.iter().map(change).collect() }
    }
}
