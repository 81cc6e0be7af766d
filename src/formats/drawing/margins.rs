//! The empty cells around a board, which are either its own zeros or only padding.

use std::ops::Range;

use super::cells::Row;
use super::{Legend, Symbol};
use crate::board::RowsError;
use crate::formats::error::{ErrorKind, Result};

/// What a margin is where zeros would fit there. Beside a covered cell, it is always padding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margins {
    /// The board draws its zeros, so an empty row is only a blank line, and a short one is wrong.
    Padding,
    /// They are left out, to see whether the rest fits.
    Dropped,
    /// A spreadsheet writes empty cells only within its table.
    Zeros,
    /// Spaces could as well be indentation, or left over at the end of a line.
    Unknown,
}

/// The board's own rows and cells.
pub fn trim<'a>(mut rows: Vec<Row<'a>>, margins: Margins, legend: &Legend) -> Result<Vec<Row<'a>>> {
    let filled = |cells: &[char]| span(cells.iter().map(|&cell| cell != ' '));
    let spans = rows.iter().filter_map(|(_, cells)| filled(cells));
    let cols =
        spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).ok_or(RowsError::Empty)?;
    // An empty line that is narrower than the board is no row of it.
    let can_be_zeros = |cells: &[char]| margins != Margins::Padding && cells.len() >= cols.end;
    rows.retain(|(_, cells)| filled(cells).is_some() || can_be_zeros(cells));
    let lines = span(rows.iter().map(|(_, cells)| filled(cells).is_some())).unwrap_or_default();
    let (lines, cols) = match margins {
        Margins::Padding | Margins::Dropped => (lines, cols),
        Margins::Zeros | Margins::Unknown => widen(&rows, (lines, cols), margins, legend)?,
    };
    let crop = |(line, cells): &Row<'a>| {
        let end = if margins == Margins::Padding { cols.end.min(cells.len()) } else { cols.end };
        (*line, (cols.start..end).map(|col| cell_at(cells, col)).collect())
    };
    Ok(rows[lines].iter().map(crop).collect())
}

/// Some rows and columns.
type Area = (Range<usize>, Range<usize>);

/// Takes in the margin on each side where zeros fit.
fn widen(rows: &[Row], (lines, cols): Area, margins: Margins, legend: &Legend) -> Result<Area> {
    let is_open = |row: usize, col| {
        (legend.symbol)(cell_at(&rows[row].1, col)).is_none_or(Symbol::can_touch_a_zero)
    };
    let row_is_open = |row| cols.clone().all(|col| is_open(row, col));
    let col_is_open = |col| lines.clone().all(|row| is_open(row, col));
    let widest = rows[lines.clone()].iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let top = if row_is_open(lines.start) { 0 } else { lines.start };
    let bottom = if row_is_open(lines.end - 1) { rows.len() } else { lines.end };
    let left = if col_is_open(cols.start) { 0 } else { cols.start };
    let right = if col_is_open(cols.end - 1) { widest } else { cols.end };
    let doubts = [
        (top < lines.start, top, "on this line"),
        (left < cols.start, lines.start, "before the rows"),
        (right > cols.end, lines.start, "after the rows"),
        (bottom > lines.end, lines.end, "on this line"),
    ];
    match doubts.into_iter().find(|&(fits, ..)| fits && margins == Margins::Unknown) {
        Some((_, row, place)) => Err(rows[row]
            .0
            .error(format!(
                "the spaces {place} could be zeros: remove them, or write each zero as 0"
            ))
            .of_kind(ErrorKind::Ambiguous)),
        None => Ok((top..bottom, left..right)),
    }
}

fn cell_at(cells: &[char], col: usize) -> char {
    cells.get(col).copied().unwrap_or(' ')
}

/// From the first that is true to the last.
fn span(flags: impl Iterator<Item = bool>) -> Option<Range<usize>> {
    let mut places = flags.enumerate().filter(|&(_, flag)| flag).map(|(place, _)| place);
    let first = places.next()?;
    Some(first..places.last().unwrap_or(first) + 1)
}
