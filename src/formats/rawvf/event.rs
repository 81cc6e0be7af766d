//! One line of a replay's events, such as `1.250 lr 3 2 (40 21)`.

use super::header::key_on;
use crate::formats::error::Result;
use crate::formats::text::{Line, natural, quote};
use crate::game::Millis;

/// Times before the clock starts are negative, so all are counted from this long before it.
const EPOCH: Millis = 1_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    LeftDown,
    ShiftLeftDown,
    LeftUp,
    RightDown,
    RightUp,
    MiddleDown,
    MiddleUp,
    FlipMarks,
}

const CODES: [(&str, Input); 8] = [
    ("lc", Input::LeftDown),
    ("sc", Input::ShiftLeftDown),
    ("lr", Input::LeftUp),
    ("rc", Input::RightDown),
    ("rr", Input::RightUp),
    ("mc", Input::MiddleDown),
    ("mr", Input::MiddleUp),
    ("mt", Input::FlipMarks),
];

pub struct Event {
    pub time: Millis,
    pub input: Input,
    /// The pointer, in pixels from the board's top left.
    pub x: i64,
    pub y: i64,
}

impl Event {
    /// `None` for a line that cannot affect the game: a move of the pointer, or what was drawn.
    pub fn read(line: &Line) -> Result<Option<Self>> {
        let mut words = line
            .text
            .split(|c: char| c.is_whitespace() || c == '(')
            .filter(|word| !word.is_empty());
        let (time, code) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        if key_on(line, "Board").is_some()
            || [time, code].iter().any(|word| word.eq_ignore_ascii_case("reset"))
        {
            return Err(
                line.fault("the board changes here: only a game whose mines stay put can be read")
            );
        }
        let Some(&(_, input)) = CODES.iter().find(|(known, _)| known.eq_ignore_ascii_case(code))
        else {
            return Ok(None);
        };
        let pointer = if input == Input::FlipMarks { Some((0, 0)) } else { pointer(line.text) };
        match millis(time).zip(pointer) {
            Some((time, (x, y))) => Ok(Some(Self { time, input, x, y })),
            None => {
                Err(line
                    .fault(format!("{} should read like \"1.250 lr (40 21)\"", quote(line.text))))
            }
        }
    }
}

/// Reads seconds as decimal text, since a float would turn 0.29 into 289 ms.
fn millis(text: &str) -> Option<Millis> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (seconds, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let thousandths = natural(decimals).and(natural(&format!("{decimals:0<3.3}")))?;
    let millis = Millis::try_from(natural(seconds)?).ok().filter(|&s| s < EPOCH / 1000)? * 1000
        + thousandths as Millis;
    Some(if text.starts_with('-') { EPOCH - millis } else { EPOCH + millis })
}

/// Programs disagree on how to number the column and row before the brackets, so only pixels count.
fn pointer(text: &str) -> Option<(i64, i64)> {
    let (x, y) =
        text.split_once('(')?.1.split_once(')')?.0.trim().split_once(char::is_whitespace)?;
    x.parse().ok().zip(y.trim().parse().ok())
}
