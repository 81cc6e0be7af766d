//! The engine that a transcript is played against: the built-in one, or another program.

use std::time::Duration;

use serde_json::value::RawValue;

use crate::formats::text::quote;
use crate::protocol::Engine;
use crate::runner::child_process::{ChildOptions, ChildProcess, NoReply};

/// More than any reply within the protocol's limits, so that an endless one cannot fill memory.
const MAX_REPLY_BYTES: u64 = 256 << 20;

pub enum Peer {
    /// `None` once it has quit.
    BuiltIn(Option<Box<Engine>>),
    Program(Box<ChildProcess>),
}

impl Peer {
    pub fn start(command: Option<&str>, timeout: Duration) -> Result<Self, String> {
        let options =
            ChildOptions { timeout, max_reply_bytes: MAX_REPLY_BYTES, keep_stderr: false };
        match command {
            None => Ok(Self::BuiltIn(Some(Box::new(Engine::with_clock_step(0))))),
            Some(command) => ChildProcess::start(command, options).map(Box::new).map(Self::Program),
        }
    }

    pub fn ask(&mut self, request: &str) -> Result<Box<RawValue>, String> {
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
