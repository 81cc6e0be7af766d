//! Each bot's costliest games, kept as saves. The folder is up to date after every game.

use std::fs;
use std::path::{Path, PathBuf};

use super::record::Record;
use crate::cli::console::{Failure, Outcome};
use crate::formats::{self, Format};
use crate::game::Game;

const KEPT: usize = 5;

pub struct Keeper {
    folder: PathBuf,
    /// For each bot, the loss and the seed of its kept games, costliest first.
    kept: Vec<Vec<(f64, u64)>>,
}

impl Keeper {
    pub fn new(folder: &Path) -> Outcome<Self> {
        fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
        Ok(Self { folder: folder.into(), kept: Vec::new() })
    }

    /// Takes in a game of an earlier run, if that run kept it.
    pub fn remember(&mut self, record: &Record) {
        for (bot, result) in record.results.iter().enumerate() {
            if self.path(bot, record.seed).exists() {
                self.rank(bot, result.loss, record.seed);
            }
        }
    }

    /// Keeps each bot's game if it is among its costliest, in place of the cheapest of those.
    pub fn offer(&mut self, record: &Record, games: &[Game]) -> Outcome {
        for (bot, (result, game)) in record.results.iter().zip(games).enumerate() {
            let dropped = self.rank(bot, result.loss, record.seed);
            if dropped != Some(record.seed) {
                let (path, save) =
                    (self.path(bot, record.seed), formats::write(game, Format::Save));
                fs::write(&path, save.map_err(Failure::new)?)
                    .map_err(|e| Failure::in_file(&path, e))?;
                let _ = dropped.map(|seed| fs::remove_file(self.path(bot, seed)));
            }
        }
        Ok(())
    }

    /// Adds a game to a bot's list, and gives the seed of any that falls off its end.
    fn rank(&mut self, bot: usize, loss: f64, seed: u64) -> Option<u64> {
        self.kept.resize(self.kept.len().max(bot + 1), Vec::new());
        let kept = &mut self.kept[bot];
        kept.push((loss, seed));
        kept.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        kept.drain(KEPT.min(kept.len())..).next().map(|(_, seed)| seed)
    }

    fn path(&self, bot: usize, seed: u64) -> PathBuf {
        self.folder.join(format!("bot{}-seed{seed}.json", bot + 1))
    }
}
