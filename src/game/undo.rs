//! Undo, restart, and copies of a game as it stood after an earlier move.

use super::field::truncate_compactly;
use super::{Action, Clicks, Game, Move, NoGuessStart, Played, Source, Status};
use crate::board::Cell;

impl Game {
    /// Takes back the last move that changed a cell, and all that followed it. Returns the cells
    /// that this changed, or `None` if there is no such move. The clock keeps its time.
    pub fn undo(&mut self) -> Option<Vec<Cell>> {
        let current = self.field.version();
        let last = self.history.iter().rposition(|played| played.version() < current)?;
        let played = self.history[last];
        let changed = self.field.changed_since(played.version());
        self.rewind(last);
        let was_the_deal = self.status == Status::Ready && played.mv().action == Action::Open;
        if was_the_deal && self.recipe().is_some() {
            self.field.set_layout(None);
        }
        self.assisted = true;
        Some(changed)
    }

    /// Begins again on the same mines. A no-guess board has its start opened again, and a game
    /// that is not dealt yet only loses its marks.
    pub fn restart(&mut self) {
        if self.layout().is_some() {
            self.freeze_layout();
            self.elapsed = 0;
        }
        self.rewind(0);
        self.wasted = Clicks::default();
        self.recording = None;
        if let Some(start) = self.source.no_guess_start() {
            self.play(Move::open(start)).expect("any cell of a fresh layout opens");
        }
    }

    /// Copies the game as it stood after the first `moves` of its history, with the same mines and
    /// the clock of that time. Returns `None` if the history is shorter than that.
    pub fn after(&self, moves: usize) -> Option<Self> {
        let kept = self.history.get(..moves)?;
        let elapsed = kept.last().map_or(0, Played::at_ms);
        let mut copy = Self { elapsed, paused: false, ..self.clone() };
        if self.layout().is_some() && Played::first_open(kept).is_none() {
            copy.freeze_layout();
        }
        if moves < self.history.len() {
            copy.rewind(moves);
            copy.wasted = Clicks::default();
        }
        Some(copy)
    }

    /// Turns the dealt mines into a fixed layout, so that a later first open does not deal again.
    fn freeze_layout(&mut self) {
        let start = self.source.no_guess_start().or(self.start().filter(|_| self.no_guess()));
        self.source =
            Source::Layout(start.map(|start| NoGuessStart { start, level: self.level() }));
    }

    /// Truncates the history to `moves`. The moves that remain must not have ended the game.
    fn rewind(&mut self, moves: usize) {
        self.field.rewind(self.history.get(moves).map_or(0, Played::version));
        truncate_compactly(&mut self.history, moves);
        self.status = if self.field.opened() == 0 { Status::Ready } else { Status::Playing };
        self.resume();
    }
}
