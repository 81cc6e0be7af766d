//! What may differ between a transcript and a later run, on a newer release or at another speed.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// The commands that have been added since the first release.
const ADDED_COMMANDS: &[&str] =
    &["copy", "evaluate", "stats", "generate", "inspect", "rate", "explain"];

/// The fields that commands have gained.
const ADDED_FIELDS: &[(&[&str], &[&str])] = &[
    (&["open", "flag", "chord"], &["brief", "lenient"]),
    (&["new"], &["difficulty", "min_rounds", "start", "guesses"]),
    (&["import"], &["mines", "index", "no_guess"]),
    (&["analyze"], &["echo", "percents"]),
    (&["hint"], &["near"]),
    (&["review"], &["curve"]),
    (&["hint", "evaluate", "review"], &["effort"]),
    (&["history"], &["mouse"]),
    (&["analyze", "hint"], &["format", "mines"]),
    (&["analyze", "hint", "evaluate"], &["index", "cut"]),
];

/// The formats that have been added.
const ADDED_FORMATS: &[&str] =
    &["position", "rawvf", "save", "avf", "rmv", "evf", "mvf", "evfs", "board", "zini", "image"];

/// Returns whether `expected` refuses a command, field or format that a later release added, and
/// `actual` accepts it.
pub fn refuses_later_feature(request: &str, expected: &RawValue, actual: &RawValue) -> bool {
    let refusal = field(expected, "error");
    let (Some("bad_request" | "unknown_command"), Some(name), Ok(request)) = (
        refusal["code"].as_str(),
        refusal["field"].as_str(),
        serde_json::from_str::<Value>(request),
    ) else {
        return false;
    };
    let Some(value) = request.get(name) else { return false };
    let is_in = |list: &[&str], value: &Value| list.iter().any(|item| value == item);
    let is_added = match name {
        "cmd" => is_in(ADDED_COMMANDS, value),
        "board" => value.to_string().contains(['*', '@']),
        "format" if is_in(ADDED_FORMATS, value) => true,
        _ => ADDED_FIELDS
            .iter()
            .any(|(commands, fields)| is_in(commands, &request["cmd"]) && fields.contains(&name)),
    };
    (value.is_null() || is_added) && field(actual, "error")["field"] != name
}

/// This decides which differences are allowed in one reply.
pub struct Allowances {
    cmd: String,
    /// The numbers are estimates in at least one of the two replies.
    inexact: bool,
    /// The win chances come from a full search in both replies.
    searched: bool,
    /// The reply holds a replay, which includes the times of moves.
    is_replay: bool,
    /// Whether a review grades some move differently, which may change its verdict too.
    is_regraded: bool,
}

impl Allowances {
    pub fn between(request: &str, expected: &RawValue, actual: &RawValue) -> Self {
        let cmd = field(actual, "cmd").as_str().unwrap_or_default().to_owned();
        let uses_solver = matches!(&*cmd, "analyze" | "hint" | "explain" | "evaluate" | "review");
        let fields = |name| [expected, actual].map(|reply| field(reply, name));
        let inexact = uses_solver && {
            let [expected, actual] = fields("exact");
            expected == false || actual == false && expected != true
        };
        let searched = uses_solver && fields("basis") == ["search", "search"];
        let is_replay = cmd == "export"
            && serde_json::from_str(request).is_ok_and(|request: Value| {
                request["format"] == "rawvf" || request["format"] == "evf"
            });
        let is_regraded = cmd == "review" && {
            let [expected, actual] = fields("moves").map(|moves| grades(&moves));
            expected != actual
        };
        Self { cmd, inexact, searched, is_replay, is_regraded }
    }

    /// Returns whether a later run may give `actual` where an earlier one gave `expected`.
    pub fn allow(
        &self,
        path: &str,
        expected: Option<&RawValue>,
        actual: Option<&RawValue>,
    ) -> bool {
        let name = path.rsplit('.').next().unwrap_or_default();
        match (expected, actual) {
            (None, _) => true,
            // A rate is left out when no time has passed.
            (_, None) => self.is_timed(name),
            (Some(expected), Some(actual)) => {
                json_type(expected) == json_type(actual)
                    && (self.may_change(name) || self.may_become(path, [expected, actual]))
            }
        }
    }

    fn is_timed(&self, name: &str) -> bool {
        self.cmd == "stats" && matches!(name, "seconds" | "bbbv_per_second" | "estimated_seconds")
    }

    /// Returns whether a field may take any value.
    fn may_change(&self, name: &str) -> bool {
        match (&*self.cmd, name) {
            (_, "message" | "reason" | "text" | "notes" | "elapsed_ms" | "at_ms" | "save")
            | ("hello", "version") => true,
            ("hint", "row" | "col" | "risk" | "witnesses" | "win_chance") => true,
            (_, "steps") | ("hint" | "explain", "wrong_flags") => true,
            ("review", "best" | "win_chance" | "loss" | "start_chance" | "luck" | "curve") => true,
            ("review", "mistakes_text" | "luck_text" | "mistakes_cost" | "logic_costs") => true,
            ("review", "think_ms" | "median_think_ms" | "pauses") => true,
            ("review", "mistake" | "mistakes" | "kind" | "cause") if self.is_regraded => true,
            ("evaluate", "basis" | "moves") => true,
            ("export", "data") => self.is_replay,
            ("evaluate", "win_chance") => !self.searched,
            (_, "exact" | "probabilities" | "safe_cells" | "mine_cells") => self.inexact,
            (_, "percents" | "usual_risk") => self.inexact,
            (_, "kind" | "risk" | "grade") => self.inexact,
            _ => self.is_timed(name),
        }
    }

    /// Returns whether a field may change in just this way.
    fn may_become(&self, path: &str, pair: [&RawValue; 2]) -> bool {
        let is_guess =
            |grade: &&RawValue| [r#""best_guess""#, r#""worse_guess""#].contains(&grade.get());
        match &*self.cmd {
            "hello" if path == "commands" => {
                both::<BTreeSet<String>>(pair).is_some_and(|(old, new)| old.is_subset(&new))
            }
            "hello" if path.starts_with("limits.") => {
                both::<f64>(pair).is_some_and(|(old, new)| new >= old)
            }
            "review" => path.ends_with(".grade") && pair.iter().all(is_guess),
            _ => false,
        }
    }
}

/// Returns a byte that identifies a JSON value's type.
fn json_type(value: &RawValue) -> u8 {
    match value.get().as_bytes()[0] {
        b'f' => b't',
        b'-' | b'0'..=b'9' => b'0',
        first => first,
    }
}

fn grades(moves: &Value) -> Vec<Value> {
    moves.as_array().into_iter().flatten().map(|graded| graded["grade"].clone()).collect()
}

/// Parses one small field of a reply, or returns null if it is absent.
pub fn field(reply: &RawValue, name: &str) -> Value {
    let value = Object::deserialize(reply).ok().and_then(|mut fields| fields.remove(name));
    value.and_then(|value| Value::deserialize(value).ok()).unwrap_or_default()
}

pub type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Parses both values as a `T`, if both are valid.
pub fn both<'a, T: Deserialize<'a>>(values: [&'a RawValue; 2]) -> Option<(T, T)> {
    Some((T::deserialize(values[0]).ok()?, T::deserialize(values[1]).ok()?))
}
