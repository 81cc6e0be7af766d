//! Reading a user's file, whatever it holds.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::console::{Failure, Outcome, complain};
use crate::board::Side;
use crate::formats::text::{decode, excerpt};
use crate::formats::{self, Content, ErrorKind, Format, FormatError, Inspection, ReadOptions};
use crate::game::Game;

/// The limit leaves room for the longest save, even in UTF-16.
const MAX_BYTES: u64 = 64 << 20;

/// The files of a folder that are taken for replays, besides any `.txt` that holds RAWVF.
const REPLAY_EXTENSIONS: [&str; 6] = ["avf", "evf", "evfs", "mvf", "rawvf", "rmv"];

/// One file, and what the user has said about it.
#[derive(clap::Args)]
pub struct Input {
    /// A board, position, replay, saved game or screenshot; a board ID or link; or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: InputOptions,
    /// The file's bytes, if they have been read already.
    #[arg(skip)]
    bytes: Option<Arc<[u8]>>,
}

/// Any number of files.
#[derive(clap::Args)]
pub struct Inputs {
    /// Boards, replays or saved games; folders of replays; board IDs; or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: InputOptions,
}

#[derive(Clone, Copy, clap::Args)]
struct InputOptions {
    /// The file's format [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// The total of mines, for a drawn position that does not give it
    #[arg(short, long)]
    mines: Option<usize>,
    /// Which game to read, from 0, of a file that holds several
    #[arg(long, value_name = "N")]
    index: Option<usize>,
}

impl Inputs {
    /// Expands the arguments into one input per game. A folder stands for the replays in it, and a
    /// set for its games.
    pub fn each(self) -> Vec<Input> {
        let files = self.files.into_iter().flat_map(replays_in);
        files.flat_map(|file| Input { file, options: self.options, bytes: None }.games()).collect()
    }
}

/// Lists the replays in and below a folder, or else returns the path itself. A path that cannot be
/// listed is kept, so that reading it reports the cause.
fn replays_in(path: PathBuf) -> Vec<PathBuf> {
    let entries = WalkDir::new(&path).min_depth(1).sort_by_file_name().into_iter();
    let found: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => Some(entry.into_path()).filter(|path| is_replay(path)),
            Err(error) => error.path().map(Path::to_owned),
        })
        .collect();
    if found.is_empty() { vec![path] } else { found }
}

fn is_replay(path: &Path) -> bool {
    let has = |wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
    let is_rawvf = || formats::is_rawvf(&decode(&start_of(path, 4096)));
    path.is_file() && (REPLAY_EXTENSIONS.into_iter().any(has) || has("txt") && is_rawvf())
}

/// Returns a file's first bytes, or none if it cannot be read.
fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(length).read_to_end(&mut start)).ok();
    start
}

impl Input {
    /// Reads the file, and prints the reader's notes on stderr. `cut` replaces the sides at which
    /// a picture seems to be cut.
    pub fn content(&self, cut: Option<&[Side]>) -> Outcome<Content> {
        let options = cut.map_or(self.options(), |sides| self.options().with_cut(sides));
        self.read_with(formats::read, options).inspect(|content| self.report(content.notes()))
    }

    pub fn inspect(&self) -> Outcome<Inspection> {
        self.read_with(formats::inspect, self.options())
    }

    /// Prints the reader's notes on stderr.
    pub fn report(&self, notes: &[String]) {
        notes.iter().for_each(|note| complain(format!("{}: {note}", self.name())));
    }

    fn options(&self) -> ReadOptions {
        let InputOptions { from, mines, index } = self.options;
        ReadOptions { format: from, mines, index, ..ReadOptions::default() }
    }

    fn read_with<T>(
        &self,
        read: fn(&[u8], &ReadOptions) -> Result<T, FormatError>,
        options: ReadOptions,
    ) -> Outcome<T> {
        let bytes = self.bytes().map_err(|error| self.failure(error))?;
        read(&bytes, &options).map_err(|error| self.unusable(error))
    }

    /// Splits the input into one input for each of the file's games.
    fn games(self) -> Vec<Self> {
        // Only an EVFS set holds several games, and its first byte is 0. A pipe cannot be read
        // twice, so its bytes are kept.
        let may_be_set = self.is_stdin() || self.file.is_file() && start_of(&self.file, 1) == [0];
        let bytes = (may_be_set && self.options.index.is_none()).then(|| self.bytes());
        let Some(Ok(bytes)) = bytes else { return vec![self] };
        let games = formats::count_games(&bytes);
        let game = |index| Self {
            file: self.file.clone(),
            options: InputOptions { index: (games > 1).then_some(index), ..self.options },
            bytes: Some(bytes.clone()),
        };
        (0..games).map(game).collect()
    }

    /// Reads the file's game, whose mines must be dealt, and prints the reader's notes on stderr.
    pub fn game(&self) -> Outcome<Game> {
        let (game, notes) = self.game_and_notes()?;
        self.report(&notes);
        Ok(game)
    }

    pub fn game_and_notes(&self) -> Outcome<(Game, Vec<String>)> {
        let content = self.read_with(formats::read, self.options())?;
        let notes = content.notes().into();
        let game = content.into_game().map_err(|error| self.unusable(error))?;
        match game.layout() {
            Some(_) => Ok((game, notes)),
            None => Err(self.unusable(FormatError::not_dealt())),
        }
    }

    /// Names the file for a message, with the game's index if one was chosen.
    pub fn name(&self) -> String {
        let file = match self.board_id() {
            Some(id) => excerpt(id, 40),
            None if self.is_stdin() => "standard input".into(),
            None => self.file.display().to_string(),
        };
        self.options.index.map_or(file.clone(), |index| format!("{file}[{index}]"))
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::new(format!("{}: {cause}", self.name()))
    }

    /// Converts a reader's error into a failure, and suggests any flag or subcommand that would
    /// help.
    pub fn unusable(&self, error: FormatError) -> Failure {
        match error.kind() {
            ErrorKind::MinesMissing => self.failure(format!("{error}: add --mines")),
            ErrorKind::GameOver => {
                self.failure(format!("{error}: \"minewire review\" grades its moves"))
            }
            _ => self.failure(error),
        }
    }

    fn is_stdin(&self) -> bool {
        self.file == Path::new("-")
    }

    /// Returns the argument, if it is a board's ID or link and not a file's name.
    fn board_id(&self) -> Option<&str> {
        self.file.to_str().filter(|name| formats::is_link_or_id(name) && !self.file.exists())
    }

    fn bytes(&self) -> io::Result<Arc<[u8]>> {
        if let Some(bytes) = &self.bytes {
            return Ok(bytes.clone());
        }
        let source: Box<dyn Read> = match self.board_id() {
            Some(id) => Box::new(id.as_bytes()),
            None if self.is_stdin() => Box::new(io::stdin()),
            None if self.file.is_dir() => {
                return Err(io::Error::other("it is a folder, and no replay was read from it"));
            }
            None => Box::new(File::open(&self.file)?),
        };
        let mut bytes = Vec::new();
        if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(io::Error::other("it is past the limit of 64 MiB"));
        }
        Ok(bytes.into())
    }
}
