//! The command line: arguments, files and terminal output.

mod board_args;
mod commands;
mod console;
mod input;
mod output;
mod transcript;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::protocol::catch_panic;
use commands::{
    analyze, bot_match, convert, generate, inspect, rate, review, schema, selfplay, serve,
};
use console::{Failure, Outcome, complain};

/// A headless Minesweeper engine.
///
/// With no command, it reads JSON requests from stdin and writes one reply for each to stdout.
/// To play a game yourself, run minewire-play.
#[derive(Default, Parser)]
#[command(name = "minewire", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    serve: serve::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a position's odds on it, and give the best moves
    Analyze(analyze::Args),
    /// Give the verdict on replays or saved games: their statistics, luck and mistakes
    Review(review::Args),
    /// Say what a file holds, and how it was read
    Inspect(inspect::Args),
    /// Write a board in another format
    Convert(convert::Args),
    /// Deal boards, and write them in any layout format
    Generate(generate::Args),
    /// Say how hard boards are, or list their puzzles
    Rate(rate::Args),
    /// Let the solver play many games, and report how many it wins
    Selfplay(selfplay::Args),
    /// Let bots play the same boards, and compare them
    Match(bot_match::Args),
    /// Print the JSON Schema of requests or of replies
    Schema(schema::Args),
    /// Check or update golden transcripts
    #[command(subcommand)]
    Transcript(transcript::Command),
}

impl Cli {
    fn run(self) -> Outcome {
        match self.command {
            None => serve::run(self.serve),
            Some(Command::Analyze(args)) => analyze::run(args),
            Some(Command::Review(args)) => review::run(args),
            Some(Command::Inspect(args)) => inspect::run(args),
            Some(Command::Convert(args)) => convert::run(args),
            Some(Command::Generate(args)) => generate::run(args),
            Some(Command::Rate(args)) => rate::run(args),
            Some(Command::Selfplay(args)) => selfplay::run(args),
            Some(Command::Match(args)) => bot_match::run(args),
            Some(Command::Schema(args)) => schema::run(args),
            Some(Command::Transcript(command)) => transcript::run(command),
        }
    }
}

/// Runs the `minewire` program on this process's arguments and standard streams.
pub fn run() -> ExitCode {
    // A panic is caught and reported as an error, so the usual trace would only be noise.
    std::panic::set_hook(Box::new(|_| {}));
    // Most starts have no arguments, and need not wait for a parser to be built.
    let cli = if std::env::args_os().len() > 1 { Cli::parse() } else { Cli::default() };
    match catch_panic(|| Ok(cli.run())).unwrap_or_else(|bug| Err(bug.into())) {
        Ok(()) | Err(Failure::OutputClosed) => ExitCode::SUCCESS,
        Err(Failure::Usage(error)) => error.exit(),
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Message(message)) => {
            complain(message);
            ExitCode::FAILURE
        }
    }
}
