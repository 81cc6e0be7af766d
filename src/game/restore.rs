//! Bringing a game back from what was kept of it, by playing its moves again.

use super::clock::Clock;
use super::rules::first_open;
use super::{Game, Millis, Move, Refusal, Source};
use crate::board::Layout;
use crate::deal::deal;

/// Why the parts of a kept game do not belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inconsistent {
    #[error("move {number} cannot be made: {refusal}")]
    Move { number: usize, refusal: Refusal },
    #[error("move {0} comes after the time on the clock")]
    Time(usize),
    #[error("the layout does not go with the seed, the rule and the first open")]
    Layout,
}

/// All that a game is made from.
pub struct Kept {
    pub source: Source,
    pub layout: Option<Layout>,
    pub win_by_flags: bool,
    pub assisted: bool,
    pub elapsed: Millis,
    /// Each move on the board, with its time. Times never fall.
    pub moves: Vec<(Move, Millis)>,
}

impl Game {
    /// The game as it was, with its clock stopped.
    pub fn restore(kept: Kept) -> Result<Self, Inconsistent> {
        check_layout(&kept)?;
        let mut game = match (kept.source.recipe(), kept.layout) {
            (_, Some(layout)) => Self::from_layout(layout, kept.win_by_flags),
            (Some(&recipe), None) => Self::from_recipe(recipe, Source::Seed, kept.win_by_flags),
            (None, None) => return Err(Inconsistent::Layout),
        };
        game.history.reserve_exact(kept.moves.len());
        for (number, (mv, at)) in (1..).zip(kept.moves) {
            if at > kept.elapsed {
                return Err(Inconsistent::Time(number));
            }
            game.clock = Clock::stopped_at(at);
            game.play(mv, || 0).map_err(|refusal| Inconsistent::Move { number, refusal })?;
        }
        Ok(Self {
            source: kept.source,
            assisted: kept.assisted,
            clock: Clock::stopped_at(kept.elapsed),
            ..game
        })
    }
}

/// A dealt game has a layout exactly when it has a first open, and it is the one for that open.
fn check_layout(kept: &Kept) -> Result<(), Inconsistent> {
    let Some(recipe) = kept.source.recipe() else { return Ok(()) };
    let fits = match (&kept.layout, first_open(kept.moves.iter().map(|&(mv, _)| mv))) {
        // A later release may deal another no-guess board from the same seed.
        (Some(layout), Some(start)) if recipe.no_guess() => layout.count(start) == Some(0),
        (Some(layout), Some(start)) => deal(recipe, start).as_ref() == Ok(layout),
        (layout, start) => layout.is_none() && start.is_none(),
    };
    if fits { Ok(()) } else { Err(Inconsistent::Layout) }
}
