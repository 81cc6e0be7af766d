//! The arrays in requests. Each is counted before it is stored.

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, IgnoredAny};
use serde_json::value::RawValue;

use super::scalars::{must_be, past_limit};
use crate::board::MAX_SIDE;
use crate::protocol::schema::inline_schema;

/// An array of at most `limit` items, which a message calls `items`.
fn bounded<T: DeserializeOwned, E: de::Error>(
    value: &RawValue,
    (limit, items): (usize, &str),
    expected: &str,
) -> Result<Vec<T>, E> {
    if Vec::<IgnoredAny>::deserialize(value).is_ok_and(|counted| counted.len() > limit) {
        return Err(past_limit(limit, items));
    }
    Vec::deserialize(value).map_err(|_| must_be(expected, value))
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
        let rows: Vec<String> =
            bounded(value, (MAX_SIDE, "rows"), "an array of strings, one a row")?;
        if rows.iter().any(|row| row.chars().count() > MAX_SIDE) {
            return Err(past_limit(MAX_SIDE, "columns"));
        }
        Ok(Self(rows))
    }
}
