//! The `Key: value` lines at the top of a replay.

use crate::board::Layout;
use crate::formats::error::Result;
use crate::formats::text::{Line, natural, quote};

/// Settings that change the rules of the game.
const VARIANTS: [&str; 6] =
    ["Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"];

/// The value on a line, if it has this key.
pub fn key_on<'a>(line: &Line<'a>, key: &str) -> Option<&'a str> {
    let (found, value) = line.text.split_once(':')?;
    found.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// A number in the header, with the line that it is on.
type Claim<'a> = Option<(usize, Line<'a>)>;

pub struct Header<'a> {
    width: Claim<'a>,
    height: Claim<'a>,
    mines: Claim<'a>,
    /// The pixels a cell.
    pub square_size: i64,
    /// Whether a right click goes through a question mark.
    pub question_marks: bool,
    /// Whether a left click on a count chords.
    pub super_click: bool,
}

impl<'a> Header<'a> {
    pub fn read(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Self> {
        let find = |key| {
            lines
                .clone()
                .find_map(|line| Some((key_on(&line, key).filter(|v| !v.is_empty())?, line)))
        };
        VARIANTS.into_iter().try_for_each(|key| refuse_variant(key, find(key)))?;
        let square_size = match number(find("SquareSize"))? {
            None => 16,
            Some((size @ 1..=4096, _)) => size as i64,
            Some((_, line)) => return Err(line.fault("a square's size runs from 1 to 4096 pixels")),
        };
        Ok(Self {
            width: number(find("Width"))?,
            height: number(find("Height"))?,
            mines: number(find("Mines"))?,
            square_size,
            question_marks: is_on(find("Marks").or(find("QuestionMarks")))?,
            super_click: is_on(find("SuperClick"))?,
        })
    }

    /// Checks that the board is the one that the header describes.
    pub fn check(&self, layout: &Layout) -> Result<()> {
        let agree = |claim: Claim, found: usize, what| match claim {
            Some((claimed, line)) if claimed != found => Err(line.fault(format!(
                "this says {}, but the board has {found} {what}: make them agree",
                quote(line.text)
            ))),
            _ => Ok(()),
        };
        agree(self.width, layout.size().cols(), "columns")?;
        agree(self.height, layout.size().rows(), "rows")?;
        agree(self.mines, layout.mines(), "mines")
    }
}

fn number<'a>(entry: Option<(&str, Line<'a>)>) -> Result<Claim<'a>> {
    let Some((value, line)) = entry else { return Ok(None) };
    let number = natural(value)
        .ok_or_else(|| line.fault(format!("{} is not a whole number", quote(value))))?;
    Ok(Some((number, line)))
}

fn is_on(entry: Option<(&str, Line)>) -> Result<bool> {
    let Some((value, line)) = entry else { return Ok(false) };
    match value.to_ascii_lowercase().as_str() {
        "on" | "yes" | "true" | "1" => Ok(true),
        "off" | "no" | "false" | "0" => Ok(false),
        _ => Err(line.fault(format!("{} is neither on nor off", quote(value)))),
    }
}

fn refuse_variant(key: &str, entry: Option<(&str, Line)>) -> Result<()> {
    match entry {
        Some((value, line)) if is_on(entry) != Ok(false) && (key, value) != ("Lives", "1") => {
            Err(line.fault(format!(
                "{key} changes the rules: only replays of the classic game can be read"
            )))
        }
        _ => Ok(()),
    }
}
