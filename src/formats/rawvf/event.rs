//! A replay's events, one a line, such as `1.250 lr 3 2 (40 21)`.

use crate::formats::error::Result;
use crate::formats::text::{Line, key_on, natural, quote};
use crate::formats::timing::LatestClick;
use crate::replay::{Event, Input};

pub const CODES: [(&str, Input); 9] = [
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

/// What else may follow a time, apart from a change of the game's state.
const SCROLL_CODES: [&str; 2] = ["sx", "sy"];

#[derive(Default)]
pub struct Events<'a> {
    pub events: Vec<Event>,
    /// The numbers of the lines that begin as a mouse event does, but are none.
    pub damaged: Vec<usize>,
    /// The last line, unless it is a mouse event.
    pub last_other: Option<Line<'a>>,
}

pub fn read_all<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Events<'a>> {
    let (mut all, mut latest_click) = (Events::default(), LatestClick::default());
    for line in lines {
        let event = read(&line)?;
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

/// Whether a line that is no mouse event begins as one does: with a time, and a short code or none.
pub fn is_damaged(line: &Line) -> bool {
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

/// `None` for a line that cannot affect the game, such as what was drawn or an unreadable move.
fn read(line: &Line) -> Result<Option<Event>> {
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
