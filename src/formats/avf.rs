//! AVF, the replays of Minesweeper Arbiter.

use super::binary::{Reader, unknown_event};
use super::error::{FormatError, Result, claimed_size};
use super::timing::read_date;
use crate::board::Layout;
use crate::replay::{Date, Event, Header, Input, Replay};

/// The byte at this offset gives the level. It is a control character, so no text is mistaken for
/// AVF.
const LEVEL_AT: usize = 5;
const QUESTION_MARKS_ON: u8 = 17;
const NOTICE: &[u8] = b". Copyright";

/// Returns whether the level byte is valid. Many other binary files pass this test by chance.
pub fn has_level(bytes: &[u8]) -> bool {
    matches!(bytes.get(LEVEL_AT), Some(3..=6))
}

pub fn is_avf(bytes: &[u8]) -> bool {
    has_level(bytes) && summary_start(&bytes[LEVEL_AT..]).is_some()
}

/// Returns where a summary such as `[3|W9H9M10|...|B14T8.44]` begins. Filler may hold a bracket
/// too.
fn summary_start(bytes: &[u8]) -> Option<usize> {
    bytes.windows(3).position(|window| matches!(window, [b'[', b'0'..=b'3', b'|']))
}

pub fn read(bytes: &[u8]) -> Result<Replay> {
    let mut reader = Reader::new(bytes, "header");
    let layout = read_layout(&mut reader)?;
    let (question_marks, played_at) = read_summary(reader.begin("summary"))?;
    let events = read_events(reader.begin("events"))?;
    let (player, program) = names(reader.rest()).unwrap_or_default();
    // The notice after the version has a sign that is not UTF-8, at which ms-toollib stops.
    let notice = program.windows(NOTICE.len()).position(|window| window == NOTICE);
    let program = &program[..notice.unwrap_or(program.len())];
    let header = Header { question_marks, played_at, ..Header::named(player, program) };
    Ok(Replay::new(header, layout, events))
}

fn read_layout(reader: &mut Reader) -> Result<Layout> {
    reader.take(LEVEL_AT)?;
    let (cols, rows, mines) = match reader.u8()? {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        6 => (usize::from(reader.u8()?) + 1, usize::from(reader.u8()?) + 1, reader.u16()?),
        level => return Err(FormatError::new(format!("it has the unknown level {level}"))),
    };
    reader.begin("mines").mines(claimed_size(rows, cols)?, mines, |[row, col]| (row - 1, col - 1))
}

/// Skips the summary, whose figures cannot be trusted. Returns whether question marks are on, and
/// when the game began.
fn read_summary(reader: &mut Reader) -> Result<(bool, Option<Date>)> {
    let start = summary_start(reader.rest()).ok_or_else(|| reader.cut_short())?;
    let question_marks = matches!(reader.take(start)?, [.., QUESTION_MARKS_ON, _]);
    let summary = String::from_utf8_lossy(reader.until(b']')?);
    let start = summary.split('|').find(|field| field.contains(':'));
    Ok((question_marks, start.and_then(read_date)))
}

fn read_events(reader: &mut Reader) -> Result<Vec<Event>> {
    // The first event is in the first second, and near the board.
    let filler = reader.rest().windows(3).position(|window| matches!(window, [_, 0 | 1, 1]));
    reader.take(filler.ok_or_else(|| reader.cut_short())?)?;
    let mut events = Vec::new();
    loop {
        let [code, x_high, s_low, x_low, hundredths, y_high, s_high, y_low] = reader.array()?;
        let Some(seconds) = u16::from_be_bytes([s_high, s_low]).checked_sub(1) else {
            return Ok(events);
        };
        events.push(Event {
            at_ms: 1000 * i64::from(seconds) + 10 * i64::from(hundredths),
            input: input(code)?,
            x: i16::from_be_bytes([x_high, x_low]).into(),
            y: i16::from_be_bytes([y_high, y_low]).into(),
        });
    }
}

fn input(code: u8) -> Result<Input> {
    Ok(match code {
        1 => Input::Move,
        3 => Input::LeftDown,
        5 | 21 => Input::LeftUp,
        9 => Input::RightDown,
        11 => Input::ShiftLeftDown,
        17 | 145 => Input::RightUp,
        33 => Input::MiddleDown,
        65 | 193 => Input::MiddleUp,
        _ => return Err(unknown_event(code)),
    })
}

/// Returns the player and the program, which are the trailer's last two lines.
fn names(trailer: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut lines = trailer.trim_ascii_end().rsplit(|&byte| byte == b'\r');
    let (program, player) = (lines.next()?, lines.next()?);
    program.starts_with(b"Minesweeper Arbiter").then_some((player, program))
}
