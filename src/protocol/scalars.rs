//! The small types of request fields. Each holds only valid values, and says so in the schema.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::limits::LIMITS;
use crate::board::{MAX_SIDE, Size};
use crate::deal::MAX_SEED;
use crate::formats::text::visible;

/// Writes a type's schema in place wherever the type is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, $schema:tt) => {
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

/// Takes any whole number, however it is written and however large.
struct Whole;

impl Visitor<'_> for Whole {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an integer")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f64, E> {
        let whole = number.abs() > MAX_SEED as f64 || number == (number as i64) as f64;
        if whole { Ok(number) } else { Err(E::invalid_value(Unexpected::Float(number), &self)) }
    }
}

fn within<E: de::Error>(number: f64, min: i64, max: i64) -> Result<i64, E> {
    if (min as f64..=max as f64).contains(&number) {
        return Ok(number as i64);
    }
    Err(E::invalid_value(Unexpected::Float(number), &&*format!("an integer from {min} to {max}")))
}

fn past_limit<E: de::Error>(limit: usize, unit: &str) -> E {
    E::invalid_length(limit + 1, &&*format!("{limit} {unit}"))
}

/// An integer from 0 to `MAX`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct UpTo<const MAX: u64 = MAX_SEED>(pub u64);

inline_schema!([const MAX: u64] UpTo<MAX>, { "type": "integer", "minimum": 0, "maximum": MAX });

impl<'de, const MAX: u64> Deserialize<'de> for UpTo<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        within(deserializer.deserialize_any(Whole)?, 0, MAX as i64).map(|n| Self(n as u64))
    }
}

/// A number of mines that some board can hold.
pub type Mines = UpTo<{ (MAX_SIDE * MAX_SIDE) as u64 }>;

/// A bound on the solver's work. One above the engine's own has no effect.
pub type Steps = UpTo;

/// A number of rows or columns.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Side(usize);

impl Side {
    /// A size's rows and columns.
    pub fn of(size: Size) -> (Self, Self) {
        (Self(size.rows()), Self(size.cols()))
    }

    /// The size with this many rows.
    pub fn by(self, cols: Self) -> Size {
        Size::new(self.0, cols.0).expect("a side is always within the limits")
    }
}

inline_schema!([] Side, { "type": "integer", "minimum": 1, "maximum": MAX_SIDE });

impl<'de> Deserialize<'de> for Side {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_any(Whole)? {
            side if side > MAX_SIDE as f64 => Err(past_limit(MAX_SIDE, "cells a side")),
            side => within(side, 1, MAX_SIDE as i64).map(|side| Self(side as usize)),
        }
    }
}

/// A row or a column. Any integer is read, since only a game can tell that it is off the board.
#[derive(Clone, Copy, Debug)]
pub struct Coordinate(pub f64);

inline_schema!([] Coordinate, { "type": "integer", "minimum": 0, "maximum": MAX_SIDE - 1 });

impl<'de> Deserialize<'de> for Coordinate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Whole).map(Self)
    }
}

/// A string within the limit on names.
#[derive(Clone, Debug)]
pub struct Name(String);

inline_schema!([] Name, { "type": "string", "maxLength": LIMITS.name_bytes });

impl Name {
    fn new<E: de::Error>(text: String) -> Result<Self, E> {
        let limit = LIMITS.name_bytes;
        if text.len() > limit { Err(past_limit(limit, "bytes")) } else { Ok(Self(text)) }
    }

    /// The name of the game that a request is about.
    pub fn or_default(name: &Option<Self>) -> &str {
        name.as_ref().map_or("", |name| &name.0)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(String::deserialize(deserializer)?)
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

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IdVisitor)
    }
}

struct IdVisitor;

impl Visitor<'_> for IdVisitor {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or an integer")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Id, E> {
        let whole = Whole
            .visit_f64(number)
            .map_err(|_: E| E::invalid_value(Unexpected::Float(number), &self))?;
        within(whole, -(MAX_SEED as i64), MAX_SEED as i64).map(Id::Number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Id, E> {
        Name::new(text.into()).map(Id::Text)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            // JSON leaves DEL and the C1 controls bare, and a terminal would obey them.
            Self::Text(Name(text)) if text.contains(char::is_control) => {
                serde_json::to_string(text)
                    .and_then(|json| RawValue::from_string(visible(&json)))
                    .map_err(serde::ser::Error::custom)?
                    .serialize(serializer)
            }
            Self::Text(Name(text)) => text.serialize(serializer),
        }
    }
}

/// A board's rows, within the limits on its sides.
#[derive(Clone, Debug)]
pub struct Rows(pub Vec<String>);

inline_schema!([] Rows, {
    "type": "array", "minItems": 1, "maxItems": MAX_SIDE,
    "items": { "type": "string", "minLength": 1, "maxLength": MAX_SIDE },
});

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Rows(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of strings, one a row")
    }

    fn visit_seq<S: SeqAccess<'de>>(mut self, mut rows: S) -> Result<Self, S::Error> {
        let in_row = |error| de::Error::custom(format!("has a row that {error}"));
        if rows.size_hint() > Some(MAX_SIDE) {
            return Err(past_limit(MAX_SIDE, "rows"));
        }
        while let Some(row) = rows.next_element::<String>().map_err(in_row)? {
            if row.chars().count() > MAX_SIDE {
                return Err(past_limit(MAX_SIDE, "columns"));
            }
            self.0.push(row);
        }
        Ok(self)
    }
}
