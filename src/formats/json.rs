//! JSON files: a save, or an object that holds a save, a board or another file. The frontends'
//! `saved-game.json`, the engine's replies and the subcommands' `--json` are all such objects.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD as BASE64;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value;
use serde_json::value::RawValue;

use super::content::Content;
use super::error::{FormatError, Result};
use super::save::{JsonInteger, Save, from_json};
use super::{Format, Kind, ReadOptions, drawing, mbf, text};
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
    #[serde(borrow)]
    grid: Option<&'a RawValue>,
    #[serde(borrow)]
    layout: Option<&'a RawValue>,
}

/// The fields that go with a file or a board.
#[derive(Deserialize)]
struct Details {
    format: Option<String>,
    encoding: Option<String>,
    mines: Option<JsonInteger>,
    rows: Option<JsonInteger>,
    cols: Option<JsonInteger>,
    start: Option<Place>,
    no_guess: Option<bool>,
}

#[derive(Deserialize)]
struct Place {
    row: JsonInteger,
    col: JsonInteger,
}

/// A reader of any format, for the file that an object holds in its `data` field.
type FileReader = fn(&[u8], &ReadOptions) -> Result<Content>;

pub fn read(text: &str, options: &ReadOptions, read_file: FileReader) -> Result<Content> {
    let json = text::trim(text);
    refuse_several(json)?;
    // If the caller named the format, the object must be a save.
    let may_hold_any_file = options.format.is_none();
    let is_like_a_save = json.contains("\"format\"") || json.contains("\"checksum\"");
    let save = match serde_json::from_str(json) {
        Ok(Wrapper { save: Some(save), .. }) => save.get(),
        _ if !may_hold_any_file => json,
        Ok(Wrapper { data: Some(data), .. }) => return read_data(data, json, options, read_file),
        Ok(Wrapper { board: Some(rows), .. } | Wrapper { grid: Some(rows), .. }) => {
            return read_rows(rows, json, options);
        }
        Ok(Wrapper { layout: Some(rows), .. }) if rows.get().starts_with('[') => {
            return read_rows(rows, json, &options.with_format(Format::Grid));
        }
        _ if is_like_a_save => json,
        Ok(_) => {
            return Err(FormatError::new("this JSON object has no board, layout, data or save"));
        }
        Err(error) => return Err(unreadable("JSON", &text::excerpt(&error.to_string(), 120))),
    };
    Ok(Content::of_game(Format::Save, Save::load(save)?))
}

/// Reads a board that is a list of strings, or a list of lists of cells.
fn read_rows(list: &RawValue, json: &str, options: &ReadOptions) -> Result<Content> {
    if list.get().matches(',').nth(MAX_SIDE * MAX_SIDE).is_some() {
        return Err(RowsError::TooLarge.into());
    }
    let line = |row: Value| match row {
        Value::String(row) => Some(row + "\n"),
        Value::Array(_) => Some(format!("{row}\n")),
        _ => None,
    };
    let rows = from_json::<Vec<Value>>(list.get()).ok();
    let text: Option<String> = rows.and_then(|rows| rows.into_iter().map(line).collect());
    let text =
        text.ok_or_else(|| unreadable("board", "give it as one string or list for each row"))?;
    let details = Details::of(json)?;
    let options = ReadOptions { mines: details.mines(options)?, ..*options };
    let content = drawing::read(&text, &options)?;
    content.check_mines(options.mines)?;
    let size = content.size();
    for (field, claimed, found) in
        [("rows", details.rows, size.rows()), ("cols", details.cols, size.cols())]
    {
        if claimed.map(|claimed| whole(claimed, field)).transpose()?.is_some_and(|it| it != found) {
            let cause = format!("this object's {field} is not the {found} of its board");
            return Err(FormatError::new(format!("{cause}: make them agree")));
        }
    }
    details.begin(content)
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
fn read_data(
    data: &RawValue,
    json: &str,
    options: &ReadOptions,
    read_file: FileReader,
) -> Result<Content> {
    let data: String = from_json(data.get()).map_err(|cause| unreadable("data", &cause))?;
    let details = Details::of(json)?;
    let bytes = match details.encoding.as_deref() {
        None | Some("text") => data.into(),
        Some("base64") => decode_base64(&data)?,
        Some(other) => return Err(unreadable("encoding", &text::quote(other))),
    };
    let format = details.format.as_deref().map(format_named).transpose()?;
    // Naming the format of JSON within JSON keeps it from holding yet another file.
    let format = format.or(text::is_json_object(&text::decode(&bytes)).then_some(Format::Save));
    let options = ReadOptions { format, mines: details.mines(options)?, ..*options };
    details.begin(read_file(&bytes, &options)?)
}

impl Details {
    fn of(json: &str) -> Result<Self> {
        from_json(json).map_err(|cause| unreadable("JSON", &cause))
    }

    fn mines(&self, options: &ReadOptions) -> Result<Option<usize>> {
        Ok(self.mines.map(|mines| whole(mines, "mines")).transpose()?.or(options.mines))
    }

    /// Applies the object's `start` and `no_guess` to a layout, whose own format cannot hold them.
    fn begin(self, content: Content) -> Result<Content> {
        let content = match self.start {
            Some(start)
                if matches!(content.format(), Format::Grid | Format::Mbf | Format::Zini) =>
            {
                opened(content, start)?
            }
            _ => content,
        };
        let claims_no_guess = self.no_guess == Some(true) && content.kind() == Kind::Layout;
        Ok(if claims_no_guess { content.into_no_guess() } else { content })
    }
}

fn format_named(name: &str) -> Result<Format> {
    let name = name.strip_suffix("-hex").unwrap_or(name);
    Format::deserialize(name.into_deserializer())
        .map_err(|_: serde::de::value::Error| unreadable("format", &text::quote(name)))
}

/// Makes the first open on a layout. As with a game ID, a start on a mine is ignored.
fn opened(content: Content, Place { row, col }: Place) -> Result<Content> {
    let (format, size) = (content.format(), content.size());
    let start = size.cell(whole(row, "row")? as i64, whole(col, "col")? as i64);
    let start = start.ok_or_else(|| unreadable("start", &format!("it is off a {size} board")))?;
    let game = content.clone().into_game()?;
    Ok(match game.layout() {
        Some(layout) if game.status() == Status::Ready && !layout.is_mine(start) => {
            Content::of_layout(format, layout.clone(), Some(start), game.rules())
                .with_notes(content.notes().to_vec())
        }
        _ => content,
    })
}

fn whole(number: JsonInteger, field: &str) -> Result<usize> {
    number.get(field).map_err(FormatError::new)
}

fn unreadable(part: &str, cause: &str) -> FormatError {
    FormatError::new(format!("this object's {part} cannot be read: {cause}"))
}

/// Decodes base64, which may be wrapped over several lines.
pub fn decode_base64(data: &str) -> Result<Vec<u8>> {
    let bytes = BASE64.decode(data.replace(['\r', '\n'], ""));
    bytes.map_err(|error| FormatError::new(format!("data is not base64: {error}")))
}

/// Encodes a file as a string, and returns whether that is base64. MBF uses its own hex form.
pub fn encode(bytes: Vec<u8>, format: Format) -> (String, bool) {
    match format {
        Format::Mbf => (mbf::to_hex(&bytes), false),
        Format::Evf => (BASE64.encode(bytes), true),
        _ => (text::decode(&bytes).into(), false),
    }
}
