//! The JSON-lines protocol: its messages, commands and schemas, and the server around them.

mod commands;
mod engine;
mod error;
mod limits;
pub mod messages;
pub mod schema;
mod server;

pub use engine::{Engine, catch_panic};
pub use error::Error;
#[cfg(feature = "cli")]
pub use server::system::system_seed;
pub use server::{Reply, request_on};
