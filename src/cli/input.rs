//! Reading a user's file, whatever it holds.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::console::{Failure, Outcome};
use crate::board::Layout;
use crate::formats::text::{self, Encoding};
use crate::formats::{self, Content, Format};
use crate::game::Game;
use crate::protocol::save::Save;

/// Room for the longest save, even as UTF-16.
const MOST_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Input {
    /// A board, position, replay or saved game; - for standard input
    file: PathBuf,
    /// The file's format [default: detected]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
}

/// A frontend's saved game, or the reply to `save`.
#[derive(Deserialize)]
struct Wrapped<'a> {
    #[serde(borrow)]
    save: &'a RawValue,
}

impl Input {
    pub fn bytes(&self) -> Outcome<Vec<u8>> {
        let source: Box<dyn Read> = match self.file.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(&self.file).map_err(|error| self.failure(error))?),
        };
        let mut bytes = Vec::new();
        match source
            .take(MOST_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| self.failure(error))?
        {
            length if length as u64 > MOST_BYTES => {
                Err(self.failure("it is past the limit of 64 MiB"))
            }
            _ => Ok(bytes),
        }
    }

    pub fn content_of(&self, bytes: &[u8]) -> Outcome<Content> {
        let decoded = Encoding::of(bytes).decode(bytes);
        let json = text::trim(&decoded);
        // The formats go first, since a binary MBF that is 123 wide begins with a brace too.
        match formats::read(bytes, self.from, Default::default()) {
            Err(_) if formats::is_json(json) => {
                let save = serde_json::from_str(json).map_or(json, |Wrapped { save }| save.get());
                Ok(Content::Game(Box::new(Save::load(save).map_err(|error| self.failure(error))?)))
            }
            content => content.map_err(|fault| self.failure(fault)),
        }
    }

    pub fn content(&self) -> Outcome<Content> {
        self.content_of(&self.bytes()?)
    }

    /// The file's game, on a clock at time 0.
    pub fn game(&self, content: Content) -> Outcome<Game> {
        content.into_game(Default::default()).map_err(|fault| self.failure(fault))
    }

    pub fn layout<'a>(&self, game: &'a Game) -> Outcome<&'a Layout> {
        game.layout().ok_or_else(|| {
            self.failure("this game has no mines yet: they are laid at the first open")
        })
    }

    pub fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        let name =
            if self.file == Path::new("-") { Path::new("standard input") } else { &self.file };
        Failure::in_file(name, cause)
    }
}
