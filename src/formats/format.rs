//! The list of formats.

use std::fmt;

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

    /// Whether it holds only what a player sees, and so gives no mine away.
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
