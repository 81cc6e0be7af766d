//! RAWVF: a header, a board, and every mouse event of one game, as text.

use super::error::{FormatError, Result};
use super::rows::Rows;
use super::text::{self, Line, key_on, line_numbers, natural, quote, visible};
use super::timing::{LatestClick, read_date};
use crate::board::{Grid, Layout};
use crate::game::{Game, Rules, Status};
use crate::replay::{Event, Header, Input, Mode, Replay};

/// Returns whether the text is RAWVF. A grid's title may also give a width and a height, but only a
/// grid has two dots in a row.
pub fn is_rawvf(text: &str) -> bool {
    let has = |keys: &[&str]| {
        text::lines(text).any(|line| keys.iter().any(|key| key_on(&line, key).is_some()))
    };
    has(&["RawVF_Version", "Events"]) || has(&["Width"]) && has(&["Height"]) && !text.contains("..")
}

pub fn read(file: &[u8]) -> Result<Replay> {
    let text = &*text::decode(file);
    let ends_header = |line: &Line| is_row(line) || key_on(line, "Board") == Some("");
    let header_lines = HeaderLines(text::lines(text).take_while(|line| !ends_header(line)));
    let header = header_lines.read(file)?;
    let rest = text::lines(text).skip_while(|line| !ends_header(line));
    let rest = rest.skip_while(|line| key_on(line, "Board").is_some());
    let is_board =
        |line: &Line| line.text.starts_with(['0', '*']) && !line.text.contains(['.', '(']);
    let layout = read_board(&Rows::new(rest.clone().take_while(is_board)))?;
    header_lines.check(&layout)?;
    let read = read_events(rest.skip_while(is_board))?;
    let mut replay = Replay::new(header, layout.playable()?, read.events);
    let has_line_end = text.trim_end_matches([' ', '\t', '\x1a']).ends_with(['\r', '\n']);
    if let Some(last) = read.last_other.filter(|last| is_cut(last, has_line_end))
        && !replay.playback(Rules::default())?.game.is_over()
    {
        return Err(last.error("the replay is cut short in this line: export it again"));
    }
    let damaged = line_numbers(read.damaged.into_iter());
    replay.notes.extend(damaged.map(|lines| format!("{lines} passed over as unreadable.")));
    Ok(replay)
}

/// Returns whether a file's last line, which is no mouse event, is only the start of a line.
fn is_cut(last: &Line, has_line_end: bool) -> bool {
    is_damaged(last) || !has_line_end && key_on(last, "Events").is_none()
}

fn is_row(line: &Line) -> bool {
    line.symbols().all(|symbol| matches!(symbol, '0' | '*'))
}

fn read_board(rows: &Rows) -> Result<Layout> {
    if rows.0.is_empty() {
        return Err(FormatError::new(
            "the replay has no board: rows of 0 and * should follow \"Board:\"",
        ));
    }
    let mines = rows.read(|rows| {
        Grid::parse(rows, "* for a mine and 0 for a safe cell", |c| {
            matches!(c, '0' | '*').then_some(c == '*')
        })
    })?;
    Ok(Layout::new(mines.size(), mines.cells_where(|mine| mine)))
}

// Reading the `Key: value` lines of the header

/// Settings that change the rules of the game.
const VARIANTS: [&str; 6] =
    ["Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"];

/// Returns a key's value as the file has it, for a name that is not UTF-8.
fn raw_value<'a>(file: &'a [u8], key: &str) -> Option<&'a [u8]> {
    file.split(|byte| matches!(byte, b'\r' | b'\n')).find_map(|line| {
        let (found, value) = line.split_at(line.iter().position(|&byte| byte == b':')?);
        found.trim_ascii().eq_ignore_ascii_case(key.as_bytes()).then(|| value[1..].trim_ascii())
    })
}

struct HeaderLines<Lines>(Lines);

