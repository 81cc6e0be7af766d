//! Stage 3: taking off a frame, and the labels of rows and columns.

use super::choices::Reading;
use super::markup::PlainLine;
use super::symbols::SEPARATORS;
use crate::formats::error::Result;

/// The ways in which people count rows and columns.
const SERIES: [fn(usize) -> String; 7] = [
    |index| index.to_string(),
    |index| (index + 1).to_string(),
    |index| (index % 10).to_string(),
    |index| ((index + 1) % 10).to_string(),
    |index| format!("{index:02}"),
    |index| format!("{:02}", index + 1),
    |index| letters(index),
];

/// Two cells count up too often to be taken for labels.
const MIN_LABELS: usize = 3;

/// Counts as a spreadsheet does: `z` is followed by `aa`.
fn letters(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", letters(index / 26 - 1)) }
}

/// How many columns a line numbers, if it is a line of labels. It may begin with a corner.
pub fn columns_labelled(line: &PlainLine) -> Option<usize> {
    let words = line.text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let words: Vec<_> =
        words.map(|word| word.trim_matches('"')).filter(|w| !w.is_empty()).collect();
    let has_corner = !words.first()?.starts_with(|c: char| c.is_ascii_digit() || c == '[');
    let count = |words: &[&str]| {
        let written = words.concat().to_lowercase();
        SERIES.iter().find_map(|label| {
            let mut rest = written.as_str();
            let count = (0..).map_while(|i| rest.strip_prefix(&label(i)).map(|r| rest = r)).count();
            (rest.is_empty() && count >= MIN_LABELS).then_some(count)
        })
    };
    count(&words).or_else(|| count(&words[1..]).filter(|_| has_corner))
}

/// Leaves only cells in the rows. Gives the line of column labels, if there was one.
pub fn remove(rows: &mut Vec<PlainLine>, reading: &mut Reading) -> Result<Option<PlainLine>> {
    let top = rows.iter().position(|row| !row.is_empty());
    let above = top.and_then(|top| remove_column_labels(rows, top, reading));
    let bottom = rows.iter().rposition(|row| !row.is_empty());
    let below = bottom.and_then(|bottom| remove_column_labels(rows, bottom, reading));
    let columns = above.or(below);
    let mut is_framed = remove_frame(rows);
    if remove_row_labels(rows, columns.is_some(), reading) {
        is_framed |=
            !rows.iter().any(|row| row.text.matches('|').count() > 2) && remove_frame(rows);
    } else if let Some(line) = &columns {
        check_letters(line, rows)?;
    }
    reading.notes.extend(is_framed.then(|| "The bars at the sides were taken as a frame.".into()));
    Ok(columns)
}

/// A corner has three neighbours, so a longer series cannot be the counts along an edge.
fn cannot_be_counts(mut labels: impl Iterator<Item = char>) -> bool {
    labels.any(|mark| mark.is_alphanumeric() && !matches!(mark, '0'..='3' | 'x' | 'X' | 'F' | 'H'))
}

fn remove_column_labels(
    rows: &mut Vec<PlainLine>,
    index: usize,
    reading: &mut Reading,
) -> Option<PlainLine> {
    let line = &rows[index];
    columns_labelled(line).filter(|_| rows.iter().filter(|row| !row.is_empty()).count() > 1)?;
    let doubt = format!(
        "{} could be column labels or cells: remove the labels, or write the rows without spaces",
        line.quoted()
    );
    let is_compact = line.marks().count() == line.text.chars().count();
    let is_labels = cannot_be_counts(line.marks())
        || !is_compact && reading.choose(&[false, true], line.error(doubt));
    is_labels.then(|| {
        let line = rows.remove(index);
        reading.notes.push(format!("Line {} was taken as column labels.", line.number));
        line
    })
}

/// People also give letters to the covered cells that they ask about, which lie beside counts.
fn check_letters(labels: &PlainLine, rows: &[PlainLine]) -> Result<()> {
    let next = rows.iter().min_by_key(|row| row.place.abs_diff(labels.place));
    let has = |signs: &str| next.is_some_and(|row| row.marks().any(|mark| signs.contains(mark)));
    if labels.marks().any(|mark| mark.is_ascii_digit()) || !has("12345678") || has("0") {
        return Ok(());
    }
    let remedy = "remove the labels, or write # for a covered cell";
    Err(labels.error(format!("{} could be column labels or cells: {remedy}", labels.quoted())))
}

