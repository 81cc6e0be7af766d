//! Stage 2 separates a board's rows from the lines around them.
//!
//! A line that could be a row is never skipped. It is either read as a row or refused.

use rustc_hash::FxHashSet;

use super::labels::columns_labelled;
use super::markup::{PlainLine, blocks};
use super::reading::Reading;
use super::symbols::{SEPARATORS, is_cell, role, words};
use crate::board::{RowsError, Size};
use crate::formats::error::{FormatError, Result, claimed_size};
use crate::formats::tatham;
use crate::formats::text::{self, natural, quote};

pub const SECOND_BOARD: &str =
    "a second board seems to begin here: keep one board a file, with no gap in it";

pub struct Parts<'a> {
    /// A line of numbers above the rows, such as `30x16x99`, with which the board must agree.
    pub header: Option<Statement<'a>>,
    /// The rows, with the blank lines among and around them, which may be rows of empty cells.
    pub rows: Vec<PlainLine>,
    pub remarks: Vec<&'a PlainLine>,
}

impl Parts<'_> {
    /// Notes that each remark was passed over, except one that gave the total.
    pub fn note_remarks(&self, total: Option<(&PlainLine, usize)>, reading: &mut Reading) {
        let unused =
            self.remarks.iter().filter(|it| total.is_none_or(|(by, _)| by.place != it.place));
        reading.notes.extend(text::passed_over(unused.map(|line| (line.number, &*line.source))));
        if let Some((line, total)) = total {
            let (number, text) = (line.number, quote(&line.source));
            reading
                .note(format!("The total of {total} mines was taken from line {number}: {text}."));
        }
    }
}

/// Sorts the lines into a header, the board's rows, and the remarks around them.
pub fn classify<'a>(lines: &'a [PlainLine], reading: &mut Reading) -> Result<Parts<'a>> {
    let mut lines = without_rules(lines, reading);
    let header = take_header(&mut lines, reading)?;
    let (rows, remarks) = rows_and_remarks(&lines);
    check_remarks(&lines, &rows, &remarks, header.is_some())?;
    let mut between_remarks = lines.split(|line| remarks.iter().any(|it| it.place == line.place));
    let rows = between_remarks.find(|run| run.iter().any(|line| !line.is_blank()));
    Ok(Parts { header, rows: rows.into_iter().flatten().copied().cloned().collect(), remarks })
}

/// Refuses a remark that lies among the rows, or that could itself be a row.
fn check_remarks(
    lines: &[&PlainLine],
    rows: &[&PlainLine],
    remarks: &[&PlainLine],
    has_header: bool,
) -> Result<()> {
    let (top, bottom) = rows.first().zip(rows.last()).ok_or_else(|| no_board(remarks))?;
    let spacing = lines.windows(2).map(|pair| pair[1].place - pair[0].place).min().unwrap_or(1);
    for &remark in remarks {
        let touches = |row: &PlainLine| row.place.abs_diff(remark.place) <= spacing;
        if (top.place..bottom.place).contains(&remark.place) {
            return Err(remark.quoting(&format!("is no row, so {SECOND_BOARD}")));
        } else if [top, bottom].iter().any(|row| touches(row) && resembles(remark, row))
            || !has_header
                && remark.place < top.place
                && has_cells(remark)
                && Statement::on(remark).is_some()
        {
            let cause = "could be a row: correct it, or part it from the board with a blank line";
            return Err(remark.quoting(cause));
        }
    }
    Ok(())
}

