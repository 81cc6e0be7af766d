//! MVF of releases 0.97, 2006 and 2007, where a key shuffles the bits of each sample.

use std::ops::RangeInclusive;

use libm::{cos, round, sin, sqrt};

use super::{MODIFIED_SIGNATURE, PROGRAM, Sample, events};
use crate::formats::binary::Reader;
use crate::formats::error::{FormatError, Result};
use crate::replay::{Date, Header, Mode, Replay};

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

pub fn read(bytes: &[u8]) -> Result<Replay> {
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
    let samples = read_samples(reader.begin("samples"), release)?;
    let header = Header { question_marks, mode, played_at, ..Header::named(player, PROGRAM) };
    Ok(Replay::new(header, layout, events(samples)))
}

/// Tells the release, and passes over all that comes before its data.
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

fn read_samples(reader: &mut Reader, release: Release) -> Result<Vec<Sample>> {
    let sample_bytes = if release == Release::V097 { 5 } else { 6 };
    let order = bit_order(reader.u16()?, sample_bytes);
    let count = reader.u24()? as usize;
    let unshuffle = |stored: &[u8]| {
        let bit = |place: usize| u64::from(stored[place / 8] >> (place % 8) & 1);
        order.iter().rev().fold(0, |bits, &place| bits << 1 | bit(place))
    };
    let stored = reader.take(count * sample_bytes)?.chunks_exact(sample_bytes);
    Ok(stored.map(|stored| sample(unshuffle(stored), release)).collect())
}

/// Where each bit of a sample is stored: the places sorted by digits that the key gives.
fn bit_order(key: u16, sample_bytes: usize) -> Vec<usize> {
    let (a, b) = (sqrt(key.into()), sqrt(f64::from(key) + 1000.0));
    let (c, d) = (sqrt(a + 1000.0), sqrt(b + 1000.0));
    let values = [cos(c + 1000.0), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000.0), cos(d), sin(d)];
    let digits = values.map(|value| format!("{:08}", round(value.abs() * 1e8) as u32)).concat();
    let mut order: Vec<_> = (0..8 * sample_bytes).collect();
    order.sort_by_key(|&place| digits.as_bytes()[place]);
    order
}

fn sample(bits: u64, release: Release) -> Sample {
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
