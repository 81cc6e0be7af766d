//! Stage 3 removes any frame, and the labels of rows and columns.
//!
//! Three consecutive labels can never be the counts along a board's edge, so trying both readings
//! tells labels from cells.

use super::markup::Line;
use super::reading::Reading;
use super::symbols::{COUNTS, SEPARATORS, words};
use crate::formats::error::Result;

const MIN_LABELS: usize = 3;

/// People count rows and columns in these ways, from 0 or from 1.
const SERIES: [fn(usize) -> String; 6] = [
    |number| number.to_string(),
    |number| (number % 10).to_string(),
    |number| format!("{number:02}"),
    |number| format!("r{number}"),
    |number| format!("c{number}"),
    letters,
];

/// Counts as a spreadsheet does: `z` is followed by `aa`.
fn letters(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", letters(index / 26 - 1)) }
}

/// Counts the labels that are written one after another, if they form a series.
fn series_length<'a>(labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let written = labels.collect::<String>().to_lowercase();
    SERIES.iter().flat_map(|label| [(label, 0), (label, 1)]).find_map(|(label, first)| {
        let mut rest = written.as_str();
        let count = (first..).map_while(|n| rest.strip_prefix(&label(n)).map(|r| rest = r)).count();
        rest.is_empty().then_some(count)
    })
}

/// Counts the columns that a line labels, if it is a line of labels. It may begin with a corner.
pub fn columns_labelled(line: &Line) -> Option<usize> {
    let mut words = words(&line.text).filter(|_| !line.text.starts_with('['));
    let count = series_length(words.clone()).or_else(|| {
        let has_corner = !words.next()?.starts_with(char::is_numeric);
        series_length(words.clone()).filter(|_| has_corner && words.count() >= MIN_LABELS)
    });
    count.filter(|&count| count >= MIN_LABELS)
}

/// Returns the line of column labels and their number, if there is one.
pub fn remove(rows: &mut Vec<Line>, reading: &mut Reading) -> Result<Option<(Line, usize)>> {
    let above = remove_column_labels(rows, reading);
    rows.reverse();
    let columns = above.or(remove_column_labels(rows, reading));
    rows.reverse();
    let right_bar = |_, text: &str| text.trim_end().strip_suffix('|').map(String::from);
    let left = replace_all(rows, |_, text| text.trim_start().strip_prefix('|').map(String::from));
    let right = left && replace_all(rows, right_bar);
    let has_bars = rows.iter().any(|row| row.text.contains('|'));
    let has_row_labels = remove_row_labels(rows, columns.is_some(), reading);
    if let Some((line, _)) = &columns {
        // People also use letters to name the covered cells beside some counts.
        let next = rows.iter().min_by_key(|row| row.place.abs_diff(line.place));
        let has = |set: &str| next.is_some_and(|row| row.chars().any(|c| set.contains(c)));
        if !has_row_labels && !line.text.contains(char::is_numeric) && has(COUNTS) && !has("0") {
            let advice = "remove labels, and write # for a cell";
            return Err(line.quoting(&format!("could be column labels or cells: {advice}")));
        }
        // The first label shows where the first column is, so the spaces before that are no zeros.
        let labels = line.text.trim_start().strip_prefix('|').unwrap_or(&line.text);
        let indent = &labels[..labels.len() - labels.trim_start_matches(' ').len()];
        if !has_bars {
            replace_all(rows, |_, text| text.strip_prefix(indent).map(String::from));
        }
    }
    let right = right || replace_all(rows, right_bar);
    if left || right {
        reading.notes.push("The bars at the sides were taken as a frame.".into());
    }
    Ok(columns)
}

