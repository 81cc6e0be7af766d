//! A stopwatch that is told the time.

/// Milliseconds: a length of time, or a moment counted from any fixed start.
pub type Millis = u64;

/// The clock stops here, at the largest integer that every JSON library holds exactly.
pub const MAX_ELAPSED: Millis = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    banked: Millis,
    running_since: Option<Millis>,
}

impl Clock {
    pub fn stopped_at(elapsed: Millis) -> Self {
        Self { banked: elapsed, running_since: None }
    }

    pub fn elapsed(&self, now: Millis) -> Millis {
        let running = self.running_since.map_or(0, |since| now.saturating_sub(since));
        self.banked.saturating_add(running).min(MAX_ELAPSED)
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn set_running(&mut self, running: bool, now: Millis) {
        *self = Self { banked: self.elapsed(now), running_since: running.then_some(now) };
    }
}
