//! What may differ between a transcript and a later run: on another release, or at another pace.

use std::collections::BTreeSet;

use serde_json::value::RawValue;

use super::compare::{both, field};

/// What one reply is allowed.
pub struct Allowances {
    cmd: String,
    /// Whether its numbers are estimates, on either side.
    inexact: bool,
    /// Whether its win chances come from a full search, on both sides.
    searched: bool,
}

impl Allowances {
    pub fn between(expected: &RawValue, actual: &RawValue) -> Self {
        let cmd = field(actual, "cmd").as_str().unwrap_or_default().to_owned();
        let thinks = matches!(&*cmd, "analyze" | "hint" | "evaluate" | "review");
        let fields = |name| [expected, actual].map(|reply| field(reply, name));
        let inexact = thinks && {
            let [expected, actual] = fields("exact");
            expected == false || actual == false && expected != true
        };
        let searched = thinks && fields("basis") == ["search", "search"];
        Self { cmd, inexact, searched }
    }

    /// Whether a later run may give `actual` where an earlier one gave `expected`.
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
                kind(expected) == kind(actual)
                    && (self.may_change(name) || self.may_become(path, [expected, actual]))
            }
        }
    }

    fn is_timed(&self, name: &str) -> bool {
        self.cmd == "stats" && matches!(name, "seconds" | "bbbv_per_second" | "estimated_seconds")
    }

    /// Whether a field may take any value.
    fn may_change(&self, name: &str) -> bool {
        match (&*self.cmd, name) {
            (_, "message" | "reason" | "elapsed_ms" | "at_ms" | "save") | ("hello", "version") => {
                true
            }
            ("hint", "row" | "col" | "risk" | "witnesses" | "steps" | "win_chance") => true,
            ("review", "best" | "win_chance" | "loss" | "start_chance" | "luck") => true,
            ("evaluate", "basis" | "moves") => true,
            ("evaluate", "win_chance") => !self.searched,
            (_, "exact" | "probabilities" | "safe_cells" | "mine_cells") => self.inexact,
            (_, "kind" | "risk" | "grade") => self.inexact,
            _ => self.is_timed(name),
        }
    }

    /// Whether a field may change in just this way.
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

/// The same for any two JSON values of one type.
fn kind(value: &RawValue) -> u8 {
    match value.get().as_bytes()[0] {
        b'f' => b't',
        b'-' | b'0'..=b'9' => b'0',
        first => first,
    }
}
