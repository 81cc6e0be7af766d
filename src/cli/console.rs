//! A subcommand's output, its failures, and its progress bar and threads.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::num::NonZero;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::deal::Recipe;
use crate::formats::text::visible;
use crate::protocol;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a subcommand stopped.
#[derive(Debug)]
pub enum Failure {
    /// The user is to be shown this message.
    Message(String),
    /// The arguments are wrong.
    Usage(clap::Error),
    /// The user has been told already.
    Reported,
    /// Nobody reads the output any more, which is no error.
    OutputClosed,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self::new(format!("{}: {message}", path.display()))
    }

    pub fn of_seed(recipe: &Recipe, error: impl Display) -> Self {
        Self::new(format!("seed {}: {error}", recipe.seed()))
    }

    /// Prints the failure now, so that work on other files can continue.
    pub fn report(&self) {
        if let Self::Message(message) = self {
            complain(message);
        }
    }

    /// Converts an error on the standard streams. A closed pipe is not reported.
    pub fn of_stream(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => Self::OutputClosed,
            _ => Self::new(format!("cannot use standard input or output: {error}")),
        }
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Usage(error)
    }
}

impl From<protocol::Error> for Failure {
    fn from(error: protocol::Error) -> Self {
        Self::new(error)
    }
}

pub fn write(bytes: &[u8]) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(Failure::of_stream)
}

/// Prints lines on stdout, with any control character in them spelt out.
pub fn say(text: impl Display) -> Outcome {
    let lines: String = text.to_string().split('\n').map(|line| visible(line) + "\n").collect();
    write(lines.as_bytes())
}

/// Prints one line of JSON on stdout.
pub fn say_json(value: &impl serde::Serialize) -> Outcome {
    say(serde_json::to_string(value).map_err(Failure::new)?)
}

/// Spells a value as the protocol does, such as `best_guess`.
pub fn name(word: impl serde::Serialize) -> String {
    serde_json::to_value(word)
        .ok()
        .and_then(|word| word.as_str().map(Into::into))
        .unwrap_or_default()
}

/// Wraps text at 80 columns. The first line begins with `indent`, and the others with as many
/// spaces.
pub fn wrapped(text: &str, indent: &str) -> String {
    let spaces = " ".repeat(indent.len());
    textwrap::fill(
        text,
        textwrap::Options::new(80).initial_indent(indent).subsequent_indent(&spaces),
    )
}

/// Formats a rate, as in "41.03%, 95% interval 40.82% to 41.25%".
pub fn rate_with_interval(rate: f64, [low, high]: [f64; 2]) -> String {
    let [rate, low, high] = [rate, low, high].map(|share| 100.0 * share);
    format!("{rate:.2}%, 95% interval {low:.2}% to {high:.2}%")
}

/// Prints one line on stderr, if there is a stderr to print on.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "minewire: {}", visible(&message.to_string()));
}

/// Builds a thread pool, by default with one thread per core.
pub fn thread_pool(threads: Option<NonZero<u8>>) -> Outcome<ThreadPool> {
    let threads = threads.map_or(0, |threads| threads.get().into());
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(Failure::new)
}

/// Makes a progress bar, which is drawn only if stderr is a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::new(games).with_style(style.expect("the template is valid"))
}
