//! Stage 2 separates a board's rows from the lines around them.
//!
//! A line that could be a row is never skipped. It is either read as a row or refused.

use rustc_hash::FxHashSet;

use super::labels::columns_labelled;
use super::markup::Line;
use super::reading::Reading;
use super::symbols::{SEPARATORS, is_cell, is_one_cell, words};
use crate::board::{RowsError, Size};
use crate::formats::error::{FormatError, Result, claimed_size};
use crate::formats::tatham;
use crate::formats::text::{self, natural, quote};

pub const SECOND_BOARD: &str =
    "a second board seems to begin here: keep one board a file, with no gap in it";

/// A text with no rows is refused for the first of these signs that it has.
#[rustfmt::skip]
const NO_BOARD: [(&str, &str); 2] = [
    ("{", "JSON is read only from a file that holds nothing else: remove what is around it"),
    ("://", "this link holds no board: only those of minewire, Simon Tatham's Mines and the ZiNi \
             Calculator do. Paste the board's rows instead"),
];

/// These are the lines around the rows.
pub struct Parts<'a> {
    /// A line of numbers above the rows, such as `30x16x99`, with which the board must agree.
    pub header: Option<Statement<'a>>,
    remarks: Vec<&'a Line>,
}

impl Parts<'_> {
    /// Checks the board's size, and notes the remarks. Given the number of flags, it returns the
    /// total of mines that the remarks agree on.
    pub fn apply_to(
        &self,
        size: Size,
        flags: Option<usize>,
        reading: &mut Reading,
    ) -> Result<Option<usize>> {
        self.header.iter().try_for_each(|header| header.check(size))?;
        let statements = self.remarks.iter().filter_map(|line| Statement::on(line));
        let fitting = statements.filter(|statement| statement.check(size).is_ok());
        let mut totals = fitting.filter_map(|it| Some((it.line, it.total(flags?)?)));
        let first = totals.next().filter(|a| a.1 <= size.area() && totals.all(|b| a.1 == b.1));
        let unused = self.remarks.iter().filter(|it| first.is_none_or(|by| by.0.place != it.place));
        reading.notes.extend(text::passed_over(unused.map(|line| (line.number, &*line.source))));
        reading.notes.extend(first.map(|(Line { number, source, .. }, total)| {
            format!("The total of {total} mines was taken from line {number}: {}.", quote(source))
        }));
        Ok(first.map(|(_, total)| total))
    }
}

/// Returns the lines around the rows, and the rows. Those include any blank lines among and beside
/// them, which may be rows of empty cells.
pub fn classify<'a>(lines: &'a [Line], reading: &mut Reading) -> Result<(Parts<'a>, Vec<Line>)> {
    let mut lines = without_rules(lines, reading);
    let header = take_header(&mut lines, reading)?;
    let (rows, remarks) = rows_and_remarks(&lines);
    let (top, bottom) = rows.first().zip(rows.last()).ok_or_else(|| no_board(&remarks))?;
    let spacing = lines.windows(2).map(|pair| pair[1].place - pair[0].place).min().unwrap_or(1);
    for &remark in &remarks {
        let is_like =
            |row: &Line| row.place.abs_diff(remark.place) <= spacing && resembles(remark, row);
        let is_stray_header = header.is_none() && remark.place < top.place && has_cells(remark);
        if (top.place..bottom.place).contains(&remark.place) {
            return Err(remark.quoting(&format!("is no row, so {SECOND_BOARD}")));
        } else if is_like(top)
            || is_like(bottom)
            || is_stray_header && Statement::on(remark).is_some()
        {
            let cause = "could be a row: correct it, or part it from the board with a blank line";
            return Err(remark.quoting(cause));
        }
    }
    let mut between_remarks = lines.split(|line| remarks.iter().any(|it| it.place == line.place));
    let rows = between_remarks.find(|run| run.iter().any(|line| !line.is_blank()));
    Ok((Parts { header, remarks }, rows.into_iter().flatten().copied().cloned().collect()))
}

/// Splits lines at each gap that is wider than the narrowest, so a double-spaced board is one block.
pub fn blocks<T>(lines: &[T], place: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let spacing = lines.windows(2).map(|pair| place(&pair[1]) - place(&pair[0])).min();
    lines.chunk_by(|a, b| Some(place(b) - place(a)) == spacing).collect()
}

