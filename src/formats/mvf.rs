//! MVF, the replays of Minesweeper Clone. It stores samples of which buttons are held.

use std::mem::replace;
use std::ops::RangeInclusive;

use libm::{cos, round, sin, sqrt};

use super::binary::Reader;
use super::error::{FormatError, Result};
use crate::game::{Rules, Status};
use crate::replay::{Date, Event, Header, Input, Mode, Replay};

/// Releases 0.97, 2006 and 2007 begin with this.
pub const SIGNATURE: [u8; 2] = [0x11, 0x4d];

/// A modified 0.97 begins with this, and so may EVF.
pub const MODIFIED_SIGNATURE: [u8; 2] = [0, 0];

const PROGRAM: &[u8] = b"Minesweeper Clone";

/// Earlier releases begin with the columns, rows and mines of one of their three levels.
pub fn has_early_board(bytes: &[u8]) -> bool {
    matches!(bytes, [8, 8, 0, 10, ..] | [16, 16, 0, 40, ..] | [30, 16, 0, 99, ..])
}

pub fn read(bytes: &[u8]) -> Result<Replay> {
    match bytes.first_chunk() {
        Some(&SIGNATURE | &MODIFIED_SIGNATURE) => read_shuffled(bytes),
        _ => read_early(bytes),
    }
}

/// How the mouse stood at one time.
#[derive(Clone, Copy, Default)]
struct Sample {
    at_ms: i64,
    x: i32,
    y: i32,
    /// Whether the left, the right and the middle button are held.
    held: [bool; 3],
}

/// Turns the change from each sample to the next into events: the move, then the presses, then the
/// releases.
fn events(samples: impl IntoIterator<Item = Sample>) -> Vec<Event> {
    const PRESSES: [Input; 3] = [Input::LeftDown, Input::RightDown, Input::MiddleDown];
    const RELEASES: [Input; 3] = [Input::LeftUp, Input::RightUp, Input::MiddleUp];
    let (mut events, mut last) = (Vec::new(), Sample::default());
    for sample @ Sample { at_ms, x, y, held } in samples {
        let moved = ((x, y) != (last.x, last.y)).then_some(Input::Move);
        let presses = (0..3).filter(|&i| held[i] && !last.held[i]).map(|i| PRESSES[i]);
        let releases = (0..3).filter(|&i| !held[i] && last.held[i]).map(|i| RELEASES[i]);
        let inputs = moved.into_iter().chain(presses).chain(releases);
        events.extend(inputs.map(|input| Event { at_ms, input, x, y }));
        last = sample;
    }
    events
}

// Releases up to 0.96 store a board, plain samples and a trailer.

const SAMPLE_BYTES: usize = 8;
const NAME_BYTES: usize = 100;
const MAX_STRAY_BYTES: usize = 4 * SAMPLE_BYTES;

fn read_early(bytes: &[u8]) -> Result<Replay> {
    let mut reader = Reader::new(bytes, "board");
    let layout = reader.board(0)?;
    let [question_marks, _spare] = reader.begin("samples").array()?;
    let length = reader.rest().len().checked_sub(trailer_length(bytes));
    let stored = reader.take(length.ok_or_else(|| reader.cut_short())?)?;
    let end_ms = millis(reader.u16()?, reader.u8()?);
    let names = Header::named(reader.take(NAME_BYTES).unwrap_or_default(), PROGRAM);
    let samples = early_samples(stored, end_ms);
    let stray_bytes = stored.len() - samples.len() * SAMPLE_BYTES;
    let is_trailer = stray_bytes <= MAX_STRAY_BYTES && !names.player.contains(char::is_control);
    let ends_on_time = samples.last().is_some_and(|last| end_ms - last.at_ms <= 1000);
    // The release that ended the game is not stored.
    let release = samples.last().map(|&last| Sample { held: [false; 3], ..last });
    let header = Header { question_marks: question_marks != 0, ..names };
    let replay = Replay::new(header, layout, events(samples.into_iter().chain(release)));
    // The file stores no length, so truncation shows only as an implausible trailer. The release
    // event added above could lose a truncated game, so samples that stop early are accepted only
    // for a win.
    if is_trailer
        && (ends_on_time || replay.playback(Rules::default())?.game.status() == Status::Won)
    {
        return Ok(replay);
    }
    Err(FormatError::new("it is cut short or damaged: its samples do not lead to its trailer"))
}

/// Returns the trailer's length. After the time it has a name and a checksum, a name and ten
/// digits, or only the digits.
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

