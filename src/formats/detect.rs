//! Telling which format a file is in.

use super::error::{FormatError, Result};
use super::{
    Format, ReadOptions, avf, drawing, evf, mbf, metasweeper, mine, mvf, rawvf, rmv, tatham, text,
    zini,
};
use crate::board::{MAX_SIDE, RowsError};

/// More than the game ID of the largest board, so that a longer line need not be looked into.
const MAX_LINE_BYTES: usize = MAX_SIDE * MAX_SIDE;

/// Any drawn board is [`Format::Position`] here, since only reading it tells it from a grid.
pub fn format_of(bytes: &[u8]) -> Result<Format> {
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
            "this is binary, but not MBF, a PNG, JPEG or WebP picture, or an AVF, RMV, EVF or MVF \
             replay. If it is text, save it as UTF-8",
        ))
    }
}

/// Text that is in no format is taken for a drawing, whose reader says what is wrong with it.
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

/// Adds to a replay's error why the file is not MBF either, if it begins as MBF does.
pub fn add_rival(format: Format, bytes: &[u8], error: FormatError) -> FormatError {
    let is_weak = matches!(format, Format::Avf | Format::Evf | Format::Mvf);
    match mbf::read_binary(bytes) {
        Err(as_mbf) if is_weak && mbf::has_header(bytes) => {
            error.reworded(|cause| format!("{cause}; and {as_mbf}"))
        }
        _ => error,
    }
}
