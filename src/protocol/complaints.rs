//! The wording of the faults that serde finds in a request.

use std::fmt::Display;

use serde::de::{self, Expected, Unexpected};

use super::error::{Code, Error, bad_field};
use super::object::ENVELOPE;
use crate::formats::text::{excerpt, quote};

impl Error {
    /// Makes a fault in a value, such as "must be an integer", into one about its field.
    pub(super) fn about(self, field: &str) -> Self {
        Self { message: format!("{field} {}", self.message), ..self }.in_field(field)
    }
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Code::BadRequest.because(message)
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(format!("must be {expected}, not {}", describe(found)))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    /// The field types report a passed limit this way.
    fn invalid_length(_length: usize, limit: &dyn Expected) -> Self {
        Code::TooLarge.because(format!("is past the limit of {limit}"))
    }

    fn unknown_variant(found: &str, valid: &'static [&'static str]) -> Self {
        Self::custom(format!("cannot be {}: {}", quote(found), advice(found, valid)))
    }

    fn unknown_field(found: &str, valid: &'static [&'static str]) -> Self {
        let advice = advice(found, &[valid, &ENVELOPE].concat());
        bad_field(&excerpt(found, 64), format!("unknown field {}: {advice}", quote(found)))
    }

    fn missing_field(field: &'static str) -> Self {
        bad_field(field, format!("the field \"{field}\" is missing"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        bad_field(field, format!("the field \"{field}\" is given twice: send it once"))
    }
}

fn describe(found: Unexpected) -> String {
    match found {
        Unexpected::Unit => "null".into(),
        Unexpected::Bool(value) => value.to_string(),
        Unexpected::Float(number) => show_number(number),
        Unexpected::Str(text) => format!("the string {}", quote(text)),
        Unexpected::Seq => "an array".into(),
        Unexpected::Map => "an object".into(),
        other => other.to_string(),
    }
}

/// A number from a request, kept short however large or small it is.
pub fn show_number(number: f64) -> String {
    let ordinary = number == 0.0 || (1e-6..1e17).contains(&number.abs());
    if ordinary { number.to_string() } else { format!("{number:e}") }
}

/// The valid name that `found` is a misspelling of, if there is one.
pub fn nearest<'a>(found: &str, valid: &[&'a str]) -> Option<&'a str> {
    let found = excerpt(found, 32).to_lowercase();
    let distances = valid.iter().map(|&name| (strsim::damerau_levenshtein(&found, name), name));
    let close = distances.filter(|&(distance, name)| {
        let is_abbreviation = !found.is_empty() && name.starts_with(&found);
        distance <= name.len().div_ceil(3) || found.starts_with(name) || is_abbreviation
    });
    close.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// What to send in place of a name that is not valid.
pub fn advice(found: &str, valid: &[&str]) -> String {
    match nearest(found, valid) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("use one of {}", valid.join(", ")),
    }
}
