//! What one cell shows.

use crate::board::digit;

/// What a player can put on a covered cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Mark {
    /// A flag, shown as `F`.
    Flag,
    /// A question mark, shown as `?`.
    Question,
    /// No mark, shown as `#`.
    None,
}

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// A covered cell, with its mark.
    Covered(Mark),
    /// An open cell, with its count of neighbouring mines.
    Open(u8),
    /// After a loss, a mine that was opened.
    Exploded,
    /// After a loss, any other mine with no flag.
    Mine,
    /// After a loss, a flag on a safe cell.
    WrongFlag,
}

impl Tile {
    pub(crate) const BLANK: Self = Self::Covered(Mark::None);
    pub(crate) const FLAG: Self = Self::Covered(Mark::Flag);

    /// Its character in the protocol: `#`, `F`, `?`, a count, `@`, `*` or `X`.
    pub fn symbol(self) -> char {
        match self {
            Self::Covered(Mark::None) => '#',
            Self::Covered(Mark::Flag) => 'F',
            Self::Covered(Mark::Question) => '?',
            Self::Open(count) => digit(count),
            Self::Exploded => '@',
            Self::Mine => '*',
            Self::WrongFlag => 'X',
        }
    }

    /// The count, if the cell is open.
    pub fn count(self) -> Option<u8> {
        match self {
            Self::Open(count) => Some(count),
            _ => None,
        }
    }

    /// Whether a flag stands here, right or wrong.
    pub(crate) fn has_flag(self) -> bool {
        matches!(self, Self::FLAG | Self::WrongFlag)
    }

    /// The mark that flagging gives when no mark is named.
    pub(crate) fn toggled(self) -> Mark {
        if self.has_flag() { Mark::None } else { Mark::Flag }
    }

    /// Whether an open, a chord or a flood would open this cell.
    pub(crate) fn can_open(self) -> bool {
        matches!(self, Self::Covered(Mark::None | Mark::Question))
    }
}
