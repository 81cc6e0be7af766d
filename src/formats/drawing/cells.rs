//! Stage 4 splits the rows into cells, and decides which gaps are cells of the board.

use std::ops::Range;

use super::lines::SECOND_BOARD;
use super::markup::{PlainLine, blocks};
use super::reading::Reading;
use super::symbols::{SEPARATORS, role, words};
use crate::board::{Grid, MAX_SIDE, RowsError, Size};
use crate::formats::error::{ErrorKind, FormatError, Result};
use crate::formats::text::natural;

/// A gap is an empty cell, or a space where a cell could be.
pub const GAP: &str = "";

#[derive(Clone)]
pub struct Row<'a> {
    pub line: &'a PlainLine,
    pub cells: Vec<&'a str>,
}

/// A table holds rows of cells whose gaps have not been interpreted yet.
pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// A character such as a comma separates the cells, so a gap is certainly a cell.
    pub has_separator: bool,
}

impl<'a> Table<'a> {
    /// Splits each line into cells. It tries each separator, then spaces if some cell is a code
    /// such as `-1`, and otherwise takes each character as a cell.
    pub fn split(lines: &'a [PlainLine]) -> Self {
        let split_by = |split: &dyn Fn(&'a str) -> Vec<&'a str>, has_separator| {
            let rows = lines.iter().map(|line| Row { line, cells: split(&line.text) }).collect();
            Self { rows, has_separator }
        };
        let trim = |field: &'a str| field.trim().trim_matches(['[', ']']).trim();
        let used =
            SEPARATORS.into_iter().filter(|&it| lines.iter().any(|line| line.text.contains(it)));
        let tables =
            used.clone().map(|it| split_by(&|text| text.split(it).map(trim).collect(), true));
        let is_long = |cell: &str| cell.chars().nth(1).is_some();
        let has_only_cells =
            |it: &Self| it.cells().all(|cell| !is_long(cell) || role(cell).is_some());
        // A tab may be only white space, but any other separator is certainly meant as one.
        let sure = || tables.clone().next().filter(|_| used.clone().any(|it| it != '\t'));
        tables.clone().find(has_only_cells).or_else(sure).unwrap_or_else(|| {
            let spaced = split_by(&|text| words(text).collect(), false);
            let has_codes =
                spaced.cells().any(is_long) && spaced.rows.iter().all(|row| row.cells.len() != 1);
            if has_codes && has_only_cells(&spaced) {
                return spaced;
            }
            split_by(&|text| text.split_inclusive(|_| true).map(trim).collect(), false)
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    /// Returns the rows of a drawing in which a gap is a covered cell.
    pub fn with_gaps(&self) -> Vec<Row<'a>> {
        self.rows
            .iter()
            .filter(|row| !row.line.is_blank() || row.cells.len() > 1)
            .cloned()
            .collect()
    }

    /// Returns the rows of a drawing that writes its zeros, so that white space and empty margins
    /// are only padding.
    pub fn without_padding(&self) -> Vec<Row<'a>> {
        let cols = filled_columns(&self.rows);
        let trim = |row: &Row<'a>| {
            let cells = row.cells.iter().copied().take(cols.end).skip(cols.start);
            Row { cells: cells.filter(|&cell| self.has_separator || cell != GAP).collect(), ..*row }
        };
        self.rows.iter().filter(|row| !row.line.is_blank()).map(trim).collect()
    }

    /// Returns the rows of a drawing that writes no zero. Its gaps are zeros where that is
    /// possible, and otherwise spacing.
    pub fn with_zeros(&self, reading: &mut Reading) -> Result<Vec<Row<'a>>> {
        let is_even = |it: &PlainLine| [1, it.chars().count()].contains(&words(&it.text).count());
        let uneven =
            self.rows.iter().find(|row| !is_even(row.line) && self.cells_are_single_chars());
        let lined_up = self.in_columns().filter(|_| uneven.is_some() || reading.prefer());
        let Some(mut rows) = lined_up else {
            return uneven
                .map_or(Ok(self.without_padding()), |row| Err(could_be_zeros(row, "here")));
        };
        let cols = filled_columns(&rows);
        rows.retain(|row| !row.line.is_blank() || row.cells.len() >= cols.end);
        let lines = span(rows.iter().map(|row| !row.line.is_blank())).unwrap_or_default();
        let widest = rows[lines.clone()].iter().map(|row| row.cells.len()).max().unwrap_or(0);
        // A spreadsheet writes empty cells only within its table, but spaces may be left over.
        let mut edge = |inner: usize, outer: usize, row: usize, place| {
            let is_zeros = inner != outer
                && match self.has_separator {
                    true => reading.prefer(),
                    false => !reading.assume(could_be_zeros(&rows[row], place)),
                };
            if is_zeros { outer } else { inner }
        };
        let top = edge(lines.start, 0, 0, "on this line");
        let left = edge(cols.start, 0, lines.start, "before the rows");
        let right = edge(cols.end, widest, lines.start, "after the rows");
        let bottom = edge(lines.end, rows.len(), lines.end, "on this line");
        let cells =
            |row: &Row<'a>| (left..right).map(|col| *row.cells.get(col).unwrap_or(&GAP)).collect();
        Ok(rows[top..bottom].iter().map(|row| Row { cells: cells(row), ..*row }).collect())
    }

