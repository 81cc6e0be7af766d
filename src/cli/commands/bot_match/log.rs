//! A match's games as JSON lines: to go on from, and to merge.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::record::{FORMAT, Record};
use super::standings::Standings;
use crate::cli::console::{Failure, Outcome, complain};
use crate::formats::text::{decode, trim};

/// How every line begins.
const OPENING: &[u8] = br#"{"format":"#;

pub struct Log {
    path: PathBuf,
    file: File,
}

impl Log {
    /// Opens or makes a log, and shows `take` each game that it holds.
    pub fn open(path: &Path, take: impl FnMut(&Record) -> Result<(), String>) -> Outcome<Self> {
        let failure = |error| Failure::in_file(path, error);
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(failure)?;
        let Whole { length, ends_in_newline } = read(path, &file, take)?;
        file.set_len(length).map_err(failure)?;
        file.write_all(if ends_in_newline { b"" } else { b"\n" }).map_err(failure)?;
        Ok(Self { path: path.into(), file })
    }

    pub fn append(&mut self, record: &Record) -> Outcome {
        let line = serde_json::to_string(record).map_err(Failure::new)? + "\n";
        self.file.write_all(line.as_bytes()).map_err(|error| Failure::in_file(&self.path, error))
    }
}

/// The standings of one match that played all the games in these logs.
pub fn merge(paths: &[PathBuf]) -> Outcome<Standings> {
    let mut standings = None;
    for path in paths {
        let file = File::open(path).map_err(|error| Failure::in_file(path, error))?;
        read(path, &file, |record| {
            standings.get_or_insert_with(|| Standings::new(record.settings.clone())).add(record)
        })?;
    }
    standings.ok_or_else(|| Failure::new("the logs hold no game"))
}

/// The part of a log before any last line that a kill cut short.
struct Whole {
    length: u64,
    ends_in_newline: bool,
}

fn read(
    path: &Path,
    file: &File,
    mut take: impl FnMut(&Record) -> Result<(), String>,
) -> Outcome<Whole> {
    let (mut reader, mut whole) =
        (BufReader::new(file), Whole { length: 0, ends_in_newline: true });
    for number in 1.. {
        let mut line = Vec::new();
        let length =
            reader.read_until(b'\n', &mut line).map_err(|error| Failure::in_file(path, error))?;
        let at_line = |cause| format!("{}:{number}: {cause}", path.display());
        match parse(&line) {
            _ if length == 0 => break,
            Err(_) if is_cut_short(&line) => {
                complain(at_line("this game was cut short, and does not count".into()));
                break;
            }
            record => record.and_then(|record| record.iter().try_for_each(&mut take)),
        }
        .map_err(|cause| Failure::new(at_line(cause)))?;
        whole =
            Whole { length: whole.length + length as u64, ends_in_newline: line.ends_with(b"\n") };
    }
    Ok(whole)
}

fn is_cut_short(line: &[u8]) -> bool {
    // Not `IgnoredAny`, which calls a number that ends at its point invalid, and not unfinished.
    let is_unfinished = serde_json::from_slice::<Value>(line).is_err_and(|e| e.is_eof());
    is_unfinished && !line.ends_with(b"\n") && line.iter().zip(OPENING).all(|(a, b)| a == b)
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// `None` for a blank line.
fn parse(line: &[u8]) -> Result<Option<Record>, String> {
    let line = decode(line);
    match (trim(&line), serde_json::from_str(trim(&line))) {
        ("", _) => Ok(None),
        (_, Ok(Version { format })) if format > FORMAT => {
            Err(format!("this log has format {format}, which is too new: upgrade minewire"))
        }
        (text, _) => serde_json::from_str(text)
            .map_err(|error| format!("this is no game of a match: {error}")),
    }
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
