//! The engine: one reply for each request.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::TryRng;
use rand::rngs::SysRng;

use super::commands::{self, Body, Context};
use super::envelope::{self, Reply};
use super::error::{Code, Result};
use super::framing::{self, Lines};
use super::games::Games;
use super::object::Object;
use super::plain_move::PlainMove;
use super::time::Time;
use crate::deal::MAX_SEED;
use crate::solver::Solver;

/// The whole protocol, inside your own process.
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
    time: Time,
    draw_seed: fn() -> u64,
}

impl Engine {
    /// An engine with no games, on the real clock.
    pub fn new() -> Self {
        Self {
            games: Games::default(),
            solver: Solver::new(),
            time: Time::real(),
            draw_seed: system_seed,
        }
    }

    /// An engine whose time moves only by that many milliseconds before each request.
    pub fn with_clock_step(step_ms: u64) -> Self {
        Self { time: Time::stepped(step_ms), ..Self::new() }
    }

    /// The reply to one request line, without a line ending; `None` if the line is blank.
    pub fn ask(&mut self, line: impl AsRef<[u8]>) -> Option<String> {
        self.answer(line.as_ref(), &mut || {}).map(|reply| reply.to_json())
    }

    /// Answers each line of `input` on `output`, until `quit` or the end of input.
    pub fn serve(&mut self, input: impl Read, output: impl Write) -> io::Result<()> {
        self.serve_watched(input, output, |_, _, _| {})
    }

    /// Serves, and shows `watch` each request line and its reply before the client gets it.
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
            reply.write_line(&mut output)?;
            if reply.is_last() {
                break;
            }
        }
        output.flush()
    }

    pub(super) fn games(&self) -> &Games {
        &self.games
    }

    pub(crate) fn answer(&mut self, line: &[u8], flush: &mut dyn FnMut()) -> Option<Reply> {
        let request = framing::request_on(line)?;
        self.time.begin_request();
        let Self { games, solver, time, draw_seed } = self;
        let context = &mut Context { games, solver, time, draw_seed: *draw_seed, flush };
        if let Some(PlainMove { id, cmd, game, at, intent }) =
            request.as_ref().ok().and_then(|line| PlainMove::read(line))
        {
            let moved = guarded(|| commands::play(context, game, at, intent));
            return Some(Reply::new(id, moved.map(|moved| (cmd, Body::Moved(moved)))));
        }
        Some(match request.and_then(envelope::parse) {
            Ok(fields) => run(context, &fields),
            Err(error) => Reply::new(None, Err(error)),
        })
    }
}

fn run(context: &mut Context, fields: &Object) -> Reply {
    let command = envelope::command(fields);
    match fields.id() {
        Ok(id) => Reply::new(
            id,
            command.and_then(|command| {
                Ok((command.name, guarded(|| (command.run)(context, fields))?))
            }),
        ),
        Err(error) => Reply::new(None, command.and(Err(error))),
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// Turns a panic into a refusal, so that one bug does not cost a client its other games.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Err(Code::Internal.because(format!("this is a bug in minewire, please report it: {cause}")))
    })
}

/// A seed from the operating system.
pub fn system_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_else(|_| RandomState::new().hash_one(0)) & MAX_SEED
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_internal_error_and_other_games_go_on() {
        let mut engine = Engine { draw_seed: || panic!("out of dice"), ..Engine::new() };
        engine.ask(r#"{"cmd":"new","seed":1}"#);
        let reply = engine.ask(r#"{"id":7,"cmd":"new"}"#).unwrap();
        assert!(reply.starts_with(r#"{"id":7,"ok":false,"error":{"code":"internal""#), "{reply}");
        assert!(reply.contains("out of dice"));
        assert!(engine.ask(r#"{"cmd":"state"}"#).unwrap().contains(r#""origin":"seed""#));
    }
}
