//! The types of request fields. Each holds only valid values, and says so in the schema.

use std::borrow::Cow;
use std::fmt;

use schemars::JsonSchema;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::error::{Code, Error, Result};
use super::limits::LIMITS;
use crate::board::{self, Cell, MAX_SIDE, Size};
use crate::deal::MAX_SEED;
use crate::formats::text::{excerpt, quote, visible};

/// A type that a request's field can have.
pub trait Value: Sized {
    /// Reads the field's JSON, which is well formed and is not null.
    fn read(json: &RawValue) -> Checked<Self>;

    /// Returns the value of a field that is left out, if the field is optional.
    fn absent() -> Option<Self> {
        None
    }
}

pub type Checked<T> = std::result::Result<T, Fault>;

/// What is wrong with a field's value.
pub enum Fault {
    Mistyped { expected: String, found: String },
    PastLimit { limit: usize, unit: &'static str },
    UnknownName { found: String, valid: &'static [&'static str] },
    LoneSurrogate,
}

impl Fault {
    /// Makes a type error, which quotes a number or a string as the client wrote it.
    fn mistyped(expected: impl Into<String>, json: &RawValue) -> Self {
        let found = match json.get().as_bytes()[0] {
            b'[' => "an array".into(),
            b'{' => "an object".into(),
            b'"' => format!("the string {}", excerpt(json.get(), 32)),
            _ => excerpt(json.get(), 32),
        };
        Self::Mistyped { expected: expected.into(), found }
    }

    pub fn in_field(self, field: &str) -> Error {
        let is_too_large = matches!(self, Self::PastLimit { .. });
        let cause = match self {
            Self::Mistyped { expected, found } => format!("must be {expected}, not {found}"),
            Self::PastLimit { limit, unit } => format!("is past the limit of {limit} {unit}"),
            Self::UnknownName { found, valid } => {
                format!("cannot be {}: {}", quote(&found), advice(&found, valid))
            }
            Self::LoneSurrogate => "holds half of a surrogate pair: send whole characters".into(),
        };
        let code = if is_too_large { Code::TooLarge } else { Code::BadRequest };
        code.because(format!("{field} {cause}")).in_field(field)
    }
}

/// Returns the valid name that `found` is a misspelling of, if there is one.
pub fn nearest<'a>(found: &str, valid: &[&'a str]) -> Option<&'a str> {
    let found = excerpt(found, 32).to_lowercase();
    let distances = valid.iter().map(|&name| (strsim::damerau_levenshtein(&found, name), name));
    let close = distances.filter(|&(distance, name)| {
        let is_abbreviation = !found.is_empty() && name.starts_with(&found);
        distance <= name.len().div_ceil(3) || found.starts_with(name) || is_abbreviation
    });
    close.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// Returns what to send in place of a name that is not valid.
pub fn advice(found: &str, valid: &[&str]) -> String {
    match nearest(found, valid) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("use one of {}", valid.join(", ")),
    }
}

/// Gives a field type a schema that is written in place wherever the type is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, $schema:tt) => {
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

impl<T: Value> Value for Option<T> {
    fn read(json: &RawValue) -> Checked<Self> {
        T::read(json).map(Some)
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl Value for Box<RawValue> {
    fn read(json: &RawValue) -> Checked<Self> {
        Ok(json.to_owned())
    }
}

impl Value for bool {
    fn read(json: &RawValue) -> Checked<Self> {
        json.get().parse().map_err(|_| Fault::mistyped("a boolean", json))
    }
}

// Strings

/// A string that is borrowed from the request unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

pub fn text(json: &RawValue) -> Checked<Cow<'_, str>> {
    if !json.get().starts_with('"') {
        return Err(Fault::mistyped("a string", json));
    }
    // A lone surrogate is the one thing that a well-formed string can have wrong.
    Text::deserialize(json).map(|text| text.0).map_err(|_| Fault::LoneSurrogate)
}

impl Value for String {
    fn read(json: &RawValue) -> Checked<Self> {
        text(json).map(Cow::into_owned)
    }
}

/// A string within the limit on names.
#[derive(Clone, Debug, Default)]
pub struct Name(pub String);

inline_schema!([] Name, { "type": "string", "maxLength": LIMITS.name_bytes });

impl Value for Name {
    fn read(json: &RawValue) -> Checked<Self> {
        let (name, limit) = (text(json)?, LIMITS.name_bytes);
        if name.len() > limit {
            return Err(Fault::PastLimit { limit, unit: "bytes" });
        }
        Ok(Self(name.into()))
    }
}

/// One of an enum's names. A typo is refused with the name that was probably meant.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(transparent, inline)]
pub struct Word<T>(pub T);

impl<T: DeserializeOwned> Value for Word<T> {
    fn read(json: &RawValue) -> Checked<Self> {
        let word = text(json)?;
        T::deserialize(StrDeserializer::new(&word))
            .map(Self)
            .map_err(|ValidNames(valid)| Fault::UnknownName { found: word.to_string(), valid })
    }
}

/// The error through which serde lists an enum's names.
#[derive(Debug, thiserror::Error)]
#[error("the valid names are {0:?}")]
struct ValidNames(&'static [&'static str]);

