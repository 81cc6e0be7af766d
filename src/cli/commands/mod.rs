//! One file a subcommand.

pub mod analyze;
pub mod bot_match;
pub mod convert;
pub mod generate;
pub mod inspect;
pub mod rate;
pub mod review;
pub mod schema;
pub mod selfplay;
pub mod serve;
