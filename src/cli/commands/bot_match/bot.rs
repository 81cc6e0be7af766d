//! A program as a player. It is sent positions, so it never holds a game that it could look into.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;

use super::record::{BotResult, Forfeit};
use crate::board::{Cell, Position};
use crate::cli::board_args::Boards;
use crate::cli::child_process::{ChildOptions, ChildProcess};
use crate::cli::console::{Failure, Outcome};
use crate::deal::Recipe;
use crate::formats::text::{excerpt, trim};
use crate::game::{Game, MoveError, Rules};
use crate::players::{LuckMeter, PlayError, Player};
use crate::review::{Grade, review};

/// A reply may hold this much for each cell, which is room for a hint's whole proof.
const REPLY_BYTES_A_CELL: u64 = 400;
const REPLY_BYTES: u64 = 1 << 20;

pub struct Bot {
    command: String,
    options: ChildOptions,
    /// `None` after a forfeit.
    process: Option<ChildProcess>,
    meter: LuckMeter,
}

impl Bot {
    pub fn start(command: &str, timeout: Duration, boards: &Boards) -> Outcome<Self> {
        let longest_reply = REPLY_BYTES + REPLY_BYTES_A_CELL * boards.first.size().area() as u64;
        let options = ChildOptions { timeout, longest_reply, keep_stderr: true };
        let process = Some(ChildProcess::start(command, options).map_err(Failure::new)?);
        Ok(Self {
            command: command.into(),
            options,
            process,
            meter: LuckMeter::starting_at(boards.start),
        })
    }

    pub fn play(&mut self, recipe: Recipe) -> Outcome<(BotResult, Game)> {
        let process = self
            .process
            .take()
            .map_or_else(|| ChildProcess::start(&self.command, self.options), Ok);
        let mut player = BotPlayer {
            process: process.map_err(Failure::new)?,
            failure: None,
            moves: 0,
            seconds: 0.0,
        };
        let mut game = Game::new(recipe, Rules::default());
        let (score, ending) = self.meter.play_until_error(&mut game, &mut player, |_| {});
        let BotPlayer { process, failure, moves, seconds } = player;
        let forfeit = match ending {
            Ok(()) => {
                self.process = Some(process);
                None
            }
            Err(PlayError::Move(MoveError::Deal(error))) => {
                return Err(Failure::of_seed(&recipe, error));
            }
            Err(error) => Some(Forfeit {
                cause: failure.unwrap_or(error.to_string()),
                stderr: process.kill(),
            }),
        };
        let review = review(&game);
        let needless = review.moves.iter().filter(|graded| graded.grade == Grade::NeedlessGuess);
        let (won, luck, loss, needless_guesses) =
            (score.won, score.luck, review.loss, needless.count() as u64);
        Ok((BotResult { won, luck, loss, needless_guesses, moves, seconds, forfeit }, game))
    }
}

/// A bot's process, for the length of one game.
struct BotPlayer {
    process: ChildProcess,
    /// Why it chose nothing.
    failure: Option<String>,
    moves: u64,
    seconds: f64,
}

impl Player for BotPlayer {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        self.ask(position).unwrap_or_else(|cause| {
            self.failure = Some(cause);
            Vec::new()
        })
    }
}

impl BotPlayer {
    fn ask(&mut self, position: &Position) -> Result<Vec<Cell>, String> {
        let board = position.to_rows();
        let request =
            json!({ "cmd": "hint", "board": board, "mines": position.mines() }).to_string();
        let asked = Instant::now();
        let line = self.process.ask(&request).map_err(|error| error.to_string())?;
        (self.moves, self.seconds) = (self.moves + 1, self.seconds + asked.elapsed().as_secs_f64());
        let line = String::from_utf8_lossy(&line);
        let shown = || excerpt(trim(&line), 120);
        let cells = cells_in(trim(&line)).ok_or_else(|| {
            format!(
                "its reply is no object with row and col, or cells, counted from 0: {}",
                shown()
            )
        })?;
        if self.process.wrote_more() {
            return Err(format!("it wrote more than one line, after {}", shown()));
        }
        Ok(cells)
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
