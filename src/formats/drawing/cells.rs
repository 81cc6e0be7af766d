//! Stage 4 splits the rows into cells, and decides which gaps are cells of the board.

use std::ops::Range;

use super::markup::Line;
use super::reading::Reading;
use super::symbols::{GAP, SEPARATORS, is_cell, symbol, words};
use crate::formats::error::{ErrorKind, FormatError, Result};
use crate::formats::text::quote;

/// A row has its line, and one character for each cell.
pub type Row<'a> = (&'a Line, Vec<char>);

pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// A character such as a comma separates the cells, so a gap is certainly a cell.
    pub has_separator: bool,
}

impl<'a> Table<'a> {
    /// Splits the lines at a separator, or else at spaces if some cell is a number such as `-1`, or
    /// else between characters.
    pub fn split(lines: &'a [Line]) -> Result<Self> {
        let split_by = |fields: &dyn Fn(&str) -> Vec<&str>, has_separator| {
            let row = |line: &'a Line| Ok((line, symbols(line, fields(&line.text))?));
            Ok(Self { rows: lines.iter().map(row).collect::<Result<_>>()?, has_separator })
        };
        let used = SEPARATORS.iter().filter(|&&it| lines.iter().any(|line| line.text.contains(it)));
        let mut tables = used.clone().map(|&it| split_by(&|text| text.split(it).collect(), true));
        // A tab may be only white space, but any other separator is certainly meant as one.
        let is_certain = used.clone().any(|&it| it != '\t');
        let separated = tables.clone().find(Result::is_ok);
        separated.or_else(|| tables.next().filter(|_| is_certain)).unwrap_or_else(|| {
            let has_numbers = lines.iter().all(|line| words(&line.text).count() != 1)
                && lines.iter().any(|line| words(&line.text).count() != line.chars().count());
            let spaced = has_numbers.then(|| split_by(&|text| words(text).collect(), false));
            let by_character = || split_by(&|text| text.split_inclusive(|_| true).collect(), false);
            spaced.filter(Result::is_ok).unwrap_or_else(by_character)
        })
    }

    /// Returns the rows of a drawing in which a gap is a covered cell.
    pub fn with_gaps(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().filter(|(line, cells)| !line.is_blank() || cells.len() > 1)
    }

    /// Returns the rows of a drawing whose white space and empty margins are only padding.
    pub fn without_padding(&self) -> Vec<Row<'a>> {
        let cols = filled_columns(&self.rows);
        let trim = |(line, cells): &Row<'a>| {
            let cells = cells.iter().copied().take(cols.end).skip(cols.start);
            (*line, cells.filter(|&cell| self.has_separator || cell != GAP).collect())
        };
        self.rows.iter().filter(|(line, _)| !line.is_blank()).map(trim).collect()
    }

    /// Returns the rows of a drawing that writes no zero. Its gaps are zeros where that is
    /// possible, and otherwise spacing.
    pub fn with_zeros(&self, reading: &mut Reading) -> Result<Vec<Row<'a>>> {
        let uneven = self.rows.iter().find(|(_, cells)| {
            let runs = cells.split(|&cell| cell == GAP).filter(|run| !run.is_empty());
            !self.has_separator && runs.clone().count() > 1 && runs.clone().any(|run| run.len() > 1)
        });
        let Some(mut rows) = self.in_columns().filter(|_| uneven.is_some() || reading.prefer())
        else {
            return uneven.map_or(Ok(self.without_padding()), |it| Err(could_be_zeros(it, "here")));
        };
        let cols = filled_columns(&rows);
        rows.retain(|(line, cells)| !line.is_blank() || cells.len() >= cols.end);
        let lines = span(&rows, |(line, _)| !line.is_blank()).unwrap_or_default();
        let widest = rows[lines.clone()].iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        // A spreadsheet writes empty cells only within its table, but spaces may be left over.
        let mut edge = |inner: usize, outer: usize, row: usize, place| match self.has_separator {
            true if inner != outer && reading.prefer() => outer,
            false if inner != outer && !reading.assume(could_be_zeros(&rows[row], place)) => outer,
            _ => inner,
        };
        let top = edge(lines.start, 0, 0, "on this line");
        let left = edge(cols.start, 0, lines.start, "before the rows");
        let right = edge(cols.end, widest, lines.start, "after the rows");
        let bottom = edge(lines.end, rows.len(), lines.end, "on this line");
        let pad = |cells: &[char]| (left..right).map(|at| *cells.get(at).unwrap_or(&GAP)).collect();
        Ok(rows[top..bottom].iter().map(|(line, cells)| (*line, pad(cells))).collect())
    }

    /// Returns the rows with one entry for each column, if their cells line up at a constant pitch.
    fn in_columns(&self) -> Option<Vec<Row<'a>>> {
        let filled = |(_, cells): &Row| (0..cells.len()).filter(|&at| cells[at] != GAP).collect();
        let columns: Vec<Vec<_>> = self.rows.iter().map(filled).collect();
        let steps = columns.iter().flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
        let pitch = steps.min().filter(|_| !self.has_separator).unwrap_or(1);
        let offset = columns.iter().flatten().next()? % pitch;
        let sample = |cells: &[char]| cells.iter().copied().skip(offset).step_by(pitch).collect();
        let lines_up = columns.iter().flatten().all(|column| column % pitch == offset);
        lines_up.then(|| self.rows.iter().map(|(line, cells)| (*line, sample(cells))).collect())
    }
}

fn symbols(line: &Line, fields: Vec<&str>) -> Result<Vec<char>> {
    let refusal = |field: &str| {
        let is_run = field.chars().all(|it| is_cell(it) && it != '.');
        let fault = if is_run { "more than one cell" } else { "no cell" };
        line.error(format!("{} is {fault}: write one symbol for each cell", quote(field.trim())))
    };
    fields.into_iter().map(|field| symbol(field).ok_or_else(|| refusal(field))).collect()
}

pub fn could_be_zeros((line, _): &Row, place: &str) -> FormatError {
    let cause = format!("the spaces {place} could be zeros: remove them, or write each zero as 0");
    line.error(cause).of_kind(ErrorKind::Ambiguous)
}

fn filled_columns(rows: &[Row]) -> Range<usize> {
    let spans = rows.iter().filter_map(|(_, cells)| span(cells, |&cell| cell != GAP));
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

/// Returns the range from the first item that passes the test to the last.
fn span<T>(items: &[T], test: impl Fn(&T) -> bool) -> Option<Range<usize>> {
    Some(items.iter().position(&test)?..items.iter().rposition(&test)? + 1)
}
