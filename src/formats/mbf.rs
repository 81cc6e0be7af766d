//! MBF: a width, a height, a number of mines and their places, as bytes or as hex text.

use super::binary::Reader;
use super::error::{FormatError, Result, byte_sides};
use super::text::{self, Line};
use crate::board::Layout;

pub fn write(layout: &Layout) -> Result<Vec<u8>> {
    let (rows, cols) = byte_sides(layout.size(), "MBF", "grid or tatham")?;
    let header = [[cols, rows], (layout.mines() as u16).to_be_bytes()];
    let places = layout.mine_cells().map(|cell| [cell.col as u8, cell.row as u8]);
    Ok(header.into_iter().chain(places).flatten().collect())
}

pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// Reads MBF as bytes or as hex text. The notes list any lines skipped around the hex.
pub fn read(bytes: &[u8]) -> Result<(Layout, Vec<String>)> {
    read_binary(bytes).map(|layout| (layout, Vec::new())).or_else(|error| {
        let text = text::decode(bytes);
        if text::is_binary(&text) { Err(error) } else { read_hex(&text) }
    })
}

pub fn read_binary(bytes: &[u8]) -> Result<Layout> {
    let layout = match (claimed_mines(bytes), bytes.len()) {
        (None, length) => Err(format!("its header takes 4 bytes, but there are only {length}")),
        (Some(mines), length) if length != 4 + 2 * mines => Err(format!(
            "its header says {mines} mines, which take {} bytes, but {} follow",
            2 * mines,
            length - 4
        )),
        _ => Reader::new(bytes, "mines").board(0).map_err(|error| error.to_string()),
    };
    layout.map_err(|cause| FormatError::new(format!("this cannot be read as MBF: {cause}")))
}

fn claimed_mines(bytes: &[u8]) -> Option<usize> {
    let &[_, _, high, low] = bytes.first_chunk()?;
    Some(u16::from_be_bytes([high, low]).into())
}

/// Returns whether the bytes begin with a board that can hold its mines, and are not far too many
/// for it.
pub fn has_header(bytes: &[u8]) -> bool {
    claimed_mines(bytes).is_some_and(|mines| {
        mines < usize::from(bytes[0]) * usize::from(bytes[1]) && bytes.len() <= 8 + 4 * mines
    })
}

fn read_hex(text: &str) -> Result<(Layout, Vec<String>)> {
    let first = below_title(text).next().map_or(0, |line| line.number);
    let (mut bytes, mut last) = (Vec::new(), first);
    for line in below_title(text) {
        let is_whole = claimed_mines(&bytes).is_some_and(|mines| bytes.len() == 4 + 2 * mines);
        if is_whole && !is_mostly_hex(&line) {
            break;
        }
        last = line.number;
        for word in line.text.split_whitespace() {
            let unreadable = |_| {
                line.error(format!("{} is not hex: write two digits a byte", text::quote(word)))
            };
            bytes.extend(hex::decode(word).map_err(unreadable)?);
        }
    }
    if bytes.is_empty() {
        return Err(FormatError::new("this is not MBF, either as bytes or as hex text"));
    }
    Ok((read_binary(&bytes)?, text::unused_lines(text, |n| (first..=last).contains(&n))))
}

/// Returns whether the text reads as hex, in bytes parted by spaces, which no drawn board does.
pub fn is_spaced_hex(text: &str) -> bool {
    below_title(text).next().is_some_and(|line| begins_with_header(line.text))
        && read_hex(text).is_ok()
}

/// Returns whether the text is meant as hex, even if it is damaged.
pub fn is_hex(text: &str) -> bool {
    let Some(first) = below_title(text).next() else { return false };
    let is_one_number = text::trim(text).len() >= 8
        && text::trim(text).bytes().all(|byte| byte.is_ascii_hexdigit())
        && first.text.contains(|digit| digit != '0');
    is_one_number || begins_with_header(first.text) && !text.contains('*') || read_hex(text).is_ok()
}

fn begins_with_header(line: &str) -> bool {
    let words = line.split_whitespace().take(4).filter(|word| word.len() == 2);
    hex::decode(words.collect::<String>()).is_ok_and(|bytes| has_header(&bytes))
}

fn below_title(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text::lines(text).skip_while(|line| !is_mostly_hex(line))
}

fn is_mostly_hex(line: &Line) -> bool {
    4 * line.symbols().filter(|symbol| !symbol.is_ascii_hexdigit()).count() < line.symbols().count()
}
