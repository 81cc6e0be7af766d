//! Another engine as a player, such as an earlier release.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::Failure;
use crate::board::{Cell, Position};
use crate::players::Player;
use crate::solver::{Budget, MAX_BUDGET, Reasoner};

/// Opens the proved cells itself, and asks a program for a `hint` at each guess.
pub struct External {
    child: Child,
    replies: BufReader<ChildStdout>,
    reasoner: Reasoner,
}

impl External {
    pub fn start(program: &str) -> Result<Self, Failure> {
        let started = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| format!("cannot start {program}: {error}"))?;
        let replies = BufReader::new(child.stdout.take().expect("its output is piped"));
        Ok(Self { child, replies, reasoner: Reasoner::default() })
    }

    fn hint(&mut self, position: &Position) -> Option<Cell> {
        let board =
            position.counts().draw(|count| count.map_or('#', |count| char::from(b'0' + count)));
        let request =
            serde_json::json!({ "cmd": "hint", "board": board, "mines": position.mines() });
        self.child.stdin.as_mut()?.write_all(format!("{request}\n").as_bytes()).ok()?;
        let mut line = String::new();
        self.replies.read_line(&mut line).ok()?;
        let reply: serde_json::Value = serde_json::from_str(&line).ok()?;
        let [row, col] = ["row", "col"].map(|field| reply[field].as_u64()?.try_into().ok());
        Some(Cell::new(row?, col?))
    }
}

impl Player for External {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        let safe = self.reasoner.next_safe(&mut Budget::new(MAX_BUDGET));
        safe.or_else(|| self.hint(position)).into_iter().collect()
    }

    fn begin(&mut self, position: &Position) {
        self.reasoner.begin_at(position);
    }

    fn observe(&mut self, cell: Cell, count: u8) {
        self.reasoner.open(cell, count);
    }
}

impl Drop for External {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}
