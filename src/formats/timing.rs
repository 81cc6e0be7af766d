//! This module parses a replay's date, and tells harmless jitter in its event times from damage.

use crate::replay::{Date, Event, Input};

/// Reads a Unix time, `2021-05-23T17:55:44`, or Arbiter's `23.5.2021.17:55:44:1234`. Other forms are
/// not read, since `5/6/2021` could be either of two days.
pub fn read_date(text: &str) -> Option<Date> {
    let numbers = text.split(['-', '.', ':', 'T', ' ', '+', 'Z']).map(|part| part.parse().ok());
    let parts: Vec<u32> = numbers.take(6).collect::<Option<_>>()?;
    let date = match parts[..] {
        [seconds] => return Date::from_unix(seconds.into()),
        [year @ 1970..=9999, month, day, h, m, s] => Date::local([year, month, day, h, m, s]),
        [day, month, year, h, m, s] if !text.contains('-') => {
            Date::local([year, month, day, h, m, s])
        }
        _ => None,
    };
    date.map(|date| Date { is_utc: text.ends_with('Z') || text.ends_with("+00:00"), ..date })
}

/// Real recordings step back by up to 10 ms. Much more than that is damage.
const MAX_STEP_BACK_MS: i64 = 100;

/// The time of the latest button event so far.
#[derive(Default)]
pub struct LatestClick(Option<i64>);

impl LatestClick {
    pub fn is_before_any(&self) -> bool {
        self.0.is_none()
    }

    /// Records the next event, and returns whether its time is plausible.
    pub fn follow(&mut self, event: &Event) -> bool {
        if matches!(event.input, Input::Move | Input::ToggleQuestionMarks) {
            return true;
        }
        self.0 = self.0.max(Some(event.at_ms));
        self.0 <= Some(event.at_ms + MAX_STEP_BACK_MS)
    }
}
