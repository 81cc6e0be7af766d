//! The small types of request fields. Each holds only valid values, and says so in the schema.

use std::borrow::Cow;
use std::fmt;

use schemars::JsonSchema;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::board::{MAX_SIDE, Size};
use crate::deal::MAX_SEED;
use crate::formats::text::{quote, visible};
use crate::protocol::limits::LIMITS;
use crate::protocol::schema::inline_schema;
use crate::protocol::server::{
    PAST_LIMIT, TOO_LARGE_FOR_A_FLOAT, advice, in_backticks, mistyped, reworded,
};

pub(super) fn must_be<E: de::Error>(expected: &str, found: &RawValue) -> E {
    E::custom(mistyped(expected, found))
}

pub(super) fn past_limit<E: de::Error>(limit: usize, unit: &str) -> E {
    E::custom(format!("{PAST_LIMIT} {limit} {unit}"))
}

/// Any whole number, however it is written. One too large for a float is infinite.
fn whole<E: de::Error>(value: &RawValue) -> Result<f64, E> {
    let number = value.get().parse().ok().filter(|number: &f64| number.trunc() == *number);
    number.ok_or_else(|| must_be("an integer", value))
}

fn within<E: de::Error>(value: &RawValue, min: i64, max: i64) -> Result<i64, E> {
    let number = Some(whole(value)?).filter(|number| (min as f64..=max as f64).contains(number));
    let refusal = || must_be(&format!("an integer from {min} to {max}"), value);
    number.map(|number| number as i64).ok_or_else(refusal)
}

/// An integer from 0 to `MAX`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct UpTo<const MAX: u64 = MAX_SEED>(pub u64);

inline_schema!([const MAX: u64] UpTo<MAX>, { "type": "integer", "minimum": 0, "maximum": MAX });

impl<'de, const MAX: u64> Deserialize<'de> for UpTo<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        within(Deserialize::deserialize(deserializer)?, 0, MAX as i64).map(|n| Self(n as u64))
    }
}

/// A number of cells, or of mines, that some board can hold.
pub type CellCount = UpTo<{ (MAX_SIDE * MAX_SIDE) as u64 }>;

/// A bound on the solver's work. One above the engine's own has no effect.
pub type Steps = UpTo;

/// A number of rows or columns.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Side(pub usize);

impl Side {
    /// The size with this many rows.
    pub fn by(self, cols: Self) -> Size {
        Size::new(self.0, cols.0).expect("a side is always within the limits")
    }
}

inline_schema!([] Side, { "type": "integer", "minimum": 1, "maximum": MAX_SIDE });

impl<'de> Deserialize<'de> for Side {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Deserialize::deserialize(deserializer)?;
        if whole(value)? > MAX_SIDE as f64 {
            return Err(past_limit(MAX_SIDE, "cells a side"));
        }
        within(value, 1, MAX_SIDE as i64).map(|side| Self(side as usize))
    }
}

/// A row or a column. Any integer is read, since only a board can tell that it is out of bounds.
#[derive(Clone, Debug)]
pub enum Coordinate {
    Small(u16),
    /// A number that is on no board, as a message gives it.
    Outside(String),
}

inline_schema!([] Coordinate, { "type": "integer", "minimum": 0, "maximum": MAX_SIDE - 1 });

impl<'de> Deserialize<'de> for Coordinate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CoordinateVisitor).or_else(|error| {
            let is_huge = error.to_string().starts_with(TOO_LARGE_FOR_A_FLOAT);
            if is_huge { Ok(Self::Outside("of over 308 digits".into())) } else { Err(error) }
        })
    }
}

struct CoordinateVisitor;

impl Visitor<'_> for CoordinateVisitor {
    type Value = Coordinate;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an integer")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Coordinate, E> {
        let outside = |_| Coordinate::Outside(number.to_string());
        Ok(number.try_into().map_or_else(outside, Coordinate::Small))
    }

    fn visit_i64<E>(self, negative: i64) -> Result<Coordinate, E> {
        Ok(Coordinate::Outside(negative.to_string()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Coordinate, E> {
        match number {
            _ if number.trunc() != number => Err(E::invalid_type(Unexpected::Float(number), &self)),
            0.0..65536.0 => Ok(Coordinate::Small(number as u16)),
            -1e15..1e15 => Ok(Coordinate::Outside(number.to_string())),
            _ => Ok(Coordinate::Outside(format!("of about {number:e}"))),
        }
    }
}

/// A string that is borrowed from the request unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// One of an enum's names. A typo is refused with the name that was probably meant.
#[derive(Clone, Copy, Debug, Default, JsonSchema)]
#[schemars(transparent, inline)]
pub struct Word<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Text(word) = Text::deserialize(deserializer)?;
        let read = |word| T::deserialize(StrDeserializer::<de::value::Error>::new(word));
        read(&word).map(Self).map_err(|_| {
            // serde lists the valid names after the one that it was given.
            let listing = read("").err().map(|error| error.to_string()).unwrap_or_default();
            let valid: Vec<_> = in_backticks(&listing).skip(1).collect();
            de::Error::custom(format!("cannot be {}: {}", quote(&word), advice(&word, &valid)))
        })
    }
}

/// A string within the limit on names.
#[derive(Clone, Debug, Default)]
pub struct Name(pub String);

inline_schema!([] Name, { "type": "string", "maxLength": LIMITS.name_bytes });

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (Text(name), limit) = (Text::deserialize(deserializer)?, LIMITS.name_bytes);
        if name.len() > limit { Err(past_limit(limit, "bytes")) } else { Ok(Self(name.into())) }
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
        let value = <&RawValue>::deserialize(deserializer)?;
        if value.get().starts_with('"') {
            let name = Name::deserialize(value);
            return name
                .map(Self::Text)
                .map_err(|error| de::Error::custom(reworded(&error, value)));
        }
        whole(value).map_err(|_: D::Error| must_be("a string or an integer", value))?;
        within(value, -(MAX_SEED as i64), MAX_SEED as i64).map(Self::Number)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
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
