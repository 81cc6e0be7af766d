//! The board links of the ZiNi Calculator and LlamaSweeper, such as `?b=55&m=202k1`.

use super::error::{FormatError, Result, claimed_size};
use super::text::{self, Line, link_field, natural, quote};
use crate::board::{Layout, Size};

const CALCULATOR: &str = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/";

/// The sizes that `b` gives by one digit, as rows and columns.
const LEVELS: [(&str, (usize, usize)); 3] = [("1", (9, 9)), ("2", (16, 16)), ("3", (16, 30))];

const CELLS_PER_DIGIT: usize = 5;
const RADIX: u32 = 1 << CELLS_PER_DIGIT;

pub fn write(layout: &Layout) -> String {
    let size = layout.size();
    let (rows, cols) = (size.rows(), size.cols());
    let width = rows.max(cols).to_string().len();
    let level = LEVELS.iter().find(|&&(_, sides)| sides == (rows, cols));
    let b = level.map_or(format!("{cols:0width$}{rows:0width$}"), |&(b, _)| b.into());
    let mut digits = vec![0; size.area().div_ceil(CELLS_PER_DIGIT)];
    for index in layout.mine_cells().map(|cell| size.index(cell)) {
        digits[index / CELLS_PER_DIGIT] |= bit(index);
    }
    let m: String = digits.into_iter().filter_map(|digit| char::from_digit(digit, RADIX)).collect();
    format!("{CALCULATOR}?b={b}&m={m}")
}

/// Returns a cell's bit within its digit.
fn bit(index: usize) -> u32 {
    RADIX >> (1 + index % CELLS_PER_DIGIT)
}

pub fn holds_link(text: &str) -> bool {
    text::lines(text).any(|line| link_on(line).is_some())
}

fn link_on(line: Line<'_>) -> Option<(Line<'_>, (&str, &str))> {
    let b = link_field(line.text, "b").filter(|b| natural(b).is_some())?;
    Some((line, (b, link_field(line.text, "m")?)))
}

pub fn read(text: &str) -> Result<(Layout, Vec<String>)> {
    let mut links = text::lines(text).filter_map(link_on);
    let missing = || FormatError::new("there is no link with a query such as ?b=55&m=202k1");
    let (line, fields) = links.next().ok_or_else(missing)?;
    if let Some((second, _)) = links.find(|&(_, other)| other != fields) {
        return Err(second.error("a second board's link begins here: keep one a file"));
    }
    let layout = read_size(fields.0).and_then(|size| read_mines(size, fields.1));
    Ok((layout.map_err(|error| error.on(&line))?, text::unused_lines(text, |n| n == line.number)))
}

fn read_size(b: &str) -> Result<Size> {
    if let Some(&(_, (rows, cols))) = LEVELS.iter().find(|&&(level, _)| level == b) {
        return claimed_size(rows, cols);
    }
    // The calculator pads only the shorter side, so a link that pads both is some other site's.
    let (cols, rows) = b.split_at(b.len() / 2);
    let is_padded_twice = cols.starts_with('0') && rows.starts_with('0');
    match natural(rows).zip(natural(cols)).filter(|_| !is_padded_twice) {
        Some((rows, cols)) => claimed_size(rows, cols),
        None => Err(FormatError::new(format!(
            "b={} is no size that the ZiNi Calculator writes: paste the board's rows instead",
            text::excerpt(b, 16)
        ))),
    }
}

fn read_mines(size: Size, m: &str) -> Result<Layout> {
    let (needed, found) = (size.area().div_ceil(CELLS_PER_DIGIT), m.len());
    if found != needed {
        let cause = format!("this size takes {needed} characters after m=, but there are {found}");
        return Err(FormatError::new(format!("{cause}: copy the link again, whole")));
    }
    let digits: Option<Vec<_>> = m.chars().map(|digit| digit.to_digit(RADIX)).collect();
    let layout = digits.and_then(|digits| {
        let is_set = |index: usize| digits[index / CELLS_PER_DIGIT] & bit(index) != 0;
        let mines = size.cells().filter(|&cell| is_set(size.index(cell)));
        (!(size.area()..needed * CELLS_PER_DIGIT).any(is_set)).then(|| Layout::new(size, mines))
    });
    let damaged = format!("{} is not the mines of a board of this size: copy it again", quote(m));
    Ok(layout.ok_or(FormatError::new(damaged))?.playable()?)
}