    fn cells_are_single_chars(&self) -> bool {
        self.cells().all(|cell| cell.chars().nth(1).is_none())
    }

    /// Returns the rows with one entry per column, if their cells line up at a constant spacing.
    fn in_columns(&self) -> Option<Vec<Row<'a>>> {
        let filled = |row: &Row| (0..row.cells.len()).filter(|&i| row.cells[i] != GAP).collect();
        let columns: Vec<Vec<_>> = self.rows.iter().map(filled).collect();
        let steps = columns.iter().flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
        let pitch = steps.min().filter(|_| !self.has_separator).unwrap_or(1);
        let offset = columns.iter().flatten().next()? % pitch;
        let every_nth =
            |row: &Row<'a>| row.cells.iter().copied().skip(offset).step_by(pitch).collect();
        let lines_up = columns.iter().flatten().all(|column| column % pitch == offset);
        lines_up
            .then(|| self.rows.iter().map(|row| Row { cells: every_nth(row), ..*row }).collect())
    }
}

fn could_be_zeros(row: &Row, place: &str) -> FormatError {
    let cause = format!("the spaces {place} could be zeros: remove them, or write each zero as 0");
    row.line.error(cause).of_kind(ErrorKind::Ambiguous)
}

fn filled_columns(rows: &[Row]) -> Range<usize> {
    let spans = rows.iter().filter_map(|row| span(row.cells.iter().map(|&cell| cell != GAP)));
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

/// Returns the range from the first true flag to the last.
fn span(
    mut flags: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone,
) -> Option<Range<usize>> {
    Some(flags.clone().position(|flag| flag)?..flags.rposition(|flag| flag)? + 1)
}

/// Joins the rows into one rectangular grid. `borders_zeros` tells whether a row could lie next to
/// an unwritten row of zeros.
pub fn to_grid<'a>(
    rows: &[Row<'a>],
    borders_zeros: impl Fn(&Row) -> bool,
    reading: &mut Reading,
) -> Result<Grid<&'a str>> {
    let blocks = blocks(rows, |row| row.line.place);
    if let Some(second) = blocks.iter().filter(|block| block.len() > 1).nth(1) {
        return Err(second[0].line.error(SECOND_BOARD));
    }
    for pair in blocks.windows(2) {
        let (above, below) = (&pair[0][pair[0].len() - 1], &pair[1][0]);
        if borders_zeros(above) && borders_zeros(below) {
            return Err(could_be_zeros(below, "above this line"));
        }
        reading.note(format!("The gap above line {} was passed over.", below.line.number));
    }
    if rows.len() > MAX_SIDE || rows.iter().any(|row| row.cells.len() > MAX_SIDE) {
        return Err(RowsError::TooLarge.into());
    }
    let expected = rows.first().map_or(0, |row| row.cells.len());
    match rows.iter().position(|row| row.cells.len() != expected) {
        Some(1)
            if expected <= 3
                && natural(&rows[0].line.text).is_some()
                && rows[1].cells.len() > expected + 1 =>
        {
            Err(rows[0].line.quoting("is too short for a row: if it is the total, add \"mines\""))
        }
        Some(row) => Err(rows[row].line.error(RowsError::Ragged {
            row: row as u16,
            found: rows[row].cells.len(),
            expected,
        })),
        None => {
            let size = Size::new(rows.len(), expected).ok_or(RowsError::Empty)?;
            Ok(Grid::from_values(size, rows.iter().flat_map(|row| &row.cells).copied().collect()))
        }
    }
}
