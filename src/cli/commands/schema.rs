//! `minewire schema`

use crate::cli::console::{Outcome, say};
use crate::protocol::schema;

#[derive(clap::Args)]
pub struct Args {
    /// Which side of the exchange to describe
    side: Side,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Request,
    Reply,
}

pub fn run(args: Args) -> Outcome {
    let schema = match args.side {
        Side::Request => schema::request(),
        Side::Reply => schema::reply(),
    };
    say(format_args!("{:#}", schema.as_value()))
}
