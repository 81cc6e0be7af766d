//! A whole number in JSON, however a library has written it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

/// From 0 to 2^53, written as `3` and read as `3`, `3.0` or `3e0`.
#[derive(Clone, Copy, Serialize)]
pub struct Whole(pub u64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_whole =
            |number: &f64| number.fract() == 0.0 && (0.0..=2f64.powi(53)).contains(number);
        let number =
            Box::<RawValue>::deserialize(deserializer)?.get().parse().ok().filter(is_whole);
        number
            .map(|number| Self(number as u64))
            .ok_or_else(|| D::Error::custom("must be an integer, 0 or more"))
    }
}
