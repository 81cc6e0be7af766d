//! What one cell shows.

use crate::board::digit;

/// What a player can put on a covered cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    Flag,
    Question,
}

/// What one cell shows. The last three appear only after a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Covered(Mark),
    Open(u8),
    Exploded,
    Mine,
    WrongFlag,
}

impl Tile {
    pub const BLANK: Self = Self::Covered(Mark::None);
    pub const FLAG: Self = Self::Covered(Mark::Flag);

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
    pub fn has_flag(self) -> bool {
        matches!(self, Self::FLAG | Self::WrongFlag)
    }

    /// The mark that flagging gives when no mark is named.
    pub fn toggled(self) -> Mark {
        if self.has_flag() { Mark::None } else { Mark::Flag }
    }

    /// Whether an open, a chord or a flood would open this cell.
    pub fn can_open(self) -> bool {
        matches!(self, Self::Covered(Mark::None | Mark::Question))
    }
}
