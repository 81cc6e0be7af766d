//! Stage 4: splitting the rows into cells, and settling which empty ones belong to the board.

use std::ops::Range;

use super::choices::Reading;
use super::lines::SECOND_BOARD;
use super::markup::PlainLine;
use super::symbols::{SEPARATORS, role};
use crate::board::{Grid, MAX_SIDE, RowsError, Size};
use crate::formats::error::{ErrorKind, FormatError, Result};
use crate::formats::text::quote;

/// An empty cell, or a space where a cell could be.
pub const GAP: &str = "";

#[derive(Clone)]
pub struct Row<'a> {
    pub line: &'a PlainLine,
    pub cells: Vec<&'a str>,
}

/// Rows whose gaps are still to be explained.
pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// Whether a character such as a comma parts the cells, so that an empty one is surely a cell.
    pub has_separator: bool,
}

impl<'a> Table<'a> {
    pub fn split(lines: &'a [PlainLine]) -> Result<Self> {
        let split_by = |split: &dyn Fn(&'a str) -> Vec<&'a str>, has_separator| {
            let rows = lines.iter().map(|line| Row { line, cells: split(&line.text) }).collect();
            Self { rows, has_separator }
        };
        let mut refusal = None;
        for separator in
            SEPARATORS.into_iter().filter(|&s| lines.iter().any(|l| l.text.contains(s)))
        {
            let trim = |field: &'a str| {
                field.trim_matches(|c: char| c.is_whitespace() || "\"[]".contains(c))
            };
            let table = split_by(&|text| text.split(separator).map(trim).collect(), true);
            let Some((row, field)) = table.find(|cell| !is_one_cell(cell)) else {
                return Ok(table);
            };
            let cause =
                format!("is more than one cell: part every cell with {separator:?}, or none");
            let error = row.line.error(format!("{} {cause}", quote(field)));
            refusal = refusal.or((separator != '\t').then_some(error));
        }
        refusal.map_or(Ok(()), Err)?;
        let words = split_by(&|text| text.split_whitespace().collect(), false);
        let has_numbers = words.find(|word| word.chars().nth(1).is_some()).is_some()
            && words.rows.iter().all(|row| row.cells.len() != 1)
            && words.find(|word| !is_one_cell(word)).is_none();
        if has_numbers {
            return Ok(words);
        }
        let sign = |sign: &'a str| if sign == "\"" { GAP } else { sign.trim() };
        Ok(split_by(&|text| text.split_inclusive(|_| true).map(sign).collect(), false))
    }

    fn find(&self, test: impl Fn(&str) -> bool) -> Option<(&Row<'a>, &'a str)> {
        self.rows.iter().find_map(|row| Some((row, *row.cells.iter().find(|cell| test(cell))?)))
    }

    /// The rows, if every empty cell is one of the board's.
    pub fn with_gaps(&self) -> Vec<Row<'a>> {
        self.rows
            .iter()
            .filter(|row| !row.line.is_empty() || row.cells.len() > 1)
            .cloned()
            .collect()
    }

    /// The rows, if zeros are written, so that white space and empty margins are only padding.
    pub fn without_padding(&self) -> Vec<Row<'a>> {
        let cols = filled_columns(&self.rows);
        let trim = |row: &Row<'a>| {
            let cells = row.cells.iter().copied().take(cols.end).skip(cols.start);
            Row { cells: cells.filter(|&cell| self.has_separator || cell != GAP).collect(), ..*row }
        };
        self.rows.iter().filter(|row| !row.line.is_empty()).map(trim).collect()
    }

    /// The rows, if gaps are zeros wherever zeros fit. `is_open` tells what a zero can touch.
    pub fn with_zeros(&self, is_open: impl Fn(&str) -> bool) -> Result<Vec<Row<'a>>> {
        let uneven = self.rows.iter().find(|row| !is_evenly_spaced(row.line));
        let mut rows = match (self.in_columns(), uneven) {
            (Some(rows), _) => rows,
            (None, None) => return Ok(self.without_padding()),
            (None, Some(row)) => return Err(could_be_zeros(row, "here")),
        };
        let cols = filled_columns(&rows);
        // An empty line that is narrower than the board is no row of it.
        rows.retain(|row| !row.line.is_empty() || row.cells.len() >= cols.end);
        let lines = span(rows.iter().map(|row| !row.line.is_empty())).unwrap_or_default();
        let inner = crop(&rows[lines.clone()], &cols);
        if !self.has_separator && uneven.is_none() && misplaced(&inner, GAP, &is_open).is_some() {
            return Ok(self.without_padding());
        }
        // A margin is padding beside a covered cell, and may be zeros beside an open edge.
        let row_is_open =
            |row: Option<&Row>| row.is_some_and(|row| row.cells.iter().all(|c| is_open(c)));
        let col_is_open = |col: usize| inner.iter().all(|row| is_open(row.cells[col]));
        let widest = rows[lines.clone()].iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let top = if row_is_open(inner.first()) { 0 } else { lines.start };
        let bottom = if row_is_open(inner.last()) { rows.len() } else { lines.end };
        let left = if col_is_open(0) { 0 } else { cols.start };
        let right = if col_is_open(cols.len() - 1) { widest } else { cols.end };
        let margins = [
            (top < lines.start, top, "on this line"),
            (left < cols.start, lines.start, "before the rows"),
            (right > cols.end, lines.start, "after the rows"),
            (bottom > lines.end, lines.end, "on this line"),
        ];
        match margins.into_iter().find(|&(fits, ..)| fits && !self.has_separator) {
            Some((_, row, place)) => Err(could_be_zeros(&rows[row], place)),
            None => Ok(crop(&rows[top..bottom], &(left..right))),
        }
    }

    /// The rows with one entry for each column, if their cells line up at one pitch.
    fn in_columns(&self) -> Option<Vec<Row<'a>>> {
        let filled = |row: &Row| -> Vec<_> {
            (0..row.cells.len()).filter(|&i| row.cells[i] != GAP).collect()
        };
        let columns: Vec<_> = self.rows.iter().map(filled).collect();
        let steps = columns.iter().flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
        let pitch = steps.min().filter(|_| !self.has_separator).unwrap_or(1);
        let offset = columns.iter().flatten().next()? % pitch;
        let every_nth = |row: &Row<'a>| Row {
            cells: row.cells.iter().copied().skip(offset).step_by(pitch).collect(),
            ..*row
        };
        let lines_up = columns.iter().flatten().all(|column| column % pitch == offset);
        lines_up.then(|| self.rows.iter().map(every_nth).collect())
    }
}

