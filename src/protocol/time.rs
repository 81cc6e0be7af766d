//! Where an engine's time comes from.

use std::cell::OnceCell;
use std::time::Instant;

use crate::game::Millis;

/// The time of the request in hand.
pub enum Time {
    /// The real time, read once a request, when it is first needed.
    Real { since: Instant, now: OnceCell<Millis> },
    /// Time that moves only by `step` before each request.
    Stepped { step: Millis, now: Millis },
}

impl Time {
    pub fn real() -> Self {
        Self::Real { since: Instant::now(), now: OnceCell::new() }
    }

    pub fn stepped(step: Millis) -> Self {
        Self::Stepped { step, now: 0 }
    }

    pub fn begin_request(&mut self) {
        match self {
            Self::Real { now, .. } => *now = OnceCell::new(),
            Self::Stepped { step, now } => *now = now.saturating_add(*step),
        }
    }

    pub fn now(&self) -> Millis {
        match self {
            Self::Real { since, now } => *now.get_or_init(|| since.elapsed().as_millis() as Millis),
            Self::Stepped { now, .. } => *now,
        }
    }
}
