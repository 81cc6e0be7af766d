//! Golden transcripts: text files of `> request` lines, each followed by its `< reply`.

mod compare;
mod file;
mod record;

pub use compare::{Difference, Strictness, differences, rewrite};
pub use file::{Exchange, Transcript};
pub use record::Recorder;
