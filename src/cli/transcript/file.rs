//! Finding, reading and storing transcripts. A file is read one exchange at a time, and only the
//! replies that change are rewritten.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;
use serde_json::value::RawValue;
use walkdir::{DirEntry, WalkDir};

use crate::cli::console::{Failure, Outcome};
use crate::formats::text::{self, quote};
use crate::protocol::request_on;

/// Why a file is not a transcript.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Malformed {
    /// Lines are numbered from 1.
    pub line: usize,
    cause: String,
}

/// A line as it was stored, with its ending.
pub struct Line {
    /// Lines are numbered from 1.
    pub number: usize,
    stored: String,
}

impl Line {
    fn marker(&self) -> Option<char> {
        text::trim(&self.stored).chars().next()
    }

    fn malformed(&self, cause: impl Into<String>) -> Malformed {
        Malformed { line: self.number, cause: cause.into() }
    }
}

/// A request, the reply that the transcript expects if it has one yet, and the comments round them.
pub struct Exchange {
    lines: Vec<Line>,
    request: usize,
    reply: Option<usize>,
}

impl Exchange {
    pub fn request_line(&self) -> usize {
        self.lines[self.request].number
    }

    /// Returns the line of the reply, or else of the request.
    pub fn last_line(&self) -> usize {
        self.lines[self.reply.unwrap_or(self.request)].number
    }

    /// Returns the request as it was written, valid or not, without its marker and line ending.
    pub fn request(&self) -> &str {
        let request = self.lines[self.request].stored.split_once('>').unwrap_or_default().1;
        request.strip_prefix(' ').unwrap_or(request).trim_end_matches(['\r', '\n'])
    }

    /// Returns the expected reply, if there is one.
    pub fn reply(&self) -> Result<Option<&RawValue>, Malformed> {
        let Some(line) = self.reply.map(|reply| &self.lines[reply]) else { return Ok(None) };
        let problem = match serde_json::from_str::<&RawValue>(&text::trim(&line.stored)[1..]) {
            Ok(reply) if reply.get().starts_with('{') => return Ok(Some(reply)),
            Ok(_) => "a JSON object".into(),
            Err(error) => format!("JSON at column {}", error.column() + 1),
        };
        let advice = "correct it, or delete the line and run \"minewire transcript update\"";
        Err(line.malformed(format!("this reply is not {problem}: {advice}")))
    }

    /// Returns whether the request deals a board that differs from run to run.
    pub fn is_unseeded(&self) -> bool {
        serde_json::from_str(self.request()).is_ok_and(|request| is_unseeded(&request))
    }

    /// Returns the ending of the exchange's first line, if it has one.
    pub fn line_ending(&self) -> Option<&'static str> {
        ["\r\n", "\n", "\r"].into_iter().find(|ending| self.lines[0].stored.ends_with(ending))
    }

    /// Replaces the expected reply, or adds one after the request if there is none.
    pub fn set_reply(&mut self, reply: &str, ending: &str) {
        let stored = &mut self.lines[self.reply.unwrap_or(self.request)].stored;
        *stored = match self.reply {
            Some(_) => format!("< {reply}{ending}"),
            None => format!("{}{ending}< {reply}{ending}", stored.trim_end_matches(['\r', '\n'])),
        };
    }

    /// Returns the exchange's lines as they are to be stored.
    pub fn stored(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.stored.as_str())
    }
}

pub fn is_unseeded(request: &Value) -> bool {
    let deals = request["cmd"] == "new" || request["cmd"] == "generate";
    deals && request["seed"].is_null() && request["layout"].is_null()
}

/// Returns the exchanges of a file, which is UTF-8 unless a byte-order mark says otherwise.
pub fn exchanges(file: impl Read) -> impl Iterator<Item = Result<Exchange, Malformed>> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    let mut lines = lines(BufReader::new(text)).peekable();
    std::iter::from_fn(move || next_exchange(&mut lines).transpose())
}

