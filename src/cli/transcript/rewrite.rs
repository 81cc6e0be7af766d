//! Bringing a reply that fails up to date.

use serde_json::Value;
use serde_json::value::RawValue;

use super::compare::Strictness;

/// The reply to store in place of one that failed: `actual`, without the fields that `expected`
/// left out. A reply of another kind than the one expected is stored whole.
pub fn rewrite(expected: &RawValue, actual: &RawValue, strictness: Strictness) -> String {
    let trees = [expected, actual].map(|reply| serde_json::from_str(reply.get()));
    let kept = match (trees, strictness) {
        ([Ok(expected), Ok(actual)], Strictness::Lasting) => without_omitted(&expected, &actual),
        _ => None,
    };
    kept.map_or_else(|| actual.get().into(), |kept| kept.to_string())
}

fn without_omitted(expected: &Value, actual: &Value) -> Option<Value> {
    let differs = |field| expected.get(field).is_some_and(|value| *value != actual[field]);
    let same_kind = !differs("ok") && !differs("cmd");
    let kept = restrict(expected, actual);
    let says_something = kept.as_object().is_some_and(|fields| !fields.is_empty());
    (same_kind && says_something).then_some(kept)
}

fn restrict(pattern: &Value, actual: &Value) -> Value {
    match (pattern, actual) {
        (Value::Object(pattern), Value::Object(actual)) => pattern
            .iter()
            .filter_map(|(name, inner)| Some((name.clone(), restrict(inner, actual.get(name)?))))
            .collect(),
        (Value::Array(patterns), Value::Array(actual)) if !patterns.is_empty() => {
            let patterns = patterns.iter().chain(patterns.last().into_iter().cycle());
            patterns.zip(actual).map(|(pattern, item)| restrict(pattern, item)).collect()
        }
        _ => actual.clone(),
    }
}
