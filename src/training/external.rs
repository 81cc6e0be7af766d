//! Another engine as a player, such as an earlier release.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::Failure;
use crate::board::{Cell, Position};
use crate::players::{Book, Player};
use crate::solver::{Budget, MAX_BUDGET, Reasoner};

/// Opens the proved cells itself, and asks a program for a `hint` at each guess.
pub struct External {
    program: Program,
    reasoner: Reasoner,
    book: Book<Cell>,
}

impl External {
    pub fn start(program: &str) -> Result<Self, Failure> {
        let started = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| format!("cannot start {program}: {error}"))?;
        let replies = BufReader::new(child.stdout.take().expect("its output is piped"));
        let program = Program { child, replies };
        Ok(Self { program, reasoner: Reasoner::default(), book: Book::new() })
    }
}

impl Player for External {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        let safe = self.reasoner.next_safe(&mut Budget::new(MAX_BUDGET));
        let guess = || self.book.recall(position, || self.program.hint(position));
        safe.or_else(guess).into_iter().collect()
    }

    fn begin(&mut self, position: &Position) {
        self.reasoner.begin_at(position);
    }

    fn observe(&mut self, cell: Cell, count: u8) {
        self.reasoner.open(cell, count);
    }
}

struct Program {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Program {
    fn hint(&mut self, position: &Position) -> Option<Cell> {
        let (board, mines) = (position.to_rows(), position.mines());
        let request = serde_json::json!({ "cmd": "hint", "board": board, "mines": mines });
        self.child.stdin.as_mut()?.write_all(format!("{request}\n").as_bytes()).ok()?;
        let mut line = String::new();
        self.replies.read_line(&mut line).ok()?;
        let reply: serde_json::Value = serde_json::from_str(&line).ok()?;
        let [row, col] = ["row", "col"].map(|field| reply[field].as_u64()?.try_into().ok());
        Some(Cell::new(row?, col?))
    }
}

impl Drop for Program {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}
