//! The operating system's clock and seeds. A browser has neither, and passes in its own.

use std::time::Instant;

use crate::deal::MAX_SEED;
use crate::protocol::Engine;

impl Engine {
    /// An engine with no games, on the system's clock and seeds.
    pub fn new() -> Self {
        let start = Instant::now();
        Self::with_sources(move || start.elapsed().as_millis() as u64, system_seed)
    }

    /// An engine whose time moves only by that many milliseconds before each request.
    pub fn with_clock_step(step_ms: u64) -> Self {
        Self::with_time(super::Time::stepped(step_ms), system_seed)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// A seed from the operating system.
pub fn system_seed() -> u64 {
    getrandom::u64().expect("the system gives random numbers") & MAX_SEED
}
