//! The arrays in requests. Each is counted before it is stored.

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, IgnoredAny};
use serde_json::value::RawValue;

use super::scalars::{Coordinate, must_be, past_limit};
use crate::board::MAX_SIDE;
use crate::protocol::schema::inline_schema;

/// An array of at most `limit` items, which messages call `items`. Each must be `expected`.
fn bounded<T: DeserializeOwned, E: de::Error>(
    array: &RawValue,
    (limit, items): (usize, &str),
    expected: &str,
) -> Result<Vec<T>, E> {
    let count = || Vec::<IgnoredAny>::deserialize(array).map_or(0, |counted| counted.len());
    if array.get().len() > 2 * limit && count() > limit {
        return Err(past_limit(limit, items));
    }
    Vec::deserialize(array).map_err(|_| {
        let all = Vec::<&RawValue>::deserialize(array).unwrap_or_default();
        match all.into_iter().find(|&item| T::deserialize(item).is_err()) {
            Some(item) => must_be(&format!("an array with each item {expected}"), item),
            None => must_be(&format!("an array of {items}"), array),
        }
    })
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
        let value = Deserialize::deserialize(deserializer)?;
        let rows: Vec<String> = bounded(value, (MAX_SIDE, "rows"), "a string")?;
        if rows.iter().any(|row| row.len() > MAX_SIDE && row.chars().count() > MAX_SIDE) {
            return Err(past_limit(MAX_SIDE, "columns"));
        }
        Ok(Self(rows))
    }
}

/// A cell, counted from 0 at the top left.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Cell")]
pub struct Place {
    /// The row, from 0 at the top.
    pub row: Coordinate,
    /// The column, from 0 at the left.
    pub col: Coordinate,
}

/// No more cells than a board can have.
#[derive(JsonSchema)]
#[schemars(transparent, inline)]
pub struct Cells(pub Vec<Place>);

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (array, expected) =
            (Deserialize::deserialize(deserializer)?, r#"like {"row":0,"col":0}"#);
        let cells = bounded(array, (MAX_SIDE * MAX_SIDE, "cells"), expected)?;
        // serde would also take an array for a struct's fields.
        if array.get()[1..].contains('[') {
            return Err(must_be(&format!("an array with each item {expected}"), array));
        }
        Ok(Self(cells))
    }
}
