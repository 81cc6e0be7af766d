//! The guess rules decide a guess by whether it was forced, and move unseen mines to give that
//! outcome.
//!
//! No open count ever changes, so the latest layout explains the whole game so far.

use sha1::{Digest, Sha1};

use super::{Game, Guesses, Move, Status};
use crate::board::{Cell, Layout};
use crate::deal::{Fate, layout_with_fate};
use crate::solver::{Budget, MAX_BUDGET, Reasoner};

/// A layout is drawn at most this many times, if the player's flags keep ruling it out.
const MAX_DRAWS: u64 = 32;

impl Game {
    /// Changes the rule for later guesses. Moves that were recorded with their final layout are
    /// played under [`Guesses::Chance`], and the rule is set after them.
    pub(crate) fn set_guesses(&mut self, guesses: Guesses) {
        self.rules.guesses = guesses;
    }

    /// Draws a new layout if the current one would give the move a different outcome from the
    /// rule's. If no layout fits, or the budget runs out, the current layout decides the move.
    pub(super) fn apply_guess_rule(&mut self, mv: Move) {
        let (cells, budget) = (self.targets(mv), &mut Budget::new(MAX_BUDGET));
        let Some(fate) = self.overruling_fate(&cells, budget) else { return };
        let (position, seed) = (self.position(), self.seed_of_draw(&cells));
        let mut draws = (0..MAX_DRAWS)
            .map_while(|draw| layout_with_fate(&position, &cells, fate, seed ^ draw, budget).ok());
        if let Some(layout) = draws.find(|layout| !self.would_have_won_by_flags(layout)) {
            self.field.set_layout(Some(layout));
        }
    }

    /// Returns the outcome that the rule requires for opening `cells`, if the current layout would
    /// give the opposite one.
    fn overruling_fate(&self, cells: &[Cell], budget: &mut Budget) -> Option<Fate> {
        let explodes = cells.iter().any(|&cell| self.field.is_mine(cell));
        let is_overruled = match (self.rules.guesses, explodes) {
            (Guesses::Chance, _) | (Guesses::Fair | Guesses::Kind, false) => false,
            (Guesses::Kind, true) => true,
            (Guesses::Fair | Guesses::Strict, true) => self.is_forced(cells, budget) == Some(true),
            (Guesses::Strict, false) => self.is_forced(cells, budget) == Some(false),
        };
        is_overruled.then_some(if explodes { Fate::Survive } else { Fate::Explode })
    }

    /// Returns whether opening `cells` is a forced guess rather than a needless one. Returns `None`
    /// if it is no guess, or if the budget runs out.
    fn is_forced(&self, cells: &[Cell], budget: &mut Budget) -> Option<bool> {
        if cells.is_empty() {
            return None;
        } else if self.status == Status::Ready {
            return Some(true);
        }
        let mut reasoner = Reasoner::default();
        reasoner.begin_at(&self.position());
        let found = reasoner.assess(cells.to_vec(), budget);
        (found.exact && !matches!(found.risk, 0.0 | 1.0)).then_some(found.is_forced)
    }

    /// Derives the seed for a new layout from data that a save holds, so that a loaded game
    /// continues exactly as the saved one would.
    fn seed_of_draw(&self, cells: &[Cell]) -> u64 {
        let mut hash = Sha1::new_with_prefix(self.layout().map(Layout::bitmap).unwrap_or_default());
        hash.update((self.field.opened() as u64).to_le_bytes());
        cells
            .iter()
            .for_each(|cell| hash.update([cell.row, cell.col].map(u16::to_le_bytes).concat()));
        u64::from_le_bytes(*hash.finalize().first_chunk().expect("a digest has 20 bytes"))
    }

    /// Returns whether the player's flags would already have won on `layout`. The game went on, so
    /// the player knows that such a layout is not the true one.
    fn would_have_won_by_flags(&self, layout: &Layout) -> bool {
        self.rules.win_by_flags && {
            let mut replay =
                Self::from_layout(layout.clone(), self.rules.with_guesses(Guesses::Chance));
            self.history.iter().for_each(|played| _ = replay.play(played.mv()));
            replay.is_over()
        }
    }
}
