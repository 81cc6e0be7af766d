//! `--keep` saves the games in which each bot gave away the most win chance.

use std::fs;
use std::path::{Path, PathBuf};

use super::log::{BotResult, Settings};
use crate::cli::board_args::Boards;
use crate::cli::console::{Failure, Outcome, complain};
use crate::formats::{self, Format};
use crate::game::{Game, Move, Status};

const KEPT_PER_BOT: usize = 5;

pub struct Keeper {
    folder: PathBuf,
    boards: Boards,
    /// For each bot, its costliest games, costliest first.
    kept: Vec<Vec<Kept>>,
    /// These files are to be deleted, since their games are no longer among the costliest.
    stale: Vec<PathBuf>,
}

#[derive(Clone)]
struct Kept {
    seed: u64,
    path: PathBuf,
    cost: f64,
    /// The result is held here until its game has been saved.
    unsaved: Option<BotResult>,
}

impl Keeper {
    pub fn new(folder: &Path, settings: &Settings) -> Outcome<Self> {
        let boards = settings.board.boards();
        let boards =
            boards.ok_or_else(|| Failure::new("no board has the settings of these logs"))?;
        fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
        let kept = vec![Vec::new(); settings.bots.len()];
        Ok(Self { folder: folder.into(), boards, kept, stale: Vec::new() })
    }

    /// Keeps each bot's game if it is among that bot's costliest, and drops the cheapest one to
    /// make room.
    pub fn offer(&mut self, seed: u64, results: Vec<BotResult>) {
        for (number, (kept, result)) in (1..).zip(self.kept.iter_mut().zip(results)) {
            let place =
                kept.partition_point(|other| (-other.cost, other.seed) < (-result.cost, seed));
            if place < KEPT_PER_BOT {
                let path = self.folder.join(format!("bot{number}-seed{seed}.json"));
                kept.insert(place, Kept { seed, path, cost: result.cost, unsaved: Some(result) });
                let dropped = kept.drain(KEPT_PER_BOT.min(kept.len())..);
                self.stale.extend(dropped.map(|dropped| dropped.path));
            }
        }
    }

    /// Makes the folder hold the games that are kept now.
    pub fn update_folder(&mut self) -> Outcome {
        for Kept { seed, path, unsaved, .. } in self.kept.iter_mut().flatten() {
            let Some(result) = unsaved.take() else { continue };
            match replay(&self.boards, *seed, &result) {
                Ok(game) => {
                    let save = formats::write(&game, Format::Save).map_err(Failure::new)?;
                    fs::write(&path, save).map_err(|error| Failure::in_file(path, error))?;
                }
                // An earlier run has already saved this game.
                Err(_) if path.exists() => {}
                Err(cause) => complain(format!(
                    "cannot keep {}: {cause}; play it again with --seed {seed} --games 1 and no --log",
                    path.display()
                )),
            }
        }
        for path in self.stale.drain(..) {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}

/// Rebuilds a game from its result.
fn replay(boards: &Boards, seed: u64, result: &BotResult) -> Result<Game, &'static str> {
    if result.opens.is_empty() {
        return Err("the log does not hold its moves");
    }
    let mut game = boards.game(seed);
    let is_legal = result.opens.iter().all(|&index| {
        game.size().nth(index as usize).is_some_and(|cell| game.play(Move::open(cell)).is_ok())
    });
    let ending = match result {
        BotResult { forfeit: Some(_), .. } => Status::Playing,
        BotResult { won: true, .. } => Status::Won,
        BotResult { won: false, .. } => Status::Lost,
    };
    let fits = is_legal && game.status() == ending;
    if fits { Ok(game) } else { Err("its moves do not fit the board that its seed deals now") }
}
