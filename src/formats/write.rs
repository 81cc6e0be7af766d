//! The one way to write a game.

use super::error::{FormatError, Result};
use super::{Format, evf, grid, mbf, mine, position, rawvf, tatham};
use crate::game::Game;
use crate::replay::Replay;

/// Writes as much of a game as the format holds. MBF and EVF are binary, and the rest are UTF-8.
pub fn write(game: &Game, format: Format) -> Result<Vec<u8>> {
    let layout = || game.layout().ok_or_else(FormatError::not_dealt);
    let replay = || Replay::of(game).ok_or_else(FormatError::not_dealt);
    Ok(match format {
        Format::Grid => grid::write(layout()?).into(),
        Format::Mbf => mbf::write(layout()?)?,
        Format::Tatham => tatham::write(layout()?, game.start()).into(),
        Format::Mine => mine::write(game.tiles(), game.mines()).into(),
        Format::Position => position::write(game.tiles()).into(),
        Format::Rawvf => rawvf::write(&replay()?)?.into(),
        Format::Evf => evf::write(&replay()?)?,
        Format::Avf | Format::Rmv | Format::Mvf | Format::Evfs => return Err(read_only(format)),
        #[cfg(feature = "protocol")]
        Format::Save => super::save::write(game).into(),
        #[cfg(not(feature = "protocol"))]
        Format::Save => return Err(needs_json()),
    })
}

fn read_only(format: Format) -> FormatError {
    FormatError::new(format!("{format} can only be read: write the replay as EVF or RAWVF"))
}

#[cfg(not(feature = "protocol"))]
pub fn needs_json() -> FormatError {
    FormatError::new("a save is JSON, which needs minewire's Cargo feature \"protocol\"")
}
