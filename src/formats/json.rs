//! JSON files: a save, or an object that holds a save, a board or another file. The frontends'
//! `saved-game.json`, the engine's replies and the subcommands' `--json` are all such objects.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD as BASE64;
use serde::Deserialize;
use serde::de::{IgnoredAny, IntoDeserializer};
use serde_json::value::RawValue;

use super::content::Content;
use super::error::{FormatError, Result};
use super::save::{Save, Whole, from_json};
use super::{Format, ReadOptions, mbf, text};
use crate::board::{MAX_SIDE, RowsError};
use crate::game::Status;

#[derive(Deserialize)]
struct Wrapper<'a> {
    #[serde(borrow)]
    save: Option<&'a RawValue>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    board: Option<&'a RawValue>,
}

/// The fields that go with `data` or `board`.
#[derive(Deserialize)]
struct Details {
    format: Option<String>,
    encoding: Option<String>,
    mines: Option<Whole>,
    start: Option<Place>,
}

#[derive(Deserialize)]
struct Place {
    row: Whole,
    col: Whole,
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Content> {
    let json = text::trim(text);
    refuse_several(json)?;
    // Where the format is given, it is obeyed: then only a save will do.
    let may_hold_any_file = options.format.is_none();
    let save = match serde_json::from_str(json) {
        Ok(Wrapper { save: Some(save), .. }) => save.get(),
        Ok(Wrapper { data: Some(data), .. }) if may_hold_any_file => {
            let data: String = from_json(data.get()).map_err(|cause| unreadable("data", &cause))?;
            return read_held(&data, json, options);
        }
        Ok(Wrapper { board: Some(board), .. }) if may_hold_any_file => {
            return read_held(&rows_in(board)?, json, &options.with_format(Format::Position));
        }
        _ => json,
    };
    Ok(Content::of_game(Format::Save, Save::load(save)?))
}

/// The rows of a `board`, a line each.
fn rows_in(board: &RawValue) -> Result<String> {
    if from_json::<Vec<IgnoredAny>>(board.get()).is_ok_and(|rows| rows.len() > MAX_SIDE) {
        return Err(RowsError::TooLarge.into());
    }
    let rows = from_json::<Vec<String>>(board.get());
    Ok(rows.map_err(|_| unreadable("board", "give it as one string for each row"))?.join("\n"))
}

fn refuse_several(json: &str) -> Result<()> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    match (values.next(), values.next()) {
        (Some(Ok(_)), Some(Ok(_))) => {
            Err(FormatError::new("there are several JSON objects here: keep one board a file"))
        }
        _ => Ok(()),
    }
}

/// Reads the file that the object holds, as its other fields describe it.
fn read_held(data: &str, json: &str, options: &ReadOptions) -> Result<Content> {
    let details: Details = from_json(json).map_err(|cause| unreadable("JSON", &cause))?;
    let bytes = match details.encoding.as_deref() {
        None | Some("text") => data.into(),
        Some("base64") => decode_base64(data)?,
        Some(other) => return Err(unreadable("encoding", &text::quote(other))),
    };
    let format = options.format.or(details.format.as_deref().map(format_named).transpose()?);
    // Naming the format of JSON within JSON keeps it from holding yet another file.
    let format = format.or(text::is_json_object(&text::decode(&bytes)).then_some(Format::Save));
    let mines = details.mines.map(|mines| whole(mines, "mines")).transpose()?.or(options.mines);
    let content = super::read(&bytes, &ReadOptions { format, mines, ..*options })?;
    match details.start {
        Some(start) if matches!(content.format(), Format::Grid | Format::Mbf) => {
            opened(content, start)
        }
        _ => Ok(content),
    }
}

fn format_named(name: &str) -> Result<Format> {
    let name = name.strip_suffix("-hex").unwrap_or(name);
    Format::deserialize(name.into_deserializer())
        .map_err(|_: serde::de::value::Error| unreadable("format", &text::quote(name)))
}

/// Makes the first open, which a layout's own format does not hold. Like a game ID, it holds only
/// a safe one.
fn opened(content: Content, Place { row, col }: Place) -> Result<Content> {
    let (format, size) = (content.format(), content.size());
    let start = size.cell(whole(row, "row")? as i64, whole(col, "col")? as i64);
    let start = start.ok_or_else(|| unreadable("start", &format!("it is off a {size} board")))?;
    let game = content.into_game()?;
    Ok(match game.layout() {
        Some(layout) if game.status() == Status::Ready && !layout.is_mine(start) => {
            Content::of_layout(format, layout.clone(), Some(start), game.rules())
        }
        _ => Content::of_game(format, game),
    })
}

fn whole(number: Whole, field: &str) -> Result<usize> {
    number.get(field).map_err(FormatError::new)
}

fn unreadable(part: &str, cause: &str) -> FormatError {
    FormatError::new(format!("this object's {part} cannot be read: {cause}"))
}

/// Base64 may be wrapped over lines.
pub fn decode_base64(data: &str) -> Result<Vec<u8>> {
    let bytes = BASE64.decode(data.replace(['\r', '\n'], ""));
    bytes.map_err(|error| FormatError::new(format!("data is not base64: {error}")))
}

/// A file as a JSON string, and whether that is base64. MBF has a text form of its own.
pub fn encode(bytes: Vec<u8>, format: Format) -> (String, bool) {
    match format {
        Format::Mbf => (mbf::to_hex(&bytes), false),
        Format::Evf => (BASE64.encode(bytes), true),
        _ => (text::decode(&bytes).into(), false),
    }
}
