//! Comparing a reply with the one that a transcript expects. A reply may hold a million cells, so
//! both stay text, and only the parts that differ are opened, a level at a time.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::lasting::{Allowances, is_outgrown};

const MOST_KEPT: usize = 12;

/// No reply is nested so deep. Below this, only the same text is equal.
const LONGEST_PATH: usize = 256;

/// How closely replies must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Pass over fields that the transcript leaves out, and all that a later release may change.
    Lasting,
    Exact,
}

/// One place where two replies disagree. `None` stands for a field that is not there.
pub struct Difference<'a> {
    /// Such as `changed[2].cell`.
    pub path: String,
    pub expected: Option<&'a RawValue>,
    pub actual: Option<&'a RawValue>,
}

#[derive(Default)]
pub struct Differences<'a> {
    pub first: Vec<Difference<'a>>,
    /// The number of others.
    pub more: usize,
}

pub fn differences<'a>(
    request: &str,
    [expected, actual]: [&'a RawValue; 2],
    strictness: Strictness,
) -> Differences<'a> {
    let is_lasting = strictness == Strictness::Lasting;
    if expected.get() == actual.get() || is_lasting && is_outgrown(request, expected, actual) {
        return Differences::default();
    }
    let allowances = is_lasting.then(|| Allowances::between(request, expected, actual));
    let mut comparison = Comparison { allowances, found: Differences::default() };
    comparison.compare(String::new(), Some(expected), Some(actual));
    comparison.found
}

/// A small field of a reply; null if there is none.
pub fn field(reply: &RawValue, name: &str) -> Value {
    let value = Object::deserialize(reply).ok().and_then(|mut fields| fields.remove(name));
    value.and_then(|value| Value::deserialize(value).ok()).unwrap_or_default()
}

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Both values as a `T`, if both are one.
pub fn both<'a, T: Deserialize<'a>>(values: [&'a RawValue; 2]) -> Option<(T, T)> {
    Some((T::deserialize(values[0]).ok()?, T::deserialize(values[1]).ok()?))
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
        if self.found.first.len() < MOST_KEPT {
            self.found.first.push(Difference { path, expected, actual });
        } else {
            self.found.more += 1;
        }
    }

    /// False if the two differ as wholes. Differences in their parts are noted on the way.
    fn compare_parts(&mut self, path: &str, pair: [&'a RawValue; 2]) -> bool {
        if path.len() > LONGEST_PATH {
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
