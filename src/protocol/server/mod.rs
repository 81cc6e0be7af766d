//! From bytes to a request, and from its outcome back to bytes.

mod envelope;
mod error_messages;
mod fields;
mod formatter;
mod framing;
mod games;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub mod system;
mod time;

pub use envelope::{Reply, command_in, parse};
pub use error_messages::{
    PAST_LIMIT, TOO_LARGE_FOR_A_FLOAT, advice, in_backticks, mistyped, reworded,
};
pub use fields::Fields;
pub use framing::{Lines, request_on};
pub use games::Games;
pub use time::Time;
