//! Reading a user's file, whatever it holds.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::console::{Failure, Outcome};
use crate::formats::text::excerpt;
use crate::formats::{self, Content, ErrorKind, Format, FormatError, ReadOptions};
use crate::game::Game;

/// Room for the longest save, even as UTF-16.
const MOST_BYTES: u64 = 64 << 20;

/// One file, and what the user has said about it.
#[derive(clap::Args)]
pub struct Input {
    /// A board, position, replay or saved game; a board ID; or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: InputOptions,
}

/// Any number of files.
#[derive(clap::Args)]
pub struct Inputs {
    /// Boards, replays or saved games; board IDs; or - for standard input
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
}

impl Inputs {
    /// The files, none of which has been read yet.
    pub fn each(self) -> Vec<Input> {
        self.files.into_iter().map(|file| Input { file, options: self.options }).collect()
    }
}

impl Input {
    pub fn content(&self) -> Outcome<Content> {
        let InputOptions { from, mines } = self.options;
        let options = ReadOptions { format: from, mines, ..ReadOptions::default() };
        let bytes = self.bytes().map_err(|error| self.failure(error))?;
        formats::read(&bytes, &options).map_err(|error| self.unusable(error))
    }

    /// The file's game, whose mines are dealt.
    pub fn game(&self) -> Outcome<Game> {
        let game = self.content()?.into_game().map_err(|error| self.unusable(error))?;
        if game.layout().is_some() {
            Ok(game)
        } else {
            Err(self.unusable(FormatError::not_dealt()))
        }
    }

    /// What to call the file.
    pub fn name(&self) -> String {
        match self.board_id() {
            Some(id) => excerpt(id, 40),
            None if self.file == Path::new("-") => "standard input".into(),
            None => self.file.display().to_string(),
        }
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::new(format!("{}: {cause}", self.name()))
    }

    /// A failure to use the file, with any flag or subcommand that would help.
    pub fn unusable(&self, error: FormatError) -> Failure {
        match error.kind() {
            ErrorKind::MinesMissing => self.failure(format!("{error}: add --mines")),
            ErrorKind::GameOver => {
                self.failure(format!("{error}: \"minewire review\" grades its moves"))
            }
            _ => self.failure(error),
        }
    }

    /// The argument, if it is a board ID and not a file's name.
    fn board_id(&self) -> Option<&str> {
        self.file.to_str().filter(|name| formats::is_board_id(name) && !self.file.exists())
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = match self.board_id() {
            Some(id) => Box::new(id.as_bytes()),
            None if self.file == Path::new("-") => Box::new(io::stdin()),
            None => Box::new(File::open(&self.file)?),
        };
        let mut bytes = Vec::new();
        if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(io::Error::other("it is past the limit of 64 MiB"));
        }
        Ok(bytes)
    }
}
