//! The commands that keep and exchange games: `save`, `load`, `import` and `export`.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::board::Position;
use crate::formats::save::Save;
use crate::formats::{self, Content, ErrorKind, Format, FormatError, ReadOptions, json};
use crate::game::Rules;
use crate::protocol::context::Context;
use crate::protocol::error::{Code, Error, Result, bad_field};
use crate::protocol::request::request;
use crate::protocol::snapshot::Snapshot;
use crate::protocol::values::{CellCount, Word, is_object};

// Saves

request! {
    pub struct SaveGame on game {}
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    /// The whole game, for `load`. Apart from `format`, its fields are the engine's own.
    #[schemars(schema_with = "save_schema")]
    pub save: Box<Save>,
}

/// A save is an open map. If it named a field, generated types would keep only that one.
fn save_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "object", "additionalProperties": true })
}

pub fn save(context: &mut Context, request: SaveGame) -> Result<Saved> {
    let game = context.games.get(request.game())?;
    Ok(Saved { save: Box::new(Save::of(game)) })
}

request! {
    pub struct Load on game {
        /// What `save` gave, in this release or an earlier one.
        #[schemars(schema_with = "save_schema")]
        save: Box<RawValue>,
    }
}

pub fn load(context: &mut Context, request: Load) -> Result<Snapshot> {
    if !is_object(&request.save) {
        return Err(bad_field("save", "save must be the object that the save command gave"));
    }
    (context.flush)();
    let game =
        Save::load(request.save.get()).map_err(|error| Error::from(error).in_field("save"))?;
    context.begin(request.game(), game)
}

// Reading files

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
        let (format, mines) = (self.format.map(|word| word.0), self.mines.map(CellCount::get));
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

request! {
    pub struct Import on game {
        /// The file.
        data: String,
        /// The file's format. Absent, it is detected.
        format: Option<Word<Format>>,
        /// How `data` holds the file. The default is `text`.
        encoding: Option<Word<DataEncoding>>,
        /// The total of mines, for a drawn position that does not give it.
        mines: Option<CellCount>,
        /// Also win when the flags are exactly on the mines. A save keeps its own rules.
        win_by_flags: Option<bool>,
    }
}

pub fn import(context: &mut Context, request: Import) -> Result<Snapshot> {
    let Import { ref data, encoding, format, mines, win_by_flags, .. } = request;
    let rules = Rules::default().with_win_by_flags(win_by_flags.unwrap_or(false));
    (context.flush)();
    let content = FileFields { data, encoding, format, mines }.read(rules)?;
    context.begin(request.game(), content.into_game().map_err(in_data)?)
}

// Writing files

request! {
    pub struct Export on game {
        format: Word<ExportFormat>,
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

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    /// The file's text, or its bytes in base64.
    pub data: String,
    /// `base64` for a binary format, and otherwise absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "DataEncoding")]
    pub encoding: Option<DataEncoding>,
}

pub fn export(context: &mut Context, request: Export) -> Result<Exported> {
    let format = Format::from(request.format.0);
    let bytes = formats::write(context.games.get(request.game())?, format)?;
    if !format.is_position() {
        context.note_help(request.game())?;
    }
    let (data, is_base64) = json::encode(bytes, format);
    Ok(Exported { data, encoding: is_base64.then_some(DataEncoding::Base64) })
}
