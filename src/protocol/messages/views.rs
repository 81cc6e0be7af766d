//! How a game looks on the wire.

use super::replies::{
    Change, Dimensions, GameResult, MoveCommand, Moved, PastMove, Progress, Snapshot,
};
use crate::board::{Cell, Size};
use crate::deal::Recipe;
use crate::game::{Action, Game, Move, Played, Status};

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
    fn from(played: &Played) -> Self {
        let Move { action, cell } = played.mv();
        let mark = match action {
            Action::Mark(mark) => Some(mark),
            Action::Open | Action::Chord => None,
        };
        Self { cmd: action.into(), at: cell, mark, at_ms: played.at_ms() }
    }
}

impl Progress {
    fn of(game: &Game) -> Self {
        Self { result: GameResult::of(game).map(Box::new), ..Self::without_result(game) }
    }

    fn without_result(game: &Game) -> Self {
        Self {
            status: game.status(),
            mines_left: game.mines_left(),
            safe_left: game.safe_left(),
            elapsed_ms: game.elapsed_ms(),
            result: None,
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
            start: game.start()?,
            bbbv: bbbv.total,
            solved_bbbv: bbbv.solved,
            clicks: game.history().len(),
            assisted: game.is_assisted(),
            seed: game.recipe().map(Recipe::seed),
        })
    }
}

impl Snapshot {
    pub fn of(game: &Game) -> Self {
        Self {
            dimensions: (game.size(), game.mines()).into(),
            origin: game.source().origin(),
            first_click: game.source().first_click(),
            no_guess: game.source().no_guess(),
            win_by_flags: game.rules().win_by_flags,
            progress: Progress::of(game),
            paused: game.is_paused(),
            assisted: game.is_assisted(),
            board: game.board(),
        }
    }
}

impl Moved {
    pub fn of(game: &Game, changed: &[Cell]) -> Self {
        Self { progress: Progress::of(game), changed: changes(game, changed) }
    }

    /// Without what only a person wants to see at the end of a game.
    pub fn brief(game: &Game, changed: &[Cell]) -> Self {
        let shown = if game.status() == Status::Lost { &[] } else { changed };
        Self { progress: Progress::without_result(game), changed: changes(game, shown) }
    }
}

fn changes(game: &Game, cells: &[Cell]) -> Vec<Change> {
    let change = |&at: &Cell| Change { row: at.row, col: at.col, cell: game.tiles()[at].symbol() };
    cells.iter().map(change).collect()
}
