//! How a failing exchange is shown.

use std::path::Path;

use serde_json::value::RawValue;

use super::compare::{Difference, Differences};
use super::file::Exchange;
use crate::formats::text::{excerpt, visible};
use crate::protocol::Temporary;

const WIDTH: usize = 200;

pub fn heading(path: &Path, exchange: &Exchange) -> String {
    format!("{}:{}: > {}", path.display(), exchange.last_line(), excerpt(exchange.request(), WIDTH))
}

/// A few lines for each difference, to follow a heading; nothing if there is none.
pub fn differences(Differences { first, more }: &Differences) -> String {
    let mut report = String::new();
    for Difference { path, expected, actual } in first {
        let (path, expected, actual) = (visible(path), show(*expected), show(*actual));
        report += &format!("\n  {path}\n    expected {expected}\n    received {actual}");
    }
    if *more > 0 { format!("{report}\n  and {more} more") } else { report }
}

pub fn missing_reply(actual: &RawValue) -> String {
    let advice = "\"minewire transcript update\" fills it in";
    format!("\n  no reply follows: {advice}\n    received {}", show(Some(actual)))
}

pub fn unseeded(path: &Path, exchange: &Exchange) -> String {
    let advice = "this request has no seed or layout, so its board differs on every run";
    format!("{}:{}: warning: {advice}", path.display(), exchange.request_line())
}

pub fn temporary(path: &Path, exchange: &Exchange, cause: Temporary) -> String {
    let advice = match cause {
        Temporary::Seed => {
            "this board is searched for, so its seed holds for this release only: \
            to keep the board, give its layout and start"
        }
        Temporary::Guesses => {
            "this rule can move mines, and a later release may move them elsewhere"
        }
    };
    format!("{}:{}: warning: {advice}", path.display(), exchange.request_line())
}

fn show(value: Option<&RawValue>) -> String {
    value.map_or("nothing".into(), |value| excerpt(value.get(), WIDTH))
}
