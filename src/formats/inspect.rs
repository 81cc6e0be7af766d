//! Saying what a file holds, and how it was read.

use super::content::{Content, Kind, Picture};
use super::error::Result;
use super::position::usual_mines;
use super::read::read_without_total;
use super::{Format, ReadOptions};

/// What a file holds, and every choice that was made in reading it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Inspection {
    /// What it was read as.
    pub format: Format,
    /// Whether it is a position, a layout or a game.
    pub kind: Kind,
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// What a player sees, for a position: rows of `#`, `F`, `?` and counts.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "Vec<String>"))]
    pub board: Option<Vec<String>>,
    /// The total of mines, unless neither the file nor the request gives it.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "usize"))]
    pub mines: Option<usize>,
    /// Without `mines`, the usual total for a board of this size, if it has one.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "usize"))]
    pub likely_mines: Option<usize>,
    /// A sentence for each line that was passed over and each choice that was made.
    pub notes: Vec<String>,
    /// How many games or boards the file holds. The other fields describe the one at `index`.
    pub games: usize,
    /// The player that a replay names. It is the file's own text.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "String"))]
    pub player: Option<String>,
    /// The program that recorded a replay. It is the file's own text.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "String"))]
    pub program: Option<String>,
    /// The kind of game, by Metasweeper's name for it, such as `classic`, `upk` or `cheat`.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "String"))]
    pub mode: Option<String>,
    /// When a replay's game began, in ISO 8601. A local time has no offset.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "String"))]
    pub played_at: Option<String>,
    /// For a picture, where its board is and how far the reading can be trusted.
    #[cfg_attr(feature = "protocol", serde(flatten))]
    pub picture: Option<Picture>,
}

/// Reads a file as [`read`](super::read()) does, and says what it holds. A position needs no total.
pub fn inspect(bytes: &[u8], options: &ReadOptions) -> Result<Inspection> {
    read_without_total(bytes, options).map(|content| Inspection::of(&content))
}

impl Inspection {
    /// Describes a file that has been read.
    pub fn of(content: &Content) -> Self {
        let (size, kind, mines) = (content.size(), content.kind(), content.mines());
        let header = content.header().cloned().unwrap_or_default();
        let given = |name: String| (!name.is_empty()).then_some(name);
        Self {
            format: content.format(),
            kind,
            rows: size.rows(),
            cols: size.cols(),
            board: (kind == Kind::Position).then(|| content.board()),
            mines,
            likely_mines: usual_mines(size).filter(|_| mines.is_none() && content.cut().is_empty()),
            notes: content.notes().into(),
            games: content.games(),
            player: given(header.player),
            program: given(header.program),
            mode: header.mode.map(|mode| mode.to_string()),
            played_at: header.played_at.map(|date| date.to_string()),
            picture: content.picture().cloned(),
        }
    }
}
