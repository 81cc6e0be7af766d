//! A line that states a board's size or its total of mines.

use super::markup::PlainLine;
use crate::board::Size;
use crate::formats::error::{Result, claimed_size};
use crate::formats::text::natural;

/// The forms of a statement. `S` is a side, `T` the total, `L` the mines that are left, `M` either
/// of those two, and `_` any other number.
const FORMS: [&str; 17] = [
    "S x S x T",
    "S S T",
    "S S",
    "S x S T",
    "S x S T mines",
    "S x S mines T",
    "S S mines T",
    "S S T mines",
    "total mines T",
    "total T mines",
    "T mines total",
    "T mines all",
    "mines M",
    "M mines",
    "mines left L",
    "mines left L time _",
    "L mines left",
];

/// The words that a statement may have besides those of its form.
const FILLERS: [&str; 13] = [
    "a", "and", "board", "cols", "columns", "grid", "height", "in", "of", "rows", "size", "width",
    "with",
];

const SYNONYMS: [(&str, &str); 4] =
    [("mine", "mines"), ("bombs", "mines"), ("remaining", "left"), ("by", "x")];

pub struct Statement<'a> {
    pub line: &'a PlainLine,
    form: &'static str,
    numbers: Vec<usize>,
}

impl<'a> Statement<'a> {
    pub fn on(line: &'a PlainLine) -> Option<Self> {
        let text = Some(line.text.trim()).filter(|text| text.len() < 80)?.to_ascii_lowercase();
        if text.contains(|c: char| !c.is_ascii_alphanumeric() && !" \t:,=/()'\"{}".contains(c)) {
            return None;
        }
        let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
        let runs = text.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).flat_map(str::from_utf8);
        let words: Vec<_> = runs
            .filter(|run| run.starts_with(char::is_alphanumeric) && !FILLERS.contains(run))
            .map(|run| SYNONYMS.iter().find(|(word, _)| *word == run).map_or(run, |pair| pair.1))
            .collect();
        let is_slot = |part: &str| !part.starts_with(char::is_lowercase);
        let fits = |(part, word): (&str, &&str)| match natural(word) {
            Some(_) => is_slot(part),
            None => part == *word,
        };
        let form = FORMS.into_iter().find(|form| {
            form.split(' ').count() == words.len() && form.split(' ').zip(&words).all(fits)
        })?;
        Some(Self { line, form, numbers: words.into_iter().filter_map(natural).collect() })
    }

    /// Whether it is `30x16x99`, the one form that needs no note.
    pub fn is_standard(&self) -> bool {
        self.form == FORMS[0]
    }

    fn number(&self, slot: &str) -> Option<usize> {
        let mut slots = self.form.split(' ').filter(|part| !part.starts_with(char::is_lowercase));
        slots.position(|part| part == slot).map(|index| self.numbers[index])
    }

    /// The total, for a board with that many flags.
    pub fn total(&self, flags: usize) -> Option<usize> {
        let left = self.number("L").map(|left| left.saturating_add(flags));
        self.number("T").or(left).or(self.number("M").filter(|_| flags == 0))
    }

    /// Checks the size that it states, if it states one. Only the standard form fixes the order.
    pub fn check(&self, size: Size) -> Result<()> {
        let (Some(_), &[first, second, ..]) = (self.number("S"), &self.numbers[..]) else {
            return Ok(());
        };
        let (rows, cols) = if self.is_standard() { (second, first) } else { (first, second) };
        claimed_size(rows, cols).map_err(|error| error.on_line(self.line.number))?;
        let found = (size.rows(), size.cols());
        if found == (rows, cols) || found == (cols, rows) && !self.is_standard() {
            return Ok(());
        }
        Err(self.line.error(format!(
            "this says {cols} columns and {rows} rows, but the board has {} and {}: make them agree",
            found.1, found.0
        )))
    }
}