fn is_one_cell(text: &str) -> bool {
    text.chars().nth(1).is_none() || role(text).is_some()
}

/// Whether white space parts all of a line's cells, or none.
fn is_evenly_spaced(line: &PlainLine) -> bool {
    [1, line.marks().count()].contains(&line.text.split_whitespace().count())
}

fn could_be_zeros(row: &Row, place: &str) -> FormatError {
    let cause = format!("the spaces {place} could be zeros: remove them, or write each zero as 0");
    row.line.error(cause).of_kind(ErrorKind::Ambiguous)
}

fn filled_columns(rows: &[Row]) -> Range<usize> {
    let spans = rows.iter().filter_map(|row| span(row.cells.iter().map(|&cell| cell != GAP)));
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

/// From the first that is true to the last.
fn span(flags: impl Iterator<Item = bool>) -> Option<Range<usize>> {
    let mut places = flags.enumerate().filter(|&(_, flag)| flag).map(|(place, _)| place);
    let first = places.next()?;
    Some(first..places.last().unwrap_or(first) + 1)
}

/// Those columns of the rows. A short row is filled up with gaps.
fn crop<'a>(rows: &[Row<'a>], cols: &Range<usize>) -> Vec<Row<'a>> {
    let cells =
        |row: &Row<'a>| cols.clone().map(|col| *row.cells.get(col).unwrap_or(&GAP)).collect();
    rows.iter().map(|row| Row { cells: cells(row), ..*row }).collect()
}

/// The row and column at which `zero` touches a cell that play would have opened with it.
pub fn misplaced(
    rows: &[Row],
    zero: &str,
    is_open: impl Fn(&str) -> bool,
) -> Option<(usize, usize)> {
    let around = |at: usize| at.saturating_sub(1)..=at + 1;
    let touches = |&(row, col): &(usize, usize)| {
        let near = around(row).filter_map(|row| rows.get(row));
        near.flat_map(|row| around(col).filter_map(|col| row.cells.get(col))).any(|c| !is_open(c))
    };
    let places =
        (0..rows.len()).flat_map(|row| (0..rows[row].cells.len()).map(move |col| (row, col)));
    places.filter(|&(row, col)| rows[row].cells[col] == zero).find(touches)
}

/// The rows as one board. `borders_zeros` tells whether a row of zeros could lie beside a row.
pub fn to_grid<'a>(
    rows: &[Row<'a>],
    borders_zeros: impl Fn(&Row) -> bool,
    reading: &mut Reading,
) -> Result<Grid<&'a str>> {
    let step = |a: &Row, b: &Row| b.line.place - a.line.place;
    let spacing = rows.windows(2).map(|pair| step(&pair[0], &pair[1])).min();
    let blocks: Vec<_> = rows.chunk_by(|a, b| Some(step(a, b)) == spacing).collect();
    if let Some(second) = blocks.iter().filter(|block| block.len() > 1).nth(1) {
        return Err(second[0].line.error(SECOND_BOARD));
    }
    for pair in blocks.windows(2) {
        let (above, below) = (&pair[0][pair[0].len() - 1], &pair[1][0]);
        if borders_zeros(above) && borders_zeros(below) {
            return Err(could_be_zeros(below, "above this line"));
        }
        reading.notes.push(format!("The gap above line {} was passed over.", below.line.number));
    }
    if rows.len() > MAX_SIDE || rows.iter().any(|row| row.cells.len() > MAX_SIDE) {
        return Err(RowsError::TooLarge.into());
    }
    let expected = rows.first().map_or(0, |row| row.cells.len());
    if let Some((row, ragged)) = (0..).zip(rows).find(|(_, row)| row.cells.len() != expected) {
        return Err(ragged.line.error(RowsError::Ragged {
            row,
            found: ragged.cells.len(),
            expected,
        }));
    }
    let size = Size::new(rows.len(), expected).ok_or(RowsError::Empty)?;
    Ok(Grid::from_values(size, rows.iter().flat_map(|row| &row.cells).copied().collect()))
}
