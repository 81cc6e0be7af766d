//! Stage 2: telling a board's rows from the lines around them.
//!
//! A line that could be a row is never passed over. It is read as one, or it is refused.

use rustc_hash::FxHashSet;

use super::choices::Reading;
use super::labels::columns_labelled;
use super::markup::PlainLine;
use super::statement::Statement;
use super::symbols::{SEPARATORS, is_cell, marks};
use crate::board::RowsError;
use crate::formats::error::{FormatError, Result};
use crate::formats::notes::line_numbers;
use crate::formats::tatham;

pub const SECOND_BOARD: &str =
    "a second board seems to begin here: keep one board a file, with no gap in it";

pub struct Parts<'a> {
    /// A line of numbers above the rows, such as `30x16x99`, with which the board must agree.
    pub header: Option<Statement<'a>>,
    /// The rows, with the empty lines among and around them, which may be rows of empty cells.
    pub rows: Vec<PlainLine>,
    /// The titles and remarks.
    pub others: Vec<&'a PlainLine>,
}

pub fn sort<'a>(lines: &'a [PlainLine], reading: &mut Reading) -> Result<Parts<'a>> {
    let mut lines = without_rules(lines, reading);
    let header = take_header(&mut lines, reading)?;
    let board = Board::among(&lines).ok_or_else(|| no_board(&lines))?;
    let is_row: Vec<_> = lines.iter().map(|line| board.has_row(line)).collect();
    let first = is_row.iter().position(|&is_row| is_row).unwrap_or(0);
    let last = is_row.iter().rposition(|&is_row| is_row).unwrap_or(0);
    let near = lines[first].place.saturating_sub(board.spacing)..=lines[last].place + board.spacing;
    let mut others = Vec::new();
    for (index, &line) in lines.iter().enumerate().filter(|&(i, l)| !is_row[i] && !l.is_empty()) {
        let quoted = line.quoted();
        if (first..last).contains(&index) {
            return Err(line.error(format!("{quoted} is no row, so {SECOND_BOARD}")));
        } else if near.contains(&line.place) && board.resembles(line) {
            let remedy = "correct it, or part it from the board with a blank line";
            return Err(line.error(format!("{quoted} could be a row: {remedy}")));
        }
        others.push(line);
    }
    let start = lines[..first].iter().rposition(|line| !line.is_empty()).map_or(0, |at| at + 1);
    let end = last + 1 + lines[last + 1..].iter().take_while(|line| line.is_empty()).count();
    Ok(Parts { header, rows: lines[start..end].iter().copied().cloned().collect(), others })
}

/// Leaves out the lines that only frame or part the rows. Dashes as wide as a row may be cells.
fn without_rules<'a>(lines: &'a [PlainLine], reading: &mut Reading) -> Vec<&'a PlainLine> {
    let is_stroke =
        |line: &PlainLine| !line.is_empty() && line.marks().all(|c| "-_=+~:".contains(c));
    let is_dashes = |line: &PlainLine| {
        let is_table_rule = line.text.contains('|') && line.text.contains("--");
        is_stroke(line) && line.marks().all(is_cell) && !is_table_rule
    };
    let rows: Vec<_> = lines.iter().filter(|line| has_cells(line) && !is_stroke(line)).collect();
    let widths: FxHashSet<_> = rows.iter().map(|row| width(row)).collect();
    let fits =
        |line: &PlainLine| is_dashes(line) && (rows.is_empty() || widths.contains(&width(line)));
    let is_parted = |line: &PlainLine| line.text.trim().contains([' ', ',', ';', '\t']);
    let keeps_dashes = lines.iter().find(|line| fits(line)).is_some_and(|line| {
        let is_used = |row: &&PlainLine| line.marks().take(1).any(|dash| row.text.contains(dash));
        let doubt =
            format!("{} could be a rule or a row: remove it, or write 0 or #", line.quoted());
        rows.is_empty()
            || !line.text.contains('|') && (is_parted(line) || rows.iter().any(is_used))
            || reading.choose(&[false, true], line.error(doubt))
    });
    let is_rule = |line: &PlainLine| is_stroke(line) && !(keeps_dashes && fits(line));
    // A Markdown table must have a heading, which is often left empty.
    let is_heading = |index: usize| {
        let is_above_rule =
            lines.get(index + 1).is_some_and(|l| is_rule(l) && l.text.contains('|'));
        let is_first = index == 0 || !lines[index - 1].text.contains(['|', '=', '+']);
        lines[index].is_empty() && is_above_rule && is_first
    };
    let (rules, rest): (Vec<_>, Vec<_>) =
        (0..lines.len()).partition(|&index| is_rule(&lines[index]) || is_heading(index));
    let numbers = line_numbers(rules.into_iter().map(|index| lines[index].number));
    reading.notes.extend(numbers.map(|lines| format!("{lines} passed over as a rule or markup.")));
    rest.into_iter().map(|index| &lines[index]).collect()
}

