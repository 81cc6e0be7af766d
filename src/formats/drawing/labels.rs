//! Stage 3 removes any frame, and the labels of rows and columns.
//!
//! Three consecutive labels can never be the counts along a board's edge, so trying both readings
//! tells labels from cells.

use super::markup::PlainLine;
use super::reading::Reading;
use super::symbols::{SEPARATORS, words};
use crate::formats::error::Result;

const MIN_LABELS: usize = 3;

/// The ways in which people count rows and columns, from 0 or from 1.
const SERIES: [fn(usize) -> String; 6] = [
    |number| number.to_string(),
    |number| (number % 10).to_string(),
    |number| format!("{number:02}"),
    |number| format!("r{number}"),
    |number| format!("c{number}"),
    |number| letters(number),
];

/// Counts as a spreadsheet does: `z` is followed by `aa`.
fn letters(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", letters(index / 26 - 1)) }
}

/// Counts the labels that the words spell, with or without spaces, if they form one series.
fn series_length(words: &[&str]) -> Option<usize> {
    let written = words.concat().to_lowercase();
    SERIES.iter().flat_map(|label| [(label, 0), (label, 1)]).find_map(|(label, first)| {
        let mut rest = written.as_str();
        let count = (first..).map_while(|n| rest.strip_prefix(&label(n)).map(|r| rest = r)).count();
        rest.is_empty().then_some(count)
    })
}

/// Counts the columns that a line labels, if it is a line of labels. Its first word may be a corner
/// cell.
pub fn columns_labelled(line: &PlainLine) -> Option<usize> {
    let words: Vec<_> = words(&line.text).filter(|_| !line.text.starts_with('[')).collect();
    let has_corner = words.len() > MIN_LABELS && !words[0].starts_with(char::is_numeric);
    let count = series_length(&words).or_else(|| series_length(has_corner.then(|| &words[1..])?));
    count.filter(|&count| count >= MIN_LABELS)
}

/// Removes the frame and the labels from the rows. Returns the line of column labels and their
/// number, if there is one.
pub fn remove(
    rows: &mut Vec<PlainLine>,
    reading: &mut Reading,
) -> Result<Option<(PlainLine, usize)>> {
    let above = remove_column_labels(rows, reading);
    rows.reverse();
    let below = remove_column_labels(rows, reading);
    rows.reverse();
    let remove_right_bar = |rows: &mut [PlainLine]| {
        replace_all(rows, |_, text| text.trim_end().strip_suffix('|').map(String::from))
    };
    let left = replace_all(rows, |_, text| text.trim_start().strip_prefix('|').map(String::from));
    let right = left && remove_right_bar(rows);
    let has_bars = rows.iter().any(|row| row.text.contains('|'));
    let columns = above.or(below);
    if !remove_row_labels(rows, columns.is_some(), reading) {
        columns.iter().try_for_each(|(line, _)| check_letters(line, rows))?;
    }
    // The first label shows where the first column is, so the spaces before that are no zeros.
    if let Some((line, _)) = columns.as_ref().filter(|_| !has_bars) {
        let labels = line.text.trim_start().strip_prefix('|').unwrap_or(&line.text);
        let indent = &labels[..labels.len() - labels.trim_start_matches(' ').len()];
        replace_all(rows, |_, text| text.strip_prefix(indent).map(String::from));
    }
    let right = right || remove_right_bar(rows);
    if left || right {
        reading.note("The bars at the sides were taken as a frame.");
    }
    Ok(columns)
}

/// Removes column labels from the first line, or from the first two if the tens are written above
/// the units.
fn remove_column_labels(
    rows: &mut Vec<PlainLine>,
    reading: &mut Reading,
) -> Option<(PlainLine, usize)> {
    let top = rows.iter().position(|row| !row.is_blank())?;
    let is_tens_of = |count: usize| {
        let written: String = rows[top].chars().skip_while(|&c| c == '0').collect();
        let tens = |last: usize| (10..=last).map(|n| (n / 10).to_string()).collect::<String>();
        count >= 10 && [tens(count - 1), tens(count)].contains(&written)
    };
    let has_tens = rows.get(top + 1).and_then(columns_labelled).is_some_and(is_tens_of);
    let last = top + usize::from(has_tens);
    let count = columns_labelled(&rows[last]).filter(|_| last + 1 < rows.len())?;
    let ambiguity = rows[last].quoting("could be column labels or cells: remove any labels");
    // Labels with no spaces and no digit past 3 look more like cells.
    let is_bare = rows[last].text.chars().all(|c| ('0'..='3').contains(&c));
    (!(is_bare && rows.len() < 3) && reading.assume(ambiguity) != is_bare).then_some(())?;
    for line in &rows[top..=last] {
        reading.note(format!("Line {} was taken as column labels.", line.number));
    }
    Some((rows.drain(..=last).next_back()?, count))
}

