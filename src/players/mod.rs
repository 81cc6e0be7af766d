//! Programs that play, and the one loop that lets them.
//!
//! ```
//! use minewire::deal::{Dealing, Preset};
//! use minewire::game::{Game, Rules, Status};
//! use minewire::players::{SolverPlayer, play};
//!
//! let mut game = Game::new(Preset::Beginner.recipe(Dealing::NoGuess), Rules::default());
//! assert_eq!(play(&mut game, &mut SolverPlayer::new())?, Status::Won);
//! # Ok::<(), minewire::players::PlayError>(())
//! ```

mod book;
mod interval;
mod luck;
mod solver_player;
mod start;

pub use luck::{LuckMeter, Score};
pub use solver_player::SolverPlayer;
pub use start::{evaluate_start, evaluate_start_cells};

pub(crate) use interval::{Mean, confidence_interval};
pub(crate) use start::{best_start, evaluate_start_with, first_hint, first_risk};
#[cfg(feature = "training")]
pub(crate) use {book::Book, luck::Turn};

use crate::board::{Cell, Position};
use crate::game::{Game, Mark, Move, MoveError, Status, Tile};

/// Chooses moves from what a player sees. It is never shown the mines.
pub trait Player {
    /// Returns the cells to open next, in order. A cell that an earlier one's flood opens is
    /// skipped.
    fn choose(&mut self, position: &Position) -> Vec<Cell>;

    /// This is called once a game, before the first choice, for a player that keeps state.
    fn begin(&mut self, _position: &Position) {}

    /// This is called for each cell that opens after [`Self::begin`], with its count.
    fn observe(&mut self, _cell: Cell, _count: u8) {}
}

/// Why a game could not be played to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The player chose no cell.
    #[error("the player chose no cell")]
    NoChoice,
    /// The game refused a move.
    #[error(transparent)]
    Move(#[from] MoveError),
}

/// Lets `player` finish `game`, and tells how it ended. If nothing is open yet, the first open is
/// made for it, at the best start.
pub fn play(game: &mut Game, player: &mut (impl Player + ?Sized)) -> Result<Status, PlayError> {
    play_from(game, best_start(game), player)
}

fn play_from(
    game: &mut Game,
    start: Cell,
    player: &mut (impl Player + ?Sized),
) -> Result<Status, PlayError> {
    if game.status() == Status::Ready {
        open(game, start)?;
    }
    let mut position = game.position();
    player.begin(&position);
    while !game.is_over() {
        take_turn(game, player, &mut position)?;
    }
    Ok(game.status())
}

fn take_turn(
    game: &mut Game,
    player: &mut (impl Player + ?Sized),
    position: &mut Position,
) -> Result<(), PlayError> {
    let cells = player.choose(position);
    for (index, &cell) in cells.iter().enumerate() {
        if game.is_over() || index > 0 && position.count(cell).is_some() {
            continue;
        }
        for changed in open(game, cell)? {
            if let Tile::Open(count) = game.tiles()[changed] {
                position.open(changed, count);
                player.observe(changed, count);
            }
        }
    }
    if cells.is_empty() { Err(PlayError::NoChoice) } else { Ok(()) }
}

/// A player sees no flags, so one that a person left on its cell is lifted.
fn open(game: &mut Game, cell: Cell) -> Result<Vec<Cell>, MoveError> {
    if game.tile(cell) == Some(Tile::FLAG) {
        game.play(Move::mark(cell, Mark::None))?;
    }
    game.play(Move::open(cell))
}
