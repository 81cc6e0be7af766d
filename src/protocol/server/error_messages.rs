//! From serde's errors to refusals that name the field and say what would be right.

use serde_json::value::RawValue;

use crate::formats::text::{excerpt, quote};
use crate::protocol::error::{Code, Error, bad_field};

/// How a field type's message begins when its value is too large rather than wrong.
pub const PAST_LIMIT: &str = "is past the limit of";

/// How serde_json's message about such a number begins.
pub const TOO_LARGE_FOR_A_FLOAT: &str = "number out of range";

/// The refusal of a request whose fields do not make its command's struct. `field` is the last one
/// that was read.
pub fn explain((field, value): (&str, &RawValue), error: &serde_json::Error) -> Error {
    let message = error.to_string();
    if let Some(rest) = message.strip_prefix("unknown field `") {
        let valid: Vec<_> = in_backticks(&rest[field.len() + 1..]).chain(["cmd", "id"]).collect();
        let message = format!("unknown field {}: {}", quote(field), advice(field, &valid));
        bad_field(&excerpt(field, 64), message)
    } else if let Some(name) = message.strip_prefix("missing field ") {
        let name = name.trim_matches('`');
        bad_field(name, format!("the field \"{name}\" is missing"))
    } else if message.starts_with("duplicate field") {
        repeated(field)
    } else {
        value_error(field, value, error)
    }
}

/// The names that one of serde's messages lists.
pub fn in_backticks(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

pub fn repeated(field: &str) -> Error {
    bad_field(field, format!("the field \"{field}\" is given twice: send it once"))
}

/// The refusal of one field's value.
pub fn value_error(field: &str, value: &RawValue, error: &serde_json::Error) -> Error {
    let cause = reworded(error, value);
    let code = if cause.starts_with(PAST_LIMIT) { Code::TooLarge } else { Code::BadRequest };
    code.because(format!("{field} {cause}")).in_field(field)
}

/// What is wrong with a value, as the rest of a sentence that begins with its field's name.
pub fn reworded(error: &serde_json::Error, value: &RawValue) -> String {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = message.strip_suffix(&place).unwrap_or(&message);
    match message.strip_prefix("invalid type: ").and_then(|rest| rest.rsplit_once(", expected ")) {
        Some((_, expected)) => mistyped(expected, value),
        None if message.starts_with(TOO_LARGE_FOR_A_FLOAT) => "must not be a number".into(),
        None if error.is_syntax() => "holds half of a surrogate pair: send whole characters".into(),
        None => message.into(),
    }
}

/// Such as "must be an integer, not 1.50". A number or a string is quoted as it was written.
pub fn mistyped(expected: &str, found: &RawValue) -> String {
    let found = match found.get().as_bytes()[0] {
        b'[' => "an array".into(),
        b'{' => "an object".into(),
        b'"' => format!("the string {}", excerpt(found.get(), 32)),
        _ => excerpt(found.get(), 32),
    };
    format!("must be {expected}, not {found}")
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
