//! Playing a replay's events as a game.

use super::mouse::{Click, Mouse};
use super::{Event, Input, Replay, packed};
use crate::board::Cell;
use crate::game::{Action, Clicks, Game, Guesses, MAX_MOVES, Mark, Move, Rules, Status, Tile};

/// A replay makes more moves than a game's history holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replay is past the limit of {MAX_MOVES} moves")]
#[non_exhaustive]
pub struct TooManyMoves;

impl Replay {
    /// The game that the events play, up to a win or a loss.
    ///
    /// Its clock runs from the first open to the last move. A click that the rules refuse is left
    /// out of its history, but counts in its [statistics](Game::stats). The replay's mode may
    /// change `rules`, and may make it a no-guess game. [`Replay::of`] gives the replay back.
    pub fn play(&self, rules: Rules) -> Result<Game, TooManyMoves> {
        let Playback { mut game, events_played, .. } = self.playback(rules)?;
        game.set_recording(packed::pack(&self.header, &self.events[..events_played]).into());
        game.set_guesses(rules.guesses);
        if let Some(mode) = &self.header.mode {
            mode.apply_to(&mut game);
        }
        Ok(game)
    }

    pub(crate) fn playback(&self, rules: Rules) -> Result<Playback, TooManyMoves> {
        self.watch(rules, |_, _, _| {})
    }

    /// Plays the events, and shows `see` each with the tile under it and the click that it makes.
    /// No mine moves, since a replay holds the last layout.
    pub(super) fn watch(
        &self,
        rules: Rules,
        mut see: impl FnMut(&Event, Option<Tile>, Option<Click>),
    ) -> Result<Playback, TooManyMoves> {
        let mut playback = Playback {
            game: Game::from_layout(self.layout.clone(), rules.with_guesses(Guesses::Chance)),
            start_ms: 0,
            events_played: 0,
            wasted: Clicks::default(),
            early_marks: 0,
        };
        let mut mouse = Mouse::new(&self.header);
        for event in &self.events {
            playback.events_played += 1;
            if event.input == Input::Move {
                see(event, None, None);
                continue;
            }
            let cell = self.cell_under(event);
            let tile = cell.and_then(|cell| playback.game.tile(cell));
            let click = mouse.follow(event.input, tile);
            see(event, tile, click);
            click.into_iter().for_each(|click| playback.click(click, cell, event.at_ms));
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
    wasted: Clicks,
    /// How many cells have a mark, while none is open.
    early_marks: usize,
}

impl Playback {
    fn click(&mut self, click: Click, cell: Option<Cell>, at_ms: i64) {
        match click {
            Click::IdleRight => self.wasted.add(Action::Mark(Mark::None)),
            Click::Move(action)
                if cell.is_some_and(|cell| self.play(Move { action, cell }, at_ms)) => {}
            Click::Move(action) => self.wasted.add(action),
        }
        // As in ms-toollib, a game has not begun while its board is untouched.
        if self.game.status() == Status::Ready && self.early_marks == 0 {
            self.game.restart();
            self.wasted = Clicks::default();
        }
    }

    /// Whether the rules accept the move.
    fn play(&mut self, mv: Move, at_ms: i64) -> bool {
        if self.game.status() != Status::Ready {
            let elapsed = u64::try_from(at_ms.saturating_sub(self.start_ms)).unwrap_or(0);
            return self.game.play_at(mv, elapsed).is_ok();
        }
        match mv.action {
            Action::Mark(mark) => {
                self.early_marks += usize::from(mark != Mark::None);
                self.early_marks -= usize::from(self.game.tiles()[mv.cell] != Tile::BLANK);
            }
            _ => self.start_ms = at_ms,
        }
        self.game.play(mv).is_ok()
    }
}
