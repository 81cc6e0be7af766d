//! How files travel in requests and replies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::requests::game_requests;
use super::scalars::{CellCount, Name, Word};
use crate::board::Position;
use crate::formats::save::Save;
use crate::formats::{self, Content, ErrorKind, Format, FormatError, ReadOptions, json};
use crate::game::Rules;
use crate::protocol::error::{Code, Error, Result};
use crate::protocol::schema::rules;

game_requests! {
    pub struct Load {
        /// What `save` gave, in this release or an earlier one.
        #[schemars(schema_with = "rules::save")]
        pub save: Box<RawValue>,
    }

    pub struct Import {
        /// The file.
        pub data: String,
        /// The file's format. Absent, it is detected.
        pub format: Option<Word<Format>>,
        /// How `data` holds the file. The default is `text`.
        pub encoding: Option<Word<DataEncoding>>,
        /// The total of mines, for a drawn position that does not give it.
        pub mines: Option<CellCount>,
        /// Also win when the flags are exactly on the mines. A save keeps its own rules.
        pub win_by_flags: Option<bool>,
    }

    pub struct Export {
        pub format: Word<ExportFormat>,
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    /// The whole game, for `load`. Apart from `format`, its fields are the engine's own.
    #[schemars(schema_with = "rules::save")]
    pub save: Box<Save>,
}

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    /// The file's text, or its bytes in base64.
    pub data: String,
    /// `base64` for a binary format, and otherwise absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "DataEncoding")]
    pub encoding: Option<DataEncoding>,
}

impl Exported {
    pub fn new(bytes: Vec<u8>, format: Format) -> Self {
        let (data, is_base64) = json::encode(bytes, format);
        Self { data, encoding: is_base64.then_some(DataEncoding::Base64) }
    }
}

/// How `data` holds a file.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DataEncoding {
    /// As its text.
    Text,
    /// As its bytes in base64, so that the engine deals with text encodings and binary formats.
    Base64,
}

/// The fields with which a request gives a file.
pub struct FileFields<'a> {
    pub data: &'a str,
    pub encoding: Option<Word<DataEncoding>>,
    pub format: Option<Word<Format>>,
    pub mines: Option<CellCount>,
}

impl FileFields<'_> {
    pub fn read(&self, rules: Rules) -> Result<Content> {
        let (format, mines) = (self.format.map(|word| word.0), self.mines.map(|n| n.0 as usize));
        let read = |bytes: &[u8]| formats::read(bytes, &ReadOptions { format, mines, rules });
        match self.encoding.map(|word| word.0) {
            None | Some(DataEncoding::Text) => read(self.data.as_bytes()),
            Some(DataEncoding::Base64) => json::decode_base64(self.data).and_then(|b| read(&b)),
        }
        .map_err(in_data)
    }

    /// The file's position, and the same as rows of `#`, `F`, `?` and counts.
    pub fn position(&self) -> Result<(Position, Vec<String>)> {
        let content = self.read(Rules::default())?;
        Ok((content.position().map_err(in_data)?, content.board()))
    }
}

/// A refusal of the file in `data`, which names the field to change.
pub fn in_data(error: FormatError) -> Error {
    match error.kind() {
        ErrorKind::MinesMissing => {
            Code::BadData.because(format!("{error}: give it as mines")).in_field("mines")
        }
        ErrorKind::MinesDiffer => Error::from(error).in_field("mines"),
        ErrorKind::GameOver => error.into(),
        _ => Error::from(error).in_field("data"),
    }
}

/// A format that `export` writes.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    /// The layout as rows of `*` and `.`.
    Grid,
    /// The layout in MBF, as hex text.
    Mbf,
    /// A masked game ID of Simon Tatham's Mines, with the first open if it was safe.
    Tatham,
    /// What the player sees, as a `.mine` position.
    Mine,
    /// What the player sees, as rows of `#`, `F`, `?` and counts.
    Position,
    /// The layout and the moves with their times, as a RAWVF replay.
    Rawvf,
    /// The same as an EVF replay, in base64.
    Evf,
}

impl From<ExportFormat> for Format {
    fn from(format: ExportFormat) -> Self {
        match format {
            ExportFormat::Grid => Self::Grid,
            ExportFormat::Mbf => Self::Mbf,
            ExportFormat::Tatham => Self::Tatham,
            ExportFormat::Mine => Self::Mine,
            ExportFormat::Position => Self::Position,
            ExportFormat::Rawvf => Self::Rawvf,
            ExportFormat::Evf => Self::Evf,
        }
    }
}
