//! Where an engine's time comes from.

use crate::game::Millis;

/// The time of the request in hand.
pub enum Time {
    /// A clock that is read once a request, when it is first needed.
    Clock { read: Box<dyn FnMut() -> Millis + Send>, now: Option<Millis> },
    /// Time that moves only by `step` before each request.
    Stepped { step: Millis, now: Millis },
}

impl Time {
    pub fn from_clock(read: impl FnMut() -> Millis + Send + 'static) -> Self {
        Self::Clock { read: Box::new(read), now: None }
    }

    pub fn stepped(step: Millis) -> Self {
        Self::Stepped { step, now: 0 }
    }

    pub fn begin_request(&mut self) {
        match self {
            Self::Clock { now, .. } => *now = None,
            Self::Stepped { step, now } => *now = now.saturating_add(*step),
        }
    }

    pub fn now(&mut self) -> Millis {
        match self {
            Self::Clock { read, now } => *now.get_or_insert_with(read),
            Self::Stepped { now, .. } => *now,
        }
    }
}
