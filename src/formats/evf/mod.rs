//! EVF, the replays of Metasweeper, and EVFS, its sets of them. Versions 0 to 4 are read, and
//! version 4 is written.

mod added_mine;
mod write;

pub use write::write;

use super::binary::{MOUSE_CODES, Reader, cell_size, date_from_micros, mode, unknown_event};
use super::error::{FormatError, Result, claimed_size};
use super::timing::read_date;
use crate::board::{Layout, Size};
use crate::replay::{Event, Header, Input, Replay};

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
    let events = read_events(&mut reader, version)?;
    let mut replay = Replay::new(Header { cell_size, mode, ..names }, layout, events);
    if !is_ours {
        added_mine::restore_total(&mut replay);
    }
    Ok(replay)
}

/// Reads the rest of a version 4 header, which has the names and the date. It also returns whether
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

/// Reads the rest of the header before version 4, where the dates, the country and the device are
/// strings.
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

// Events

const END: u8 = 0;
const EARLY_FLAG: u8 = 8;
/// In version 4 this code advances the time. In earlier versions it ends a list that has no
/// checksum.
const PAUSE: u8 = 255;

fn read_events(reader: &mut Reader, version: u8) -> Result<Vec<Event>> {
    let mut events = Events::default();
    if version == LATEST_VERSION {
        let metrics = reader.begin("metric names").u16()?;
        skip_strings(reader, metrics)?;
        events.read_relative(reader.begin("events"))?;
    } else {
        events.read_absolute(reader.begin("events"))?;
    }
    Ok(events.list)
}

/// The events so far, and how the mouse stands after them.
#[derive(Default)]
struct Events {
    list: Vec<Event>,
    at_ms: i64,
    x: i32,
    y: i32,
    left: bool,
    right: bool,
    middle: bool,
}

impl Events {
    /// Reads the events of versions 0 to 3, each of which has its own time and place.
    fn read_absolute(&mut self, reader: &mut Reader) -> Result<()> {
        loop {
            let code = reader.u8()?;
            if matches!(code, END | PAUSE) {
                return Ok(());
            }
            self.at_ms = reader.u24()?.into();
            (self.x, self.y) = (reader.u16()?.into(), reader.u16()?.into());
            self.add_mouse(code)?;
        }
    }

    /// Reads the events of version 4, each of which adds to the previous time and place.
    fn read_relative(&mut self, reader: &mut Reader) -> Result<()> {
        loop {
            match reader.u8()? {
                END => return Ok(()),
                PAUSE => self.at_ms += i64::from(reader.u16()?),
                code => {
                    self.at_ms += i64::from(reader.u8()?);
                    self.read_data(reader, code)?;
                }
            }
        }
    }

    fn read_data(&mut self, reader: &mut Reader, code: u8) -> Result<()> {
        match code {
            1..=12 => {
                self.x = self.x.saturating_add(reader.i16()?.into());
                self.y = self.y.saturating_add(reader.i16()?.into());
                self.add_mouse(code)
            }
            81..=83 | 99 => Ok(()), // The game's state changed.
            100..=121 => reader.take(2).map(drop), // A cell was drawn.
            200 => reader.take(2 + 8).map(drop), // A metric's index and number.
            201 => reader.take(2).and_then(|_| skip_strings(reader, 1)), // Its index and text.
            _ => Err(unknown_event(code)),
        }
    }

    fn add_mouse(&mut self, code: u8) -> Result<()> {
        match code {
            1..=7 => self.add(MOUSE_CODES[usize::from(code - 1)]),
            EARLY_FLAG => self.add(Input::EarlyFlag),
            9 => self.press_both(),
            10 => self.add(if self.left { Input::LeftUp } else { Input::LeftDown }),
            11 => self.add(if self.right { Input::RightUp } else { Input::RightDown }),
            12 => self.add(if self.middle { Input::MiddleUp } else { Input::MiddleDown }),
            _ => return Err(unknown_event(code)),
        }
        Ok(())
    }

    fn press_both(&mut self) {
        if !self.left {
            self.add(Input::LeftDown);
        }
        if !self.right {
            self.add(Input::RightDown);
        }
    }

    fn add(&mut self, input: Input) {
        match input {
            Input::LeftDown | Input::LeftUp => self.left = input == Input::LeftDown,
            Input::RightDown | Input::RightUp => self.right = input == Input::RightDown,
            Input::MiddleDown | Input::MiddleUp => self.middle = input == Input::MiddleDown,
            _ => {}
        }
        self.list.push(Event { at_ms: self.at_ms, input, x: self.x, y: self.y });
    }
}

// Sets of replays

/// Returns whether the bytes begin with a set's header and a replay's. The first byte could be
/// EVF's own.
pub fn is_set(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes, "header");
    let first = read_set_header(&mut reader).and_then(|_| read_set_entry(&mut reader));
    first.is_ok_and(|file| read(file).is_ok())
}

/// Splits a set into the bytes of its replays. There is at least one.
pub fn set_files(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    let mut reader = Reader::new(bytes, "header");
    let checksum_length = read_set_header(&mut reader)?;
    let mut files = Vec::new();
    while files.is_empty() || !reader.rest().is_empty() {
        files.push(read_set_entry(reader.begin("last replay"))?);
        reader.take(checksum_length)?;
    }
    Ok(files)
}

/// Reads a set's header, and returns the length of the checksum after each replay.
fn read_set_header(reader: &mut Reader) -> Result<usize> {
    match reader.u8()? {
        0 => reader.u16().map(usize::from),
        version => Err(FormatError::new(format!("it has version {version}, not 0"))),
    }
}

fn read_set_entry<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let _name = reader.until(0)?;
    let length = reader.u32()?;
    reader.take(length as usize)
}
