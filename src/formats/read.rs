//! The one entry point for reading a file: it detects the format and calls that format's reader.

use super::content::Content;
use super::error::{ErrorKind, FormatError, Result};
use super::timing::LatestClick;
use super::{
    Format, ReadOptions, avf, drawing, evf, mbf, metasweeper, mine, mvf, rawvf, rmv, tatham, text,
    zini,
};
use crate::board::{MAX_SIDE, RowsError, Side};
use crate::game::Rules;
use crate::replay::Replay;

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
            let format = detect_format(bytes)?;
            read_as(format, bytes, options).map_err(|e| add_mbf_error(format, bytes, e))?
        }
    };
    check_index(options.index.unwrap_or(0), content.games())?;
    content.check_mines(options.mines)?;
    let Some(is_cut) = options.cut else { return Ok(content) };
    Ok(content.cut_at(Side::ALL.into_iter().filter(|&side| is_cut[side as usize]).collect()))
}

fn read_as(format: Format, bytes: &[u8], options: &ReadOptions) -> Result<Content> {
    let (text, rules) = (|| text::decode(bytes), options.rules);
    let laid =
        |(layout, notes)| Ok(Content::of_layout(format, layout, None, rules).with_notes(notes));
    let shown = |(shown, notes)| Ok(Content::of_position(format, shown, rules).with_notes(notes));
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
                .with_notes(notes))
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
            let files = evf::set_files(bytes).map_err(|error| unreadable(format, error))?;
            let (index, games) = (options.index.unwrap_or(0), files.len());
            check_index(index, games)?;
            let note = (options.index.is_none() && games > 1)
                .then(|| format!("The file holds {games} games, and the first was read."));
            Ok(binary(evf::read, files[index])?.with_game_count(games).with_notes(note))
        }
        #[cfg(feature = "protocol")]
        Format::Save => super::json::read(&text(), options, read_without_total),
        #[cfg(not(feature = "protocol"))]
        Format::Save => Err(super::write::needs_json()),
    }
}

/// Counts a file's games without playing them.
pub fn count_games(bytes: &[u8]) -> usize {
    evf::set_files(bytes).ok().filter(|_| evf::is_set(bytes)).map_or(1, |files| files.len())
}

/// Returns whether the text is one line with a board in it, as a command's argument may be.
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

/// Refuses a replay whose time runs backwards before the end of the game.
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

// Detecting the format

/// This exceeds the length of the largest board's game ID, so a longer line is refused unread.
const MAX_LINE_BYTES: usize = MAX_SIDE * MAX_SIDE;

/// Detects a file's format. Every drawn board is reported as [`Format::Position`], since only the
/// drawing reader can tell a position from a grid.
fn detect_format(bytes: &[u8]) -> Result<Format> {
    if let Some(format) = binary_format(bytes) {
        return Ok(format);
    }
    let text = text::decode(bytes);
    let head = text::head(&text);
    if text::is_json_object(head) {
        Ok(Format::Save)
    } else if rawvf::is_rawvf(head) {
        Ok(Format::Rawvf)
    } else if text::is_binary(head) {
        damaged_binary_format(bytes)
    } else if text::lines(head).any(|line| line.text.len() > MAX_LINE_BYTES) {
        Err(RowsError::TooLarge.into())
    } else {
        Ok(board_format(head))
    }
}

fn binary_format(bytes: &[u8]) -> Option<Format> {
    let is_modified_mvf =
        || bytes.starts_with(&mvf::MODIFIED_SIGNATURE) && mvf::read(bytes).is_ok();
    match bytes {
        _ if mbf::read_binary(bytes).is_ok() => Some(Format::Mbf),
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Some(Format::Image),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Format::Image),
        _ if bytes.starts_with(rmv::SIGNATURE) => Some(Format::Rmv),
        _ if bytes.starts_with(&mvf::SIGNATURE) || is_modified_mvf() => Some(Format::Mvf),
        _ if evf::is_set(bytes) => Some(Format::Evfs),
        [0..=evf::LATEST_VERSION, ..] => Some(Format::Evf),
        _ if mvf::has_early_board(bytes) => Some(Format::Mvf),
        _ => avf::is_avf(bytes).then_some(Format::Avf),
    }
}

/// Guesses the format of a damaged binary file, so that its reader can say what is wrong.
fn damaged_binary_format(bytes: &[u8]) -> Result<Format> {
    if avf::has_level(bytes) {
        Ok(Format::Avf)
    } else if mbf::has_header(bytes) {
        Ok(Format::Mbf)
    } else {
        Err(FormatError::new(
            "this is binary, but not MBF, a PNG, JPEG or WebP picture, or an AVF, RMV, EVF or MVF \
             replay. If it is text, save it as UTF-8",
        ))
    }
}

/// Detects the format of a board in text. Unknown text is treated as a drawing, whose reader will
/// say what is wrong.
fn board_format(text: &str) -> Format {
    let is_drawn = drawing::is_plainly_drawn(text);
    if metasweeper::is_board(text) {
        Format::Board
    } else if !is_drawn && tatham::holds_id(text) {
        Format::Tatham
    } else if !is_drawn && zini::holds_link(text) {
        Format::Zini
    } else if !is_drawn && mine::holds_link(text) || is_mine_file(text) {
        Format::Mine
    } else if mbf::is_spaced_hex(text) || !is_drawn && mbf::is_hex(text) {
        Format::Mbf
    } else {
        Format::Position
    }
}

/// Below a header such as `30x16x99`, the rows may be in `.mine`'s letters or in any other style.
fn is_mine_file(text: &str) -> bool {
    let has_its_letters = || text.contains('H') && !text.contains(['#', '*']);
    mine::has_header(text)
        && (mine::read_rows(text).is_ok()
            || has_its_letters() && drawing::read(text, &ReadOptions::default()).is_err())
}

/// Extends a replay's error with the reason why the file is not MBF either, if it begins like MBF.
fn add_mbf_error(format: Format, bytes: &[u8], error: FormatError) -> FormatError {
    let is_weak = matches!(format, Format::Avf | Format::Evf | Format::Mvf);
    match mbf::read_binary(bytes) {
        Err(as_mbf) if is_weak && mbf::has_header(bytes) => {
            error.reworded(|cause| format!("{cause}; and {as_mbf}"))
        }
        _ => error,
    }
}