/// Removes labels from the first line, or from the first two if the tens are above the units.
fn remove_column_labels(rows: &mut Vec<Line>, reading: &mut Reading) -> Option<(Line, usize)> {
    let top = rows.iter().position(|row| !row.is_blank())?;
    let written: String = rows[top].chars().skip_while(|&c| c == '0').collect();
    let tens = |last: usize| (10..=last).map(|n| (n / 10).to_string()).collect::<String>();
    let is_tens = |count| count >= 10 && [tens(count - 1), tens(count)].contains(&written);
    let last = top + usize::from(rows.get(top + 1).and_then(columns_labelled).is_some_and(is_tens));
    let count = columns_labelled(&rows[last]).filter(|_| last + 1 < rows.len())?;
    let ambiguity = rows[last].quoting("could be column labels or cells: remove any labels");
    // Labels with no spaces and no digit past 3 look more like cells.
    let is_bare = rows[last].text.chars().all(|c| ('0'..='3').contains(&c));
    (!(is_bare && rows.len() < 3) && reading.assume(ambiguity) != is_bare).then_some(())?;
    let note = |line: &Line| format!("Line {} was taken as column labels.", line.number);
    reading.notes.extend(rows[top..=last].iter().map(note));
    Some((rows.drain(..=last).next_back()?, count))
}

/// Changes every row that is not empty, or none if `change` fails for one. It tells which it did.
fn replace_all(rows: &mut [Line], change: impl Fn(usize, &str) -> Option<String>) -> bool {
    let rows: Vec<_> = rows.iter_mut().filter(|row| !row.text.trim().is_empty()).collect();
    let texts: Option<Vec<_>> = rows.iter().zip(0..).map(|(row, i)| change(i, &row.text)).collect();
    texts.map(|texts| rows.into_iter().zip(texts).for_each(|(row, it)| row.text = it)).is_some()
}

/// Removes each row's first word if those words count up or down, and the same labels at the right.
fn remove_row_labels(rows: &mut [Line], has_columns: bool, reading: &mut Reading) -> bool {
    let written = rows.iter().filter(|row| !row.text.trim().is_empty());
    let parts: Option<Vec<_>> = written.map(|row| split_label(&row.text)).collect();
    let (labels, rests): (Vec<_>, Vec<_>) = parts.into_iter().flatten().unzip();
    let [first, .., last] = &labels[..] else { return false };
    let upwards = labels.iter().map(String::as_str);
    let lengths = [series_length(upwards.clone()), series_length(upwards.rev())];
    // Without column labels, letters could name covered cells.
    let are_likely = has_columns || labels.len() >= MIN_LABELS && first.ends_with(char::is_numeric);
    let ambiguity = format!("{first} to {last} could be row labels or cells: remove any labels");
    let ambiguity = rows[0].error(ambiguity);
    if !lengths.contains(&Some(labels.len())) || !are_likely || !reading.assume(ambiguity.clone()) {
        return false;
    }
    reading.notes.push(format!("The {first} to {last} beside the rows were taken as row labels."));
    replace_all(rows, |index, _| Some(rests[index].clone()));
    let before_label = |index: usize, text: &str| {
        let cells = text.trim_end().strip_suffix(&labels[index])?;
        cells.ends_with([' ', '|']).then(|| cells.trim_end().to_owned())
    };
    if replace_all(&mut rows.to_vec(), before_label) && reading.assume(ambiguity) {
        replace_all(rows, before_label);
    }
    true
}

/// Splits a row into its first word and its cells, which keep their columns if spaces part the two.
fn split_label(text: &str) -> Option<(String, String)> {
    let start = text.trim_start_matches(' ');
    let rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let label = Some(&start[..start.len() - rest.len()]).filter(|label| !label.is_empty())?;
    let rest = rest.strip_prefix([':', ')', '.']).filter(|it| it.starts_with(' ')).unwrap_or(rest);
    let is_spaced = rest.is_empty() || rest.starts_with(' ');
    let spaced = is_spaced.then(|| " ".repeat(text.len() - rest.len()) + rest);
    let separated = rest.trim_start_matches(' ').strip_prefix(SEPARATORS).map(String::from);
    Some((label.into(), separated.or(spaced)?))
}