/// Lines end in LF, or in CR if the file has no LF.
fn lines(mut text: impl BufRead) -> impl Iterator<Item = Result<Line, Malformed>> {
    let up_to_lf = std::iter::from_fn(move || {
        let mut line = String::new();
        text.read_line(&mut line).map(|length| (length > 0).then_some(line)).transpose()
    });
    let lines = up_to_lf.enumerate().flat_map(|(index, line)| match line {
        Ok(whole) if index == 0 && !whole.ends_with('\n') => {
            whole.split_inclusive('\r').map(|line| Ok(line.into())).collect()
        }
        line => vec![line],
    });
    lines.zip(1..).map(|(stored, number)| match stored {
        Ok(stored) => Ok(Line { number, stored }),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(Malformed { line: number, cause: "this is not UTF-8: save it as UTF-8".into() })
        }
        Err(error) => Err(Malformed { line: number, cause: error.to_string() }),
    })
}

/// Reads one exchange, which runs up to the next request.
fn next_exchange(
    rest: &mut Peekable<impl Iterator<Item = Result<Line, Malformed>>>,
) -> Result<Option<Exchange>, Malformed> {
    let is_request = |line: &Result<Line, _>| line.as_ref().is_ok_and(|l| l.marker() == Some('>'));
    let (mut lines, mut request, mut reply) = (Vec::new(), None, None);
    while let Some(line) =
        rest.next_if(|line| request.is_none() || !is_request(line)).transpose()?
    {
        match line.marker() {
            None | Some('#') => {}
            Some('>') => request = Some(lines.len()),
            Some('<') if request.is_some() && reply.is_none() => reply = Some(lines.len()),
            Some(_) => return Err(misplaced(&line)),
        }
        lines.push(line);
    }
    request.map(|request| checked(Exchange { lines, request, reply })).transpose()
}

fn misplaced(line: &Line) -> Malformed {
    line.malformed(match text::trim(&line.stored) {
        text if text.starts_with('<') => {
            "this reply has no request: put a \"> \" line before it".into()
        }
        text if text.contains('\0') => "this is not UTF-8: save it as UTF-8".into(),
        text => format!("a line begins with \">\", \"<\" or \"#\", not {}", quote(text)),
    })
}

fn checked(exchange: Exchange) -> Result<Exchange, Malformed> {
    if request_on(exchange.request().as_bytes()).is_none() {
        let line = &exchange.lines[exchange.request];
        return Err(line.malformed("this request is blank, so it gets no reply: remove it"));
    }
    Ok(exchange)
}

// Storing

/// Replaces a transcript's text, in the encoding that it has.
pub fn store(path: &Path, text: &str) -> io::Result<()> {
    let mut start = Vec::new();
    File::open(path)?.take(3).read_to_end(&mut start)?;
    replace(path, &encode_like(&start, text))
}

/// Encodes `text` like a file that begins with `start`, including any byte-order mark.
fn encode_like(start: &[u8], text: &str) -> Vec<u8> {
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match start {
        [0xff, 0xfe, ..] => units().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => units().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

/// Replaces a file's content all at once, or not at all. Links and permissions are kept.
fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(content)?;
    file.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

// Finding

/// Returns each file that is named, and the transcripts in and below each folder, in order of name.
pub fn find_transcripts(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() { found.extend(in_folder(path)?) } else { found.push(path.clone()) }
    }
    Ok(found)
}

fn in_folder(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(visible);
    let paths = entries.map(|entry| entry.map(DirEntry::into_path).map_err(Failure::new));
    let mut found = paths.collect::<Outcome<Vec<_>>>()?;
    found.retain(|path| is_transcript(path));
    if found.is_empty() {
        return Err(Failure::in_file(
            folder,
            "no transcript (*.txt or *.transcript) in this folder",
        ));
    }
    Ok(found)
}

fn is_transcript(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && ["txt", "transcript"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
