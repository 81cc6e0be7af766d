//! The wire: requests, replies, errors, schemas, framing, the table of games, and transcripts.

mod commands;
mod complaints;
mod data;
mod engine;
mod envelope;
mod error;
mod framing;
mod games;
mod limits;
mod move_writer;
mod object;
mod plain_move;
pub mod reply;
mod request;
pub mod save;
mod scalars;
pub mod schema;
mod schema_rules;
pub mod thoughts;
mod time;
pub mod transcript;
mod value;
mod views;
pub mod words;

pub use engine::{Engine, guarded, system_seed};
pub use error::Error;
