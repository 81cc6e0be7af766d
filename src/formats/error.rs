//! Why a file cannot be read or written.

use std::fmt::{self, Display};

use super::text::Line;
use crate::board::{MAX_SIDE, RowsError, Size};

pub type Result<T> = std::result::Result<T, FormatError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    line: Option<usize>,
    cause: String,
    /// Whether the data is sound but past a limit.
    pub too_large: bool,
}

impl FormatError {
    pub fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string(), too_large: false }
    }

    pub fn too_large(cause: impl Display) -> Self {
        Self { too_large: true, ..Self::new(cause) }
    }

    pub fn on(self, line: &Line) -> Self {
        Self { line: Some(line.number), ..self }
    }

    /// A fault in a board whose rows are these lines.
    pub fn in_rows(error: RowsError, rows: &[Line]) -> Self {
        let line = error.row().and_then(|row| rows.get(row)).map(|line| line.number);
        Self { line, too_large: error == RowsError::TooLarge, cause: error.to_string() }
    }
}

impl From<RowsError> for FormatError {
    fn from(error: RowsError) -> Self {
        Self::in_rows(error, &[])
    }
}

impl Line<'_> {
    pub fn fault(&self, cause: impl Display) -> FormatError {
        FormatError::new(cause).on(self)
    }
}

impl Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// The size that a header claims, if a board can have it.
pub fn claimed_size(rows: usize, cols: usize) -> Result<Size> {
    Size::new(rows, cols).ok_or_else(|| {
        if rows.max(cols) > MAX_SIDE { RowsError::TooLarge } else { RowsError::Empty }.into()
    })
}
