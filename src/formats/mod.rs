//! The community's file formats, one file each. docs/formats.md says what is read and written.

mod detect;
mod error;
mod grid;
mod mbf;
mod mine;
mod rawvf;
mod rows;
mod tatham;
pub(crate) mod text;

pub(crate) use detect::is_json;
pub(crate) use error::FormatError;
pub(crate) use grid::{is_position as is_drawn_position, read_position as read_drawn_position};
pub(crate) use mbf::write as write_binary_mbf;
pub(crate) use mine::write as write_position;

use crate::board::{Cell, Layout, Position};
use crate::game::{Game, Move, MoveError, Rules};
use error::Result;
use text::Encoding;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Deserialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Format {
    /// A layout as rows of `*` and `.`.
    Grid,
    /// A layout in MBF, as hex text or as a file's bytes.
    Mbf,
    /// A game ID of Simon Tatham's Mines: a layout and a first open.
    Tatham,
    /// A `.mine` position: what a player sees.
    Mine,
    /// A RAWVF replay: a layout and every click.
    Rawvf,
}

/// The formats that hold every mine, and can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutFormat {
    Grid,
    Mbf,
    Tatham,
}

/// What a file holds.
pub(crate) enum Content {
    /// A game on known mines, with any moves that the file holds made and its clock stopped.
    Game(Box<Game>),
    Position(mine::Shown),
}

/// Reads a file in `format`, or in the one that it seems to be in.
pub(crate) fn read(bytes: &[u8], format: Option<Format>, rules: Rules) -> Result<Content> {
    let game = |layout, start| Ok(Content::Game(Box::new(begun(layout, start, rules))));
    let text = Encoding::of(bytes).decode(bytes);
    match mbf::read(bytes) {
        Ok(layout) if matches!(format, None | Some(Format::Mbf)) => return game(layout, None),
        Err(fault) if detect::is_binary(&text) => return Err(detect::binary_fault(&text, &fault)),
        _ if detect::is_json(&text) => {
            return Err(FormatError::new(
                "this is JSON, which is no format: if it is a save, load it",
            ));
        }
        _ => {}
    }
    match format.unwrap_or_else(|| detect::format_of(&text)) {
        Format::Grid => game(grid::read(&text)?, None),
        Format::Mbf => game(mbf::read_hex(&text)?, None),
        Format::Tatham => tatham::read(&text).and_then(|(layout, start)| game(layout, start)),
        Format::Mine => mine::read(&text).map(Content::Position),
        Format::Rawvf => rawvf::read(&text, rules).map(|game| Content::Game(Box::new(game))),
    }
}

fn begun(layout: Layout, start: Option<Cell>, rules: Rules) -> Game {
    let mut game = Game::from_layout(layout, rules);
    if let Some(start) = start {
        game.play(Move::open(start)).expect("any cell of a fresh layout opens");
    }
    game.pause();
    game
}

impl Content {
    /// The game, with its clock going on from `now`. A position must fix every mine.
    pub(crate) fn into_game(self, rules: Rules) -> Result<Game> {
        let mut game = match self {
            Self::Game(game) => *game,
            Self::Position(shown) => Game::from_layout(shown.layout()?, rules),
        };
        game.resume();
        Ok(game)
    }

    /// What a player sees, unless the game is over.
    pub(crate) fn position(&self) -> std::result::Result<Position, MoveError> {
        match self {
            Self::Game(game) => game.check_not_over().map(|()| game.position()),
            Self::Position(shown) => Ok(shown.position()),
        }
    }
}

/// A layout as text. Only `Tatham` holds the first open, and only if it was safe.
pub(crate) fn write_layout(
    layout: &Layout,
    start: Option<Cell>,
    format: LayoutFormat,
) -> Result<String> {
    match format {
        LayoutFormat::Grid => Ok(grid::write(layout)),
        LayoutFormat::Mbf => mbf::write_hex(layout),
        LayoutFormat::Tatham => {
            Ok(tatham::write(layout, start.filter(|&cell| !layout.is_mine(cell))))
        }
    }
}
