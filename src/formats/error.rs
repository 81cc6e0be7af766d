//! Why a file cannot be read or written.

use std::fmt::{self, Display};

use super::text::Line;
use crate::board::{MAX_SIDE, RowsError, Size};
use crate::replay::TooManyMoves;

pub type Result<T> = std::result::Result<T, FormatError>;

/// Why a file cannot be read or written. Its text names the cause, and the line if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    kind: ErrorKind,
    line: Option<usize>,
    cause: String,
}

/// The kinds of [`FormatError`] that a caller may want to treat differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The data is damaged, or not what was asked for.
    Invalid,
    /// A drawn board can be read in two ways.
    Ambiguous,
    /// The data is past a limit of minewire's or of the format's.
    TooLarge,
    /// A position needs [its total of mines](super::ReadOptions::with_mines).
    MinesMissing,
    /// The total of mines that was given is not the file's own, or does not fit its board.
    MinesDiffer,
    /// A position was asked of a game that is won or lost.
    GameOver,
    /// The game has no mines to write until its first open.
    NotDealt,
    /// The file has no game at [that index](super::ReadOptions::with_index).
    NoSuchGame,
}

impl FormatError {
    /// Returns what kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the line that is wrong, from 1, if the file is text and one line is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn new(cause: impl Display) -> Self {
        Self { kind: ErrorKind::Invalid, line: None, cause: cause.to_string() }
    }

    pub(super) fn too_large(cause: impl Display) -> Self {
        Self::new(cause).of_kind(ErrorKind::TooLarge)
    }

    pub(crate) fn not_dealt() -> Self {
        Self::new("the mines are laid at the first open: open a cell first")
            .of_kind(ErrorKind::NotDealt)
    }

    pub(super) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn on(self, line: &Line) -> Self {
        self.on_line(line.number)
    }

    pub(super) fn on_line(self, number: usize) -> Self {
        Self { line: Some(number), ..self }
    }

    /// Rewrites the error's cause, and keeps its kind and line.
    pub(super) fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        Self { cause: reword(&self.cause), ..self }
    }

    /// Converts an error in a board's rows, and finds its line number in `rows`.
    pub(super) fn in_rows(error: RowsError, rows: &[Line]) -> Self {
        let line = error.row().and_then(|row| rows.get(row)).map(|line| line.number);
        let kind =
            if error == RowsError::TooLarge { ErrorKind::TooLarge } else { ErrorKind::Invalid };
        Self { kind, line, cause: error.to_string() }
    }
}

impl From<RowsError> for FormatError {
    fn from(error: RowsError) -> Self {
        Self::in_rows(error, &[])
    }
}

impl From<TooManyMoves> for FormatError {
    fn from(error: TooManyMoves) -> Self {
        Self::too_large(error)
    }
}

impl Line<'_> {
    pub fn error(&self, cause: impl Display) -> FormatError {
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

impl std::error::Error for FormatError {}

/// Returns the size that a header claims, if a board can have it.
pub fn claimed_size(rows: usize, cols: usize) -> Result<Size> {
    Size::new(rows, cols).ok_or_else(|| {
        if rows.max(cols) > MAX_SIDE { RowsError::TooLarge } else { RowsError::Empty }.into()
    })
}

/// Returns the rows and columns as one byte each. If they do not fit, the error suggests the
/// formats in `others`.
pub fn byte_sides(size: Size, format: &str, others: &str) -> Result<(u8, u8)> {
    u8::try_from(size.rows()).ok().zip(u8::try_from(size.cols()).ok()).ok_or_else(|| {
        FormatError::too_large(format!(
            "a {size} board is past {format}'s limit of 255 rows and columns: use {others}"
        ))
    })
}
