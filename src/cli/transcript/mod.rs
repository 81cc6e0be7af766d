//! `minewire transcript check` and `minewire transcript update`

mod compare;
mod file;
mod find;
mod lasting;
mod peer;
mod record;
mod report;
mod rewrite;
mod store;

pub use record::Recorder;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::value::RawValue;

use super::console::{Failure, Outcome, complain, say};
use crate::formats::text::visible;
use crate::protocol::temporary_mines;
use crate::runner::child_process::seconds;
use compare::{Strictness, differences};
use file::{Exchange, Malformed};
use peer::Peer;
use rewrite::rewrite;
use store::store;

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

/// What is done to one file. It tells whether the file was right as it stood.
type Job = fn(&Args, &Path) -> Outcome<bool>;

pub fn run(command: Command) -> Outcome {
    let (args, job, wrong): (_, Job, _) = match &command {
        Command::Check(args) => (args, check, "failed"),
        Command::Update(args) => (args, update, "updated"),
    };
    let paths = find::transcripts(&args.paths)?;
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
            None => report::missing_reply(actual),
            Some(expected) => report::differences(&differences(
                exchange.request(),
                [expected, actual],
                args.strictness(),
            )),
        };
        passed &= report.is_empty();
        if report.is_empty() { Ok(()) } else { say(report::heading(path, exchange) + &report) }
    })?;
    Ok(passed)
}

fn update(args: &Args, path: &Path) -> Outcome<bool> {
    let (mut text, mut ending, mut changed) = (String::new(), None, false);
    args.play(path, |exchange, actual| {
        if exchange.is_unseeded() && compare::field(actual, "ok") == true {
            complain(report::unseeded(path, exchange));
        }
        if let Some(cause) = temporary_mines(exchange.request()) {
            complain(report::temporary(path, exchange, cause));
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
        if self.exact { Strictness::Exact } else { Strictness::Lasting }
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

    /// The reply to store for an exchange, unless the one that it has will do.
    fn replacement(
        &self,
        request: &str,
        expected: Option<&RawValue>,
        actual: &RawValue,
    ) -> Option<String> {
        let Some(expected) = expected else { return Some(actual.get().into()) };
        let fails = !differences(request, [expected, actual], self.strictness()).first.is_empty();
        fails.then(|| rewrite(expected, actual, self.strictness()))
    }
}