/// Takes out a first row that is a size, with the `0 0` that ends a programming contest's input.
fn take_header<'a>(
    lines: &mut Vec<&'a PlainLine>,
    reading: &mut Reading,
) -> Result<Option<Statement<'a>>> {
    let rows: Vec<_> = lines.iter().copied().filter(|line| has_cells(line)).collect();
    let [first, second, ..] = rows[..] else { return Ok(None) };
    let Some(header) = Statement::on(first) else { return Ok(None) };
    let doubt =
        format!("{} could be the board's size or a row: write a size as 9x9x10", first.quoted());
    let is_likely = width(first) != width(second) || first.marks().any(|mark| mark == '9');
    if !reading.choose(&[is_likely, !is_likely], first.error(doubt)) {
        return Ok(None);
    }
    let is_contest = !second.marks().any(char::is_numeric) && header.total(0).is_none();
    let end = rows.last().filter(|last| is_contest && last.text.trim() == "0 0");
    lines.retain(|line| line.place != first.place && end.is_none_or(|end| line.place != end.place));
    let is_size = |line: &&&PlainLine| has_cells(line) && Statement::on(line).is_some();
    match lines.iter().find(is_size).filter(|_| is_contest && second.text.contains('*')) {
        Some(next) => Err(next.error(SECOND_BOARD)),
        None => Ok(Some(header)),
    }
}

/// Whether a line has a word, in which two different letters are no cells, or is a game ID.
fn is_prose(line: &PlainLine) -> bool {
    let has_two_letters = |word: &str| {
        let mut letters = word.chars().filter(|&letter| !is_cell(letter));
        letters.next().is_some_and(|first| letters.any(|letter| letter != first))
    };
    let mut words = line.text.split(|c: char| !c.is_alphabetic());
    (words.any(has_two_letters) || tatham::holds_id(&line.text)) && columns_labelled(line).is_none()
}

fn has_cells(line: &PlainLine) -> bool {
    (line.marks().any(is_cell) || columns_labelled(line).is_some()) && !is_prose(line)
}

/// The number of a line's cells, as far as the line alone shows it.
fn width(line: &PlainLine) -> usize {
    match SEPARATORS[..3].iter().find(|&&separator| line.text.contains(separator)) {
        Some(&separator) => line.text.matches(separator).count() + 1,
        None => line.marks().count(),
    }
}

/// What the lines are like that are surely rows: those that have cells and follow one another.
struct Board<'a> {
    rows: Vec<&'a PlainLine>,
    /// The distance from one row to the next.
    spacing: usize,
    widths: FxHashSet<usize>,
    signs: FxHashSet<char>,
}

