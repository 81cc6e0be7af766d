//! This module removes the mine that Metasweeper adds to punish a guess in its modes 6 and 7.
//!
//! The file counts that mine with the others, and does not say that it was added.

use crate::board::{Cell, Layout};
use crate::deal::{Difficulty, Fate, layout_with_fate, rate};
use crate::formats::position::usual_mines;
use crate::game::{Rules, Tile};
use crate::replay::{Mode, Replay};
use crate::solver::{Budget, MAX_BUDGET};

/// If the replay contains an added mine, replaces its layout with one that has the true total and
/// loses on the same move.
pub fn restore_total(replay: &mut Replay) {
    let is_strict = matches!(replay.header.mode, Some(Mode::StrongNoGuess | Mode::WeakNoGuess));
    let Some(lost) = is_strict.then(|| replay.playback(Rules::default()).ok()).flatten() else {
        return;
    };
    let fatal = lost.game.tiles().cells_where(|tile| tile == Tile::Exploded).next();
    let Some((fatal, start)) = fatal.zip(lost.game.start()) else { return };
    let mut before = replay.clone();
    before.layout.set_mine(fatal, false);
    before.events.truncate(lost.events_played - 1);
    let (claimed, total) = (replay.layout.mines(), before.layout.mines());
    let needs_guess = |layout: &Layout| rate(layout, start).difficulty == Difficulty::Guess;
    let was_added = match usual_mines(replay.layout.size()) {
        Some(usual) if usual == claimed => return,
        Some(usual) if usual == total => true,
        _ => {
            replay.header.mode == Some(Mode::StrongNoGuess)
                && needs_guess(&replay.layout)
                && !needs_guess(&before.layout)
        }
    };
    let restored = was_added.then(|| with_mine_at(&before, fatal)).flatten();
    replay.notes.push(match restored {
        Some(layout) => {
            replay.layout = layout;
            format!(
                "The file has {claimed} mines, of which one was added to punish the last guess. \
                 The unseen mines were laid again to make {total}."
            )
        }
        None => format!("One of the {claimed} mines may have been added to punish the last guess."),
    });
}

/// Returns a layout that fits what the replay's player saw at its end, with a mine on that cell.
fn with_mine_at(replay: &Replay, cell: Cell) -> Option<Layout> {
    let game = replay.playback(Rules::default()).ok()?.game;
    game.tile(cell).filter(|tile| tile.can_open() && !game.is_over())?;
    layout_with_fate(&game.position(), &[cell], Fate::Explode, 0, &mut Budget::new(MAX_BUDGET)).ok()
}
