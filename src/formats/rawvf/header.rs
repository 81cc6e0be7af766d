//! The `Key: value` lines at the top of a replay.

use crate::board::Layout;
use crate::formats::error::Result;
use crate::formats::text::{Line, key_on, natural, quote};
use crate::formats::timing::read_date;
use crate::replay::{Header, Mode};

/// Settings that change the rules of the game.
const VARIANTS: [&str; 6] =
    ["Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"];

/// A key's value as the file has it, for a name that is not UTF-8.
fn raw_value<'a>(file: &'a [u8], key: &str) -> Option<&'a [u8]> {
    file.split(|byte| matches!(byte, b'\r' | b'\n')).find_map(|line| {
        let (found, value) = line.split_at(line.iter().position(|&byte| byte == b':')?);
        found.trim_ascii().eq_ignore_ascii_case(key.as_bytes()).then(|| value[1..].trim_ascii())
    })
}

pub struct HeaderLines<Lines>(pub Lines);

impl<'a, Lines: Iterator<Item = Line<'a>> + Clone> HeaderLines<Lines> {
    pub fn read(&self, file: &[u8]) -> Result<Header> {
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
    pub fn check(&self, layout: &Layout) -> Result<()> {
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

    /// The first value that the key has, and its line.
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