/// Refuses a line of letters next to counts, since people also use letters to name the covered
/// cells that they ask about.
fn check_letters(labels: &PlainLine, rows: &[PlainLine]) -> Result<()> {
    let next = rows.iter().min_by_key(|row| row.place.abs_diff(labels.place));
    let has = |signs: &str| next.is_some_and(|row| row.chars().any(|c| signs.contains(c)));
    if labels.chars().any(|c| c.is_ascii_digit()) || !has("12345678") || has("0") {
        return Ok(());
    }
    Err(labels.quoting("could be column labels or cells: remove labels, and write # for a cell"))
}

/// Applies `change` to every non-empty row and returns true. If `change` fails for any row, no row
/// is changed.
fn replace_all(rows: &mut [PlainLine], change: impl Fn(usize, &str) -> Option<String>) -> bool {
    let texts: Vec<_> =
        rows.iter_mut().map(|row| &mut row.text).filter(|it| !it.trim().is_empty()).collect();
    let changed: Option<Vec<_>> = texts.iter().enumerate().map(|(i, it)| change(i, it)).collect();
    changed
        .map(|changed| texts.into_iter().zip(changed).for_each(|(old, new)| *old = new))
        .is_some()
}

/// Removes the first word of each row if those words count up or down, and the same labels at the
/// rows' ends.
fn remove_row_labels(rows: &mut [PlainLine], has_columns: bool, reading: &mut Reading) -> bool {
    let written = rows.iter().filter(|row| !row.text.trim().is_empty());
    let parts: Option<Vec<_>> = written.map(|row| split_label(&row.text)).collect();
    let (labels, rests): (Vec<_>, Vec<_>) = parts.into_iter().flatten().unzip();
    let [first, .., last] = &labels[..] else { return false };
    let upwards: Vec<_> = labels.iter().map(String::as_str).collect();
    let downwards: Vec<_> = upwards.iter().rev().copied().collect();
    let is_series = [upwards, downwards].iter().any(|it| series_length(it) == Some(labels.len()));
    // Without column labels, letters could name covered cells.
    let is_plausible =
        has_columns || labels.len() >= MIN_LABELS && first.ends_with(char::is_numeric);
    let ambiguity = format!("{first} to {last} could be row labels or cells: remove any labels");
    if !is_series || !is_plausible || !reading.assume(rows[0].error(&ambiguity)) {
        return false;
    }
    replace_all(rows, |index, _| Some(rests[index].clone()));
    let before_label = |index: usize, text: &str| {
        let cells = text.trim_end().strip_suffix(&labels[index])?;
        cells.ends_with([' ', '|']).then(|| cells.trim_end().to_owned())
    };
    if replace_all(&mut rows.to_vec(), before_label) && reading.assume(rows[0].error(ambiguity)) {
        replace_all(rows, before_label);
    }
    reading.note(format!("The {first} to {last} beside the rows were taken as row labels."));
    true
}

/// Splits a row into its first word and its cells. If only spaces separate the two, the cells keep
/// their columns.
fn split_label(text: &str) -> Option<(String, String)> {
    let start = text.trim_start_matches(' ');
    let rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let label = Some(&start[..start.len() - rest.len()]).filter(|label| !label.is_empty())?;
    let rest = [": ", ") ", ". "]
        .iter()
        .find_map(|it| rest.starts_with(it).then(|| &rest[1..]))
        .unwrap_or(rest);
    let cells = match rest.trim_start_matches(' ').strip_prefix(SEPARATORS) {
        Some(cells) => cells.into(),
        None if rest.is_empty() || rest.starts_with(' ') => {
            " ".repeat(text.len() - rest.len()) + rest
        }
        None => return None,
    };
    Some((label.into(), cells))
}