impl<'a> Board<'a> {
    fn among(lines: &[&'a PlainLine]) -> Option<Self> {
        let all: Vec<_> = lines.iter().copied().filter(|line| has_cells(line)).collect();
        let spacing = all.windows(2).map(|pair| pair[1].place - pair[0].place).min().unwrap_or(1);
        let blocks = all.chunk_by(|a, b| b.place - a.place == spacing);
        let rows =
            blocks.filter(|block| block.len() > 1 || all.len() == 1).collect::<Vec<_>>().concat();
        let widths = rows.iter().map(|row| width(row)).collect();
        let signs = rows.iter().flat_map(|row| row.marks()).collect();
        (!rows.is_empty()).then_some(Self { rows, spacing, widths, signs })
    }

    /// A line that stands apart is a row too, if it has the rows' width or only their signs.
    fn has_row(&self, line: &PlainLine) -> bool {
        // Where zeros are not written, a row of counts can have any width.
        let takes_counts =
            !self.signs.contains(&'0') && self.signs.iter().any(char::is_ascii_digit);
        let is_known = |mark: char| match mark {
            '1'..='8' if takes_counts => true,
            _ => self.signs.contains(&mark),
        };
        let has_their_signs = line.marks().all(is_known)
            && (takes_counts || !line.marks().all(|mark| mark.is_ascii_digit()));
        self.rows.binary_search_by_key(&line.place, |row| row.place).is_ok()
            || !line.is_empty()
                && !is_prose(line)
                && (self.widths.contains(&width(line))
                    || has_their_signs
                    || columns_labelled(line).is_some())
    }

    /// Whether a line with words could be a row with a remark, or one with words for cells.
    fn resembles(&self, line: &PlainLine) -> bool {
        let row = &self.rows[self.rows.len() / 2].text;
        let (fields, cols) = (fields(&line.text, row), fields(row, row).len());
        let filled = fields.iter().filter(|field| marks(field).next().is_some()).count();
        let cells = fields.iter().filter(|field| marks(field).map(is_cell).eq([true])).count();
        let words = line.text.split(|c: char| c.is_whitespace() || c == ':').map(marks);
        let written = words.filter(|word| word.clone().all(is_cell)).flatten().count();
        let is_in_letters = line.marks().count() == cols && !is_sentence(line.text.trim());
        cols > 1
            && Statement::on(line).is_none()
            && (fields.len() == cols && 2 * cells >= filled || written == cols || is_in_letters)
    }
}

/// Whether some text is written as a title or a remark is, and not as a run of letters.
fn is_sentence(text: &str) -> bool {
    let word = text.trim_end_matches([':', '(', '=', '.', '!', '?', ',']);
    let is_capitalised =
        !word.starts_with(char::is_lowercase) && word.chars().all(char::is_alphabetic);
    word.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
        && (text.contains(' ') || text.ends_with([':', '(', '=', ')']) || is_capitalised)
}

/// The parts of a text, if it is split as `row` is.
fn fields<'a>(text: &'a str, row: &str) -> Vec<&'a str> {
    match SEPARATORS.into_iter().find(|&separator| row.trim().contains(separator)) {
        Some(separator) => text.split(separator).collect(),
        None if row.trim().contains(' ') => text.split_whitespace().collect(),
        None => text.trim().split_inclusive(|_| true).collect(),
    }
}

fn no_board(lines: &[&PlainLine]) -> FormatError {
    let Some(first) = lines.iter().find(|line| !line.is_empty()) else {
        return RowsError::Empty.into();
    };
    if let Some(json) = lines.iter().find(|line| line.text.trim_start().starts_with('{')) {
        json.error(
            "JSON is read only from a file that holds nothing else: remove what is around it",
        )
    } else if let Some(link) = lines.iter().find(|line| line.text.contains("://")) {
        link.error(
            "this link holds no board: only those of minewire, Simon Tatham's Mines and the ZiNi \
             Calculator do. Paste the board's rows instead",
        )
    } else {
        first.error(format!(
            "{} is no row of a board, and none follows: draw a position with #, F and counts, \
             or a layout with * and .",
            first.quoted()
        ))
    }
}
