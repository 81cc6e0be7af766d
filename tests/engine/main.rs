//! Tests of the engine, through the protocol and the command line. One crate links only once.

mod bad_input;
mod commands;
mod conformance;
mod copies;
mod dealing;
mod difficulty;
mod evaluation;
mod formats;
mod guesses;
mod hints;
mod layers;
mod library;
#[cfg(unix)]
mod matches;
mod model;
mod odds;
mod pictures;
mod real_files;
mod replays;
mod review;
mod rules;
mod saves;
mod sgt_mines;
mod studying;
mod support;
mod transcript_tool;
