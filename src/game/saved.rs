//! A saved game is restored by playing its moves again.

use std::sync::Arc;

use super::rules::first_open;
use super::{Clicks, Game, Guesses, Millis, Move, MoveError, Rules, Source};
use crate::board::Layout;

/// Why the parts of a saved game do not belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inconsistent {
    #[error("move {number} cannot be made: {error}")]
    Move { number: usize, error: MoveError },
    #[error("move {0} comes after the time on the clock")]
    Time(usize),
    #[error("the layout does not go with the seed, the rule and the first open")]
    Layout,
}

/// These are the parts of a game that a save stores.
pub struct SavedGame {
    pub source: Source,
    pub layout: Option<Layout>,
    pub rules: Rules,
    pub assisted: bool,
    pub elapsed: Millis,
    pub wasted: Clicks,
    pub recording: Option<Arc<[u8]>>,
    /// Each move comes with its time, and the times never decrease.
    pub moves: Vec<(Move, Millis)>,
}

impl Game {
    /// Rebuilds a saved game, with its clock paused.
    pub(crate) fn restore(saved: SavedGame) -> Result<Self, Inconsistent> {
        check_layout(&saved)?;
        // The saved layout is consistent with every move, so the guess rule must not move mines
        // while they are replayed.
        let classic = saved.rules.with_guesses(Guesses::Chance);
        let mut game = match (saved.source.recipe(), saved.layout) {
            (_, Some(layout)) => Self::from_layout(layout, classic),
            (Some(&recipe), None) => Self::new(recipe, classic),
            (None, None) => return Err(Inconsistent::Layout),
        };
        game.history.reserve_exact(saved.moves.len());
        for (number, (mv, at)) in (1..).zip(saved.moves) {
            if at > saved.elapsed {
                return Err(Inconsistent::Time(number));
            }
            game.play_at(mv, at).map_err(|error| Inconsistent::Move { number, error })?;
        }
        game.set_guesses(saved.rules.guesses);
        game.pause();
        let SavedGame { source, assisted, elapsed, wasted, recording, .. } = saved;
        Ok(Self { source, assisted, elapsed, wasted, recording, ..game })
    }
}

/// Checks a seeded game's layout. It must be present exactly when there is a first open, and must
/// be the layout that the recipe deals for that open.
fn check_layout(saved: &SavedGame) -> Result<(), Inconsistent> {
    let Some(recipe) = saved.source.recipe() else { return Ok(()) };
    let fits = match (&saved.layout, first_open(saved.moves.iter().map(|&(mv, _)| mv))) {
        // Guesses may have moved the mines, and a later release may deal another no-guess board.
        (Some(layout), Some(start))
            if recipe.no_guess() || saved.rules.guesses != Guesses::Chance =>
        {
            !layout.mine_cells().any(|mine| recipe.first_click().protects(start, mine))
        }
        (Some(layout), Some(start)) => recipe.deal(start).as_ref() == Ok(layout),
        (layout, start) => layout.is_none() && start.is_none(),
    };
    if fits { Ok(()) } else { Err(Inconsistent::Layout) }
}
