//! EVF, the replays of Metasweeper. Versions 0 to 4 are read, and version 4 is written.

mod events;
mod write;

pub use write::write;

use super::binary::{Reader, cell_size, check_mode, name};
use super::error::{FormatError, Result, claimed_size};
use crate::board::{Layout, Size};
use crate::replay::{Header, Replay};

/// A file's first byte is its version.
pub const LATEST_VERSION: u8 = 4;

/// The bits of the summary byte.
const WON: u8 = 1 << 7;
const NO_FLAGS: u8 = 1 << 4;
const CONVERTED: u8 = 1 << 3;

pub fn read(bytes: &[u8]) -> Result<Replay> {
    let mut reader = Reader::new(bytes, "header");
    let [version, summary] = reader.array()?;
    if version > LATEST_VERSION {
        return Err(FormatError::new(format!("it has version {version}, not 0 to 4")));
    }
    let _settings = reader.take(usize::from(version >= 3))?;
    let ([rows, cols], mines) = (reader.array()?, reader.u16()?);
    let size = claimed_size(rows.into(), cols.into())?;
    let cell_size = cell_size(reader.u8()?)?;
    check_mode(reader.u16()?)?;
    let (program, player) = match version {
        LATEST_VERSION => read_names(&mut reader, summary)?,
        _ => read_old_names(&mut reader, version)?,
    };
    let layout = read_layout(reader.begin("layout"), size, mines)?;
    let events = events::read(&mut reader, version)?;
    Ok(Replay {
        header: Header { player, program, cell_size, ..Header::default() },
        layout,
        events,
    })
}

/// The rest of the header in version 4. Gives the program and the player.
fn read_names(reader: &mut Reader, summary: u8) -> Result<(String, String)> {
    let _bbbv_time_country_and_dates = reader.take(2 + 4 + 2 + 16)?;
    let program = name(reader.until(0)?);
    if summary & CONVERTED != 0 {
        skip_strings(reader, 2)?;
    }
    let player = name(reader.until(0)?);
    skip_strings(reader, 2)?;
    let device_id_length = reader.u16()?;
    reader.take(device_id_length.into())?;
    Ok((program, player))
}

/// The same before version 4, where the dates, the country and the device are strings.
fn read_old_names(reader: &mut Reader, version: u8) -> Result<(String, String)> {
    let _bbbv_and_time = reader.take(2 + 3)?;
    let (program, player) = (name(reader.until(0)?), name(reader.until(0)?));
    skip_strings(reader, if version >= 2 { 6 } else { 5 })?;
    Ok((program, player))
}

fn skip_strings(reader: &mut Reader, count: u16) -> Result<()> {
    (0..count).try_for_each(|_| reader.until(0).map(drop))
}

fn read_layout(reader: &mut Reader, size: Size, mines: u16) -> Result<Layout> {
    let layout = Layout::from_bitmap(size, reader.take(size.area().div_ceil(8))?);
    let layout = layout.filter(|layout| layout.mines() == usize::from(mines));
    let wrong =
        || FormatError::new(format!("its layout does not hold the {mines} mines it claims"));
    Ok(layout.ok_or_else(wrong)?.playable()?)
}
