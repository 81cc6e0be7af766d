//! The list of formats, and the options for reading a file.

use std::fmt;

use crate::board::Side;
use crate::game::Rules;

/// A kind of file. All can be read, but not all can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A layout as rows of `*` and `.`.
    Grid,
    /// A layout in MBF, as hex text or as a file's bytes.
    #[cfg_attr(feature = "cli", value(alias = "mbf-hex"))]
    Mbf,
    /// A game ID of Simon Tatham's Mines: a layout and a first open.
    Tatham,
    /// A `.mine` position: what a player sees.
    Mine,
    /// A position drawn as rows of `#`, `F` and counts, or as people paste one.
    Position,
    /// A RAWVF replay: a layout and every click.
    Rawvf,
    /// A replay of Minesweeper Arbiter.
    Avf,
    /// A replay of Viennasweeper.
    Rmv,
    /// A replay of Metasweeper.
    Evf,
    /// A replay of Minesweeper Clone.
    Mvf,
    /// A whole minewire game as JSON, bare or under the key `save`.
    Save,
    /// A set of Metasweeper's replays.
    Evfs,
    /// A `.board`, which Metasweeper copies: what a player sees, the layout, or both.
    Board,
    /// A layout as a link to the ZiNi Calculator.
    Zini,
    /// A screenshot, as PNG, JPEG or WebP.
    Image,
}

impl Format {
    pub(crate) fn can_be_written(self) -> bool {
        !matches!(self, Self::Avf | Self::Rmv | Self::Mvf | Self::Evfs | Self::Board | Self::Image)
    }

    /// Returns whether it holds only what a player sees, and so gives no mine away.
    pub(crate) fn is_position(self) -> bool {
        matches!(self, Self::Mine | Self::Position)
    }
}

/// Its name as people write it, such as `MBF` or `.mine`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Grid => "grid",
            Self::Mbf => "MBF",
            Self::Tatham => "Mines game ID",
            Self::Mine => ".mine",
            Self::Position => "position",
            Self::Rawvf => "RAWVF",
            Self::Avf => "AVF",
            Self::Rmv => "RMV",
            Self::Evf => "EVF",
            Self::Mvf => "MVF",
            Self::Save => "save",
            Self::Evfs => "EVFS",
            Self::Board => ".board",
            Self::Zini => "ZiNi link",
            Self::Image => "picture",
        })
    }
}

/// The options of [`read`](super::read()). By default it works everything out from the bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The file's format. No other is then tried.
    pub format: Option<Format>,
    /// The total of mines, which a drawn position needs. Any other file must agree with it.
    pub mines: Option<usize>,
    /// The rules of the game that the file begins. A save keeps its own.
    pub rules: Rules,
    /// Which game to read, from 0, of a file that holds several. The default is the first.
    pub index: Option<usize>,
    /// Whether each of [`Side::ALL`] is cut, in place of what a picture shows.
    pub(crate) cut: Option<[bool; 4]>,
}

impl ReadOptions {
    /// Sets the file's format.
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets the total of mines.
    pub fn with_mines(self, mines: usize) -> Self {
        Self { mines: Some(mines), ..self }
    }

    /// Sets the rules of the game.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Chooses one game of a file that holds several.
    pub fn with_index(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Sets the sides beyond which the position may continue. If there are any, it needs no total
    /// of mines.
    pub fn with_cut(self, sides: &[Side]) -> Self {
        Self { cut: Some(Side::ALL.map(|side| sides.contains(&side))), ..self }
    }
}
