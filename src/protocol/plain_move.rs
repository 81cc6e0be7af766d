//! A short way in for a move that is written plainly, as nearly all requests are.
//!
//! It takes half the work of [`super::object`], and never refuses: any line that it does not take
//! goes that way instead. A test holds the two ways to the same replies.

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Deserializer};

use super::commands::Intent;
use super::scalars::{Coordinate, Id};
use super::words;
use crate::game::Mark;

/// No name in a line this short can be past its limit.
const LONGEST: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<'a> {
    cmd: &'a str,
    row: Option<u16>,
    col: Option<u16>,
    id: Option<u32>,
    game: Option<&'a str>,
    #[serde(default, deserialize_with = "mark")]
    mark: Option<Mark>,
}

/// Takes only a mark's name: `null` is fine in a flag, but an unknown field in an open.
fn mark<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Mark>, D::Error> {
    let name = <&str>::deserialize(deserializer)?;
    words::Mark::deserialize(StrDeserializer::new(name)).map(|mark| Some(mark.into()))
}

pub struct PlainMove<'a> {
    pub id: Option<Id>,
    pub cmd: &'static str,
    pub game: &'a str,
    pub at: (Coordinate, Coordinate),
    pub intent: Intent,
}

impl<'a> PlainMove<'a> {
    pub fn read(line: &'a [u8]) -> Option<Self> {
        let line = Some(line).filter(|line| line.len() <= LONGEST && line.starts_with(b"{"))?;
        let Fields { cmd, row, col, id, game, mark } =
            serde_json::from_str(str::from_utf8(line).ok()?).ok()?;
        let (cmd, intent) = match (cmd, mark) {
            ("open", None) => ("open", Intent::Open),
            ("chord", None) => ("chord", Intent::Chord),
            ("flag", mark) => ("flag", Intent::Flag(mark)),
            _ => return None,
        };
        let at = (Coordinate(row?.into()), Coordinate(col?.into()));
        Some(Self {
            id: id.map(|id| Id::Number(id.into())),
            cmd,
            game: game.unwrap_or(""),
            at,
            intent,
        })
    }
}
