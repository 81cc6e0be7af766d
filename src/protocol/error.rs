//! Refusals, as the wire carries them.

use std::fmt::{self, Display};

use schemars::{JsonSchema, Schema};
use serde::Serialize;

use crate::board::{Cell, RowsError};
use crate::deal::{DealError, RecipeError};
use crate::formats::{ErrorKind, FormatError};
use crate::game::{MoveError, PromiseError};
use crate::solver::Impossible;

pub type Result<T> = std::result::Result<T, Error>;

/// The kind of refusal. Later releases may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ErrorCode", transform = open_enum)]
pub enum Code {
    TooLarge,
    BadJson,
    UnknownCommand,
    BadRequest,
    NoGame,
    GameOver,
    GameNotOver,
    NotDealt,
    NothingToUndo,
    OutOfBounds,
    AlreadyOpen,
    Flagged,
    NotOpen,
    FlagMismatch,
    BadData,
    ImpossiblePosition,
    GaveUp,
    Internal,
}

/// Makes an enum's values examples, so that a value added later still validates.
fn open_enum(schema: &mut Schema) {
    if let Some(values) = schema.remove("enum") {
        schema.insert("examples".into(), values);
    }
}

impl Code {
    pub fn because(self, message: impl Display) -> Error {
        Error { code: self, message: message.to_string(), field: None, cell: None }
    }
}

/// Why a request was refused. A refused request changes nothing.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Refusal")]
pub struct Error {
    pub code: Code,
    /// What was wrong and what would be right, for a person. The wording may improve.
    pub message: String,
    /// The field that is wrong, when only one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub field: Option<String>,
    /// In an impossible position, a count that cannot be met, when the total is not to blame.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Cell")]
    pub cell: Option<Cell>,
}

impl Error {
    pub fn in_field(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }
}

/// Makes a `bad_request` about one field.
pub fn bad_field(field: &str, message: impl Display) -> Error {
    Code::BadRequest.because(message).in_field(field)
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        let code = match error {
            MoveError::GameOver => Code::GameOver,
            MoveError::AlreadyOpen(_) => Code::AlreadyOpen,
            MoveError::Flagged(_) => Code::Flagged,
            MoveError::NotOpen(_) => Code::NotOpen,
            MoveError::FlagMismatch { .. } => Code::FlagMismatch,
            MoveError::OffBoard { .. } | MoveError::Deal(DealError::OffBoard(_)) => {
                Code::OutOfBounds
            }
            MoveError::Deal(_) => Code::GaveUp,
        };
        code.because(error)
    }
}

impl From<RecipeError> for Error {
    fn from(error: RecipeError) -> Self {
        match error {
            RecipeError::TooManyMines { .. } => bad_field("mines", error),
            RecipeError::NoGuessNeedsOpening => bad_field("first_click", error),
            RecipeError::NoRounds | RecipeError::EasyHasNoRounds => bad_field("min_rounds", error),
        }
    }
}

impl From<PromiseError> for Error {
    fn from(error: PromiseError) -> Self {
        match error {
            PromiseError::UnsafeStart(_) | PromiseError::NeedsGuess(_) => {
                bad_field("no_guess", error)
            }
            PromiseError::NotDealt => Code::NotDealt.because(error),
            PromiseError::GaveUp => Code::GaveUp.because(error),
        }
    }
}

impl From<Impossible> for Error {
    fn from(error: Impossible) -> Self {
        let cell = if let Impossible::Count(cell) = error { Some(cell) } else { None };
        match error {
            Impossible::Cut => Code::BadData.because(error).in_field("data"),
            _ => Self { cell, ..Code::ImpossiblePosition.because(error) },
        }
    }
}

impl From<FormatError> for Error {
    fn from(error: FormatError) -> Self {
        let code = match error.kind() {
            ErrorKind::TooLarge => Code::TooLarge,
            ErrorKind::GameOver => Code::GameOver,
            ErrorKind::NotDealt => Code::NotDealt,
            ErrorKind::MinesDiffer | ErrorKind::NoSuchGame => Code::BadRequest,
            ErrorKind::Invalid | ErrorKind::Ambiguous | ErrorKind::MinesMissing => Code::BadData,
        };
        code.because(error)
    }
}

impl From<RowsError> for Error {
    fn from(error: RowsError) -> Self {
        if error == RowsError::TooLarge { Code::TooLarge } else { Code::BadRequest }.because(error)
    }
}