impl de::Error for ValidNames {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, valid: &'static [&'static str]) -> Self {
        Self(valid)
    }
}

// Numbers

/// Reads an integer in any JSON notation. One that is too large for a float becomes infinite.
fn whole(json: &RawValue) -> Checked<f64> {
    let number = json.get().parse().ok().filter(|number: &f64| number.trunc() == *number);
    number.ok_or_else(|| Fault::mistyped("an integer", json))
}

fn within(json: &RawValue, min: i64, max: i64) -> Checked<i64> {
    let number = whole(json)?;
    if !(min as f64..=max as f64).contains(&number) {
        return Err(Fault::mistyped(format!("an integer from {min} to {max}"), json));
    }
    Ok(number as i64)
}

/// An integer from 0 to `MAX`.
#[derive(Clone, Copy, Debug)]
pub struct Integer<const MAX: u64 = MAX_SEED>(pub u64);

inline_schema!([const MAX: u64] Integer<MAX>, {
    "type": "integer", "minimum": 0, "maximum": MAX,
});

impl<const MAX: u64> Value for Integer<MAX> {
    fn read(json: &RawValue) -> Checked<Self> {
        within(json, 0, MAX as i64).map(|number| Self(number as u64))
    }
}

impl<const MAX: u64> Integer<MAX> {
    /// Returns the number as a count or an index. On a 32-bit platform a larger one saturates.
    pub fn get(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

/// A number of cells, or of mines, that some board can hold.
pub type CellCount = Integer<{ (MAX_SIDE * MAX_SIDE) as u64 }>;

/// A number of rows or columns.
#[derive(Clone, Copy, Debug)]
pub struct Side(usize);

impl Side {
    /// Makes a size with `self` rows and `cols` columns.
    pub fn by(self, cols: Self) -> Size {
        Size::new(self.0, cols.0).expect("a side is always within the limits")
    }
}

inline_schema!([] Side, { "type": "integer", "minimum": 1, "maximum": MAX_SIDE });

impl Value for Side {
    fn read(json: &RawValue) -> Checked<Self> {
        if whole(json)? > MAX_SIDE as f64 {
            return Err(Fault::PastLimit { limit: MAX_SIDE, unit: "cells a side" });
        }
        within(json, 1, MAX_SIDE as i64).map(|side| Self(side as usize))
    }
}

/// A number of rounds, or the word `auto`.
#[derive(Clone, Copy, Debug)]
pub enum MinRounds {
    Count(u32),
    Auto,
}

const MAX_ROUNDS: usize = MAX_SIDE * MAX_SIDE;

inline_schema!([] MinRounds, { "anyOf": [
    { "type": "integer", "minimum": 1, "maximum": MAX_ROUNDS },
    { "type": "string", "const": "auto" },
] });

impl Value for MinRounds {
    fn read(json: &RawValue) -> Checked<Self> {
        if text(json).is_ok_and(|word| word == "auto") {
            return Ok(Self::Auto);
        }
        whole(json).map_err(|_| Fault::mistyped("an integer or \"auto\"", json))?;
        within(json, 1, MAX_ROUNDS as i64).map(|rounds| Self::Count(rounds as u32))
    }
}

/// A client's label for a request, which its reply echoes.
#[derive(Clone, Debug)]
pub enum Id {
    Number(i64),
    Text(Name),
}

inline_schema!([] Id, { "anyOf": [
    { "type": "string", "maxLength": LIMITS.name_bytes },
    { "type": "integer", "minimum": -(MAX_SEED as i64), "maximum": MAX_SEED },
] });

impl Value for Id {
    fn read(json: &RawValue) -> Checked<Self> {
        if json.get().starts_with('"') {
            return Name::read(json).map(Self::Text);
        }
        whole(json).map_err(|_| Fault::mistyped("a string or an integer", json))?;
        within(json, -(MAX_SEED as i64), MAX_SEED as i64).map(Self::Number)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            // JSON leaves DEL and the C1 controls bare, and a terminal would obey them.
            Self::Text(Name(text)) => serde_json::to_string(text)
                .and_then(|json| RawValue::from_string(visible(&json)))
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

// Cells

/// A row or a column. Any integer is read, since only a board can tell that it is out of bounds.
#[derive(Clone, Debug)]
pub enum Coordinate {
    Small(u16),
    /// The number is outside every board. The text is for the error message.
    Outside(String),
}

inline_schema!([] Coordinate, { "type": "integer", "minimum": 0, "maximum": MAX_SIDE - 1 });

impl Value for Coordinate {
    fn read(json: &RawValue) -> Checked<Self> {
        let written = json.get();
        if let Ok(number) = written.parse() {
            return Ok(Self::Small(number));
        }
        let is_plain = written.parse::<i64>().is_ok() || written.parse::<u64>().is_ok();
        Ok(match whole(json)? {
            number @ 0.0..65536.0 => Self::Small(number as u16),
            _ if is_plain => Self::Outside(written.into()),
            number @ -1e15..1e15 => Self::Outside(number.to_string()),
            number if number.is_finite() => Self::Outside(format!("of about {number:e}")),
            _ => Self::Outside("of over 308 digits".into()),
        })
    }
}

/// Returns the cell at a row and a column of a board of that size.
pub fn locate(size: Size, row: &Coordinate, col: &Coordinate) -> Result<Cell> {
    let along = |field, coordinate: &Coordinate, count: usize| {
        let number = match coordinate {
            &Coordinate::Small(number) if usize::from(number) < count => return Ok(number),
            Coordinate::Small(number) => &number.to_string(),
            Coordinate::Outside(number) => number,
        };
        let last = count - 1;
        let message = format!("{field} {number} is off the board: {field}s run from 0 to {last}");
        Err(Code::OutOfBounds.because(message).in_field(field))
    };
    Ok(Cell::new(along("row", row, size.rows())?, along("col", col, size.cols())?))
}

/// A cell, counted from 0 at the top left.
#[derive(JsonSchema)]
#[schemars(rename = "Cell", deny_unknown_fields)]
pub struct Place {
    /// The row, from 0 at the top.
    row: Coordinate,
    /// The column, from 0 at the left.
    col: Coordinate,
}

impl Place {
    const EXAMPLE: &str = r#"like {"row":0,"col":0}"#;

    /// Locates this cell on a board of that size. A refusal names `field`.
    pub fn on(&self, size: Size, field: &str) -> Result<Cell> {
        locate(size, &self.row, &self.col).map_err(|error| error.in_field(field))
    }
}

impl Value for Place {
    fn read(json: &RawValue) -> Checked<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Object<'a> {
            #[serde(borrow)]
            row: &'a RawValue,
            col: &'a RawValue,
        }
        let place = || {
            // serde would also take an array for a struct's fields.
            let Object { row, col } = Object::deserialize(json).ok().filter(|_| is_object(json))?;
            Some(Self { row: Value::read(row).ok()?, col: Value::read(col).ok()? })
        };
        place().ok_or_else(|| Fault::mistyped(Self::EXAMPLE, json))
    }
}

pub fn is_object(json: &RawValue) -> bool {
    json.get().starts_with('{')
}

// Arrays

/// Splits an array into its items, after checking their number against `limit`. Error messages call
/// the items `unit`.
fn items<'a>(json: &'a RawValue, limit: usize, unit: &'static str) -> Checked<Vec<&'a RawValue>> {
    let count = || Vec::<IgnoredAny>::deserialize(json).map_or(0, |counted| counted.len());
    if json.get().len() > 2 * limit && count() > limit {
        return Err(Fault::PastLimit { limit, unit });
    }
    Vec::deserialize(json).map_err(|_| Fault::mistyped(format!("an array of {unit}"), json))
}

/// Reads each of an array's items. A message says that each must be `expected`.
fn each<T: Value>(items: Vec<&RawValue>, expected: &str) -> Checked<Vec<T>> {
    let refusal = |item| Fault::mistyped(format!("an array with each item {expected}"), item);
    items.into_iter().map(|item| T::read(item).map_err(|_| refusal(item))).collect()
}

/// A board's rows, within the limits on its sides.
#[derive(Clone, Debug)]
pub struct Rows(pub Vec<String>);

inline_schema!([] Rows, {
    "type": "array", "minItems": 1, "maxItems": MAX_SIDE,
    "items": { "type": "string", "minLength": 1, "maxLength": MAX_SIDE },
});

impl Value for Rows {
    fn read(json: &RawValue) -> Checked<Self> {
        let rows: Vec<String> = each(items(json, MAX_SIDE, "rows")?, "a string")?;
        if rows.iter().any(|row| row.len() > MAX_SIDE && row.chars().count() > MAX_SIDE) {
            return Err(Fault::PastLimit { limit: MAX_SIDE, unit: "columns" });
        }
        Ok(Self(rows))
    }
}

/// The list may hold no more cells than the largest board.
impl Value for Vec<Place> {
    fn read(json: &RawValue) -> Checked<Self> {
        each(items(json, MAX_SIDE * MAX_SIDE, "cells")?, Place::EXAMPLE)
    }
}

impl Value for Vec<Word<board::Side>> {
    fn read(json: &RawValue) -> Checked<Self> {
        each(items(json, MAX_SIDE, "sides")?, r#""top", "bottom", "left" or "right""#)
    }
}
