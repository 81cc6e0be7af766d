//! The one way to read a file.

use super::content::Content;
use super::error::{ErrorKind, FormatError, Result};
use super::timing::LatestClick;
use super::{
    Format, avf, detect, drawing, evf, mbf, metasweeper, mine, mvf, rawvf, rmv, tatham, text, zini,
};
use crate::board::Side;
use crate::game::Rules;
use crate::replay::Replay;

/// What [`read`] is told about a file. By default it works everything out from the bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The file's format. No other is then tried.
    pub format: Option<Format>,
    /// The total of mines, which a drawn position needs. Any other file must agree with it.
    pub mines: Option<usize>,
    /// The rules of the game that the file begins. A save keeps its own.
    pub rules: Rules,
    /// Which game to read, from 0, of a file that holds several. The default is the first.
    pub index: Option<usize>,
    /// Whether each of [`Side::ALL`] is cut, in place of what a picture shows.
    pub(crate) cut: Option<[bool; 4]>,
}

impl ReadOptions {
    /// The same options, for a file in that format.
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// The same options, for a board with that many mines.
    pub fn with_mines(self, mines: usize) -> Self {
        Self { mines: Some(mines), ..self }
    }

    /// The same options, for a game by those rules.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The same options, for that game of a file that holds several.
    pub fn with_index(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// The same options, for a position that may go on beyond exactly these sides. If there are
    /// any, it needs no total of mines.
    pub fn with_cut(self, sides: &[Side]) -> Self {
        Self { cut: Some(Side::ALL.map(|side| sides.contains(&side))), ..self }
    }
}

/// Reads a file in any [`Format`]. Text is UTF-8, or UTF-16 behind a byte-order mark.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Content> {
    let content = read_without_total(bytes, options)?;
    if content.cut().is_empty() {
        content.total()?;
    }
    Ok(content)
}

pub(super) fn read_without_total(bytes: &[u8], options: &ReadOptions) -> Result<Content> {
    let content = match options.format {
        Some(format) => read_as(format, bytes, options)?,
        None => {
            let format = detect::format_of(bytes)?;
            read_as(format, bytes, options).map_err(|e| detect::add_rival(format, bytes, e))?
        }
    };
    check_index(options.index.unwrap_or(0), content.games())?;
    content.check_mines(options.mines)?;
    let Some(is_cut) = options.cut else { return Ok(content) };
    Ok(content.cut_at(Side::ALL.into_iter().filter(|&side| is_cut[side as usize]).collect()))
}

fn read_as(format: Format, bytes: &[u8], options: &ReadOptions) -> Result<Content> {
    let (text, rules) = (|| text::decode(bytes), options.rules);
    let laid = |(layout, notes)| Ok(Content::of_layout(format, layout, None, rules).noting(notes));
    let shown = |(shown, notes)| Ok(Content::of_position(format, shown, rules).noting(notes));
    let played = |replay| Content::of_replay(format, replay, rules);
    let binary = |read: fn(&[u8]) -> Result<Replay>, bytes| {
        played(read(bytes).and_then(check_times).map_err(|error| unreadable(format, error))?)
    };
    match format {
        Format::Grid | Format::Position => drawing::read(&text(), options),
        Format::Mbf => laid(mbf::read(bytes)?),
        Format::Zini => laid(zini::read(&text())?),
        Format::Tatham => tatham::read(&text(), rules),
        Format::Board => metasweeper::read(&text(), rules),
        #[cfg(feature = "image")]
        Format::Image => {
            let (tiles, picture, notes) = super::image::read(bytes)?;
            let missing = FormatError::new("a picture does not give the total of mines");
            let mines = options.mines.ok_or(missing.of_kind(ErrorKind::MinesMissing));
            Ok(Content::of_picture(super::position::Shown::new(tiles, mines), picture, rules)
                .noting(notes))
        }
        #[cfg(not(feature = "image"))]
        Format::Image => Err(FormatError::new("this is a picture, and this build cannot read one")),
        Format::Mine => shown(mine::read(&text())?),
        Format::Rawvf => played(rawvf::read(bytes)?),
        Format::Avf => binary(avf::read, bytes),
        Format::Rmv => binary(rmv::read, bytes),
        Format::Evf => binary(evf::read, bytes),
        Format::Mvf => binary(mvf::read, bytes),
        Format::Evfs => {
            let files = evf::set::files(bytes).map_err(|error| unreadable(format, error))?;
            let (index, games) = (options.index.unwrap_or(0), files.len());
            check_index(index, games)?;
            let note = (options.index.is_none() && games > 1)
                .then(|| format!("The file holds {games} games, and the first was read."));
            Ok(binary(evf::read, files[index])?.one_of(games).noting(note))
        }
        #[cfg(feature = "protocol")]
        Format::Save => super::json::read(&text(), options),
        #[cfg(not(feature = "protocol"))]
        Format::Save => Err(super::write::needs_json()),
    }
}

/// How many games a file holds, as far as its outline shows.
pub fn count_games(bytes: &[u8]) -> usize {
    evf::set::files(bytes).ok().filter(|_| evf::set::is_set(bytes)).map_or(1, |files| files.len())
}

/// Whether the text is one line with a board in it, as a command's argument may be.
pub fn is_link_or_id(text: &str) -> bool {
    tatham::is_id(text) || zini::holds_link(text) || mine::holds_link(text)
}

fn check_index(index: usize, games: usize) -> Result<()> {
    let cause = match games {
        _ if index < games => return Ok(()),
        1 => format!("index is {index}, but the file holds only one game: leave it out"),
        _ => format!("index is {index}, but the file's games run from 0 to {}", games - 1),
    };
    Err(FormatError::new(cause).of_kind(ErrorKind::NoSuchGame))
}

/// What follows the game's end does not matter.
fn check_times(replay: Replay) -> Result<Replay> {
    let mut latest_click = LatestClick::default();
    match replay.events.iter().position(|event| !latest_click.follow(event)) {
        Some(index) if index < replay.playback(Rules::default())?.events_played => {
            Err(FormatError::new(format!("time runs backwards at its event {}", index + 1)))
        }
        _ => Ok(replay),
    }
}

fn unreadable(format: Format, error: FormatError) -> FormatError {
    error.reworded(|cause| format!("this cannot be read as an {format} replay: {cause}"))
}
