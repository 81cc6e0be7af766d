//! The JSON-lines protocol. Each module uses only those that come before it in this list:
//!
//! - `limits` and `error` say what is refused, and how.
//! - `framing` cuts the input into lines, `values` reads one field, and `request` a whole line.
//! - `snapshot` is how a game looks on the wire, and `context` holds the open games.
//! - `commands` has each command's request, reply and handler, and the table of them all.
//! - `schema` describes that table, `reply` writes an answer, and `engine` serves.
//!
//! Every request takes one path. serde_json splits the line into fields, nulls are dropped, and the
//! rest is read into the command's strict struct, whose types hold only valid values. One list of
//! rules says which fields go together, for the engine and the schema alike. A panic in a handler
//! is caught and becomes an `internal` error.

mod commands;
mod context;
mod engine;
mod error;
mod framing;
mod limits;
mod reply;
mod request;
pub mod schema;
mod snapshot;
mod values;

pub use commands::{Analysis, Hint, Review, Temporary, has_flag, temporary_mines};
#[cfg(feature = "cli")]
pub use engine::system::system_seed;
pub use engine::{Engine, catch_panic};
pub use error::Error;
pub use framing::request_on;
pub use reply::Reply;
pub use snapshot::Dimensions;
