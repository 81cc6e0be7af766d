//! RMV, the replays of Viennasweeper, in versions 1 and 2.

use super::binary::{MOUSE_CODES, Reader, cell_size, mode, unknown_event};
use super::error::{FormatError, Result};
use crate::board::Size;
use crate::replay::{Date, Event, Header, Input, Replay};

pub const SIGNATURE: &[u8] = b"*rmv";

/// Where the board's top left is in version 1, which measures from the window's.
const BOARD_IN_WINDOW: (i32, i32) = (12, 56);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

/// The sections that matter to a game.
struct Sections<'a> {
    program: Reader<'a>,
    player: Reader<'a>,
    board: Reader<'a>,
    early_flags: Reader<'a>,
    properties: Reader<'a>,
    events: Reader<'a>,
}

pub fn read(bytes: &[u8]) -> Result<Replay> {
    let mut reader = Reader::new(bytes, "header");
    let version = read_version(&mut reader)?;
    let mut sections = read_sections(&mut reader, version)?;
    let header = read_header(&mut sections, version)?;
    let layout = sections.board.board(0)?;
    let recorded = read_events(&mut sections.events, version)?;
    // The recording begins with the release that opens the first cell.
    let first_press = recorded.first().map(|&first| Event { input: Input::LeftDown, ..first });
    let mut events = read_early_flags(&mut sections.early_flags, &header, layout.size())?;
    events.extend(first_press.into_iter().chain(recorded));
    Ok(Replay::new(header, layout, events))
}

fn read_version(reader: &mut Reader) -> Result<Version> {
    if reader.take(SIGNATURE.len())? != SIGNATURE {
        return Err(FormatError::new("it does not begin with *rmv"));
    }
    match reader.u16()? {
        1 => Ok(Version::One),
        2 => reader.take(2).map(|_program_and_its_version| Version::Two),
        version => Err(FormatError::new(format!("it has version {version}, not 1 or 2"))),
    }
}

fn read_sections<'a>(reader: &mut Reader<'a>, version: Version) -> Result<Sections<'a>> {
    // Real files of version 2 get their own size wrong.
    let _file_size = reader.u32()?;
    let mut lengths = Reader::new(reader.take(18)?, "header");
    let mut section = |part| {
        let length = if part == "events" { lengths.u32()? } else { lengths.u16()?.into() };
        reader.begin(part).take(length as usize).map(|bytes| Reader::new(bytes, part))
    };
    if version == Version::One {
        section("result")?;
    }
    let (program, player, board) = (section("program")?, section("player")?, section("board")?);
    let (early_flags, properties) = (section("early flags")?, section("properties")?);
    if version == Version::Two {
        section("extensions")?;
    }
    Ok(Sections { program, player, board, early_flags, properties, events: section("events")? })
}

fn read_header(sections: &mut Sections, version: Version) -> Result<Header> {
    let [question_marks, _no_flags, mode_code, _level] = sections.properties.array()?;
    let player = if sections.player.u16()? > 0 { sections.player.short_text()? } else { &[] };
    let mut header = Header {
        question_marks: question_marks != 0,
        mode: Some(mode(mode_code.into())?),
        played_at: Date::from_unix(sections.board.u32()?.into()),
        ..Header::named(player, sections.program.rest())
    };
    if version == Version::Two {
        let [_bbbv_low, _bbbv_high, pixels] = sections.properties.array()?;
        header.cell_size = cell_size(pixels)?;
    }
    Ok(header)
}

fn read_early_flags(reader: &mut Reader, header: &Header, size: Size) -> Result<Vec<Event>> {
    let count = if reader.rest().is_empty() { 0 } else { reader.u16()? };
    let read_flag = |_| {
        let [col, row] = reader.array()?;
        let cell = size.cell(row.into(), col.into());
        let cell = cell.ok_or_else(|| FormatError::new("an early flag is off the board"))?;
        Ok(header.event_on(cell, Input::EarlyFlag, 0))
    };
    (0..count).map(read_flag).collect()
}

fn read_events(reader: &mut Reader, version: Version) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    loop {
        match (reader.u8()?, version, events.last()) {
            (0, Version::One, _) => _ = reader.take(4)?, // The wall clock changed.
            (code @ 1..=7, ..) => events.push(read_mouse(reader, code, version)?),
            (9..=14 | 18..=27, ..) => _ = reader.take(2)?, // A cell was drawn.
            (15..=17, ..) => return Ok(events),
            (28, Version::Two, Some(last)) => events.push(read_small_move(reader, last)?),
            (code, ..) => return Err(unknown_event(code)),
        }
    }
}

fn read_mouse(reader: &mut Reader, code: u8, version: Version) -> Result<Event> {
    let (at_ms, _buttons) = (reader.u24()?.into(), reader.u8()?);
    let (left, top) = if version == Version::One { BOARD_IN_WINDOW } else { (0, 0) };
    let (x, y) = (i32::from(reader.i16()?) - left, i32::from(reader.i16()?) - top);
    Ok(Event { at_ms, input: MOUSE_CODES[usize::from(code - 1)], x, y })
}

/// Reads a move relative to the last event, stored as a signed 4-bit step along each axis.
fn read_small_move(reader: &mut Reader, last: &Event) -> Result<Event> {
    let (wait, steps) = (reader.u8()?, reader.u8()? as i8);
    Ok(Event {
        at_ms: last.at_ms + i64::from(wait),
        input: Input::Move,
        x: last.x.saturating_add((steps >> 4).into()),
        y: last.y.saturating_add((steps << 4 >> 4).into()),
    })
}
