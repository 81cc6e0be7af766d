//! EVF, the replays of Metasweeper. Versions 0 to 4 are read, and version 4 is written.

mod events;
mod punished;
pub mod set;
mod write;

pub use write::write;

use super::binary::{Reader, cell_size, date_from_micros, mode};
use super::error::{FormatError, Result, claimed_size};
use super::timing::read_date;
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
    let mode = Some(mode(reader.u16()?)?);
    let (names, is_ours) = match version {
        LATEST_VERSION => read_names(&mut reader, summary)?,
        _ => (read_old_names(&mut reader, version)?, false),
    };
    let layout = read_layout(reader.begin("layout"), size, mines)?;
    let events = events::read(&mut reader, version)?;
    let mut replay = Replay::new(Header { cell_size, mode, ..names }, layout, events);
    if !is_ours {
        punished::restore_total(&mut replay);
    }
    Ok(replay)
}

/// The rest of the header in version 4, which has the names and the date. Tells whether
/// minewire wrote the file.
fn read_names(reader: &mut Reader, summary: u8) -> Result<(Header, bool)> {
    let _bbbv_time_and_country = reader.take(2 + 4 + 2)?;
    let played_at = date_from_micros(u64::from_be_bytes(reader.array()?));
    let _end = reader.take(8)?;
    let program = reader.until(0)?;
    let mut writer = program;
    if summary & CONVERTED != 0 {
        writer = reader.until(0)?;
        let _encoding = reader.until(0)?;
    }
    let player = reader.until(0)?;
    skip_strings(reader, 2)?;
    let device_id_length = reader.u16()?;
    reader.take(device_id_length.into())?;
    let is_ours = writer == Header::MINEWIRE.as_bytes();
    Ok((Header { played_at, ..Header::named(player, program) }, is_ours))
}

/// The same before version 4, where the dates, the country and the device are strings.
fn read_old_names(reader: &mut Reader, version: u8) -> Result<Header> {
    let _bbbv_and_time = reader.take(2 + 3)?;
    let (program, player) = (reader.until(0)?, reader.until(0)?);
    skip_strings(reader, 2)?;
    let start = String::from_utf8_lossy(reader.until(0)?);
    let played_at = start.parse().map_or_else(|_| read_date(&start), date_from_micros);
    skip_strings(reader, if version >= 2 { 3 } else { 2 })?;
    Ok(Header { played_at, ..Header::named(player, program) })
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
