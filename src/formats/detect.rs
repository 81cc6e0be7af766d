//! Telling which format some text is in, and what a binary file is if it is not MBF.

use super::error::FormatError;
use super::{Format, mbf, mine, rawvf, tatham, text};

/// A header or an ID may have this many lines of title above it.
const TITLE_LINES: usize = 8;

/// Text that is in no format is taken for a grid, whose reader says what is wrong with it.
pub fn format_of(text: &str) -> Format {
    let top = || text::lines(text).take(TITLE_LINES + 1);
    let is_star_grid = || {
        text::lines(text).last().is_some_and(|line| {
            line.text.contains(['*', '.']) && !line.text.contains(char::is_alphabetic)
        })
    };
    if rawvf::is_replay(text) {
        Format::Rawvf
    } else if is_star_grid() {
        Format::Grid
    } else if top().any(|line| mine::header(&line).is_some()) {
        Format::Mine
    } else if top().any(|line| tatham::is_id(&line)) {
        Format::Tatham
    } else if mbf::is_hex(text) {
        Format::Mbf
    } else {
        Format::Grid
    }
}

/// Whether the text is a JSON object, as a save is.
pub fn is_json(text: &str) -> bool {
    text::trim(text).strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether decoded bytes were no text. A replay's header may hold anything, in any encoding.
pub fn is_binary(text: &str) -> bool {
    let is_odd = |c: char| matches!(c, '\0'..='\x08' | '\x0e'..='\x19' | '\x1c'..='\x1f');
    (text.starts_with("*rmv") || text.contains(is_odd)) && !rawvf::is_replay(text)
}

/// Why a binary file cannot be read, given why it is not MBF.
pub fn binary_fault(text: &str, as_mbf: &FormatError) -> FormatError {
    let advice = "convert it to RAWVF first, with a tool such as minesweeper-rawvf";
    FormatError::new(if text.starts_with("*rmv") {
        format!("this is a binary RMV replay from Viennasweeper: {advice}")
    } else if text.contains("Arbiter") || text.contains("RealTime") {
        format!("this is a binary AVF replay from Minesweeper Arbiter: {advice}")
    } else {
        format!(
            "this is binary, but not MBF ({as_mbf}). \
             If it is an AVF, RMV, EVF or MVF replay, {advice}"
        )
    })
}
