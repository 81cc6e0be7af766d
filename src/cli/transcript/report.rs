//! How a failing exchange is shown.

use std::path::Path;

use serde_json::Value;

use super::compare::Difference;
use super::file::Exchange;
use crate::formats::text::{excerpt, visible};

const WIDTH: usize = 200;
const MOST_DIFFERENCES: usize = 12;

pub fn heading(path: &Path, exchange: &Exchange) -> String {
    let line = exchange.reply.as_ref().map_or(exchange.line, |(line, _)| *line);
    format!("{}:{line}: > {}", path.display(), excerpt(&exchange.request, WIDTH))
}

/// A few lines for each difference, to follow a heading; nothing if there is none.
pub fn differences(differences: &[Difference]) -> String {
    let show = |value: Option<&Value>| value.map_or("nothing".into(), |v| excerpt(&json(v), WIDTH));
    let mut report = String::new();
    for Difference { path, expected, actual } in differences.iter().take(MOST_DIFFERENCES) {
        let (path, expected, actual) = (visible(path), show(*expected), show(*actual));
        report += &format!("\n  {path}\n    expected {expected}\n    received {actual}");
    }
    if differences.len() > MOST_DIFFERENCES {
        report += &format!("\n  and {} more", differences.len() - MOST_DIFFERENCES);
    }
    report
}

pub fn missing_reply(actual: &Value) -> String {
    let actual = excerpt(&json(actual), WIDTH);
    format!(
        "\n  no reply follows: \"minewire transcript update\" fills it in\n    received {actual}"
    )
}

pub fn unseeded(path: &Path, exchange: &Exchange) -> String {
    let advice = "this \"new\" has no seed or layout, so its board differs on every run";
    format!("{}:{}: warning: {advice}", path.display(), exchange.line)
}

/// One line of JSON that is safe to show.
pub fn json(value: &Value) -> String {
    visible(&value.to_string())
}
