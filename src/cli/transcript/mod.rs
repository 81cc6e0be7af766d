//! `minewire transcript check` and `minewire transcript update`

mod compare;
mod compatibility;
mod file;
mod record;

pub use record::Recorder;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::value::RawValue;

use super::console::{Failure, Outcome, complain, say};
use crate::formats::text::{excerpt, quote, visible};
use crate::protocol::{Engine, Temporary, temporary_mines};
use crate::runner::child_process::{ChildOptions, ChildProcess, NoReply, seconds};
use compare::{Difference, Differences, Strictness, differences, rewrite};
use file::{Exchange, Malformed, store};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play transcripts, and show where the replies differ
    Check(Args),
    /// Fill in missing replies, and rewrite those that fail
    Update(Args),
}

#[derive(clap::Args)]
pub struct Args {
    /// Transcripts, or folders that hold them as *.txt or *.transcript
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Ignore nothing: not omitted fields, nor what a later release may change
    #[arg(long)]
    exact: bool,
    /// Ask this program in place of the built-in engine
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// How long that program may take over one reply
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

/// A job checks or updates one file, and returns whether the file was already correct.
type Job = fn(&Args, &Path) -> Outcome<bool>;

pub fn run(command: Command) -> Outcome {
    let (args, job, wrong): (_, Job, _) = match &command {
        Command::Check(args) => (args, check, "failed"),
        Command::Update(args) => (args, update, "updated"),
    };
    let paths = file::find_transcripts(&args.paths)?;
    let outcomes: Vec<_> =
        paths.iter().map(|path| job(args, path).inspect_err(Failure::report).ok()).collect();
    let count = |outcome| outcomes.iter().filter(|&&found| found == outcome).count();
    let (right, changed, broken) = (count(Some(true)), count(Some(false)), count(None));
    let unplayed =
        if broken > 0 { format!(", {broken} could not be played") } else { String::new() };
    let said = say(format!("{right} passed, {changed} {wrong}{unplayed}"));
    let failed = broken > 0 || changed > 0 && matches!(command, Command::Check(_));
    if failed { Err(Failure::Reported) } else { said }
}

fn check(args: &Args, path: &Path) -> Outcome<bool> {
    let mut passed = true;
    args.play(path, |exchange, actual| {
        let report = match exchange.reply().map_err(malformed(path))? {
            None => describe_missing_reply(actual),
            Some(expected) => describe_differences(&differences(
                exchange.request(),
                expected,
                actual,
                args.strictness(),
            )),
        };
        passed &= report.is_empty();
        if report.is_empty() { Ok(()) } else { say(heading(path, exchange) + &report) }
    })?;
    Ok(passed)
}

fn update(args: &Args, path: &Path) -> Outcome<bool> {
    let (mut text, mut ending, mut changed) = (String::new(), None, false);
    args.play(path, |exchange, actual| {
        if exchange.is_unseeded() && compatibility::field(actual, "ok") == true {
            complain(unseeded_warning(path, exchange));
        }
        if let Some(cause) = temporary_mines(exchange.request()) {
            complain(temporary_warning(path, exchange, cause));
        }
        ending = ending.or(exchange.line_ending());
        let expected = exchange.reply().map_err(malformed(path))?;
        if let Some(reply) = args.replacement(exchange.request(), expected, actual) {
            exchange.set_reply(&visible(&reply), ending.unwrap_or("\n"));
            changed = true;
        }
        text.extend(exchange.stored());
        Ok(())
    })?;
    if changed {
        store(path, &text).map_err(|e| Failure::in_file(path, format!("left as it was: {e}")))?;
        say(format!("updated {}", path.display()))?;
    }
    Ok(!changed)
}

fn malformed(path: &Path) -> impl Fn(Malformed) -> Failure {
    move |error| at_line(path, error.line, error)
}

fn at_line(path: &Path, line: usize, message: impl std::fmt::Display) -> Failure {
    Failure::new(format!("{}:{line}: {message}", path.display()))
}

impl Args {
    fn strictness(&self) -> Strictness {
        if self.exact { Strictness::Exact } else { Strictness::Compatible }
    }

