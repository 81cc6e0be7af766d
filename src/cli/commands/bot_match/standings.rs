//! The sums over a match's games, whose order makes no difference.

use rustc_hash::FxHashSet;

use super::record::{BotResult, Forfeit, Record, Settings};
use crate::players::Mean;

pub struct Standings {
    pub settings: Settings,
    seeds: FxHashSet<u64>,
    pub bots: Vec<Totals>,
}

/// One bot's sums.
#[derive(Clone, Default)]
pub struct Totals {
    pub wins: u64,
    pub forfeits: u64,
    /// The forfeit with the lowest seed.
    pub first_forfeit: Option<(u64, Forfeit)>,
    /// The loss and the seed of the game in which it gave most away.
    pub costliest: Option<(f64, u64)>,
    pub adjusted: Mean,
    /// Its adjusted result less the first bot's, on each board.
    pub difference: Mean,
    pub loss: Mean,
    pub needless_guesses: u64,
    pub moves: u64,
    pub seconds: f64,
}

impl Standings {
    pub fn new(settings: Settings) -> Self {
        let bots = vec![Totals::default(); settings.bots.len()];
        Self { settings, seeds: FxHashSet::default(), bots }
    }

    pub fn games(&self) -> u64 {
        self.seeds.len() as u64
    }

    pub fn has(&self, seed: u64) -> bool {
        self.seeds.contains(&seed)
    }

    pub fn lowest_seed(&self) -> u64 {
        self.seeds.iter().copied().min().unwrap_or_default()
    }

    /// Refuses a game of another match, and a board that has been counted.
    pub fn add(&mut self, Record { seed, results, settings, .. }: &Record) -> Result<(), String> {
        self.settings.difference(settings).map_or(Ok(()), Err)?;
        if results.len() != self.bots.len() || results.is_empty() {
            return Err("this game does not have one result for each bot".into());
        } else if !self.seeds.insert(*seed) {
            return Err(format!(
                "seed {seed} has been counted already: the seeds must not overlap"
            ));
        }
        for (totals, result) in self.bots.iter_mut().zip(results) {
            totals.add(*seed, result, &results[0]);
        }
        Ok(())
    }
}

impl Totals {
    fn add(&mut self, seed: u64, result: &BotResult, first: &BotResult) {
        self.wins += u64::from(result.won);
        self.adjusted += result.adjusted();
        self.difference += result.adjusted() - first.adjusted();
        self.loss += result.loss;
        self.needless_guesses += result.needless_guesses;
        self.moves += result.moves;
        self.seconds += result.seconds;
        let (most, earliest) = self.costliest.unwrap_or((0.0, 0));
        if result.loss > most || result.loss == most && seed < earliest {
            self.costliest = Some((result.loss, seed));
        }
        if let Some(forfeit) = &result.forfeit {
            self.forfeits += 1;
            if self.first_forfeit.as_ref().is_none_or(|(earliest, _)| seed < *earliest) {
                self.first_forfeit = Some((seed, forfeit.clone()));
            }
        }
    }
}
