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
        if lines.len() > MOST_LINES || filled.iter().any(is_too_long) {
            return Err(RowsError::TooLarge.into());
        }
        Ok(Self { header, rows: pick_rows(&filled)?, spaces })
    }
}

/// The numbers of the lines to look at: those below `header_line`, and inside any one code block.
fn region(text: &str, header_line: usize) -> Range<usize> {
    let fences = text::lines(text::head(text)).filter(is_fence).map(|line| line.number);
    match fences.take(3).collect::<Vec<_>>()[..] {
        [open, close] => open.max(header_line) + 1..close,
        _ => header_line + 1..usize::MAX,
    }
}

fn is_too_long(line: &Line) -> bool {
    line.raw.len() > MOST_LINE_BYTES && foreign_letters(line) < 3
}

fn is_fence(line: &Line) -> bool {
    line.text.starts_with("```") || line.text.starts_with("~~~")
}

/// The rows among lines that are not blank. They must follow one another.
fn pick_rows<'a>(lines: &[Line<'a>]) -> Result<Vec<Line<'a>>> {
    let wordless = Wordless::of(lines);
    // A spreadsheet's empty row, such as `,,,`, is a row only beside others.
    let mut blocks = lines
        .split(|line| !wordless.is_row(line))
        .filter(|block| block.iter().any(|row| width(row) > 0));
    let rows = blocks.next().ok_or_else(|| no_board(lines))?;
    let (first, last) = (rows[0].number, rows[rows.len() - 1].number);
    let is_beside = |line: &&Line| line.number + 1 == first || line.number == last + 1;
    if let Some(note) = lines.iter().filter(is_beside).find(|note| is_like_a_row(note, rows)) {
        return Err(note.error(format!(
            "{} could be a row: correct it, or part it from the board with a blank line",
            quote(note.text)
        )));
    }
    match (blocks.next(), lines.iter().find(|line| line.number > last)) {
        (Some(_), Some(note)) => Err(second_board(note)
            .reworded(|cause| format!("{} is no row, so {cause}", quote(note.text)))),
        _ => Ok(rows.into()),
    }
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

/// The lines that have no words, and what most of them are like.
struct Wordless<'a> {
    lines: Vec<Line<'a>>,
    width: usize,
    /// Whether the lines of that width are all stars and dots.
    is_star_grid: bool,
    /// Whether some two of the lines have no blank line between them.
    is_single_spaced: bool,
}

impl<'a> Wordless<'a> {
    fn of(lines: &[Line<'a>]) -> Self {
        let lines: Vec<_> = lines.iter().filter(|line| !has_words(line)).copied().collect();
        let common = commonest_width(&lines);
        let is_stars = |line: &Line| marks(line).all(|mark| matches!(mark, '*' | '.'));
        let is_star_grid = lines.iter().filter(|line| width(line) == common).all(is_stars);
        let is_single_spaced = lines.windows(2).any(|pair| pair[0].number + 1 == pair[1].number);
        Self { lines, width: common, is_star_grid, is_single_spaced }
    }

    fn has_line(&self, number: usize) -> bool {
        self.lines.binary_search_by_key(&number, |line| line.number).is_ok()
    }

    fn is_row(&self, line: &Line) -> bool {
        let fits = [0, self.width].contains(&width(line)) || text::size_on(line).is_some();
        self.has_line(line.number) && (fits || !self.is_stray(line))
    }

    /// Whether a line of another width is a short title, a rule or a date, and not a ragged row.
    fn is_stray(&self, line: &Line) -> bool {
        let has = |symbols: &str| marks(line).any(|mark| symbols.contains(mark));
        let is_apart = self.is_single_spaced
            && !self.has_line(line.number - 1)
            && !self.has_line(line.number + 1);
        let is_like_no_row = !marks(line).all(is_cell) || !has("#?xXhHfF*!.");
        foreign_letters(line) == 2
            || !has(CELLS)
            || is_apart && is_like_no_row
            || self.is_star_grid && !has("*.fF!") && !marks(line).all(|mark| mark.is_ascii_digit())
    }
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

/// Whether a note could be one of these rows with something added, or with a word for a cell.
fn is_like_a_row(note: &Line, rows: &[Line]) -> bool {
    let widest = rows.iter().max_by_key(|row| width(row)).unwrap_or(note);
    let (fields, board_width) = (fields(note, widest), fields(widest, widest).len());
    let cells = fields.iter().filter(|field| marks_in(field).map(is_cell).eq([true])).count();
    let others = fields.iter().filter(|field| marks_in(field).next().is_some()).count() - cells;
    let has_a_word_for_a_cell = fields.len() == board_width && cells >= others;
    board_width > 1 && (has_a_word_for_a_cell || holds_a_row(note, board_width))
}

/// A line's parts, if it is split as `row` is.
fn fields<'a>(line: &Line<'a>, row: &Line) -> Vec<&'a str> {
    let is_spaced = row.text.split_whitespace().count() == width(row);
    match [',', ';', '\t'].into_iter().find(|&separator| row.text.contains(separator)) {
        Some(separator) => line.raw.split(separator).take(MOST_LINE_BYTES).collect(),
        None if is_spaced => line.text.split_whitespace().take(MOST_LINE_BYTES).collect(),
        None => line.text.split_inclusive(|_| true).take(MOST_LINE_BYTES).collect(),
    }
}

/// Whether a note begins or ends with a whole row, as `121 <- here` does.
fn holds_a_row(note: &Line, board_width: usize) -> bool {
    let cells = |words: &mut dyn Iterator<Item = &str>| {
        let words = words.map(marks_in).take_while(|word| word.clone().all(is_cell));
        words.map(Iterator::count).sum::<usize>()
    };
    let words = note.text.split_whitespace();
    [cells(&mut words.clone()), cells(&mut words.rev())].contains(&board_width)
}

fn no_board(lines: &[Line]) -> FormatError {
    let Some(first) = lines.first() else { return RowsError::Empty.into() };
    if let Some(json) = lines.iter().find(|line| line.text.starts_with('{')) {
        json.error(
            "JSON is read only from a file that holds nothing else: remove what is around it",
        )
    } else if let Some(link) = lines.iter().find(|line| line.text.contains("://")) {
        link.error(
            "this link holds no game ID of Simon Tatham's Mines, the only kind that can be read: \
             paste the board's rows instead",
        )
    } else {
        first.error(format!(
            "{} is no row of a board, and none follows: draw a position with #, F and counts, \
             or a layout with * and .",
            quote(first.text)
        ))
    }
}
