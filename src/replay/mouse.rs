//! From buttons to clicks: flags appear on a press, cells open on a release, and a chord with two
//! buttons fires once, on the first release. Clicks are counted as Minesweeper Arbiter counts them.

use super::{Header, Input};
use crate::game::{Action, Mark, Tile};

/// One click, which may or may not make a move.
#[derive(Clone, Copy)]
pub enum Click {
    Move(Action),
    /// A right click away from any covered cell.
    IdleRight,
}

#[derive(Default)]
pub struct Mouse {
    question_marks: bool,
    left_click_chords: bool,
    left: bool,
    right: bool,
    shift: bool,
    /// The left button's release will open a cell: its press has not been used for a chord.
    armed: bool,
    /// The right button's press marked nothing, so it is a click only if it joins no chord.
    idle: bool,
}

impl Mouse {
    pub fn new(&Header { question_marks, left_click_chords, .. }: &Header) -> Self {
        Self { question_marks, left_click_chords, ..Self::default() }
    }

    /// Takes in an input over a tile, or off the board, and returns the click that it completes.
    pub fn follow(&mut self, input: Input, tile: Option<Tile>) -> Option<Click> {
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

/// The mark that a right click leaves.
pub fn next_mark(mark: Mark, question_marks: bool) -> Mark {
    match mark {
        Mark::None => Mark::Flag,
        Mark::Flag if question_marks => Mark::Question,
        Mark::Flag | Mark::Question => Mark::None,
    }
}