fn written(rows: &mut [PlainLine]) -> impl Iterator<Item = &mut String> {
    rows.iter_mut().map(|row| &mut row.text).filter(|text| !text.trim().is_empty())
}

/// Removes a bar from each side at which every row has one, and tells whether there was any.
fn remove_frame(rows: &mut [PlainLine]) -> bool {
    let sides: [fn(&str) -> Option<&str>; 2] =
        [|text| text.trim_start().strip_prefix('|'), |text| text.trim_end().strip_suffix('|')];
    sides.map(|inside| replace_all(rows, |_, text| inside(text).map(String::from))).contains(&true)
}

/// Replaces the text of every row that has any, unless `change` fails for one of them.
fn replace_all(rows: &mut [PlainLine], change: impl Fn(usize, &str) -> Option<String>) -> bool {
    let changed: Option<Vec<_>> = written(rows).enumerate().map(|(i, t)| change(i, t)).collect();
    let Some(changed) = changed else { return false };
    written(rows).zip(changed).for_each(|(text, new)| *text = new);
    true
}

fn remove_row_labels(rows: &mut [PlainLine], has_columns: bool, reading: &mut Reading) -> bool {
    let Some(labels) = row_labels(rows, has_columns) else { return false };
    let (first, last) = (&labels[0], &labels[labels.len() - 1]);
    let doubt = rows.iter().find(|row| !row.is_empty()).unwrap_or(&rows[0]).error(format!(
        "the numbers from {first} to {last} could be row labels or cells: \
         remove the labels, or write the rows without spaces"
    ));
    let is_certain = cannot_be_counts(labels.concat().chars());
    let mut are_labels =
        || is_certain || reading.choose(&[has_columns, !has_columns], doubt.clone());
    if !are_labels() {
        return false;
    }
    replace_all(rows, |_, text| split_label(text).map(|(_, cells)| cells));
    let before_label = |index: usize, text: &str| {
        let cells = text.trim_end().strip_suffix(&labels[index])?;
        cells.ends_with([' ', '|']).then(|| cells.trim_end().to_owned())
    };
    if replace_all(&mut rows.to_vec(), before_label) && are_labels() {
        replace_all(rows, before_label);
    }
    reading.notes.push(format!("The {first} to {last} beside the rows were taken as row labels."));
    true
}

/// The words that begin the rows, if they count up or down.
fn row_labels(rows: &mut [PlainLine], has_columns: bool) -> Option<Vec<String>> {
    let labels = written(rows).map(|text| split_label(text).map(|(label, _)| label.to_owned()));
    let labels: Vec<_> = labels.collect::<Option<_>>()?;
    let count = labels.len();
    let counts = |label: fn(usize) -> String, place: &dyn Fn(usize) -> usize| {
        (0..count).all(|index| labels[index].eq_ignore_ascii_case(&label(place(index))))
    };
    let may_count_down = has_columns || count > 4;
    let is_series = SERIES.into_iter().any(|label| {
        counts(label, &|index| index) || may_count_down && counts(label, &|i| count - 1 - i)
    });
    // Without column labels, letters could name covered cells.
    let is_lettered = labels.first()?.starts_with(char::is_alphabetic);
    (is_series && (has_columns || count >= MIN_LABELS && !is_lettered)).then_some(labels)
}

/// A row's first word, and the rest. Where nothing but spaces follow the word, the rest keeps its
/// columns.
fn split_label(text: &str) -> Option<(&str, String)> {
    let start = text.trim_start_matches([' ', '"']);
    let rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let label = &start[..start.len() - rest.len()];
    let after = rest.trim_start_matches([' ', '"']);
    let cells = after.strip_prefix(SEPARATORS).or(after.strip_prefix([':', ')']));
    let cells = match cells.or(rest.strip_prefix(". ")) {
        Some(cells) => cells.into(),
        None if rest.is_empty() || rest.starts_with(' ') => {
            " ".repeat(text.len() - rest.len()) + rest
        }
        None => return None,
    };
    (!label.is_empty()).then_some((label, cells))
}
