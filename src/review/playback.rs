//! Going through a game's history again.

use crate::board::{Cell, Position};
use crate::game::{Game, Guesses, Played};
use crate::solver::{Budget, SETUP_STEPS_PER_CELL};

pub struct Playback<'a> {
    history: &'a [Played],
    /// The game as it stood after the moves so far.
    pub game: Game,
}

impl<'a> Playback<'a> {
    /// Begins before the first move.
    pub fn new(game: &'a Game) -> Self {
        let mut start = game.after(0).expect("no history is shorter than no moves");
        // The latest layout explains every move, so no rule may move a mine again.
        start.set_guesses(Guesses::Chance);
        Self { history: game.history(), game: start }
    }

    /// Plays the next move, and returns the cells that it changed.
    pub fn step(&mut self) -> Vec<Cell> {
        let played = self.history[self.game.history().len()];
        self.game.play_at(played.mv(), played.at_ms()).expect("a game's own moves play again")
    }

    /// Goes forward to just before the move at `index`.
    pub fn seek(&mut self, index: usize) {
        (self.game.history().len()..index).for_each(|_| _ = self.step());
    }

    /// Seeks to `index`, and returns the position there if the budget can pay for the solver to
    /// load it.
    pub fn position_at(&mut self, index: usize, budget: &mut Budget) -> Option<Position> {
        self.seek(index);
        budget.spend(SETUP_STEPS_PER_CELL * self.game.size().area()).ok()?;
        Some(self.game.position())
    }
}
