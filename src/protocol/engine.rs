//! The engine gives one reply for each request.

use std::io::{self, BufWriter, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::commands::Command;
use super::context::{Context, Games, Time};
use super::error::{Code, Result};
use super::framing::{Lines, request_on};
use super::reply::Reply;
use super::request::Fields;
use crate::solver::Solver;

/// An engine that speaks the whole protocol inside your own process.
///
/// ```
/// let mut engine = minewire::Engine::new();
/// engine.ask(r#"{"cmd":"new","layout":["*."]}"#);
/// let reply = engine.ask(r#"{"cmd":"open","row":0,"col":1}"#).unwrap();
/// assert!(reply.contains(r#""status":"won""#));
/// ```
pub struct Engine {
    games: Games,
    solver: Solver,
    draw_seed: Box<dyn FnMut() -> u64 + Send>,
}

impl Engine {
    /// Makes an engine with no games. `clock` gives milliseconds from any fixed start, and `seeds`
    /// a random number for each game that is begun without a seed.
    pub fn with_sources(
        clock: impl FnMut() -> u64 + Send + 'static,
        seeds: impl FnMut() -> u64 + Send + 'static,
    ) -> Self {
        Self::with_time(Time::from_clock(clock), seeds)
    }

    fn with_time(time: Time, seeds: impl FnMut() -> u64 + Send + 'static) -> Self {
        Self { games: Games::new(time), solver: Solver::new(), draw_seed: Box::new(seeds) }
    }

    /// Returns the reply to one request line, without a line ending, or `None` if the line is
    /// blank.
    pub fn ask(&mut self, line: impl AsRef<[u8]>) -> Option<String> {
        self.answer(line.as_ref(), &mut || {}).map(|reply| reply.to_json())
    }

    /// Answers each line of `input` on `output`, until `quit` or the end of input.
    pub fn serve(&mut self, input: impl Read, output: impl Write) -> io::Result<()> {
        self.serve_watched(input, output, |_, _, _| {})
    }

    /// Serves requests, and calls `watch` with each request line and its reply before the reply is
    /// written.
    pub(crate) fn serve_watched(
        &mut self,
        input: impl Read,
        output: impl Write,
        mut watch: impl FnMut(&Self, &[u8], &Reply),
    ) -> io::Result<()> {
        let mut lines = Lines::new(input);
        let mut output = BufWriter::with_capacity(64 << 10, output);
        while let Some(line) = lines.next(|| output.flush())? {
            // If this early flush fails, so will the next one, which is checked.
            let Some(reply) = self.answer(line, &mut || drop(output.flush())) else { continue };
            watch(self, line, &reply);
            reply.write(&mut output)?;
            output.write_all(b"\n")?;
            if reply.is_last() {
                break;
            }
        }
        output.flush()
    }

    /// Returns the seed of the game of that name, if it has one.
    pub(crate) fn seed_of(&self, name: &str) -> Option<u64> {
        self.games.seed_of(name)
    }

    pub(crate) fn answer(&mut self, line: &[u8], flush: &mut dyn FnMut()) -> Option<Reply> {
        let request = request_on(line)?;
        let Self { games, solver, draw_seed } = self;
        games.begin_request();
        Some(match request.and_then(Fields::parse) {
            Ok(fields) => run(&mut Context { games, solver, draw_seed, flush }, &fields),
            Err(error) => Reply::new(None, Err(error)),
        })
    }
}

fn run(context: &mut Context, fields: &Fields) -> Reply {
    let outcome = fields.cmd().and_then(|name| {
        let command = Command::named(&name)?;
        fields.check_envelope()?;
        Ok((command.name, catch_panic(|| (command.run)(context, fields))?))
    });
    Reply::new(fields.id().ok().flatten(), outcome)
}

/// Turns a panic into a refusal, so that one bug does not cost a client its other games.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Err(Code::Internal.because(format!("this is a bug in minewire, please report it: {cause}")))
    })
}

/// The operating system's clock and seeds. A browser has neither, and passes in its own.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub mod system {
    use std::time::Instant;

    use super::{Engine, Time};
    use crate::deal::MAX_SEED;

    impl Engine {
        /// Makes an engine with no games, on the system's clock and seeds.
        pub fn new() -> Self {
            let start = Instant::now();
            Self::with_sources(move || start.elapsed().as_millis() as u64, system_seed)
        }

        /// Makes an engine whose time moves only by that many milliseconds before each request.
        pub fn with_clock_step(step_ms: u64) -> Self {
            Self::with_time(Time::stepped(step_ms), system_seed)
        }
    }

    impl Default for Engine {
        fn default() -> Self {
            Self::new()
        }
    }

    /// Returns a seed from the operating system.
    pub fn system_seed() -> u64 {
        getrandom::u64().expect("the system gives random numbers") & MAX_SEED
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_internal_error_and_other_games_go_on() {
        let mut engine = Engine::with_sources(|| 0, || panic!("no seed"));
        engine.ask(r#"{"cmd":"new","seed":1}"#);
        let reply = engine.ask(r#"{"id":7,"cmd":"new"}"#).unwrap();
        assert!(reply.starts_with(r#"{"id":7,"ok":false,"error":{"code":"internal""#), "{reply}");
        assert!(reply.contains("no seed"));
        assert!(engine.ask(r#"{"cmd":"state"}"#).unwrap().contains(r#""origin":"seed""#));
    }
}