/// Drops the horizontal rules that frame or separate the rows. A line of dashes as wide as a row
/// may be cells instead.
fn without_rules<'a>(lines: &'a [PlainLine], reading: &mut Reading) -> Vec<&'a PlainLine> {
    let is_dashes = |it: &PlainLine| !it.is_blank() && it.chars().all(|c| "-_=+~:".contains(c));
    let others: Vec<_> = lines.iter().filter(|line| has_cells(line) && !is_dashes(line)).collect();
    let widths: FxHashSet<_> = others.iter().map(|row| width(row)).collect();
    let has_dashes = others.iter().any(|row| row.text.contains(['-', '_']));
    // A Markdown table has a rule below its first line, which is often left blank.
    let heading = lines.iter().position(|line| line.text.contains('|'));
    let heading = heading.filter(|&at| at == 0 || !lines[at - 1].text.contains(['=', '+']));
    let (mut kept, mut rules, mut are_dashes_rules) = (Vec::new(), Vec::new(), None);
    for (index, line) in lines.iter().enumerate() {
        let ambiguity = || line.quoting("could be a rule or a row: remove it, or write 0 or #");
        let has_separator = line.text.contains(['|', ',', ';']);
        let could_be_cells = words(&line.text).all(|it| !has_separator || it.len() == 1)
            && line.chars().all(is_cell)
            && (others.is_empty() || widths.contains(&width(line)));
        let is_like_the_rows = has_dashes || others.is_empty() || words(&line.text).count() > 1;
        let is_rule = if heading == Some(index) && line.is_blank() {
            lines.get(index + 1).is_some_and(|next| is_dashes(next) && next.text.contains('|'))
                && reading.prefer()
        } else if !is_dashes(line) || !could_be_cells {
            is_dashes(line)
        } else if heading.is_some_and(|at| at + 1 == index) {
            reading.assume(ambiguity())
        } else {
            !is_like_the_rows
                && *are_dashes_rules.get_or_insert_with(|| reading.assume(ambiguity()))
        };
        if is_rule { rules.push(line.number) } else { kept.push(line) }
    }
    let numbers = text::line_numbers(rules.into_iter());
    reading.notes.extend(numbers.map(|lines| format!("{lines} passed over as a rule or markup.")));
    kept
}

/// Removes and returns a first line that states the size. It also removes the `0 0` that ends a
/// programming contest's input.
fn take_header<'a>(
    lines: &mut Vec<&'a PlainLine>,
    reading: &mut Reading,
) -> Result<Option<Statement<'a>>> {
    let rows: Vec<_> = lines.iter().copied().filter(|line| has_cells(line)).collect();
    let [first, second, ..] = rows[..] else { return Ok(None) };
    let ambiguity = first.quoting("could be the board's size or a row: write a size as 9x9x10");
    let is_likely = width(first) != width(second);
    let header = Statement::on(first).filter(|_| reading.assume(ambiguity) == is_likely);
    let Some(header) = header else { return Ok(None) };
    let is_contest = header.total(0).is_none() && is_stars(second);
    let end = rows.last().filter(|last| is_contest && last.text.trim() == "0 0");
    lines.retain(|line| line.place != first.place && end.is_none_or(|end| line.place != end.place));
    if !header.is_standard {
        let what = if header.total(0).is_some() { "size and total" } else { "size" };
        reading.note(format!("Line {} was taken as the {what}.", first.number));
    }
    let next = lines.iter().find(|it| is_contest && has_cells(it) && Statement::on(it).is_some());
    next.map_or(Ok(Some(header)), |next| Err(next.error(SECOND_BOARD)))
}

/// Sorts the lines into rows and remarks. Consecutive lines of cells are rows, and so is any other
/// line of their width or with their symbols.
fn rows_and_remarks<'a>(lines: &[&'a PlainLine]) -> (Vec<&'a PlainLine>, Vec<&'a PlainLine>) {
    let is_number = |line: &PlainLine| line.chars().all(|c| c.is_ascii_digit());
    let mut drawn: Vec<_> = lines.iter().copied().filter(|line| has_cells(line)).collect();
    // In a drawing of only stars and dots, a date or a puzzle's number is a title.
    let is_dated =
        |it: &PlainLine| it.chars().all(|c| "0123456789#-/:x".contains(c)) && !is_number(it);
    if drawn.iter().all(|it| is_stars(it) || is_dated(it))
        && drawn.iter().any(|it| it.text.contains("*."))
    {
        drawn.retain(|line| is_stars(line));
    }
    let mut blocks = blocks(&drawn, |line| line.place);
    blocks.retain(|block| block.len() > 1 && block.iter().any(|line| line.chars().all(is_cell)));
    let sure = if blocks.is_empty() { drawn.clone() } else { blocks.concat() };
    let places: FxHashSet<_> = sure.iter().map(|row| row.place).collect();
    let widths: FxHashSet<_> = sure.iter().map(|row| width(row)).collect();
    let signs: FxHashSet<_> =
        sure.iter().flat_map(|row| row.chars()).chain("12345678F".chars()).collect();
    lines.iter().filter(|line| !line.is_blank()).partition(|line| {
        if is_prose(line) {
            return widths.contains(&line.chars().count()) && !is_sentence(&line.text);
        }
        // A number of a different width is a row only if the rows omit their zeros, so that their
        // widths vary.
        let has_their_signs = line.chars().all(|c| signs.contains(&c));
        places.contains(&line.place)
            || widths.contains(&width(line))
            || has_their_signs && (widths.len() > 1 || !is_number(line))
            || line.text.contains('\t') && line.chars().all(is_cell)
            || columns_labelled(line).is_some()
    })
}

