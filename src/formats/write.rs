//! This is the one entry point for writing a game or a file's content.

use super::content::Content;
use super::error::{FormatError, Result};
use super::{Format, evf, mbf, mine, position, rawvf, tatham, zini};
use crate::board::Layout;
use crate::game::Game;
use crate::replay::Replay;

/// Writes as much of a game as the format holds. MBF and EVF are binary, and the rest are UTF-8.
pub fn write(game: &Game, format: Format) -> Result<Vec<u8>> {
    let layout = || game.layout().ok_or_else(FormatError::not_dealt);
    let replay = || Replay::of(game).ok_or_else(FormatError::not_dealt);
    Ok(match format {
        Format::Grid => grid(layout()?).into(),
        Format::Zini => zini::write(layout()?).into(),
        Format::Mbf => mbf::write(layout()?)?,
        Format::Tatham => tatham::write(layout()?, game.start()).into(),
        Format::Mine => mine::write(game.tiles(), game.mines()).into(),
        Format::Position => position::write(game.tiles()).into(),
        Format::Rawvf => rawvf::write(&replay()?)?.into(),
        Format::Evf => evf::write(&replay()?)?,
        Format::Avf | Format::Rmv | Format::Mvf | Format::Evfs => {
            return Err(read_only(format, "the replay as EVF or RAWVF"));
        }
        Format::Board | Format::Image => return Err(read_only(format, "a position or a grid")),
        #[cfg(feature = "protocol")]
        Format::Save => super::save::write(game).into(),
        #[cfg(not(feature = "protocol"))]
        Format::Save => return Err(needs_json()),
    })
}

fn grid(layout: &Layout) -> String {
    layout.to_rows().join("\n") + "\n"
}

fn read_only(format: Format, instead: &str) -> FormatError {
    FormatError::new(format!("{format} can only be read: write {instead}"))
}

#[cfg(not(feature = "protocol"))]
pub fn needs_json() -> FormatError {
    FormatError::new("a save is JSON, which needs minewire's Cargo feature \"protocol\"")
}

impl Content {
    /// Writes the content as [`write()`] does. It also writes a position whose mines are unknown.
    pub fn convert(&self, format: Format) -> Result<Vec<u8>> {
        match (format, self.replay(), self.game()) {
            (Format::Mine, ..) => Ok(mine::write(self.tiles(), self.total()?).into()),
            (Format::Position, ..) => Ok(position::write(self.tiles()).into()),
            (Format::Rawvf, Some(replay), _) => rawvf::write(replay).map(Vec::from),
            (Format::Evf, Some(replay), _) => evf::write(replay),
            (_, _, Some(game)) => write(game, format),
            (_, _, None) => write(&self.clone().into_game()?, format),
        }
    }
}