/// Drops the rules that frame or separate the rows. Dashes as wide as a row may be cells instead.
fn without_rules<'a>(lines: &'a [Line], reading: &mut Reading) -> Vec<&'a Line> {
    let is_dashes = |line: &Line| !line.is_blank() && line.has_only("-_=+~:");
    let others: Vec<_> = lines.iter().filter(|line| has_cells(line) && !is_dashes(line)).collect();
    let widths: FxHashSet<_> = others.iter().map(|row| width(row)).collect();
    let has_dashes = others.is_empty() || others.iter().any(|row| row.text.contains(['-', '_']));
    // A Markdown table has a rule below its heading, which is often left blank.
    let heading = lines.iter().position(|line| line.text.contains('|'));
    let heading = heading.filter(|&at| at == 0 || !lines[at - 1].text.contains(['=', '+']));
    let heading = heading.and_then(|at| lines.get(at..at + 2));
    let heading = heading.filter(|pair| is_dashes(&pair[1]) && pair[1].text.contains('|'));
    let mut are_dashes_rules = None;
    let (rules, kept): (Vec<&Line>, _) = lines.iter().partition(|line| {
        let mut ask =
            || reading.assume(line.quoting("could be a rule or a row: remove it, or write 0 or #"));
        let could_be_cells = line.has_only("-_")
            && words(&line.text).all(|it| it.len() == 1 || !line.text.contains(&SEPARATORS[..3]))
            && (others.is_empty() || widths.contains(&width(line)));
        match heading {
            Some([it, _]) if it.place == line.place && line.is_blank() => reading.prefer(),
            _ if !is_dashes(line) || !could_be_cells => is_dashes(line),
            Some([_, rule]) if rule.place == line.place => ask(),
            _ => {
                !has_dashes
                    && words(&line.text).count() == 1
                    && *are_dashes_rules.get_or_insert_with(ask)
            }
        }
    });
    let numbers = text::line_numbers(rules.iter().map(|line| line.number));
    reading.notes.extend(numbers.map(|lines| format!("{lines} passed over as a rule or markup.")));
    kept
}

/// Removes a first line that states the size, and the `0 0` that ends a programming contest's input.
fn take_header<'a>(
    lines: &mut Vec<&'a Line>,
    reading: &mut Reading,
) -> Result<Option<Statement<'a>>> {
    let rows: Vec<_> = lines.iter().copied().filter(|line| has_cells(line)).collect();
    let [first, second, ..] = rows[..] else { return Ok(None) };
    let ambiguity = first.quoting("could be the board's size or a row: write a size as 9x9x10");
    let is_likely = width(first) != width(second);
    let header = Statement::on(first).filter(|_| reading.assume(ambiguity) == is_likely);
    let Some(header) = header else { return Ok(None) };
    let is_contest = header.total(0).is_none() && second.has_only("*.");
    let end = rows.last().filter(|last| is_contest && last.text.trim() == "0 0");
    lines.retain(|line| line.place != first.place && end.is_none_or(|end| line.place != end.place));
    if !header.is_standard {
        let what = if header.total(0).is_some() { "size and total" } else { "size" };
        reading.notes.push(format!("Line {} was taken as the {what}.", first.number));
    }
    let next = lines.iter().find(|it| is_contest && has_cells(it) && Statement::on(it).is_some());
    next.map_or(Ok(Some(header)), |next| Err(next.error(SECOND_BOARD)))
}

/// Consecutive lines of cells are rows, and so is any other line of their width or their symbols.
fn rows_and_remarks<'a>(lines: &[&'a Line]) -> (Vec<&'a Line>, Vec<&'a Line>) {
    let is_number = |line: &Line| line.has_only("0123456789");
    let mut drawn: Vec<_> = lines.iter().copied().filter(|line| has_cells(line)).collect();
    // In a drawing of only stars and dots, a date or a puzzle's number is a title.
    let is_plain =
        |it: &&Line| it.has_only("*.") || it.has_only("0123456789#-/:x") && !is_number(it);
    if drawn.iter().all(is_plain) && drawn.iter().any(|line| line.text.contains("*.")) {
        drawn.retain(|line| line.has_only("*."));
    }
    let mut blocks = blocks(&drawn, |line| line.place);
    blocks.retain(|block| block.len() > 1 && block.iter().any(|line| line.chars().all(is_cell)));
    let sure = if blocks.is_empty() { drawn.clone() } else { blocks.concat() };
    let widths: FxHashSet<_> = sure.iter().map(|row| width(row)).collect();
    let signs: FxHashSet<_> = sure.iter().flat_map(|row| row.chars()).chain('1'..='8').collect();
    lines.iter().filter(|line| !line.is_blank()).partition(|line| {
        if is_prose(line) {
            return widths.contains(&line.chars().count()) && !is_sentence(&line.text);
        }
        // A number of another width is a row only if the rows omit zeros, so that their widths vary.
        let has_their_signs = line.chars().all(|c| c == 'F' || signs.contains(&c));
        sure.binary_search_by_key(&line.place, |row| row.place).is_ok()
            || widths.contains(&width(line))
            || has_their_signs && (widths.len() > 1 || !is_number(line))
            || line.text.contains('\t') && line.chars().all(is_cell)
            || columns_labelled(line).is_some()
    })
}

