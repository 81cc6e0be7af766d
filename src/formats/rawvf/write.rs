//! Writing RAWVF, in revision 6.1.

use super::event::CODES;
use crate::formats::error::Result;
use crate::formats::text::visible;
use crate::game::{Game, Rules, Status};
use crate::replay::{Event, Input, Replay};

/// Times count from the first open, so any before it are negative. Cells are 16 pixels, since the
/// ranking sites' players ignore `SquareSize`.
pub fn write(replay: &Replay) -> Result<String> {
    let replay = &expressible(replay)?.with_usual_cells();
    let playback = replay.playback(Rules::default())?;
    let mut text = header(replay, &playback.game) + "Board:\n";
    for row in replay.layout.solution() {
        text += &(row.replace(|symbol| symbol != '*', "0") + "\n");
    }
    text += "Events:\n";
    for event in &replay.events[..playback.events_played] {
        text += &line(replay, &Event { at_ms: event.at_ms - playback.start_ms, ..*event });
    }
    Ok(text)
}

/// RAWVF has no early flags, and takes a release that comes before any press for a whole click.
fn expressible(replay: &Replay) -> Result<Replay> {
    let (mut events, mut any_click) = (Vec::new(), false);
    for &event in &replay.events {
        let inputs = match event.input {
            Input::EarlyFlag => &[Input::RightDown, Input::RightUp][..],
            Input::LeftUp if !any_click => continue,
            _ => &[event.input],
        };
        any_click |= !matches!(event.input, Input::Move | Input::ToggleQuestionMarks);
        events.extend(inputs.iter().map(|&input| Event { input, ..event }));
    }
    let (header, layout) = (replay.header.clone(), replay.layout.clone());
    Ok(replay.simplified(Replay::new(header, layout, events))?)
}

fn header(Replay { header, layout, .. }: &Replay, game: &Game) -> String {
    let (size, switch) = (layout.size(), |on| if on { "On" } else { "Off" }.to_owned());
    let entries = [
        ("RawVF_Version", "Rev6.1".into()),
        ("Program", visible(&header.program)),
        ("Player", visible(&header.player)),
        ("Timestamp", header.played_at.map(|date| date.to_string()).unwrap_or_default()),
        ("Mode", header.mode.as_ref().map(|mode| visible(&mode.to_string())).unwrap_or_default()),
        ("Level", level(game).into()),
        ("Width", size.cols().to_string()),
        ("Height", size.rows().to_string()),
        ("Mines", layout.mines().to_string()),
        ("Marks", switch(header.question_marks)),
        ("SuperClick", switch(header.left_click_chords)),
        ("SquareSize", header.cell_size.to_string()),
        ("Time", seconds(game.elapsed_ms() as i64)),
        ("BBBV", game.bbbv().unwrap_or_default().total.to_string()),
        ("Status", status(game).into()),
    ];
    let given = entries.iter().filter(|(_, value)| !value.is_empty());
    given.map(|(key, value)| format!("{key}: {value}\n")).collect()
}

/// The levels of the programs that read RAWVF, whose beginner board is 8 by 8.
fn level(game: &Game) -> &'static str {
    match (game.size().cols(), game.size().rows(), game.mines()) {
        (8, 8, 10) => "Beginner",
        (16, 16, 40) => "Intermediate",
        (30, 16, 99) => "Expert",
        _ => "Custom",
    }
}

fn status(game: &Game) -> &'static str {
    match game.status() {
        Status::Won => "won",
        Status::Lost => "lost",
        Status::Ready | Status::Playing => "",
    }
}

fn line(replay: &Replay, &Event { at_ms, input, x, y }: &Event) -> String {
    let code = CODES.iter().find(|(_, known)| *known == input).map_or("mv", |(code, _)| code);
    let from_1 = |pixels: i32| i64::from(pixels).div_euclid(replay.header.cell_size.into()) + 1;
    format!("{} {code} {} {} ({x} {y})\n", seconds(at_ms), from_1(x), from_1(y))
}

fn seconds(ms: i64) -> String {
    format!("{}{}.{:03}", if ms < 0 { "-" } else { "" }, ms.abs() / 1000, ms.abs() % 1000)
}
