//! The community's file formats, one file each. docs/formats.md says what is read and written.

mod detect;
mod fault;
mod grid;
mod mbf;
mod mine;
mod rawvf;
mod rows;
mod tatham;
pub mod text;

pub use detect::is_json;
pub use fault::Fault;
pub use grid::{is_position as is_drawn_position, read_position as read_drawn_position};
pub use mbf::write as write_binary_mbf;
pub use mine::write as write_position;

use crate::board::{Cell, Layout, Position};
use crate::game::{Game, Millis, Move, Refusal};
use fault::Result;
use text::Encoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Grid,
    Mbf,
    Tatham,
    Mine,
    Rawvf,
}

/// The formats that hold every mine, and can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutFormat {
    Grid,
    Mbf,
    Tatham,
}

/// What a file holds.
pub enum Content {
    /// A game on known mines, with any moves that the file holds made and its clock stopped.
    Game(Box<Game>),
    Position(mine::Shown),
}

/// Reads a file in `format`, or in the one that it seems to be in.
pub fn read(bytes: &[u8], format: Option<Format>, win_by_flags: bool) -> Result<Content> {
    let game = |layout, start| Ok(Content::Game(Box::new(begun(layout, start, win_by_flags))));
    let text = Encoding::of(bytes).decode(bytes);
    match mbf::read(bytes) {
        Ok(layout) if matches!(format, None | Some(Format::Mbf)) => return game(layout, None),
        Err(fault) if detect::is_binary(&text) => return Err(detect::binary_fault(&text, &fault)),
        _ if detect::is_json(&text) => {
            return Err(Fault::new("this is JSON, which is no format: if it is a save, load it"));
        }
        _ => {}
    }
    match format.unwrap_or_else(|| detect::format_of(&text)) {
        Format::Grid => game(grid::read(&text)?, None),
        Format::Mbf => game(mbf::read_hex(&text)?, None),
        Format::Tatham => tatham::read(&text).and_then(|(layout, start)| game(layout, start)),
        Format::Mine => mine::read(&text).map(Content::Position),
        Format::Rawvf => rawvf::read(&text, win_by_flags).map(|game| Content::Game(Box::new(game))),
    }
}

fn begun(layout: Layout, start: Option<Cell>, win_by_flags: bool) -> Game {
    let mut game = Game::from_layout(layout, win_by_flags);
    if let Some(start) = start {
        game.play(Move::open(start), || 0).expect("any cell of a fresh layout opens");
    }
    game.pause(0);
    game
}

impl Content {
    /// The game, with its clock going on from `now`. A position must fix every mine.
    pub fn into_game(self, win_by_flags: bool, now: Millis) -> Result<Game> {
        let mut game = match self {
            Self::Game(game) => *game,
            Self::Position(shown) => Game::from_layout(shown.layout()?, win_by_flags),
        };
        game.resume(now);
        Ok(game)
    }

    /// What a player sees, unless the game is over.
    pub fn position(&self) -> std::result::Result<Position, Refusal> {
        match self {
            Self::Game(game) => game.check_not_over().map(|()| game.position()),
            Self::Position(shown) => Ok(shown.position()),
        }
    }
}

/// A layout as text. Only `Tatham` holds the first open, and only if it was safe.
pub fn write_layout(layout: &Layout, start: Option<Cell>, format: LayoutFormat) -> Result<String> {
    match format {
        LayoutFormat::Grid => Ok(grid::write(layout)),
        LayoutFormat::Mbf => mbf::write_hex(layout),
        LayoutFormat::Tatham => {
            Ok(tatham::write(layout, start.filter(|&cell| !layout.is_mine(cell))))
        }
    }
}
