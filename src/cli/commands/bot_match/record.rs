//! One board, as every bot played it: a line of the log.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::cli::board_args::Boards;
use crate::deal::FirstClick;

/// Logs outlive releases: add a format rather than change this one.
pub const FORMAT: u64 = 1;

/// All that must be the same for games to be one match.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub bots: Vec<String>,
    pub rows: usize,
    pub cols: usize,
    pub mines: usize,
    pub first_click: FirstClick,
    pub no_guess: bool,
    pub start: Start,
    pub timeout: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub row: u16,
    pub col: u16,
}

impl Settings {
    pub fn of(&Boards { first, start }: &Boards, bots: &[String], timeout: Duration) -> Self {
        Self {
            bots: bots.into(),
            rows: first.size().rows(),
            cols: first.size().cols(),
            mines: first.mines(),
            first_click: first.first_click(),
            no_guess: first.no_guess(),
            start: Start { row: start.row, col: start.col },
            timeout: timeout.as_secs_f64(),
        }
    }

    /// The first way in which `other` differs, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if self == other {
            return None;
        }
        let [ours, theirs] = [self, other].map(|settings| serde_json::json!(settings));
        let (name, value) =
            theirs.as_object()?.iter().find(|&(name, value)| ours[name] != *value)?;
        Some(format!("this game was played with {name} {value}, not {}", ours[name]))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u64,
    pub seed: u64,
    /// One for each bot.
    pub results: Vec<BotResult>,
    /// The run's `--seed`, so that a run that drew it can go on.
    pub first_seed: u64,
    pub settings: Settings,
}

impl Record {
    pub fn new(settings: Settings, boards: &Boards, seed: u64, results: Vec<BotResult>) -> Self {
        Self { format: FORMAT, seed, results, first_seed: boards.first.seed(), settings }
    }
}

#[derive(Serialize, Deserialize)]
pub struct BotResult {
    pub won: bool,
    pub luck: f64,
    /// The win chance that its guesses gave away.
    pub loss: f64,
    pub needless_guesses: u64,
    /// Its replies, and the time that they took.
    pub moves: u64,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
}

impl BotResult {
    pub fn adjusted(&self) -> f64 {
        f64::from(self.won) - self.luck
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Forfeit {
    pub cause: String,
    /// The end of what the bot wrote there.
    pub stderr: String,
}
