//! A bot is another program that acts as a player. It receives only positions, so it cannot see the
//! mines.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::child_process::{ChildOptions, ChildProcess, NoReply};
use crate::board::{Cell, Position, Size};
use crate::formats::text::{excerpt, trim};
use crate::players::{PlayError, Player};

/// A reply may hold this many bytes, plus some for each cell, which leaves room for a hint's whole
/// proof.
const REPLY_BYTES: u64 = 1 << 20;
const REPLY_BYTES_PER_CELL: u64 = 400;

pub struct Bot {
    command: String,
    timeout: Duration,
    /// There is no process before the first game, or after a forfeit.
    process: Option<ChildProcess>,
    /// Whether the process has yet to give its first reply.
    is_starting: bool,
    /// This says why the bot chose no cell.
    failure: Option<String>,
    replies: Replies,
}

/// A bot's replies in one game, and the time that they took.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Replies {
    #[serde(rename = "moves")]
    pub count: u64,
    /// The time of all but a new process's first reply.
    pub seconds: f64,
    /// The time of that first reply, which includes the program's start-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startup_seconds: Option<f64>,
}

impl Replies {
    /// Returns how many of the replies `seconds` covers.
    pub fn timed(&self) -> u64 {
        self.count.saturating_sub(self.startup_seconds.is_some().into())
    }
}

/// Why a bot could not finish a game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forfeit {
    pub cause: String,
    /// This is the end of what the bot wrote to its stderr.
    pub stderr: String,
}

impl Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.cause)?;
        self.stderr.lines().try_for_each(|line| write!(f, "\nstderr    {line}"))
    }
}

impl Bot {
    pub fn new(command: &str, timeout: Duration) -> Self {
        let (command, replies) = (command.into(), Replies::default());
        Self { command, timeout, process: None, is_starting: true, failure: None, replies }
    }

    /// Starts the program unless it is running. Call this before each game.
    pub fn prepare(&mut self, size: Size) -> Result<(), String> {
        self.replies = Replies::default();
        if self.process.is_none() {
            let max_reply_bytes = REPLY_BYTES + REPLY_BYTES_PER_CELL * size.area() as u64;
            let options =
                ChildOptions { timeout: self.timeout, max_reply_bytes, keep_stderr: true };
            self.process = Some(ChildProcess::start(&self.command, options)?);
            self.is_starting = true;
        }
        Ok(())
    }

    /// Returns the number and duration of the bot's replies in the last game.
    pub fn replies(&self) -> Replies {
        self.replies
    }

    /// Kills the program after its game ended in `error`, and tells what it did wrong.
    pub fn forfeit(&mut self, error: PlayError) -> Forfeit {
        Forfeit {
            cause: self.failure.take().unwrap_or_else(|| error.to_string()),
            stderr: self.process.take().map(ChildProcess::kill).unwrap_or_default(),
        }
    }

    fn ask(&mut self, position: &Position) -> Result<Vec<Cell>, String> {
        let process = self.process.as_mut().expect("a bot is prepared before it plays");
        let (board, mines) = (position.to_rows(), position.mines());
        let request = json!({ "cmd": "hint", "board": board, "mines": mines }).to_string();
        let asked = Instant::now();
        let reply = process.ask(&request);
        if matches!(reply, Ok(_) | Err(NoReply::TooLong(_))) {
            self.count_reply(asked.elapsed().as_secs_f64());
        }
        let reply = reply.map_err(|error| error.to_string())?;
        let line = String::from_utf8_lossy(&reply.line);
        let fault = match cells_in(trim(&line)) {
            None => "its reply is no object with row and col, or cells, counted from 0:",
            Some(_) if reply.has_more => "it wrote more than one line, after",
            Some(cells) => return Ok(cells),
        };
        Err(format!("{fault} {}", excerpt(trim(&line), 120)))
    }

    fn count_reply(&mut self, seconds: f64) {
        self.replies.count += 1;
        if std::mem::take(&mut self.is_starting) {
            self.replies.startup_seconds = Some(seconds);
        } else {
            self.replies.seconds += seconds;
        }
    }
}

impl Player for Bot {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        self.ask(position).unwrap_or_else(|cause| {
            self.failure = Some(cause);
            Vec::new()
        })
    }
}

#[derive(Deserialize)]
struct Choice {
    row: Option<f64>,
    col: Option<f64>,
    cells: Option<Vec<Choice>>,
}

impl Choice {
    fn cell(&self) -> Option<Cell> {
        let index = |number: f64| Some(number as u16).filter(|&index| f64::from(index) == number);
        Some(Cell::new(index(self.row?)?, index(self.col?)?))
    }
}

fn cells_in(reply: &str) -> Option<Vec<Cell>> {
    let choice: Choice = serde_json::from_str(reply).ok().filter(|_| reply.starts_with('{'))?;
    match &choice.cells {
        Some(cells) if !cells.is_empty() => cells.iter().map(Choice::cell).collect(),
        _ => Some(vec![choice.cell()?]),
    }
}
