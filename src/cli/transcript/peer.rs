//! The engine that a transcript is played against: the built-in one, or another program.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::formats::text::quote;
use crate::protocol::Engine;

/// More than any reply within the protocol's limits, so that an endless one cannot fill memory.
const LONGEST_REPLY: u64 = 256 << 20;

pub enum Peer {
    /// `None` once it has quit.
    BuiltIn(Option<Box<Engine>>),
    Program(Program),
}

impl Peer {
    pub fn start(command: Option<&str>, timeout: Duration) -> Result<Self, String> {
        match command {
            None => Ok(Self::BuiltIn(Some(Box::new(Engine::with_clock_step(0))))),
            Some(command) => Program::start(command, timeout).map(Self::Program),
        }
    }

    pub fn ask(&mut self, request: &str) -> Result<Value, String> {
        let line = match self {
            Self::Program(program) => program.ask(request)?,
            Self::BuiltIn(engine) => {
                let reply = engine.as_mut().and_then(|e| e.answer(request.as_bytes(), &mut || {}));
                let reply = reply.ok_or("the engine has quit before this request")?;
                engine.take_if(|_| reply.is_last());
                reply.to_json().into_bytes()
            }
        };
        let reply = serde_json::from_slice(&line).ok().filter(Value::is_object);
        reply.ok_or_else(|| {
            format!(
                "the reply is not a JSON object: {}",
                quote(String::from_utf8_lossy(&line).trim())
            )
        })
    }
}

/// A child process. Threads do its reading and writing, since either could block for ever.
pub struct Program {
    child: Child,
    requests: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
    timeout: Duration,
}

impl Program {
    fn start(command: &str, timeout: Duration) -> Result<Self, String> {
        let words = shlex::split(command).unwrap_or_default();
        let (program, arguments) =
            words.split_first().ok_or("--engine needs a command, with its quotes closed")?;
        let spawned = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = spawned.map_err(|error| format!("cannot start {program}: {error}"))?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((requests, to_write), (read, replies)) = (mpsc::channel(), mpsc::sync_channel(0));
        thread::spawn(move || write_requests(to_write, stdin));
        thread::spawn(move || read_replies(stdout, read));
        Ok(Self { child, requests: Some(requests), replies, timeout })
    }

    fn ask(&mut self, request: &str) -> Result<Vec<u8>, String> {
        // If the program has gone, waiting for its reply will say so.
        let _ = self.requests.as_ref().map(|requests| requests.send(format!("{request}\n")));
        self.replies.recv_timeout(self.timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => {
                format!("no reply within {:?}: does the engine flush its output?", self.timeout)
            }
            RecvTimeoutError::Disconnected => "the engine ended without a reply".into(),
        })
    }
}

impl Drop for Program {
    /// Ends its input, which should end it, and kills it if that does not.
    fn drop(&mut self) {
        self.requests = None;
        let deadline = Instant::now() + self.timeout.min(Duration::from_secs(1));
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn write_requests(requests: Receiver<String>, mut stdin: ChildStdin) {
    let _ = requests.iter().try_for_each(|request| stdin.write_all(request.as_bytes()));
}

fn read_replies(stdout: ChildStdout, replies: SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let read = stdout.by_ref().take(LONGEST_REPLY).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || replies.send(line).is_err() {
            return;
        }
    }
}