/// Tells whether a line could be a row like `row`, with a remark added or a word in place of a cell.
fn resembles(line: &Line, row: &Line) -> bool {
    let is_spaced = words(&row.text).count() > 1 && words(&row.text).all(is_one_cell);
    let cols = if is_spaced { words(&row.text).count() } else { row.chars().count() };
    let words: Vec<_> = words(&line.text).flat_map(|word| word.split_terminator(':')).collect();
    let cells = words.iter().filter(|word| !word.is_empty() && is_one_cell(word)).count();
    let mut runs = words.split(|word| !word.chars().all(is_cell) || word.chars().count() > cols);
    let holds_a_row = runs.any(|run| run.concat().chars().count() >= cols);
    let is_one_word = words.iter().all(|word| *word == words[0]);
    let is_mostly_cells = words.len() >= cols && (2 * cells >= words.len() || is_one_word);
    let is_known = Statement::on(line).is_some() || tatham::holds_id(&line.text);
    cols > 1 && (holds_a_row || is_mostly_cells) && !is_known
}

/// Tells whether a line is a game ID, or has a word with two different letters that are no cells.
fn is_prose(line: &Line) -> bool {
    let has_two_letters = line.text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut letters = word.chars().filter(|&letter| !is_cell(letter));
        letters.next().is_some_and(|first| letters.any(|letter| letter != first))
    });
    (has_two_letters || tatham::holds_id(&line.text)) && columns_labelled(line).is_none()
}

/// Tells whether text is shaped like a title or a remark, rather than a run of letters.
fn is_sentence(text: &str) -> bool {
    let text = text.trim().trim_start_matches(['*', '(']);
    let has_shape = text.contains([' ', ':', '(', ')']) || text.starts_with(char::is_uppercase);
    has_shape && text.contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
}

fn has_cells(line: &Line) -> bool {
    (line.chars().any(is_cell) || columns_labelled(line).is_some()) && !is_prose(line)
}

/// Estimates the number of cells in a line, from that line alone.
fn width(line: &Line) -> usize {
    let separator = SEPARATORS[..3].iter().find(|&&separator| line.text.contains(separator));
    separator.map_or_else(|| line.chars().count(), |&it| line.text.split(it).count())
}

fn no_board(lines: &[&Line]) -> FormatError {
    let with = |sign| lines.iter().find(|line| line.text.contains(sign));
    let known = NO_BOARD.iter().find_map(|&(sign, cause)| Some(with(sign)?.error(cause)));
    let cause = "is no row of a board, and none follows: draw a position with #, F and counts, \
                 or a layout with * and .";
    known.or(lines.first().map(|first| first.quoting(cause))).unwrap_or(RowsError::Empty.into())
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
    pub line: &'a Line,
    /// Only the form `30x16x99` fixes the order of the sides, and needs no note.
    is_standard: bool,
    /// Each number is paired with its letter in the form.
    numbers: Vec<(&'static str, usize)>,
}

impl<'a> Statement<'a> {
    fn on(line: &'a Line) -> Option<Self> {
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
        let shape: Vec<_> = words.iter().map(|&word| natural(word).map_or(word, |_| "_")).collect();
        let shape = shape.join(" ");
        let fits = |form: &str| form.replace(char::is_uppercase, "_") == shape;
        let (index, form) = FORMS.split(", ").enumerate().find(|(_, form)| fits(form))?;
        let numbers =
            form.split(' ').zip(words).filter_map(|(it, word)| Some((it, natural(word)?)));
        Some(Self { line, is_standard: index == 0, numbers: numbers.collect() })
    }

    /// Returns the total of mines that the statement gives, for a board with that many flags.
    pub fn total(&self, flags: usize) -> Option<usize> {
        self.numbers.iter().find_map(|&(letter, number)| match (letter, flags) {
            ("T", _) | ("M", 0) => Some(number),
            _ => (letter == "L").then(|| number.saturating_add(flags)),
        })
    }

    /// Checks `size` against the statement's size, if it gives one.
    fn check(&self, size: Size) -> Result<()> {
        let [("S", first), ("S", second), ..] = self.numbers[..] else { return Ok(()) };
        let (rows, cols) = if self.is_standard { (second, first) } else { (first, second) };
        claimed_size(rows, cols).map_err(|error| error.on_line(self.line.number))?;
        let (height, width) = (size.rows(), size.cols());
        if (height, width) == (rows, cols) || (width, height) == (rows, cols) && !self.is_standard {
            return Ok(());
        }
        let claim = format!("this says {cols} columns and {rows} rows");
        Err(self
            .line
            .error(format!("{claim}, but the board has {width} and {height}: make them agree")))
    }
}
