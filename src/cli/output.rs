//! Writing a layout in the format that a user chose.

use std::io::{self, IsTerminal};

use super::console::{self, Failure, Outcome, say};
use crate::board::{Cell, Layout};
use crate::formats::{self, LayoutFormat};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// Rows of * for a mine and . for a safe cell
    Grid,
    /// Binary MBF; on a terminal and in JSON, its hex text
    Mbf,
    /// MBF as hex text
    MbfHex,
    /// A game ID of Simon Tatham's Mines, with the first open
    Tatham,
    /// What the player sees, as a .mine position: no layout
    Mine,
}

impl Target {
    /// `None` if it holds a position.
    pub fn layout_format(self) -> Option<LayoutFormat> {
        match self {
            Self::Grid => Some(LayoutFormat::Grid),
            Self::Mbf | Self::MbfHex => Some(LayoutFormat::Mbf),
            Self::Tatham => Some(LayoutFormat::Tatham),
            Self::Mine => None,
        }
    }

    pub fn is_binary(self, json: bool) -> bool {
        self == Self::Mbf && !json && !io::stdout().is_terminal()
    }
}

pub fn layout_text(layout: &Layout, start: Option<Cell>, format: LayoutFormat) -> Outcome<String> {
    formats::write_layout(layout, start, format).map_err(Failure::new)
}

pub fn write_binary(layout: &Layout) -> Outcome {
    console::write(&formats::write_binary_mbf(layout).map_err(Failure::new)?)
}

/// Prints a file's text, ending in one newline.
pub fn write_text(data: &str) -> Outcome {
    say(data.trim_end())
}
