//! A whole number in JSON, however a library has written it.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

/// From 0 to 2^53, written as `3` and read as `3`, `3.0` or `3e0`.
///
/// Any other value is refused by [`Whole::get`], which unlike serde can name the field.
#[derive(Clone, Copy, Serialize)]
pub struct Whole(Option<u64>);

impl Whole {
    pub fn of(number: usize) -> Self {
        Self(Some(number as u64))
    }

    pub fn get(self, field: &str) -> Result<usize, String> {
        let number = self.0.ok_or_else(|| format!("{field} must be an integer, 0 or more"))?;
        Ok(usize::try_from(number).unwrap_or(usize::MAX))
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Box::<RawValue>::deserialize(deserializer)?.get().parse::<f64>().ok();
        let whole = number.filter(|n| n.fract() == 0.0 && (0.0..=2f64.powi(53)).contains(n));
        Ok(Self(whole.map(|number| number as u64)))
    }
}
