//! The commands that keep and exchange games: `save`, `load`, `inspect`, `import` and `export`.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::formats::save::Save;
use crate::formats::{
    self, Content, ErrorKind, Format, FormatError, Inspection, ReadOptions, json,
};
use crate::game::Rules;
use crate::protocol::context::Context;
use crate::protocol::error::{Code, Error, Result, bad_field};
use crate::protocol::request::request;
use crate::protocol::snapshot::Snapshot;
use crate::protocol::values::{CellCount, Integer, Word, is_object};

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
    pub index: Option<Integer>,
}

impl FileFields<'_> {
    /// Reads the file. `options` holds the settings that come from the request's other fields.
    pub fn read(&self, options: ReadOptions) -> Result<Content> {
        self.pass_to(formats::read, options)
    }

    fn pass_to<T>(&self, reader: Reader<T>, options: ReadOptions) -> Result<T> {
        let options = ReadOptions {
            format: self.format.map(|word| word.0),
            mines: self.mines.map(CellCount::get),
            index: self.index.map(Integer::get),
            ..options
        };
        let read = |bytes: &[u8]| reader(bytes, &options);
        match self.encoding.map(|word| word.0) {
            None | Some(DataEncoding::Text) => read(self.data.as_bytes()),
            Some(DataEncoding::Base64) => json::decode_base64(self.data).and_then(|b| read(&b)),
        }
        .map_err(in_data)
    }
}

type Reader<T> = fn(&[u8], &ReadOptions) -> std::result::Result<T, FormatError>;

/// A reply to a request that may have given a file.
#[derive(Serialize, JsonSchema)]
pub struct Noted<T> {
    #[serde(flatten)]
    pub reply: T,
    /// A sentence for each line of `data` that was passed over and each choice that was made in
    /// reading it. Absent if there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl<T> From<T> for Noted<T> {
    fn from(reply: T) -> Self {
        Self { reply, notes: Vec::new() }
    }
}

/// Converts an error in reading `data` into a refusal that names the field to change.
pub fn in_data(error: FormatError) -> Error {
    match error.kind() {
        ErrorKind::MinesMissing => {
            Code::BadData.because(format!("{error}: give it as mines")).in_field("mines")
        }
        ErrorKind::MinesDiffer => Error::from(error).in_field("mines"),
        ErrorKind::NoSuchGame => Error::from(error).in_field("index"),
        ErrorKind::GameOver => error.into(),
        _ => Error::from(error).in_field("data"),
    }
}

/// Declares a request that gives a file.
macro_rules! file_request {
    (pub struct $name:ident { $($fields:tt)* }) => {
        request! {
            pub struct $name on game {
                /// The file.
                data: String,
                /// The file's format. Absent, it is detected.
                format: Option<Word<Format>>,
                /// How `data` holds the file. The default is `text`.
                encoding: Option<Word<DataEncoding>>,
                /// The total of mines, for a drawn position that does not give it.
                mines: Option<CellCount>,
                $($fields)*
                /// Which of the file's games to read, from 0. The default is the first.
                index: Option<Integer>,
            }
        }

        impl $name {
            fn file(&self) -> FileFields<'_> {
                let &Self { ref data, encoding, format, mines, index, .. } = self;
                FileFields { data, encoding, format, mines, index }
            }
        }
    };
}

file_request! {
    pub struct Inspect {}
}

pub fn inspect(context: &mut Context, request: Inspect) -> Result<Inspection> {
    (context.flush)();
    request.file().pass_to(formats::inspect, ReadOptions::default())
}

file_request! {
    pub struct Import {
        /// Also win when the flags are exactly on the mines. A save keeps its own rules.
        win_by_flags: Option<bool>,
        /// Make it a no-guess game, if logic clears the board from the file's first open.
        no_guess: Option<bool>,
    }
}

pub type Imported = Noted<Snapshot>;

pub fn import(context: &mut Context, request: Import) -> Result<Imported> {
    let rules = Rules::default().with_win_by_flags(request.win_by_flags.unwrap_or(false));
    (context.flush)();
    let content = request.file().read(ReadOptions::default().with_rules(rules))?;
    let notes = content.notes().into();
    let mut game = content.into_game().map_err(in_data)?;
    if request.no_guess == Some(true) && !game.no_guess() {
        let no_start =
            || bad_field("no_guess", "no_guess needs a first open, and the file has none");
        game.promise_no_guess(game.start().ok_or_else(no_start)?)?;
    }
    Ok(Noted { reply: context.begin(request.game(), game)?, notes })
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
    /// The layout as a link to the ZiNi Calculator.
    Zini,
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
            ExportFormat::Zini => Self::Zini,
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
        context.mark_assisted(request.game())?;
    }
    let (data, is_base64) = json::encode(bytes, format);
    Ok(Exported { data, encoding: is_base64.then_some(DataEncoding::Base64) })
}
