//! Telling a board's rows from the title, notes and code fences around them.
//!
//! A row with a typo in it must be refused, never dropped as a title. So a line is a row unless it
//! is plainly something else.

use std::ops::Range;

use super::{Drawing, second_board};
use crate::board::{MAX_SIDE, RowsError};
use crate::formats::error::{FormatError, Result};
use crate::formats::mine::Header;
use crate::formats::tatham;
use crate::formats::text::{self, Line, quote};

/// Every character that is a cell in some style.
const CELLS: &str = "#?xXhHfF*!.-012345678";

/// A header may have this many lines of title above it.
const TITLE_LINES: usize = 8;

/// Room for the largest board with quotes and separators, and for notes around it.
const MOST_LINES: usize = 4 * MAX_SIDE;
const MOST_LINE_BYTES: usize = 8 * MAX_SIDE;

pub fn is_cell(symbol: char) -> bool {
    CELLS.contains(symbol)
}

/// A line's characters, without those that part or quote cells.
pub fn marks(line: &Line) -> impl DoubleEndedIterator<Item = char> + Clone {
    marks_in(line.text)
}

fn marks_in(text: &str) -> impl DoubleEndedIterator<Item = char> + Clone {
    text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, ',' | ';' | '"'))
}

fn width(line: &Line) -> usize {
    marks(line).count()
}

/// The line such as `30x16x99` above the rows. Where `x` is a covered cell, `1x2x1` is a row.
pub fn header(text: &str) -> Option<Header<'_>> {
    let mut lines = text::lines(text);
    let header = lines.by_ref().take(TITLE_LINES + 1).find_map(Header::on)?;
    let is_header = !marks(&header.line).all(is_cell)
        || lines.clone().next().is_none_or(|next| width(&next) == header.cols)
        || lines.take(header.rows).any(|line| !has_words(&line) && line.text.contains(['#', 'H']));
    is_header.then_some(header)
}

impl<'a> Drawing<'a> {
    pub fn find(text: &'a str) -> Result<Self> {
        let header = header(text);
        let region = region(text, header.map_or(0, |header| header.line.number));
        let lines = text::all_lines(text).filter(|line| region.contains(&line.number));
        let lines: Vec<_> =
            lines.filter(|line| !line.raw.is_empty()).take(MOST_LINES + 1).collect();
        let (spaces, filled): (Vec<_>, Vec<_>) =
            lines.iter().partition(|line| line.text.is_empty());
        let rows = pick_rows(&filled)?;
        if lines.len() > MOST_LINES || rows.iter().any(|row| row.raw.len() > MOST_LINE_BYTES) {
            return Err(RowsError::TooLarge.into());
        }
        Ok(Self { header, rows, spaces })
    }
}

/// The numbers of the lines to look at: those below `header_line`, and inside any one code block.
fn region(text: &str, header_line: usize) -> Range<usize> {
    let fences = text::lines(text).filter(is_fence).map(|line| line.number);
    match fences.take(3).collect::<Vec<_>>()[..] {
        [open, close] => open.max(header_line) + 1..close,
        _ => header_line + 1..usize::MAX,
    }
}

fn is_fence(line: &Line) -> bool {
    line.text.starts_with("```") || line.text.starts_with("~~~")
}

/// The rows among lines that are not blank. They must follow one another.
fn pick_rows<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>> {
    let wordless: Vec<_> = lines.iter().filter(|line| !has_words(line)).copied().collect();
    let board_width = commonest_width(&wordless);
    let rows: Vec<_> = (0..wordless.len())
        .filter(|&index| !is_stray(&wordless, index, board_width))
        .map(|index| wordless[index])
        .collect();
    let (first, last) = rows.first().zip(rows.last()).ok_or_else(|| no_board(lines))?;
    for note in lines.iter().filter(|line| !rows.iter().any(|row| row.number == line.number)) {
        let is_beside = note.number + 1 == first.number || note.number == last.number + 1;
        if (first.number..last.number).contains(&note.number) {
            return Err(second_board(note)
                .reworded(|cause| format!("{} is no row, so {cause}", quote(note.text))));
        } else if is_beside && holds_a_row(note, board_width) {
            return Err(note.error(format!(
                "{} could be a row: put notes on lines of their own, after a blank one",
                quote(note.text)
            )));
        }
    }
    Ok(rows)
}

fn has_words(line: &Line) -> bool {
    foreign_letters(line) >= 3 || is_fence(line) || tatham::holds_id(line.text)
}

/// The number of different letters that are no cell, up to three.
fn foreign_letters(line: &Line) -> usize {
    let mut seen = Vec::new();
    let letters = marks(line).filter(|&mark| !is_cell(mark) && mark.is_alphabetic());
    for letter in letters.map(|letter| letter.to_ascii_lowercase()) {
        if seen.len() < 3 && !seen.contains(&letter) {
            seen.push(letter);
        }
    }
    seen.len()
}

/// The width that most rows have. A tie goes to lines that are all cells.
fn commonest_width(lines: &[Line]) -> usize {
    let mut widths: Vec<_> =
        lines.iter().map(|line| (width(line), marks(line).all(is_cell))).collect();
    widths.sort_unstable();
    let groups = widths.chunk_by(|a, b| a.0 == b.0).filter(|group| group[0].0 > 0);
    let commonest = groups.max_by_key(|group| (group.len(), group.iter().any(|width| width.1)));
    commonest.map_or(0, |group| group[0].0)
}

/// Whether a line without words is still no row, as a rule, a date or a short title is not.
fn is_stray(lines: &[Line], index: usize, board_width: usize) -> bool {
    let line = &lines[index];
    let has_touching = |lines: &[Line]| lines.windows(2).any(|w| w[0].number + 1 == w[1].number);
    let around = &lines[index.saturating_sub(1)..lines.len().min(index + 2)];
    let touches_another = around.iter().any(|other| other.number.abs_diff(line.number) == 1);
    ![0, board_width].contains(&width(line))
        && text::size_on(line).is_none()
        && (foreign_letters(line) == 2
            || !marks(line).any(is_cell)
            || !touches_another && has_touching(lines))
}

/// Whether a note begins or ends with a whole row, as `121 <- here` does.
fn holds_a_row(note: &Line, board_width: usize) -> bool {
    let cells = |words: &mut dyn Iterator<Item = &str>| {
        let words = words.map(marks_in).take_while(|word| word.clone().all(is_cell));
        words.map(Iterator::count).sum::<usize>()
    };
    let words = note.text.split_whitespace();
    board_width > 1 && [cells(&mut words.clone()), cells(&mut words.rev())].contains(&board_width)
}

fn no_board(lines: &[Line]) -> FormatError {
    match (lines.iter().find(|line| line.text.contains("://")), lines.first()) {
        (Some(link), _) => link.error(
            "this link holds no game ID of Simon Tatham's Mines, the only kind that can be read: \
             paste the board's rows instead",
        ),
        (None, Some(first)) => first.error(format!(
            "{} is no row of a board, and none follows: draw a position with #, F and counts, \
             or a layout with * and .",
            quote(first.text)
        )),
        (None, None) => RowsError::Empty.into(),
    }
}