impl<'a, Lines: Iterator<Item = Line<'a>> + Clone> HeaderLines<Lines> {
    fn read(&self, file: &[u8]) -> Result<Header> {
        VARIANTS.into_iter().try_for_each(|key| self.refuse_variant(key))?;
        let cell_size = match self.number("SquareSize")? {
            None => Header::CELL_SIZE,
            Some((size @ 1..=4096, _)) => size as u16,
            Some((_, line)) => return Err(line.error("a square's size runs from 1 to 4096 pixels")),
        };
        let marks_key = if self.find("Marks").is_some() { "Marks" } else { "QuestionMarks" };
        let text = |key| self.find(key).map(|(value, _)| value);
        let name = |key| match text(key).unwrap_or_default() {
            name if name.contains('\u{fffd}') => raw_value(file, key).unwrap_or(name.as_bytes()),
            name => name.as_bytes(),
        };
        Ok(Header {
            cell_size,
            question_marks: self.is_on(marks_key)?,
            left_click_chords: self.is_on("SuperClick")?,
            mode: text("Mode").map(Mode::from_name),
            played_at: text("Timestamp").and_then(read_date),
            ..Header::named(name("Player"), name("Program"))
        })
    }

    /// Checks that the board is the one that the header describes.
    fn check(&self, layout: &Layout) -> Result<()> {
        let agree = |key, found: usize, what| match self.number(key)? {
            Some((claimed, line)) if claimed != found => Err(line.error(format!(
                "this says {}, but the board has {found} {what}: make them agree",
                quote(line.text)
            ))),
            _ => Ok(()),
        };
        agree("Width", layout.size().cols(), "columns")?;
        agree("Height", layout.size().rows(), "rows")?;
        agree("Mines", layout.mines(), "mines")
    }

    /// Returns the first value that the key has, and its line.
    fn find(&self, key: &str) -> Option<(&'a str, Line<'a>)> {
        let mut lines = self.0.clone();
        lines.find_map(|line| Some((key_on(&line, key).filter(|value| !value.is_empty())?, line)))
    }

    fn number(&self, key: &str) -> Result<Option<(usize, Line<'a>)>> {
        let Some((value, line)) = self.find(key) else { return Ok(None) };
        let number = natural(value)
            .ok_or_else(|| line.error(format!("{} is not a whole number", quote(value))))?;
        Ok(Some((number, line)))
    }

    fn is_on(&self, key: &str) -> Result<bool> {
        let Some((value, line)) = self.find(key) else { return Ok(false) };
        match value.to_ascii_lowercase().as_str() {
            "on" | "yes" | "true" | "1" => Ok(true),
            "off" | "no" | "false" | "0" => Ok(false),
            _ => Err(line.error(format!("{} is neither on nor off", quote(value)))),
        }
    }

    fn refuse_variant(&self, key: &str) -> Result<()> {
        match self.find(key) {
            Some((value, line))
                if self.is_on(key) != Ok(false) && (key, value) != ("Lives", "1") =>
            {
                Err(line.error(format!(
                    "{key} changes the rules: only replays of the classic game can be read"
                )))
            }
            _ => Ok(()),
        }
    }
}

// Reading the events, such as `1.250 lr 3 2 (40 21)`

const CODES: [(&str, Input); 9] = [
    ("mv", Input::Move),
    ("lc", Input::LeftDown),
    ("sc", Input::ShiftLeftDown),
    ("lr", Input::LeftUp),
    ("rc", Input::RightDown),
    ("rr", Input::RightUp),
    ("mc", Input::MiddleDown),
    ("mr", Input::MiddleUp),
    ("mt", Input::ToggleQuestionMarks),
];

/// Among the events, these begin another game's header.
const HEADER_KEYS: [&str; 4] = ["Description", "RawVF_Version", "Width", "Height"];

/// These scroll events are valid, but do not affect the game.
const SCROLL_CODES: [&str; 2] = ["sx", "sy"];

#[derive(Default)]
struct Events<'a> {
    events: Vec<Event>,
    /// The numbers of the lines that begin as a mouse event does, but are none.
    damaged: Vec<usize>,
    /// The last line, unless it is a mouse event.
    last_other: Option<Line<'a>>,
}

fn read_events<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Events<'a>> {
    let (mut all, mut latest_click) = (Events::default(), LatestClick::default());
    for line in lines {
        let event = read_event(&line)?;
        all.last_other = event.is_none().then_some(line);
        let Some(event) = event else {
            refuse_another_board(&line)?;
            all.damaged.extend(is_damaged(&line).then_some(line.number));
            continue;
        };
        // A recording may begin after the first press.
        if event.input == Input::LeftUp && latest_click.is_before_any() {
            all.events.push(Event { input: Input::LeftDown, ..event });
        }
        if !latest_click.follow(&event) {
            return Err(line.error("time runs backwards here: export the replay again"));
        }
        all.events.push(event);
    }
    Ok(all)
}

