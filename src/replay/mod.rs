//! A replay is a recorded game: a layout, and what the mouse did on it.
//!
//! ```
//! use minewire::formats::{self, ReadOptions};
//! use minewire::game::{Rules, Status};
//!
//! let file = "Player: Anonymous\nBoard:\n0*0\nEvents:\n\
//!             0.00 lc (8 8)\n0.10 lr (8 8)\n1.30 lc (40 8)\n1.35 lr (40 8)\n";
//! let content = formats::read(file.as_bytes(), &ReadOptions::default())?;
//! let replay = content.replay().expect("RAWVF holds a replay");
//! assert_eq!((replay.header.player.as_str(), replay.events.len()), ("Anonymous", 4));
//!
//! let game = replay.play(Rules::default())?;
//! assert_eq!((game.status(), game.elapsed_ms()), (Status::Won, 1250));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod header;
mod packed;
mod playback;
mod recording;

pub use header::{Date, Header, Mode};
#[cfg(feature = "protocol")]
pub(crate) use packed::is_packed;
pub use playback::TooManyMoves;
pub use recording::{MousePoint, mouse_path};

use crate::board::{Cell, Layout};

/// One recorded game. [`Replay::play`] turns it into a [`Game`](crate::game::Game).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Who played, and with which settings.
    pub header: Header,
    /// The mines, after any that the first open moved.
    pub layout: Layout,
    /// What the mouse did, oldest first.
    pub events: Vec<Event>,
    /// These are the notes that the reader made on the file.
    pub(crate) notes: Vec<String>,
}

/// One thing that the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Milliseconds on the recording's own clock, which may begin below 0 and step back a little.
    pub at_ms: i64,
    /// What happened.
    pub input: Input,
    /// Pixels from the board's left edge. The pointer may be off the board.
    pub x: i32,
    /// Pixels from the board's top edge.
    pub y: i32,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer moved.
    Move,
    /// The left button was pressed.
    LeftDown,
    /// The left button was pressed with Shift, which makes its release a chord.
    ShiftLeftDown,
    /// The left button was released.
    LeftUp,
    /// The right button was pressed.
    RightDown,
    /// The right button was released.
    RightUp,
    /// The middle button was pressed.
    MiddleDown,
    /// The middle button was released.
    MiddleUp,
    /// A flag was set here before the recording began.
    EarlyFlag,
    /// Question marks were switched on or off.
    ToggleQuestionMarks,
}

impl Header {
    /// Makes an event in the middle of a cell.
    pub(crate) fn event_on(&self, cell: Cell, input: Input, at_ms: i64) -> Event {
        let size = i32::from(self.cell_size);
        let middle = |index: u16| i32::from(index) * size + size / 2;
        Event { at_ms, input, x: middle(cell.col), y: middle(cell.row) }
    }
}

impl Replay {
    pub(crate) fn new(header: Header, layout: Layout, events: Vec<Event>) -> Self {
        Self { header, layout, events, notes: Vec::new() }
    }

    /// Returns the cell under the pointer, if it is on the board.
    pub fn cell_under(&self, event: &Event) -> Option<Cell> {
        let index = |pixels: i32| pixels.checked_div_euclid(self.header.cell_size.into());
        self.layout.size().cell(index(event.y)?.into(), index(event.x)?.into())
    }
}
