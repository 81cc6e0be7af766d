//! `minewire` with no subcommand: the engine on stdin and stdout.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::cli::console::{Failure, Outcome, complain};
use crate::cli::transcript::Recorder;
use crate::protocol::Engine;

const GREETING: &str = concat!(
    "minewire ",
    env!("CARGO_PKG_VERSION"),
    r#" is a Minesweeper engine for programs: it answers one JSON request a line.
Try {"cmd":"new"} and then {"cmd":"open","row":4,"col":4}. {"cmd":"quit"} ends it.
To play a game instead, run minewire-play (in a checkout, frontends/play).
"#
);

/// `EIO`, which is how a terminal that hangs up ends a read or a write.
const HUNG_UP: i32 = 5;

#[derive(Default, clap::Args)]
pub struct Args {
    /// Move time only by MS milliseconds before each request (0 freezes it)
    #[arg(long, value_name = "MS")]
    clock_step: Option<u64>,
    /// Also write the exchange to FILE, as a transcript
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let mut engine = args.clock_step.map_or_else(Engine::new, Engine::with_clock_step);
    let mut file = args.record.as_deref().map(RecordFile::create).transpose()?;
    let at_terminal = io::stdin().is_terminal();
    if at_terminal {
        let _ = io::stderr().write_all(GREETING.as_bytes());
    }
    let (input, output) = streams().map_err(Failure::of_stream)?;
    let mut recorder = Recorder::default();
    let served = engine.serve_watched(input, output, |engine, line, reply| {
        if let Some(file) = file.as_mut().filter(|file| !file.failed) {
            file.append(&recorder.record(engine, line, reply));
        }
    });
    match (served, file) {
        (_, Some(RecordFile { failed: true, .. })) => Err(Failure::Reported),
        (Err(error), _) if at_terminal && error.raw_os_error() == Some(HUNG_UP) => Ok(()),
        (served, _) => served.map_err(Failure::of_stream),
    }
}

/// Returns stdin and stdout without the standard library's buffers, since the engine has its own.
#[cfg(unix)]
fn streams() -> io::Result<(File, File)> {
    use std::os::fd::AsFd;
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    Ok((input.into(), io::stdout().as_fd().try_clone_to_owned()?.into()))
}

#[cfg(not(unix))]
fn streams() -> io::Result<(io::Stdin, io::Stdout)> {
    Ok((io::stdin(), io::stdout()))
}

/// This is the file that `--record` writes. It always ends with a complete exchange.
struct RecordFile<'a> {
    path: &'a Path,
    file: File,
    length: u64,
    failed: bool,
}

impl<'a> RecordFile<'a> {
    fn create(path: &'a Path) -> Outcome<Self> {
        let refuse = |error| Failure::in_file(path, format!("cannot record: {error}"));
        Ok(Self { path, file: File::create(path).map_err(refuse)?, length: 0, failed: false })
    }

    /// A failed write ends the recording, but not the game that is being recorded.
    fn append(&mut self, exchange: &str) {
        match self.file.write_all(exchange.as_bytes()) {
            Ok(()) => self.length += exchange.len() as u64,
            Err(error) => {
                let _ = self.file.set_len(self.length);
                self.failed = true;
                complain(format!("{}: recording stopped: {error}", self.path.display()));
            }
        }
    }
}
