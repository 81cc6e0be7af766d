//! From buttons to moves: flags appear on a press, cells open on a release, and a chord with two
//! buttons fires once, on the first release.

use super::event::{Event, Input};
use super::header::Header;
use crate::game::{Action, Game, Mark, Move, Tile};

#[derive(Clone, Copy)]
enum Gesture {
    Open,
    Mark,
    Chord,
}

#[derive(Default)]
pub struct Mouse {
    square_size: i64,
    question_marks: bool,
    super_click: bool,
    left: bool,
    right: bool,
    shift: bool,
    /// This press of the left button has been used for a chord.
    spent: bool,
    any_button_yet: bool,
}

impl Mouse {
    pub fn new(&Header { square_size, question_marks, super_click, .. }: &Header) -> Self {
        Self { square_size, question_marks, super_click, ..Self::default() }
    }

    /// Takes in an event, and returns the move that it asks for on the board, if any.
    pub fn follow(&mut self, event: &Event, game: &Game) -> Option<Move> {
        let gesture = self.gesture(event.input);
        self.update(event.input);
        let cell = game
            .size()
            .cell(event.y.div_euclid(self.square_size), event.x.div_euclid(self.square_size))?;
        let action = match (gesture?, game.tiles()[cell]) {
            (Gesture::Open, Tile::Open(_)) if self.super_click => Action::Chord,
            (Gesture::Open, _) => Action::Open,
            (Gesture::Chord, _) => Action::Chord,
            (Gesture::Mark, Tile::BLANK) => Action::Mark(Mark::Flag),
            (Gesture::Mark, Tile::FLAG) if self.question_marks => Action::Mark(Mark::Question),
            (Gesture::Mark, _) => Action::Mark(Mark::None),
        };
        Some(Move { action, cell })
    }

    fn gesture(&self, input: Input) -> Option<Gesture> {
        match input {
            Input::RightDown if !self.left => Some(Gesture::Mark),
            Input::LeftUp if self.right || self.shift => Some(Gesture::Chord),
            // A recording may begin after the first press.
            Input::LeftUp if self.left && !self.spent || !self.any_button_yet => {
                Some(Gesture::Open)
            }
            Input::RightUp if self.left => Some(Gesture::Chord),
            Input::MiddleUp => Some(Gesture::Chord),
            _ => None,
        }
    }

    fn update(&mut self, input: Input) {
        self.any_button_yet |= input != Input::FlipMarks;
        match input {
            Input::LeftDown => (self.left, self.shift, self.spent) = (true, false, false),
            Input::ShiftLeftDown => (self.left, self.shift, self.spent) = (true, true, false),
            Input::LeftUp => (self.left, self.shift) = (false, false),
            Input::RightDown => self.right = true,
            Input::RightUp => {
                (self.right, self.shift, self.spent) = (false, false, self.spent || self.left)
            }
            Input::FlipMarks => self.question_marks = !self.question_marks,
            Input::MiddleDown | Input::MiddleUp => {}
        }
    }
}