    /// Sends each of a file's requests to a fresh engine, and hands each reply to `take`.
    fn play(
        &self,
        path: &Path,
        mut take: impl FnMut(&mut Exchange, &RawValue) -> Outcome,
    ) -> Outcome {
        let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
        let mut exchanges = file::exchanges(file).peekable();
        if exchanges.peek().is_none() {
            return Err(Failure::in_file(path, "no transcript here: no line begins with \"> \""));
        }
        let mut peer = Peer::start(self.engine.as_deref(), self.timeout).map_err(Failure::new)?;
        exchanges.try_for_each(|exchange| {
            let mut exchange = exchange.map_err(malformed(path))?;
            let reply = peer.ask(exchange.request());
            let reply = reply.map_err(|cause| at_line(path, exchange.request_line(), cause))?;
            take(&mut exchange, &reply)
        })
    }

    /// Returns the reply to store for an exchange, or `None` if the stored one still passes.
    fn replacement(
        &self,
        request: &str,
        expected: Option<&RawValue>,
        actual: &RawValue,
    ) -> Option<String> {
        let Some(expected) = expected else { return Some(actual.get().into()) };
        let fails = !differences(request, expected, actual, self.strictness()).first.is_empty();
        fails.then(|| rewrite(expected, actual, self.strictness()))
    }
}

// The engine that answers: the built-in one, or another program

/// This exceeds any reply within the protocol's limits, and keeps an endless reply from filling
/// memory.
const MAX_REPLY_BYTES: u64 = 256 << 20;

enum Peer {
    /// The built-in engine is `None` once it has quit.
    BuiltIn(Option<Box<Engine>>),
    Program(Box<ChildProcess>),
}

impl Peer {
    fn start(command: Option<&str>, timeout: Duration) -> Result<Self, String> {
        let options =
            ChildOptions { timeout, max_reply_bytes: MAX_REPLY_BYTES, keep_stderr: false };
        match command {
            None => Ok(Self::BuiltIn(Some(Box::new(Engine::with_clock_step(0))))),
            Some(command) => ChildProcess::start(command, options).map(Box::new).map(Self::Program),
        }
    }

    fn ask(&mut self, request: &str) -> Result<Box<RawValue>, String> {
        let line = match self {
            Self::Program(program) => {
                program.ask(request).map(|reply| reply.line).map_err(|error| match error {
                    NoReply::Ended(_) => "the engine ended without a reply".into(),
                    _ => error.to_string(),
                })?
            }
            Self::BuiltIn(engine) => {
                let reply = engine.as_mut().and_then(|e| e.answer(request.as_bytes(), &mut || {}));
                let reply = reply.ok_or("the engine has quit before this request")?;
                engine.take_if(|_| reply.is_last());
                reply.to_json().into_bytes()
            }
        };
        let reply = serde_json::from_slice::<Box<RawValue>>(&line).ok();
        reply.filter(|reply| reply.get().starts_with('{')).ok_or_else(|| {
            let text = String::from_utf8_lossy(&line);
            format!("the reply is not a JSON object: {}", quote(text.trim()))
        })
    }
}

// Messages

const WIDTH: usize = 200;

fn heading(path: &Path, exchange: &Exchange) -> String {
    format!("{}:{}: > {}", path.display(), exchange.last_line(), excerpt(exchange.request(), WIDTH))
}

/// Formats a few lines for each difference, to follow a heading. The text is empty if there is no
/// difference.
fn describe_differences(Differences { first, more }: &Differences) -> String {
    let mut report = String::new();
    for Difference { path, expected, actual } in first {
        let (path, expected, actual) = (visible(path), show(*expected), show(*actual));
        report += &format!("\n  {path}\n    expected {expected}\n    received {actual}");
    }
    if *more > 0 { format!("{report}\n  and {more} more") } else { report }
}

fn describe_missing_reply(actual: &RawValue) -> String {
    let advice = "\"minewire transcript update\" fills it in";
    format!("\n  no reply follows: {advice}\n    received {}", show(Some(actual)))
}

fn unseeded_warning(path: &Path, exchange: &Exchange) -> String {
    let advice = "this request has no seed or layout, so its board differs on every run";
    format!("{}:{}: warning: {advice}", path.display(), exchange.request_line())
}

fn temporary_warning(path: &Path, exchange: &Exchange, cause: Temporary) -> String {
    let advice = match cause {
        Temporary::Seed => {
            "this board is searched for, so its seed holds for this release only: \
            to keep the board, give its layout and start"
        }
        Temporary::Guesses => {
            "this rule can move mines, and a later release may move them elsewhere"
        }
    };
    format!("{}:{}: warning: {advice}", path.display(), exchange.request_line())
}

fn show(value: Option<&RawValue>) -> String {
    value.map_or("nothing".into(), |value| excerpt(value.get(), WIDTH))
}
