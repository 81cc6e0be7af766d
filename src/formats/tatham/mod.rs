//! The game IDs of Simon Tatham's Mines, such as `5x5:1,4,ma68efc8`.

mod find;

pub use find::{holds_id, is_id};

use sha1::{Digest, Sha1};

use super::content::Content;
use super::error::{FormatError, Result, claimed_size};
use super::text::{natural, quote};
use super::{Format, notes};
use crate::board::{Cell, Layout, Size};
use crate::game::Rules;
use find::Id;

/// The masked ID. It opens `start` when it is loaded, unless that is a mine.
pub fn write(layout: &Layout, start: Option<Cell>) -> String {
    let (size, start) = (layout.size(), start.filter(|&cell| !layout.is_mine(cell)));
    let mut bitmap = layout.bitmap();
    mask(&mut bitmap, size);
    let start = start.map_or(String::new(), |cell| format!("{},{},", cell.col, cell.row));
    format!(
        "{}x{}:{start}m{}",
        size.cols(),
        size.rows(),
        &hex::encode(bitmap)[..size.area().div_ceil(4)]
    )
}

/// A game on the ID's layout, with the cell opened that the ID opens.
pub fn read(text: &str, rules: Rules) -> Result<Content> {
    let id = find::find(text)?;
    let (layout, start) = read_id(&id).map_err(|error| error.on(&id.line))?;
    let notes = if find::is_mines_save(text) {
        vec!["Only the board and its first open were read from this save of Mines.".into()]
    } else {
        notes::unused_lines(text, |number| (id.line.number..=id.end).contains(&number))
    };
    let content = Content::of_layout(Format::Tatham, layout, start, rules).noting(notes);
    Ok(if find::is_promised(&id) { content.promised() } else { content })
}

fn read_id(&Id { cols, rows, ref description, .. }: &Id) -> Result<(Layout, Option<Cell>)> {
    let description = description.as_deref().ok_or_else(|| {
        FormatError::new("this is a random seed, which holds no mines: copy the game ID instead")
    })?;
    if description.starts_with('r') {
        return Err(FormatError::new(
            "this game has no mines yet: click once, and copy the game ID again",
        ));
    }
    let size = claimed_size(rows, cols)?;
    let (start, mines) = split_start(description, size)?;
    let layout = read_mines(mines, size)?.playable()?;
    match start {
        Some(cell) if layout.is_mine(cell) => Err(FormatError::new(
            "the first click is on a mine, so the ID is damaged: copy it again",
        )),
        _ => Ok((layout, start)),
    }
}

fn split_start(description: &str, size: Size) -> Result<(Option<Cell>, &str)> {
    if !description.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((None, description));
    }
    let mut parts = description.splitn(3, ',');
    let mut coordinate = || i64::try_from(natural(parts.next()?)?).ok();
    let start = coordinate().zip(coordinate()).and_then(|(x, y)| size.cell(y, x));
    let cause = || {
        format!(
            "{} does not begin with x,y, of a cell on the board: copy the ID again",
            quote(description)
        )
    };
    start.map(Some).zip(parts.next()).ok_or_else(|| FormatError::new(cause()))
}

fn read_mines(text: &str, size: Size) -> Result<Layout> {
    let digits = text.strip_prefix(['m', 'u']).unwrap_or(text);
    let (needed, found) = (size.area().div_ceil(4), digits.chars().count());
    if found != needed {
        return Err(FormatError::new(format!(
            "this size takes {needed} hex digits, but there are {found}: copy the ID again, whole"
        )));
    }
    let padded = format!("{digits}{}", "0".repeat(needed % 2));
    let damaged = || {
        FormatError::new(format!(
            "{} is not the hex of a board of this size: copy the ID again",
            quote(digits)
        ))
    };
    let mut bitmap = hex::decode(padded).map_err(|_| damaged())?;
    if text.starts_with('m') {
        unmask(&mut bitmap, size);
    }
    Layout::from_bitmap(size, &bitmap).ok_or_else(damaged)
}

fn mask(bitmap: &mut [u8], size: Size) {
    let (left, right) = bitmap.split_at_mut(bitmap.len() / 2);
    scramble(left, right);
    scramble(right, left);
    clear_spare_bits(right, size);
}

fn unmask(bitmap: &mut [u8], size: Size) {
    let (left, right) = bitmap.split_at_mut(bitmap.len() / 2);
    scramble(right, left);
    clear_spare_bits(right, size);
    scramble(left, right);
}

/// XORs `bytes` with SHA-1 of `key` and "0", then of `key` and "1", and so on.
fn scramble(bytes: &mut [u8], key: &[u8]) {
    let keyed = Sha1::new_with_prefix(key);
    for (counter, block) in bytes.chunks_mut(20).enumerate() {
        let stream = keyed.clone().chain_update(counter.to_string()).finalize();
        block.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
    }
}

fn clear_spare_bits(bytes: &mut [u8], size: Size) {
    if let Some(last) = bytes.last_mut() {
        *last &= 0xff << (size.area().next_multiple_of(8) - size.area());
    }
}
