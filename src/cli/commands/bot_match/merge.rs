//! Making one match out of several logs.
//!
//! Logs of the same bots add their seeds together. Logs of other bots stand beside those, on the
//! seeds that all have played.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::log::{self, BotResult, Record, Settings};
use crate::cli::console::{Failure, Outcome, complain};

/// Games with the same settings.
pub struct Games {
    pub settings: Settings,
    /// Each bot's result, by seed.
    pub results: BTreeMap<u64, Vec<BotResult>>,
}

/// Bots in different groups of logs count as different bots, whatever their commands.
pub fn merge(groups: &[&[PathBuf]]) -> Outcome<Games> {
    let mut parts = Vec::new();
    for paths in groups {
        let group_start = parts.len();
        for path in *paths {
            log::read(path, |record| add(&mut parts, group_start, record))?;
        }
        if parts.len() == group_start && !paths.is_empty() {
            return Err(Failure::new("the logs hold no game"));
        }
    }
    join(parts)
}

/// Adds a game to the part of its group that has the same bots.
fn add(parts: &mut Vec<Games>, group_start: usize, record: Record) -> Result<(), String> {
    let Record { seed, results, settings, .. } = record;
    if let Some(first) = parts.first() {
        Settings { bots: settings.bots.clone(), ..first.settings }.check(&settings)?;
    }
    let Some(part) = parts[group_start..].iter_mut().find(|part| part.settings == settings) else {
        parts.push(Games { settings, results: BTreeMap::from([(seed, results)]) });
        return Ok(());
    };
    match part.results.insert(seed, results) {
        None => Ok(()),
        Some(_) => Err(format!(
            "seed {seed} has been counted already for these bots: the seeds must not overlap, \
             unless this log is given with --against"
        )),
    }
}

/// Puts all the parts' bots side by side.
fn join(parts: Vec<Games>) -> Outcome<Games> {
    let mut seeds: Vec<_> = parts.iter().flat_map(|part| part.results.keys().copied()).collect();
    seeds.sort_unstable();
    seeds.dedup();
    let joined = parts.into_iter().reduce(|mut all, mut part| {
        all.settings.bots.extend(part.settings.bots);
        all.results.retain(|seed, results| {
            part.results.remove(seed).map(|more| results.extend(more)).is_some()
        });
        all
    });
    let joined = joined.filter(|joined| !joined.results.is_empty());
    let joined = joined.ok_or_else(|| Failure::new("the logs' bots have no seed in common"))?;
    let left_out = seeds.len() - joined.results.len();
    if left_out > 0 {
        complain(format!("only the seeds that every bot played count; seeds left out: {left_out}"));
    }
    Ok(joined)
}
