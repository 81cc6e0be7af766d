//! Writing EVF version 4.

use super::{CONVERTED, EARLY_FLAG, END, LATEST_VERSION, NO_FLAGS, PAUSE, WON};
use crate::formats::binary::MOUSE_CODES;
use crate::formats::error::{FormatError, Result, byte_sides};
use crate::game::{Action, Game, Mark, Rules, Status};
use crate::replay::{Event, Header, Input, Mode, Replay};

pub fn write(replay: &Replay) -> Result<Vec<u8>> {
    let replay = expressible(replay)?;
    let playback = replay.playback(Rules::default())?;
    let mut bytes = header(&replay, &playback.game)?;
    bytes.extend(replay.layout.bitmap());
    bytes.extend(0u16.to_be_bytes()); // No metrics.
    write_events(&mut bytes, &replay, &in_order(&replay.events[..playback.events_played]))?;
    bytes.extend([END, 0, 0]); // No checksum.
    Ok(bytes)
}

/// Removes what EVF cannot express: question marks, Shift, and unusual cell sizes.
fn expressible(replay: &Replay) -> Result<Replay> {
    let mut plain = replay.clone();
    (plain.header.question_marks, plain.header.left_click_chords) = (false, false);
    plain.events.retain(|event| code(event.input).is_some());
    let plain = replay.simplified(plain)?;
    let (size, pixels) = (replay.layout.size(), usize::from(replay.header.cell_size));
    let fits =
        (5..=255).contains(&pixels) && size.rows().max(size.cols()) * pixels <= i16::MAX as usize;
    Ok(if fits { plain } else { plain.with_usual_cells() })
}

/// Returns the events from the first press on, with times that never decrease, as EVF requires.
fn in_order(events: &[Event]) -> Vec<Event> {
    let mut events: Vec<_> =
        events.iter().skip_while(|event| event.input == Input::Move).copied().collect();
    // The events that make no move are shifted first, so that moves keep their times where
    // possible.
    let mut next_ms = i64::MAX;
    for event in events.iter_mut().rev() {
        if matches!(event.input, Input::Move | Input::LeftDown | Input::MiddleDown) {
            event.at_ms = event.at_ms.min(next_ms);
        }
        next_ms = event.at_ms;
    }
    let mut last_ms = i64::MIN;
    for event in &mut events {
        last_ms = last_ms.max(event.at_ms);
        event.at_ms = last_ms;
    }
    events
}

fn code(input: Input) -> Option<u8> {
    let mouse_code = (1..).zip(MOUSE_CODES).find(|&(_, known)| known == input);
    mouse_code.map(|(code, _)| code).or((input == Input::EarlyFlag).then_some(EARLY_FLAG))
}

/// Writes the header. Other programs report the outcome, the 3BV and the time as they are stored
/// here.
fn header(replay: &Replay, game: &Game) -> Result<Vec<u8>> {
    let (rows, cols) = byte_sides(game.size(), "EVF", "rawvf")?;
    let bbbv = game.bbbv().unwrap_or_default().total as u16;
    let is_converted = replay.header.program != Header::MINEWIRE;
    let summary = summary(game) | if is_converted { CONVERTED } else { 0 };
    let mut bytes = vec![LATEST_VERSION, summary, 0, rows, cols];
    bytes.extend((game.mines() as u16).to_be_bytes());
    bytes.push(replay.header.cell_size as u8);
    bytes.extend(replay.header.mode.as_ref().and_then(Mode::code).unwrap_or(0).to_be_bytes());
    bytes.extend(bbbv.to_be_bytes());
    bytes.extend(u32::try_from(game.elapsed_ms()).map_err(|_| too_long())?.to_be_bytes());
    bytes.extend(b"XX"); // No country.
    let start_ms = replay.header.played_at.map(|date| date.seconds as u64 * 1000);
    for ms in [start_ms, start_ms.map(|start| start + game.elapsed_ms())] {
        bytes.extend((ms.unwrap_or(0) * 1000).to_be_bytes());
    }
    // A converter gives its own name, and the encoding of the names, which is not known.
    let converter: &[&[u8]] = if is_converted { &[Header::MINEWIRE.as_bytes(), b""] } else { &[] };
    let player: &[&[u8]] = &[&replay.header.player_bytes, b"", b""];
    for name in [&[&replay.header.program_bytes[..]], converter, player].concat() {
        bytes.extend(name.iter().copied().filter(|&byte| byte != 0).chain([0]));
    }
    bytes.extend(0u16.to_be_bytes()); // No device ID.
    Ok(bytes)
}

fn summary(game: &Game) -> u8 {
    let flagged_a_mine = game.history().iter().map(|played| played.mv()).any(|mv| {
        mv.action == Action::Mark(Mark::Flag) && game.layout().is_some_and(|l| l.is_mine(mv.cell))
    });
    (if game.status() == Status::Won { WON } else { 0 }) | if flagged_a_mine { 0 } else { NO_FLAGS }
}

fn write_events(bytes: &mut Vec<u8>, replay: &Replay, events: &[Event]) -> Result<()> {
    // EVF's event list cannot be empty, and cannot begin with any other button event than these.
    let is_start = |event: &Event| {
        matches!(event.input, Input::LeftDown | Input::RightDown | Input::EarlyFlag)
    };
    let start_ms = events.first().map_or(0, |event| event.at_ms);
    let origin = Event { at_ms: start_ms, input: Input::Move, x: 0, y: 0 };
    let lead_in = (!events.first().is_some_and(is_start)).then_some(&origin);
    let (mut at_ms, mut x, mut y) = (start_ms, 0, 0);
    for event in lead_in.into_iter().chain(events) {
        u32::try_from(event.at_ms - start_ms).map_err(|_| too_long())?;
        let wait = write_pauses(bytes, event.at_ms - at_ms);
        let (next_x, next_y) = stored_place(replay, event);
        bytes.extend(code(event.input).into_iter().chain([wait]));
        bytes.extend([next_x - x, next_y - y].map(i16::to_be_bytes).as_flattened());
        (at_ms, x, y) = (event.at_ms, next_x, next_y);
    }
    Ok(())
}

/// Writes pause events until the rest of the gap fits in one byte, and returns that rest.
fn write_pauses(bytes: &mut Vec<u8>, mut gap_ms: i64) -> u8 {
    while gap_ms > u8::MAX.into() {
        let pause = u16::try_from(gap_ms).unwrap_or(u16::MAX);
        bytes.push(PAUSE);
        bytes.extend(pause.to_be_bytes());
        gap_ms -= i64::from(pause);
    }
    gap_ms as u8
}

/// Returns an event's stored place. Every place off the board is stored as its bottom right corner.
fn stored_place(replay: &Replay, event: &Event) -> (i16, i16) {
    let (size, pixels) = (replay.layout.size(), replay.header.cell_size as i16);
    match replay.cell_under(event) {
        Some(_) => (event.x as i16, event.y as i16),
        None => (size.cols() as i16 * pixels, size.rows() as i16 * pixels),
    }
}

fn too_long() -> FormatError {
    FormatError::too_large("the game is past EVF's limit of 49 days: use rawvf")
}