/// Returns whether a line with words could be a row like `row`, with a remark added or a word in
/// place of a cell.
fn resembles(line: &PlainLine, row: &PlainLine) -> bool {
    let is_spaced = words(&row.text).count() > 1 && words(&row.text).all(|it| role(it).is_some());
    let cols = if is_spaced { words(&row.text).count() } else { row.chars().count() };
    let words: Vec<_> = words(&line.text).flat_map(|word| word.split_terminator(':')).collect();
    let cells = words.iter().filter(|word| role(word).is_some()).count();
    let mut runs = words.split(|word| !word.chars().all(is_cell) || word.chars().count() > cols);
    let holds_a_row = runs.any(|run| run.concat().chars().count() >= cols);
    let is_one_word = words.iter().all(|word| *word == words[0]);
    let is_mostly_cells = words.len() >= cols && (2 * cells >= words.len() || is_one_word);
    let is_known = Statement::on(line).is_some() || tatham::holds_id(&line.text);
    cols > 1 && (holds_a_row || is_mostly_cells) && !is_known
}

/// Returns whether a line is a game ID, or has a word with two different letters that are not cell
/// symbols.
fn is_prose(line: &PlainLine) -> bool {
    let has_two_letters = |word: &str| {
        let mut letters = word.chars().filter(|&letter| !is_cell(letter));
        letters.next().is_some_and(|first| letters.any(|letter| letter != first))
    };
    let mut words = line.text.split(|c: char| !c.is_alphabetic());
    (words.any(has_two_letters) || tatham::holds_id(&line.text)) && columns_labelled(line).is_none()
}

/// Returns whether text is shaped like a title or a remark, rather than a run of letters.
fn is_sentence(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['*', '(']);
    let has_shape = text.contains([' ', ':', '(', ')']) || text.starts_with(char::is_uppercase);
    has_shape && text.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
}

fn has_cells(line: &PlainLine) -> bool {
    (line.chars().any(is_cell) || columns_labelled(line).is_some()) && !is_prose(line)
}

fn is_stars(line: &PlainLine) -> bool {
    line.chars().all(|c| matches!(c, '*' | '.'))
}

/// Estimates the number of cells in a line, from that line alone.
fn width(line: &PlainLine) -> usize {
    let separator = SEPARATORS[..3].iter().find(|&&separator| line.text.contains(separator));
    separator.map_or_else(|| line.chars().count(), |&it| line.text.split(it).count())
}

fn no_board(lines: &[&PlainLine]) -> FormatError {
    let with = |sign| lines.iter().find(|line| line.text.contains(sign));
    if let Some(json) = with("{") {
        json.error(
            "JSON is read only from a file that holds nothing else: remove what is around it",
        )
    } else if let Some(link) = with("://") {
        link.error(
            "this link holds no board: only those of minewire, Simon Tatham's Mines and the ZiNi \
             Calculator do. Paste the board's rows instead",
        )
    } else {
        let cause = "is no row of a board, and none follows: draw a position with #, F and counts, \
                     or a layout with * and .";
        lines.first().map_or(RowsError::Empty.into(), |first| first.quoting(cause))
    }
}

