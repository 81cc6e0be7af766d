//! Another program that answers a line with a line.

mod group;
mod words;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use group::Watched;

const KEPT_STDERR_BYTES: usize = 2000;

/// How a program is run.
#[derive(Clone, Copy)]
pub struct ChildOptions {
    /// How long it may take over one reply.
    pub timeout: Duration,
    pub longest_reply: u64,
    /// Whether the end of its stderr is kept, rather than shown as it comes.
    pub keep_stderr: bool,
}

/// Reads a time-out from the command line.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number from 0.001 to 1000000")
}

/// Why a program gave no reply.
#[derive(Debug, thiserror::Error)]
pub enum NoReply {
    #[error("no reply within {0:?}: does it flush its output?")]
    Timeout(Duration),
    #[error("it ended without a reply")]
    Ended,
    #[error("its reply is longer than {0} bytes")]
    TooLong(u64),
}

/// When this is dropped, the program's input ends, and then it is killed with all that it started.
pub struct ChildProcess {
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    process: Watched,
    stderr: Option<JoinHandle<Vec<u8>>>,
    options: ChildOptions,
}

impl ChildProcess {
    pub fn start(command: &str, options: ChildOptions) -> Result<Self, String> {
        let words = words::words_of(command, cfg!(windows)).unwrap_or_default();
        let (program, arguments) =
            words.split_first().ok_or("the command is empty, or has a quote that is not closed")?;
        let stderr = if options.keep_stderr { Stdio::piped() } else { Stdio::inherit() };
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        let (process, (stdin, stdout, stderr)) = Watched::spawn(command, options.timeout)
            .map_err(|error| format!("cannot start {program}: {error}"))?;
        let stderr = stderr.map(|stderr| thread::spawn(|| tail_of(stderr)));
        Ok(Self { stdin, stdout: BufReader::new(stdout), process, stderr, options })
    }

    pub fn ask(&mut self, request: &str) -> Result<Vec<u8>, NoReply> {
        let Self { stdin, stdout, process, options, .. } = self;
        let mut line = Vec::new();
        let in_time = process.within_timeout(|| {
            // If the program has gone, reading will say so.
            let _ = stdin.write_all(format!("{request}\n").as_bytes());
            let _ = stdout.take(options.longest_reply + 1).read_until(b'\n', &mut line);
        });
        match line.len() as u64 {
            _ if !in_time => Err(NoReply::Timeout(options.timeout)),
            0 => Err(NoReply::Ended),
            length if length > options.longest_reply => {
                Err(NoReply::TooLong(options.longest_reply))
            }
            _ => Ok(line),
        }
    }

    /// Whether more than a reply came with the last one.
    pub fn wrote_more(&self) -> bool {
        !self.stdout.buffer().trim_ascii().is_empty()
    }

    /// Kills the program at once, and gives the end of its stderr.
    pub fn kill(self) -> String {
        self.process.kill();
        let tail = self.stderr.and_then(|reader| reader.join().ok());
        String::from_utf8_lossy(&tail.unwrap_or_default()).trim().into()
    }
}

fn tail_of(mut stderr: ChildStderr) -> Vec<u8> {
    let (mut tail, mut chunk) = (Vec::new(), [0; 8192]);
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        tail.extend(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(KEPT_STDERR_BYTES));
    }
    tail
}
