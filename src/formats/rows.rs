//! Lines of text as the rows of a board.

use super::error::{FormatError, Result};
use super::text::Line;
use crate::board::{MAX_SIDE, RowsError, Size};

/// The lines that hold a board, one a row.
pub struct Rows<'a>(pub Vec<Line<'a>>);

impl<'a> Rows<'a> {
    /// Collects the lines, and stops just past the limit so that an oversized board is still
    /// refused.
    pub fn new(lines: impl Iterator<Item = Line<'a>>) -> Self {
        Self(lines.take(MAX_SIDE + 3).collect())
    }

    /// Collects the lines of a board of that size. A following line that looks like another row is
    /// included, so that it causes an error instead of being skipped as a remark.
    pub fn with_surplus(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        size: Size,
        is_cell: impl Fn(char) -> bool,
    ) -> Self {
        let could_be_row = |line: &Line| {
            let cells = line.symbols().filter(|&symbol| is_cell(symbol)).count();
            let width = line.symbols().count();
            cells == width || width == size.cols() && 2 * cells > width
        };
        let surplus = lines.clone().skip(size.rows()).take_while(could_be_row);
        Self::new(lines.take(size.rows()).chain(surplus))
    }

    /// Hands the rows, without their spaces, to `read`, and tells which line any error is on.
    pub fn read<T>(
        &self,
        read: impl FnOnce(&[String]) -> std::result::Result<T, RowsError>,
    ) -> Result<T> {
        let rows: Vec<_> =
            self.0.iter().map(|line| line.symbols().take(MAX_SIDE + 1).collect()).collect();
        read(&rows).map_err(|error| FormatError::in_rows(error, &self.0))
    }

    /// Checks the rows against the size that those lines of a header give.
    pub fn check_size(&self, size: Size, rows_line: &Line, cols_line: &Line) -> Result<()> {
        let (rows, cols, header_line) = (size.rows(), size.cols(), cols_line.number);
        if let Some(row) = self.0.iter().find(|row| row.symbols().count() != cols) {
            let found = row.symbols().count();
            return Err(row.error(format!(
                "this row has {found} cells, but line {header_line} says {cols}: make them agree"
            )));
        }
        match self.0.len() {
            found if found == rows => Ok(()),
            found => Err(rows_line
                .error(format!("this says {rows} rows, but {found} follow: make them agree"))),
        }
    }
}