/// Reads the samples. The last one is not marked, so the stray bytes after it are recognised by
/// their impossible time.
fn early_samples(stored: &[u8], end_ms: i64) -> Vec<Sample> {
    let mut last_ms = 0;
    let follows =
        |next: &Sample| (replace(&mut last_ms, next.at_ms)..=end_ms).contains(&next.at_ms);
    stored.as_chunks().0.iter().map(early_sample).take_while(follows).collect()
}

fn early_sample(bytes: &[u8; SAMPLE_BYTES]) -> Sample {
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

// Releases 0.97, 2006 and 2007 shuffle the bits of each sample by a key.

/// The byte that gives the release.
const RELEASE_AT: usize = 27;

/// The modes in the order of their codes, which begin at 1.
const MODES: [Mode; 4] = [Mode::Classic, Mode::Density, Mode::Upk, Mode::Cheat];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Release {
    V097,
    /// 2007 is laid out the same.
    V2006,
}

fn read_shuffled(bytes: &[u8]) -> Result<Replay> {
    let mut reader = Reader::new(bytes, "header");
    let release = read_release(&mut reader)?;
    let ([month, day], year) = (reader.array()?.map(u32::from), reader.u16()?.into());
    let [hour, minute, second] = reader.array()?.map(u32::from);
    let played_at = Date::local([year, month, day, hour, minute, second]);
    let [_level, mode] = reader.array()?;
    let mode = usize::from(mode).checked_sub(1).and_then(|index| MODES.into_iter().nth(index));
    let _time = reader.take(3)?;
    let _bbbv_and_clicks = reader.take(if release == Release::V097 { 10 } else { 0 })?;
    let question_marks = reader.u8()? != 0;
    let layout = reader.begin("board").board(1)?;
    let player = reader.begin("player's name").short_text()?;
    let samples = read_shuffled_samples(reader.begin("samples"), release)?;
    let header = Header { question_marks, mode, played_at, ..Header::named(player, PROGRAM) };
    Ok(Replay::new(header, layout, events(samples)))
}

/// Identifies the program's release, and skips to the start of its data.
fn read_release(reader: &mut Reader) -> Result<Release> {
    let (release, data_at) = match reader.rest().get(RELEASE_AT) {
        _ if reader.rest().starts_with(&MODIFIED_SIGNATURE) => (Release::V097, 7),
        Some(b'5' | b'8') => (Release::V097, 74),
        Some(b'6' | b'7') => (Release::V2006, 71),
        Some(_) => return Err(FormatError::new("it is of no known release of Minesweeper Clone")),
        None => return Err(reader.cut_short()),
    };
    reader.take(data_at).map(|_| release)
}

fn read_shuffled_samples(reader: &mut Reader, release: Release) -> Result<Vec<Sample>> {
    let sample_bytes = if release == Release::V097 { 5 } else { 6 };
    let order = bit_order(reader.u16()?, sample_bytes);
    let count = reader.u24()? as usize;
    let unshuffle = |stored: &[u8]| {
        let bit = |place: usize| u64::from(stored[place / 8] >> (place % 8) & 1);
        order.iter().rev().fold(0, |bits, &place| bits << 1 | bit(place))
    };
    let stored = reader.take(count * sample_bytes)?.chunks_exact(sample_bytes);
    Ok(stored.map(|stored| shuffled_sample(unshuffle(stored), release)).collect())
}

/// Returns where each bit of a sample is stored. The places are sorted by digits that are derived
/// from the key.
fn bit_order(key: u16, sample_bytes: usize) -> Vec<usize> {
    let (a, b) = (sqrt(key.into()), sqrt(f64::from(key) + 1000.0));
    let (c, d) = (sqrt(a + 1000.0), sqrt(b + 1000.0));
    let values = [cos(c + 1000.0), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000.0), cos(d), sin(d)];
    let digits = values.map(|value| format!("{:08}", round(value.abs() * 1e8) as u32)).concat();
    let mut order: Vec<_> = (0..8 * sample_bytes).collect();
    order.sort_by_key(|&place| digits.as_bytes()[place]);
    order
}

fn shuffled_sample(bits: u64, release: Release) -> Sample {
    let field =
        |places: RangeInclusive<u32>| ((bits & ((2 << places.end()) - 1)) >> places.start()) as i32;
    let (x, y, at_ms) = match release {
        Release::V097 => {
            (field(12..=20), field(3..=11), 1000 * field(28..=37) + 10 * field(21..=27))
        }
        Release::V2006 => (field(14..=24) - 32, field(3..=13) - 32, field(25..=46)),
    };
    Sample { at_ms: at_ms.into(), x, y, held: [4, 1, 2].map(|bit| bits & bit != 0) }
}
