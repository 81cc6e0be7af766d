//! Telling a recording's jitter from damage to its times.

use crate::replay::{Event, Input};

/// Real recordings step back by up to 10 ms. Much more than that is damage.
const MOST_STEP_BACK_MS: i64 = 100;

/// The time of the latest button event so far.
#[derive(Default)]
pub struct LatestClick(Option<i64>);

impl LatestClick {
    pub fn is_before_any(&self) -> bool {
        self.0.is_none()
    }

    /// Takes in the next event, and tells whether its time can be believed.
    pub fn follow(&mut self, event: &Event) -> bool {
        if matches!(event.input, Input::Move | Input::ToggleQuestionMarks) {
            return true;
        }
        self.0 = self.0.max(Some(event.at_ms));
        self.0 <= Some(event.at_ms + MOST_STEP_BACK_MS)
    }
}
