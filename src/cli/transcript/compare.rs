//! Comparing a reply with the one that a transcript expects.

use std::mem::discriminant;

use serde_json::{Map, Value};

/// How closely replies must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Pass over fields that the transcript leaves out, and all that a later release may change.
    Lasting,
    Exact,
}

/// One place where two replies disagree. `None` stands for a field that is not there.
#[derive(Debug, PartialEq)]
pub struct Difference<'a> {
    /// Such as `changed[2].cell`.
    pub path: String,
    pub expected: Option<&'a Value>,
    pub actual: Option<&'a Value>,
}

pub fn differences<'a>(
    expected: &'a Value,
    actual: &'a Value,
    strictness: Strictness,
) -> Vec<Difference<'a>> {
    let mut comparison = Comparison {
        strictness,
        cmd: actual["cmd"].as_str().unwrap_or_default(),
        inexact: expected["exact"] == false
            || actual["exact"] == false && expected["exact"] != true,
        found: Vec::new(),
    };
    comparison.compare(String::new(), Some(expected), Some(actual));
    comparison.found
}

struct Comparison<'a> {
    strictness: Strictness,
    cmd: &'a str,
    inexact: bool,
    found: Vec<Difference<'a>>,
}

impl<'a> Comparison<'a> {
    fn compare(&mut self, path: String, expected: Option<&'a Value>, actual: Option<&'a Value>) {
        let lasting = self.strictness == Strictness::Lasting;
        match (expected, actual) {
            (None, _) if lasting => {}
            (Some(expected), Some(actual))
                if lasting && self.may_change(&path, expected, actual) => {}
            (Some(Value::Object(expected)), Some(Value::Object(actual))) => {
                self.compare_objects(&path, expected, actual);
            }
            (Some(Value::Array(expected)), Some(Value::Array(actual)))
                if expected.len() == actual.len() =>
            {
                for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
                    self.compare(format!("{path}[{index}]"), Some(expected), Some(actual));
                }
            }
            (Some(expected), Some(actual)) if same_scalar(expected, actual) => {}
            _ => self.found.push(Difference { path, expected, actual }),
        }
    }

    fn compare_objects(
        &mut self,
        path: &str,
        expected: &'a Map<String, Value>,
        actual: &'a Map<String, Value>,
    ) {
        let added = actual.keys().filter(|name| !expected.contains_key(*name));
        for name in expected.keys().chain(added) {
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            self.compare(path, expected.get(name), actual.get(name));
        }
    }

    /// Whether a later release may give `actual` where an earlier one gave `expected`.
    fn may_change(&self, path: &str, expected: &Value, actual: &Value) -> bool {
        let is_guess = |grade: &Value| grade == "best_guess" || grade == "worse_guess";
        let field = path.rsplit('.').next().unwrap_or_default();
        discriminant(expected) == discriminant(actual)
            && match (self.cmd, field) {
                (_, "message" | "reason" | "elapsed_ms" | "at_ms" | "save") => true,
                ("hello", "version") | ("hint", "row" | "col" | "risk" | "witnesses") => true,
                ("hello", "commands") => {
                    items(expected).all(|name| items(actual).any(|n| n == name))
                }
                ("hello", _) if path.starts_with("limits.") => actual.as_f64() >= expected.as_f64(),
                ("review", "grade") if is_guess(expected) && is_guess(actual) => true,
                (_, "exact" | "probabilities" | "safe_cells" | "mine_cells") => self.inexact,
                (_, "kind" | "risk" | "grade") => self.inexact,
                _ => false,
            }
    }
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn same_scalar(expected: &Value, actual: &Value) -> bool {
    match (expected.as_f64(), actual.as_f64()) {
        (Some(expected), Some(actual)) => (expected - actual).abs() <= 1e-9,
        _ => expected == actual,
    }
}

/// The reply to store in place of one that failed: `actual`, without the fields that `expected`
/// left out. A reply of another kind than the one expected is stored whole.
pub fn rewrite(expected: &Value, actual: &Value, strictness: Strictness) -> Value {
    let differs = |field| expected.get(field).is_some_and(|value| *value != actual[field]);
    let same_kind = !differs("ok") && !differs("cmd");
    let kept = restrict(expected, actual);
    let says_something = kept.as_object().is_some_and(|fields| !fields.is_empty());
    if strictness == Strictness::Lasting && same_kind && says_something {
        kept
    } else {
        actual.clone()
    }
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
