//! What the subcommands that play many games share.

use std::num::NonZero;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::console::{Failure, Outcome};

/// By default, one thread a core.
pub fn thread_pool(threads: Option<NonZero<u8>>) -> Outcome<ThreadPool> {
    let threads = threads.map_or(0, |threads| threads.get().into());
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(Failure::new)
}

/// It is drawn only if stderr is a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::new(games).with_style(style.expect("the template is valid"))
}
