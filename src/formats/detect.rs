//! Telling which format a file is in.

use super::content::Content;
use super::drawing::{self, Drawing};
use super::error::{ErrorKind, FormatError, Result};
use super::{Format, avf, evf, grid, mbf, mine, mvf, position, rawvf, rmv, tatham, text};
use crate::board::{MAX_SIDE, RowsError};

/// More than the game ID of the largest board, so that a longer line need not be looked into.
const MOST_LINE_BYTES: usize = MAX_SIDE * MAX_SIDE;

/// `mines` is the total, if the user gave one, which tells that a drawn board may be a position.
pub fn format_of(bytes: &[u8], mines: Option<usize>) -> Result<Format> {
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
    } else if text::lines(head).any(|line| line.text.len() > MOST_LINE_BYTES) {
        Err(RowsError::TooLarge.into())
    } else {
        Ok(board_format(head, mines))
    }
}

fn binary_format(bytes: &[u8]) -> Option<Format> {
    let is_modified_mvf =
        || bytes.starts_with(&mvf::MODIFIED_SIGNATURE) && mvf::read(bytes).is_ok();
    match bytes {
        _ if mbf::read_binary(bytes).is_ok() => Some(Format::Mbf),
        _ if bytes.starts_with(rmv::SIGNATURE) => Some(Format::Rmv),
        _ if bytes.starts_with(&mvf::SIGNATURE) || is_modified_mvf() => Some(Format::Mvf),
        _ if evf::set::is_set(bytes) => Some(Format::Evfs),
        [0..=evf::LATEST_VERSION, ..] => Some(Format::Evf),
        _ if mvf::has_early_board(bytes) => Some(Format::Mvf),
        _ => avf::is_avf(bytes).then_some(Format::Avf),
    }
}

/// The format whose reader can best say what is wrong.
fn damaged_binary_format(bytes: &[u8]) -> Result<Format> {
    if avf::has_level(bytes) {
        Ok(Format::Avf)
    } else if mbf::has_header(bytes) {
        Ok(Format::Mbf)
    } else {
        Err(FormatError::new(
            "this is binary, but not MBF, nor an AVF, RMV, EVF or MVF replay. \
             If it is text, save it as UTF-8",
        ))
    }
}

/// Text that is in no format is taken for a grid, whose reader says what is wrong with it.
fn board_format(text: &str, mines: Option<usize>) -> Format {
    let drawing = Drawing::find(text).ok();
    let is_drawn = drawing.as_ref().is_some_and(Drawing::is_plainly_a_board);
    let header = drawing::header(text);
    if !is_drawn && tatham::holds_id(text) {
        Format::Tatham
    } else if header.is_some() && is_mine_file(text, drawing.as_ref()) {
        Format::Mine
    } else if header.is_none() && (mbf::is_spaced_hex(text) || !is_drawn && mbf::is_hex(text)) {
        Format::Mbf
    } else if drawing.is_some_and(|it| is_position(&it, mines.or(header.map(|h| h.mines)))) {
        Format::Position
    } else {
        Format::Grid
    }
}

/// Below a header such as `30x16x99`, the rows may be in `.mine`'s letters or in any other style.
fn is_mine_file(text: &str, drawing: Option<&Drawing>) -> bool {
    mine::read(text).is_ok()
        || !drawing.is_some_and(|drawing| drawing.has("#*") || position::read(text, None).is_ok())
}

/// Stars, dots and counts alone are a layout, unless a total says that they are a position.
fn is_position(drawing: &Drawing, mines: Option<usize>) -> bool {
    let (has_counts, has_stars) = (drawing.has("12345678"), drawing.has("*"));
    // There, a size such as `2 2` could be a row of counts.
    let is_two_wide = drawing.rows.iter().all(|row| row.symbols().count() == 2);
    match mines {
        _ if drawing.has(position::TELLING_SYMBOLS) => true,
        _ if grid::has_contest_size(drawing) && (mines.is_none() || !is_two_wide) => false,
        Some(mines) => has_counts || !has_stars && mines > 0,
        None => has_counts && (drawing.has("-") || !has_stars && drawing.has(".")),
    }
}

/// Adds what else the file may be, where the signs of its format are weak.
pub fn note_rivals(format: Format, bytes: &[u8], read: Result<Content>) -> Result<Content> {
    match (format, read) {
        (Format::Avf | Format::Evf | Format::Mvf, Err(error)) if mbf::has_header(bytes) => {
            let as_mbf = mbf::read_binary(bytes).err().map(|error| format!("; and {error}"));
            Err(error.reworded(|cause| cause.to_owned() + &as_mbf.unwrap_or_default()))
        }
        (Format::Grid, read) if grid::could_be_position(&text::decode(bytes)) => {
            let needs = "a position with * for a flag, and needs the total of mines";
            let doubt = format!("this is a layout only if its format is given as grid; or {needs}");
            match read {
                Ok(content) => {
                    Ok(content.doubted(FormatError::new(doubt).of_kind(ErrorKind::MinesMissing)))
                }
                Err(error) => Err(error
                    .reworded(|cause| format!("{cause}; or this is {needs}"))
                    .of_kind(ErrorKind::MinesMissing)),
            }
        }
        (_, read) => read,
    }
}