// Lines that state a board's size or its total of mines

/// A statement has one of these forms. `S` is a side, `T` the total, `L` the mines that are left,
/// `M` either of those two, and `_` any other number.
const FORMS: &str = "S x S x T, S S T, S S, S x S T, S x S T mines, S x S mines T, S S mines T, \
                     S S T mines, total mines T, total T mines, T mines total, T mines all, \
                     mines M, M mines, mines left L, mines left L time _, L mines left";

/// A statement may also contain these words, which are ignored.
const FILLERS: &str = "a and board cols columns grid height in of rows size width with";

const SYNONYMS: [(&str, &str); 4] =
    [("mine", "mines"), ("bombs", "mines"), ("remaining", "left"), ("by", "x")];

pub struct Statement<'a> {
    pub line: &'a PlainLine,
    /// The statement has the form `30x16x99`, which alone fixes the order of the sides and needs no
    /// note.
    pub is_standard: bool,
    /// Each number is paired with its letter in the form.
    numbers: Vec<(&'static str, usize)>,
}

impl<'a> Statement<'a> {
    pub fn on(line: &'a PlainLine) -> Option<Self> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || " \t:,=/()'{}".contains(c);
        let text = Some(line.text.trim()).filter(|it| it.len() < 80 && it.chars().all(is_allowed));
        let text = text?.to_ascii_lowercase();
        let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
        let runs = text.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).flat_map(str::from_utf8);
        let words: Vec<_> = runs
            .filter(|run| run.starts_with(char::is_alphanumeric))
            .filter(|run| !FILLERS.split(' ').any(|filler| filler == *run))
            .map(|run| SYNONYMS.iter().find(|(word, _)| *word == run).map_or(run, |pair| pair.1))
            .collect();
        let fits = |(part, word): (&str, &&str)| match natural(word) {
            Some(_) => !part.starts_with(char::is_lowercase),
            None => part == *word,
        };
        let index_and_form = FORMS.split(", ").enumerate().find(|(_, form)| {
            form.split(' ').count() == words.len() && form.split(' ').zip(&words).all(fits)
        });
        let (index, form) = index_and_form?;
        let numbers =
            form.split(' ').zip(words).filter_map(|(part, it)| Some((part, natural(it)?)));
        Some(Self { line, is_standard: index == 0, numbers: numbers.collect() })
    }

    /// Returns the total of mines that the statement gives, for a board with that many flags.
    pub fn total(&self, flags: usize) -> Option<usize> {
        self.numbers.iter().find_map(|&(letter, number)| match (letter, flags) {
            ("T", _) | ("M", 0) => Some(number),
            ("L", _) => Some(number.saturating_add(flags)),
            _ => None,
        })
    }

    /// Checks `size` against the statement's size, if it gives one.
    pub fn check(&self, size: Size) -> Result<()> {
        let [("S", first), ("S", second), ..] = self.numbers[..] else { return Ok(()) };
        let (rows, cols) = if self.is_standard { (second, first) } else { (first, second) };
        claimed_size(rows, cols).map_err(|error| error.on_line(self.line.number))?;
        let (height, width) = (size.rows(), size.cols());
        if (height, width) == (rows, cols) || (width, height) == (rows, cols) && !self.is_standard {
            return Ok(());
        }
        Err(self.line.error(format!(
            "this says {cols} columns and {rows} rows, but the board has {width} and {height}: \
             make them agree"
        )))
    }
}

/// Returns the total of mines that the remarks agree on, with the first line that gives it.
pub fn total_in<'a>(
    remarks: &[&'a PlainLine],
    size: Size,
    flags: usize,
) -> Option<(&'a PlainLine, usize)> {
    let statements = remarks.iter().filter_map(|line| Statement::on(line));
    let mut totals = statements
        .filter(|statement| statement.check(size).is_ok())
        .filter_map(|statement| Some((statement.line, statement.total(flags)?)));
    let first = totals.next().filter(|&(_, total)| total <= size.area())?;
    totals.all(|(_, total)| total == first.1).then_some(first)
}
