//! A match's log holds one JSON line for each game, so that matches can be resumed and merged.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use fs4::{FileExt, TryLockError};
use same_file::Handle;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::cli::board_args::BoardSettings;
use crate::cli::console::{Failure, Outcome, complain};
use crate::formats::text::{decode, trim};
use crate::runner::bot::{Forfeit, Replies};

/// Each line is written in the oldest format that can hold its settings, so that an older release
/// either reads it correctly or refuses it.
const NEWEST_FORMAT: u64 = 2;

/// Every line of a log begins with these bytes.
const LINE_START: &[u8] = br#"{"format":"#;
const MAX_LINE_BYTES: u64 = 64 << 20;

/// One board, as every bot played it: a line of the log.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u64,
    pub seed: u64,
    /// There is one result for each bot.
    pub results: Vec<BotResult>,
    /// This is the run's `--seed`, which lets a run with a random seed be resumed.
    pub first_seed: u64,
    pub settings: Settings,
}

/// Games belong to one match only if they share these settings.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub bots: Vec<String>,
    #[serde(flatten)]
    pub board: BoardSettings,
    pub timeout: f64,
}

impl Settings {
    /// Refuses a game that was played with other settings, and names the first that differs.
    pub fn check(&self, played: &Self) -> Result<(), String> {
        if self == played {
            return Ok(());
        }
        let [ours, theirs] = [self, played].map(|settings| serde_json::json!(settings));
        let mut names = [&ours, &theirs].into_iter().filter_map(Value::as_object).flatten();
        let name = names.find(|&(name, _)| ours[name] != theirs[name]).map_or("", |(name, _)| name);
        Err(format!("this game was played with {name} {}, not {}", theirs[name], ours[name]))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BotResult {
    pub won: bool,
    /// This is the game's [`Score::luck`](crate::players::Score::luck).
    #[serde(rename = "luck")]
    pub correction: f64,
    /// The win chance that its guesses gave away.
    #[serde(rename = "loss")]
    pub cost: f64,
    pub needless_guesses: u64,
    #[serde(flatten)]
    pub replies: Replies,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// The cells that were opened, in order, each as `row * cols + col`. Older logs have none.
    #[serde(default)]
    pub opens: Vec<u32>,
}

impl BotResult {
    pub fn adjusted(&self) -> f64 {
        f64::from(self.won) - self.correction
    }
}

/// This is an open log, locked against other matches.
pub struct Log {
    path: PathBuf,
    file: File,
}

impl Log {
    /// Opens or creates a log, and calls `take` with each game in it.
    pub fn open(path: &Path, take: impl FnMut(Record) -> Result<(), String>) -> Outcome<Self> {
        let failure = |error| Failure::in_file(path, error);
        let mut file = open_locked(path).map_err(failure)?;
        let IntactPrefix { length, ends_in_newline } = read_from(&file, path, take)?;
        // Windows cannot shorten a file through a handle that only appends.
        File::options().write(true).open(path).and_then(|f| f.set_len(length)).map_err(failure)?;
        file.write_all(if ends_in_newline { b"" } else { b"\n" }).map_err(failure)?;
        Ok(Self { path: path.into(), file })
    }

    pub fn append(&mut self, record: &Record) -> Outcome {
        let line = serde_json::to_string(record).map_err(Failure::new)? + "\n";
        self.file.write_all(line.as_bytes()).map_err(|error| Failure::in_file(&self.path, error))
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    let is_stdout = || Handle::from_path(path).is_ok_and(|log| Handle::stdout().ok() == Some(log));
    if fs::metadata(path).is_ok_and(|found| !found.is_file() || is_stdout()) {
        return Err(io::Error::other("a log is read back, so it needs a regular file of its own"));
    }
    let file = File::options().read(true).append(true).create(true).open(path)?;
    match FileExt::try_lock(&file) {
        Err(TryLockError::WouldBlock) => Err(io::Error::other(
            "another match is writing this log: wait for it to end, or choose another log",
        )),
        // Some network file systems have no locks, and a match must still run there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Calls `take` with each game of a log, and does not change the file.
fn read(path: &Path, take: impl FnMut(Record) -> Result<(), String>) -> Outcome {
    let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
    read_from(&file, path, take).map(drop)
}

/// This describes the part of a log before any last line that was cut short by a kill.
struct IntactPrefix {
    length: u64,
    ends_in_newline: bool,
}

/// Reads a log's games. Two runs that shared an unlocked log wrote each game twice, so only the
/// first game of each seed is taken.
fn read_from(
    file: &File,
    path: &Path,
    mut take: impl FnMut(Record) -> Result<(), String>,
) -> Outcome<IntactPrefix> {
    let (mut reader, mut intact) =
        (BufReader::new(file), IntactPrefix { length: 0, ends_in_newline: true });
    let (mut seen, mut repeats) = (SeenGames::default(), 0);
    for number in 1.. {
        let at_line = |cause| format!("{}:{number}: {cause}", path.display());
        let mut line = Vec::new();
        let read = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        if read.map_err(|error| Failure::in_file(path, error))? == 0 {
            break;
        }
        match parse(&line) {
            Ok(Some(record)) if seen.insert(&record) => take(record),
            Ok(repeat) => {
                repeats += u64::from(repeat.is_some());
                Ok(())
            }
            Err(_) if is_cut_short(&line) => {
                complain(at_line("this game was cut short, and does not count".into()));
                break;
            }
            Err(cause) => Err(cause),
        }
        .map_err(|cause| Failure::new(at_line(cause)))?;
        intact.length += line.len() as u64;
        intact.ends_in_newline = line.ends_with(b"\n");
    }
    if repeats > 0 {
        let notice = "only the first game of each seed counts; repeats passed over";
        complain(format!("{}: {notice}: {repeats}", path.display()));
    }
    Ok(intact)
}

/// The seeds that a log has shown so far, under each of its settings.
#[derive(Default)]
struct SeenGames(Vec<(Settings, HashSet<u64>)>);

impl SeenGames {
    /// Records the game's seed, and returns whether it is new.
    fn insert(&mut self, Record { settings, seed, .. }: &Record) -> bool {
        if let Some((_, seeds)) = self.0.iter_mut().find(|(known, _)| known == settings) {
            return seeds.insert(*seed);
        }
        self.0.push((settings.clone(), HashSet::from([*seed])));
        true
    }
}

fn is_cut_short(line: &[u8]) -> bool {
    // `IgnoredAny` would call a number that ends at its point invalid, and not unfinished.
    let is_unfinished = serde_json::from_slice::<Value>(line).is_err_and(|e| e.is_eof());
    let is_last = !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE_BYTES;
    is_unfinished && is_last && line.iter().zip(LINE_START).all(|(a, b)| a == b)
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// Parses one line of a log. A blank line gives `None`.
fn parse(line: &[u8]) -> Result<Option<Record>, String> {
    let line = decode(line);
    let record: Record = match (trim(&line), serde_json::from_str(trim(&line))) {
        ("", _) => return Ok(None),
        (_, Ok(Version { format })) if format > NEWEST_FORMAT => {
            return Err(format!(
                "this log has format {format}, which is too new: upgrade minewire"
            ));
        }
        (text, _) => serde_json::from_str(text)
            .map_err(|error| format!("this is no game of a match: {error}"))?,
    };
    if record.results.is_empty() || record.results.len() != record.settings.bots.len() {
        return Err("this game does not have one result for each bot".into());
    }
    Ok(Some(record))
}

// Merging logs

/// Games with the same settings.
pub struct Games {
    pub settings: Settings,
    /// Each bot's result, by seed.
    pub results: BTreeMap<u64, Vec<BotResult>>,
}

/// Makes one match out of several logs. Logs of the same bots add their seeds together, and logs of
/// other bots are compared with those on the seeds that all have played.
///
/// Bots in different groups of logs count as different bots, whatever their commands.
pub fn merge(groups: &[&[PathBuf]]) -> Outcome<Games> {
    let mut parts = Vec::new();
    for paths in groups {
        let group_start = parts.len();
        for path in *paths {
            read(path, |record| add(&mut parts, group_start, record))?;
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

/// Joins the parts into one match, on the seeds that every part has.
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

#[cfg(test)]
mod tests {
    use super::is_cut_short;

    #[test]
    fn a_line_is_cut_short_at_every_byte() {
        let line = r#"{"format":1,"results":[{"won":false,"luck":-1.5e-7}],"stderr":"é\u001b\n"}"#;
        for kept in 1..=line.len() {
            assert_eq!(is_cut_short(&line.as_bytes()[..kept]), kept < line.len(), "{kept} bytes");
        }
    }
}
