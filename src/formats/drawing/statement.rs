//! A line that states a board's size or its total of mines.

use super::markup::PlainLine;
use crate::board::Size;
use crate::formats::error::{Result, claimed_size};
use crate::formats::text::natural;

/// The forms of a statement. `S` is a side, `T` the total, `L` the mines that are left, `M` either
/// of those two, and `_` any other number.
const FORMS: &str = "S x S x T, S S T, S S, S x S T, S x S T mines, S x S mines T, S S mines T, \
                     S S T mines, total mines T, total T mines, T mines total, T mines all, \
                     mines M, M mines, mines left L, mines left L time _, L mines left";

/// The words that a statement may have besides those of its form.
const FILLERS: &str = "a and board cols columns grid height in of rows size width with";

const SYNONYMS: [(&str, &str); 4] =
    [("mine", "mines"), ("bombs", "mines"), ("remaining", "left"), ("by", "x")];

pub struct Statement<'a> {
    pub line: &'a PlainLine,
    /// Whether it is `30x16x99`, the one form that fixes the order of the sides and needs no note.
    pub is_standard: bool,
    /// Each number, behind its letter in the form.
    numbers: Vec<(&'static str, usize)>,
}

impl<'a> Statement<'a> {
    pub fn on(line: &'a PlainLine) -> Option<Self> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || " \t:,=/()'{}".contains(c);
        let text = Some(line.text.trim()).filter(|it| it.len() < 80 && it.chars().all(is_allowed));
        let text = text?.to_ascii_lowercase();
        let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
        let runs = text.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).flat_map(str::from_utf8);
        let words: Vec<_> = runs
            .filter(|run| run.starts_with(char::is_alphanumeric))
            .filter(|run| !FILLERS.split(' ').any(|filler| filler == *run))
            .map(|run| SYNONYMS.iter().find(|(word, _)| *word == run).map_or(run, |pair| pair.1))
            .collect();
        let fits = |(part, word): (&str, &&str)| match natural(word) {
            Some(_) => !part.starts_with(char::is_lowercase),
            None => part == *word,
        };
        let index_and_form = FORMS.split(", ").enumerate().find(|(_, form)| {
            form.split(' ').count() == words.len() && form.split(' ').zip(&words).all(fits)
        });
        let (index, form) = index_and_form?;
        let numbers =
            form.split(' ').zip(words).filter_map(|(part, it)| Some((part, natural(it)?)));
        Some(Self { line, is_standard: index == 0, numbers: numbers.collect() })
    }

    /// The total, for a board with that many flags.
    pub fn total(&self, flags: usize) -> Option<usize> {
        self.numbers.iter().find_map(|&(letter, number)| match (letter, flags) {
            ("T", _) | ("M", 0) => Some(number),
            ("L", _) => Some(number.saturating_add(flags)),
            _ => None,
        })
    }

    /// Checks the size that it states, if it states one.
    pub fn check(&self, size: Size) -> Result<()> {
        let [("S", first), ("S", second), ..] = self.numbers[..] else { return Ok(()) };
        let (rows, cols) = if self.is_standard { (second, first) } else { (first, second) };
        claimed_size(rows, cols).map_err(|error| error.on_line(self.line.number))?;
        let (height, width) = (size.rows(), size.cols());
        if (height, width) == (rows, cols) || (width, height) == (rows, cols) && !self.is_standard {
            return Ok(());
        }
        Err(self.line.error(format!(
            "this says {cols} columns and {rows} rows, but the board has {width} and {height}: \
             make them agree"
        )))
    }
}

/// The total that the remarks on a board give, and the first that gives it, if they agree on one.
pub fn total_in<'a>(
    remarks: &[&'a PlainLine],
    size: Size,
    flags: usize,
) -> Option<(&'a PlainLine, usize)> {
    let statements = remarks.iter().filter_map(|line| Statement::on(line));
    let mut totals = statements
        .filter(|statement| statement.check(size).is_ok())
        .filter_map(|statement| Some((statement.line, statement.total(flags)?)));
    let first = totals.next().filter(|&(_, total)| total <= size.area())?;
    totals.all(|(_, total)| total == first.1).then_some(first)
}
