//! Playing a replay's events as a game.

use super::mouse::{Click, Mouse};
use super::{Event, Replay};
use crate::game::{Action, Clicks, Game, MAX_MOVES, Move, Rules, Status};

/// A replay makes more moves than a game's history holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replay is past the limit of {MAX_MOVES} moves")]
#[non_exhaustive]
pub struct TooManyMoves;

impl Replay {
    /// The game that the events play, up to a win or a loss.
    ///
    /// Its clock runs from the first open to the last move. A click that the rules refuse is left
    /// out of its history, but counts in its [statistics](Game::stats).
    pub fn play(&self, rules: Rules) -> Result<Game, TooManyMoves> {
        Ok(self.playback(rules)?.game)
    }

    pub(crate) fn playback(&self, rules: Rules) -> Result<Playback, TooManyMoves> {
        let mut playback = Playback {
            game: Game::from_layout(self.layout.clone(), rules),
            start_ms: 0,
            events_played: 0,
            mouse: Mouse::new(&self.header),
            wasted: Clicks::default(),
        };
        for event in &self.events {
            playback.follow(self, event);
            if playback.game.history().len() > MAX_MOVES {
                return Err(TooManyMoves);
            } else if playback.game.is_over() {
                break;
            }
        }
        playback.game.set_wasted_clicks(playback.wasted);
        Ok(playback)
    }
}

pub(crate) struct Playback {
    pub game: Game,
    /// When the first cell opened, on the recording's clock.
    pub start_ms: i64,
    /// How many of the events came before the game's end, or made it.
    pub events_played: usize,
    mouse: Mouse,
    wasted: Clicks,
}

impl Playback {
    fn follow(&mut self, replay: &Replay, event: &Event) {
        self.events_played += 1;
        let cell = replay.cell_under(event);
        let tile = cell.and_then(|cell| self.game.tile(cell));
        let Some(click) = self.mouse.follow(event.input, tile) else { return };
        let Click::Move(action) = click else {
            self.wasted.right += 1;
            return;
        };
        if !cell.is_some_and(|cell| self.play(Move { action, cell }, event.at_ms)) {
            self.wasted.add(action);
        }
    }

    /// Whether the rules accept the move.
    fn play(&mut self, mv: Move, at_ms: i64) -> bool {
        if self.game.status() != Status::Ready {
            let elapsed = u64::try_from(at_ms.saturating_sub(self.start_ms)).unwrap_or(0);
            return self.game.play_at(mv, elapsed).is_ok();
        }
        if mv.action == Action::Open {
            self.start_ms = at_ms;
        }
        self.game.play(mv).is_ok()
    }
}
