//! Comparing a reply with the one that a transcript expects. A reply may hold a million cells, so
//! both stay text, and only the parts that differ are opened, a level at a time.

use serde_json::Value;
use serde_json::value::RawValue;

use super::compatibility::{Allowances, Object, both, refuses_later_feature};

const MAX_REPORTED: usize = 12;

/// No real reply has a path this long. Deeper values are compared as text.
const MAX_PATH_BYTES: usize = 256;

/// How closely replies must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// The comparison ignores the fields that the transcript omits, and anything that a later
    /// release may change.
    Compatible,
    Exact,
}

/// One place where two replies disagree. `None` stands for a field that is not there.
pub struct Difference<'a> {
    /// The path looks like `changed[2].cell`.
    pub path: String,
    pub expected: Option<&'a RawValue>,
    pub actual: Option<&'a RawValue>,
}

#[derive(Default)]
pub struct Differences<'a> {
    pub first: Vec<Difference<'a>>,
    /// This many more differences were found but not kept.
    pub more: usize,
}

pub fn differences<'a>(
    request: &str,
    expected: &'a RawValue,
    actual: &'a RawValue,
    strictness: Strictness,
) -> Differences<'a> {
    let is_lenient = strictness == Strictness::Compatible;
    if expected.get() == actual.get()
        || is_lenient && refuses_later_feature(request, expected, actual)
    {
        return Differences::default();
    }
    let allowances = is_lenient.then(|| Allowances::between(request, expected, actual));
    let mut comparison = Comparison { allowances, found: Differences::default() };
    comparison.compare(String::new(), Some(expected), Some(actual));
    comparison.found
}

struct Comparison<'a> {
    allowances: Option<Allowances>,
    found: Differences<'a>,
}

impl<'a> Comparison<'a> {
    fn compare(
        &mut self,
        path: String,
        expected: Option<&'a RawValue>,
        actual: Option<&'a RawValue>,
    ) {
        let agree = expected.map(RawValue::get) == actual.map(RawValue::get)
            || self.allowances.as_ref().is_some_and(|rules| rules.allow(&path, expected, actual))
            || expected.zip(actual).is_some_and(|pair| self.compare_parts(&path, pair.into()));
        if agree {
            return;
        }
        if self.found.first.len() < MAX_REPORTED {
            self.found.first.push(Difference { path, expected, actual });
        } else {
            self.found.more += 1;
        }
    }

    /// Compares two values part by part, and records the differences. Returns false if they differ
    /// as a whole, as two numbers or two arrays of unequal length do.
    fn compare_parts(&mut self, path: &str, pair: [&'a RawValue; 2]) -> bool {
        if path.len() > MAX_PATH_BYTES {
            false
        } else if let Some((expected, actual)) = both::<Object>(pair) {
            self.compare_objects(path, &expected, &actual);
            true
        } else if let Some((expected, actual)) = both::<Vec<&RawValue>>(pair) {
            self.compare_arrays(path, &expected, &actual)
        } else if let Some((expected, actual)) = both::<f64>(pair) {
            (expected - actual).abs() <= 1e-9
        } else {
            both::<String>(pair).is_some_and(|(expected, actual)| expected == actual)
        }
    }

    fn compare_objects(&mut self, path: &str, expected: &Object<'a>, actual: &Object<'a>) {
        let added = actual.keys().filter(|name| !expected.contains_key(*name));
        for name in expected.keys().chain(added) {
            let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            self.compare(path, expected.get(name).copied(), actual.get(name).copied());
        }
    }

    fn compare_arrays(
        &mut self,
        path: &str,
        expected: &[&'a RawValue],
        actual: &[&'a RawValue],
    ) -> bool {
        if expected.len() != actual.len() {
            return false;
        }
        for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
            self.compare(format!("{path}[{index}]"), Some(expected), Some(actual));
        }
        true
    }
}

// Updating a reply that fails

/// Returns the reply to store in place of one that failed: `actual`, without the fields that
/// `expected` left out. A reply of another kind than the one expected is stored whole.
pub fn rewrite(expected: &RawValue, actual: &RawValue, strictness: Strictness) -> String {
    let trees = [expected, actual].map(|reply| serde_json::from_str(reply.get()));
    let kept = match (trees, strictness) {
        ([Ok(expected), Ok(actual)], Strictness::Compatible) => without_omitted(&expected, &actual),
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
