//! Playing a replay: button events become clicks, and clicks become a game's moves.

use super::{Event, Header, Input, Replay, packed};
use crate::board::Cell;
use crate::game::{Action, Clicks, Game, Guesses, MAX_MOVES, Mark, Move, Rules, Status, Tile};

/// A replay makes more moves than a game's history holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replay is past the limit of {MAX_MOVES} moves")]
#[non_exhaustive]
pub struct TooManyMoves;

impl Replay {
    /// Plays the events as a game, up to a win or a loss.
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

    /// Plays the events, and calls `see` with each event, the tile under it and the click that it
    /// makes. No mine moves, since a replay holds the final layout.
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
    /// This many events were played, including the one that ended the game.
    pub events_played: usize,
    wasted: Clicks,
    /// This counts the flags that stand before the first open, and every question mark set by then.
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
        // As in ms-toollib, a game has not begun while its board is untouched. It has no
        // question marks, so here one of those begins the game.
        if self.game.status() == Status::Ready && self.early_marks == 0 {
            self.game.restart();
            self.wasted = Clicks::default();
        }
    }

    /// Plays the move, and returns whether the rules accepted it.
    fn play(&mut self, mv: Move, at_ms: i64) -> bool {
        if self.game.status() != Status::Ready {
            let elapsed = u64::try_from(at_ms.saturating_sub(self.start_ms)).unwrap_or(0);
            return self.game.play_at(mv, elapsed).is_ok();
        }
        match mv.action {
            Action::Mark(mark) => {
                self.early_marks += usize::from(mark != Mark::None);
                self.early_marks -=
                    usize::from(self.game.tiles()[mv.cell] == Tile::Covered(Mark::Flag));
            }
            _ => self.start_ms = at_ms,
        }
        self.game.play(mv).is_ok()
    }
}

// From buttons to clicks

/// A click may or may not make a move. As in Minesweeper Arbiter, a flag appears on a press, a cell
/// opens on a release, and a two-button chord fires once, on the first release.
#[derive(Clone, Copy)]
pub enum Click {
    Move(Action),
    /// A right click away from any covered cell.
    IdleRight,
}

#[derive(Default)]
struct Mouse {
    question_marks: bool,
    left_click_chords: bool,
    left: bool,
    right: bool,
    shift: bool,
    /// The left button's release will open a cell: its press has not been used for a chord.
    armed: bool,
    /// The right button's press marked nothing, so it counts as a click only if it does not become
    /// part of a chord.
    idle: bool,
}

impl Mouse {
    fn new(&Header { question_marks, left_click_chords, .. }: &Header) -> Self {
        Self { question_marks, left_click_chords, ..Self::default() }
    }

    /// Handles an input over a tile (`None` off the board), and returns the click that it
    /// completes.
    fn follow(&mut self, input: Input, tile: Option<Tile>) -> Option<Click> {
        match input {
            Input::LeftDown | Input::ShiftLeftDown => {
                (self.left, self.armed, self.shift) = (true, true, input == Input::ShiftLeftDown);
            }
            Input::LeftUp => return self.release_left(tile),
            Input::RightDown => return self.press_right(tile),
            Input::RightUp => return self.release_right(),
            Input::MiddleUp => return Some(Click::Move(Action::Chord)),
            Input::EarlyFlag => return Some(Click::Move(Action::Mark(Mark::Flag))),
            Input::ToggleQuestionMarks => self.question_marks = !self.question_marks,
            Input::Move | Input::MiddleDown => {}
        }
        None
    }

    fn press_right(&mut self, tile: Option<Tile>) -> Option<Click> {
        self.right = true;
        match tile {
            _ if self.left => None,
            Some(Tile::Covered(mark)) => {
                Some(Click::Move(Action::Mark(next_mark(mark, self.question_marks))))
            }
            _ => {
                self.idle = true;
                None
            }
        }
    }

    fn release_left(&mut self, tile: Option<Tile>) -> Option<Click> {
        let chords_alone = self.left_click_chords && matches!(tile, Some(Tile::Open(_)));
        let action = if self.right || self.shift || self.armed && chords_alone {
            Some(Action::Chord)
        } else {
            self.armed.then_some(Action::Open)
        };
        (self.left, self.armed, self.idle, self.shift) = (false, false, false, false);
        action.map(Click::Move)
    }

    fn release_right(&mut self) -> Option<Click> {
        let click = if self.left {
            Some(Click::Move(Action::Chord))
        } else {
            self.idle.then_some(Click::IdleRight)
        };
        (self.right, self.armed, self.idle, self.shift) = (false, false, false, false);
        click
    }
}

/// Returns the mark that a right click leaves.
pub fn next_mark(mark: Mark, question_marks: bool) -> Mark {
    match mark {
        Mark::None => Mark::Flag,
        Mark::Flag if question_marks => Mark::Question,
        Mark::Flag | Mark::Question => Mark::None,
    }
}
