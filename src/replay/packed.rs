//! The compact form in which a game, and so its save, keeps the replay that it was imported from.
//!
//! It is a stored format: every later release must unpack what this one packs. It is a run of signed
//! LEB128 numbers, and of texts behind their lengths: the version, the header, and then each
//! event's kind and its change of time, x and y.

use super::{Date, Event, Header, Input, Mode};

const VERSION: i64 = 1;

/// This is four times the events of a 20-minute game. A longer replay keeps only its header, so
/// that its save stays within the size limit of a request.
const MAX_EVENTS: usize = 250_000;

/// The kinds of event, in the order of their codes.
const INPUTS: [Input; 10] = [
    Input::Move,
    Input::LeftDown,
    Input::ShiftLeftDown,
    Input::LeftUp,
    Input::RightDown,
    Input::RightUp,
    Input::MiddleDown,
    Input::MiddleUp,
    Input::EarlyFlag,
    Input::ToggleQuestionMarks,
];

/// This is far longer than any real name.
const MAX_TEXT_BYTES: usize = 1024;

/// No format has a time as large as this, and differences of such times cannot overflow.
const MAX_MS: i64 = 1 << 60;

pub fn pack(header: &Header, events: &[Event]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(64 + 4 * events.len().min(MAX_EVENTS));
    let (seconds, is_utc) = header.played_at.map_or((0, false), |date| (date.seconds, date.is_utc));
    let switches = [header.question_marks, header.left_click_chords, is_utc];
    write(&mut bytes, [VERSION, header.cell_size.into(), seconds]);
    write(&mut bytes, switches.map(i64::from));
    let mode = header.mode.as_ref().map(Mode::to_string).unwrap_or_default();
    for text in [&header.player_bytes, &header.program_bytes, mode.as_bytes()] {
        let text = &text[..text.len().min(MAX_TEXT_BYTES)];
        write(&mut bytes, [text.len() as i64]);
        bytes.extend(text);
    }
    let mut last = [0; 3];
    for event in events.iter().filter(|_| events.len() <= MAX_EVENTS) {
        let code = INPUTS.iter().position(|&input| input == event.input).unwrap_or(0);
        let now = [event.at_ms, event.x.into(), event.y.into()];
        write(&mut bytes, [code as i64, now[0] - last[0], now[1] - last[1], now[2] - last[2]]);
        last = now;
    }
    bytes
}

fn write<const N: usize>(bytes: &mut Vec<u8>, numbers: [i64; N]) {
    for number in numbers {
        leb128::write::signed(bytes, number).expect("a Vec takes any bytes");
    }
}

fn read<const N: usize>(bytes: &mut &[u8]) -> Option<[i64; N]> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = leb128::read::signed(bytes).ok()?;
    }
    Some(numbers)
}

/// Returns whether the bytes are a complete packed replay.
#[cfg(feature = "protocol")]
pub fn is_packed(mut bytes: &[u8]) -> bool {
    unpack_header(&mut bytes).and_then(|_| unpack_events(bytes)).is_some()
}

/// Reads the header, and leaves `bytes` at the events. It returns `None` if they are damaged.
pub fn unpack_header(bytes: &mut &[u8]) -> Option<Header> {
    let [VERSION, cell_size @ 1..=0xffff, seconds, marks, chords, is_utc] = read(bytes)? else {
        return None;
    };
    let mut text = || {
        let [length] = read(bytes)?;
        bytes.split_off(..usize::try_from(length).ok()?)
    };
    let (player, program, mode) = (text()?, text()?, String::from_utf8_lossy(text()?));
    Some(Header {
        cell_size: cell_size as u16,
        question_marks: marks != 0,
        left_click_chords: chords != 0,
        mode: (!mode.is_empty()).then(|| Mode::from_name(&mode)),
        played_at: Date { seconds, is_utc: is_utc != 0 }.checked(),
        ..Header::named(player, program)
    })
}

pub fn unpack_events(mut bytes: &[u8]) -> Option<Vec<Event>> {
    let (mut events, mut last) = (Vec::new(), Event { at_ms: 0, input: Input::Move, x: 0, y: 0 });
    let moved = |from: i32, by| i32::try_from(i64::from(from).checked_add(by)?).ok();
    while !bytes.is_empty() {
        let [code, wait, right, down] = read(&mut bytes)?;
        last = Event {
            at_ms: last.at_ms.checked_add(wait).filter(|ms| (-MAX_MS..MAX_MS).contains(ms))?,
            input: *INPUTS.get(usize::try_from(code).ok()?)?,
            x: moved(last.x, right)?,
            y: moved(last.y, down)?,
        };
        events.push(last);
    }
    Some(events)
}
