//! MVF up to release 0.96: a board, plain samples and a trailer.

use std::mem::replace;

use super::{PROGRAM, Sample, events};
use crate::formats::binary::Reader;
use crate::formats::error::{FormatError, Result};
use crate::game::{Rules, Status};
use crate::replay::{Header, Replay};

const SAMPLE_BYTES: usize = 8;
const NAME_BYTES: usize = 100;
const MAX_STRAY_BYTES: usize = 4 * SAMPLE_BYTES;

pub fn read(bytes: &[u8]) -> Result<Replay> {
    let mut reader = Reader::new(bytes, "board");
    let layout = reader.board(0)?;
    let [question_marks, _spare] = reader.begin("samples").array()?;
    let length = reader.rest().len().checked_sub(trailer_length(bytes));
    let stored = reader.take(length.ok_or_else(|| reader.cut_short())?)?;
    let end_ms = millis(reader.u16()?, reader.u8()?);
    let names = Header::named(reader.take(NAME_BYTES).unwrap_or_default(), PROGRAM);
    let samples = samples(stored, end_ms);
    let stray_bytes = stored.len() - samples.len() * SAMPLE_BYTES;
    let is_trailer = stray_bytes <= MAX_STRAY_BYTES && !names.player.contains(char::is_control);
    let ends_on_time = samples.last().is_some_and(|last| end_ms - last.at_ms <= 1000);
    // The release that ended the game is not stored.
    let release = samples.last().map(|&last| Sample { held: [false; 3], ..last });
    let header = Header { question_marks: question_marks != 0, ..names };
    let replay = Replay::new(header, layout, events(samples.into_iter().chain(release)));
    // With no length to go by, a cut shows only as a false trailer. The release that is added
    // after a cut can lose a game, so only a win is believed if the samples stop early.
    if is_trailer
        && (ends_on_time || replay.playback(Rules::default())?.game.status() == Status::Won)
    {
        return Ok(replay);
    }
    Err(FormatError::new("it is cut short or damaged: its samples do not lead to its trailer"))
}

/// The time, then a name and a checksum, a name and ten digits, or just the digits.
fn trailer_length(bytes: &[u8]) -> usize {
    let from_end = |place| bytes.len().checked_sub(place).map_or(0, |index| bytes[index]);
    if !(1..=10).map(from_end).all(|byte| byte.is_ascii_digit()) {
        3 + NAME_BYTES + 22
    } else if [13, 12, 11].map(from_end) == [b' '; 3] {
        3 + NAME_BYTES + 10
    } else {
        3 + 10
    }
}

/// Nothing marks the last sample: stray bytes follow it, and show themselves by their time.
fn samples(stored: &[u8], end_ms: i64) -> Vec<Sample> {
    let mut last_ms = 0;
    let follows =
        |next: &Sample| (replace(&mut last_ms, next.at_ms)..=end_ms).contains(&next.at_ms);
    stored.as_chunks().0.iter().map(sample).take_while(follows).collect()
}

fn sample(bytes: &[u8; SAMPLE_BYTES]) -> Sample {
    let [seconds, hundredths, buttons, x_high, x_low, y_high, y_low, _spare] = *bytes;
    Sample {
        at_ms: millis(seconds.into(), hundredths),
        x: u16::from_be_bytes([x_high, x_low]).into(),
        y: u16::from_be_bytes([y_high, y_low]).into(),
        held: [1, 4, 2].map(|bit| buttons & bit != 0),
    }
}

fn millis(seconds: u16, hundredths: u8) -> i64 {
    1000 * i64::from(seconds) + 10 * i64::from(hundredths)
}