/// Returns whether a line that is no mouse event begins as one does: with a time, and a short code
/// or none.
fn is_damaged(line: &Line) -> bool {
    let code = words(line).nth(1).unwrap_or_default();
    line.text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && code.len() <= 2
        && !SCROLL_CODES.iter().any(|known| known.eq_ignore_ascii_case(code))
}

fn refuse_another_board(line: &Line) -> Result<()> {
    if HEADER_KEYS.iter().any(|key| key_on(line, key).is_some()) {
        Err(line.error("a second game begins here: keep one game a file"))
    } else if key_on(line, "Board").is_some()
        || words(line).take(2).any(|word| word.eq_ignore_ascii_case("reset"))
    {
        Err(line.error("the board changes here: only a game whose mines stay put can be read"))
    } else {
        Ok(())
    }
}

fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> {
    line.text.split(|c: char| c.is_whitespace() || c == '(').filter(|word| !word.is_empty())
}

/// Parses an event. Returns `None` for a line that cannot affect the game, such as a redrawn cell
/// or an unreadable pointer move.
fn read_event(line: &Line) -> Result<Option<Event>> {
    let mut words = words(line);
    let (time, code) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let Some(&(_, input)) = CODES.iter().find(|(known, _)| known.eq_ignore_ascii_case(code)) else {
        return Ok(None);
    };
    let place = if input == Input::ToggleQuestionMarks { Some((0, 0)) } else { pixels(line.text) };
    match millis(time).zip(place) {
        Some((at_ms, (x, y))) => Ok(Some(Event { at_ms, input, x, y })),
        None if input == Input::Move => Ok(None),
        None => {
            Err(line.error(format!("{} should read like \"1.250 lr (40 21)\"", quote(line.text))))
        }
    }
}

/// Reads seconds as decimal text, since a float would turn 0.29 into 289 ms.
fn millis(text: &str) -> Option<i64> {
    const MAX_SECONDS: i64 = 1 << 44;
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (seconds, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let digits = natural(decimals).map(|_| decimals.bytes().chain([b'0'; 2]).take(3))?;
    let thousandths = digits.fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0'));
    let seconds = i64::try_from(natural(seconds)?).ok().filter(|&s| s <= MAX_SECONDS)?;
    let millis = 1000 * seconds + thousandths;
    Some(if text.starts_with('-') { -millis } else { millis })
}

/// Programs disagree on how to number the column and row before the brackets, so only pixels count.
fn pixels(text: &str) -> Option<(i32, i32)> {
    let (x, y) =
        text.split_once('(')?.1.split_once(')')?.0.trim().split_once(char::is_whitespace)?;
    x.parse().ok().zip(y.trim().parse().ok())
}

// Writing revision 6.1

/// Times count from the first open, so any before it are negative. Cells are 16 pixels, since the
/// ranking sites' players ignore `SquareSize`.
pub fn write(replay: &Replay) -> Result<String> {
    let replay = &expressible(replay)?.with_usual_cells();
    let playback = replay.playback(Rules::default())?;
    let mut text = write_header(replay, &playback.game) + "Board:\n";
    for row in replay.layout.solution() {
        text += &(row.replace(|symbol| symbol != '*', "0") + "\n");
    }
    text += "Events:\n";
    for event in &replay.events[..playback.events_played] {
        text += &write_event(replay, &Event { at_ms: event.at_ms - playback.start_ms, ..*event });
    }
    Ok(text)
}

/// Rewrites what RAWVF cannot express. It has no early flags, and reads a release before any press
/// as a whole click.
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

fn write_header(Replay { header, layout, .. }: &Replay, game: &Game) -> String {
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

/// Returns the levels of the programs that read RAWVF, whose beginner board is 8 by 8.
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

fn write_event(replay: &Replay, &Event { at_ms, input, x, y }: &Event) -> String {
    let code = CODES.iter().find(|(_, known)| *known == input).map_or("mv", |(code, _)| code);
    let from_1 = |pixels: i32| i64::from(pixels).div_euclid(replay.header.cell_size.into()) + 1;
    format!("{} {code} {} {} ({x} {y})\n", seconds(at_ms), from_1(x), from_1(y))
}

fn seconds(ms: i64) -> String {
    format!("{}{}.{:03}", if ms < 0 { "-" } else { "" }, ms.abs() / 1000, ms.abs() % 1000)
}
