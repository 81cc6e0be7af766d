//! The sentences in which readers say what they left out.

use super::text::{self, quote};

/// Past this many, lines are only counted.
const MAX_LISTED: usize = 20;

/// A note for each of these lines, which are given by their numbers and texts.
pub fn passed_over<'a>(mut lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<String> {
    let note = |(number, text)| format!("Line {number} was passed over: {}.", quote(text));
    let mut notes: Vec<_> = lines.by_ref().take(MAX_LISTED).map(note).collect();
    notes.extend(line_numbers(lines.map(|(number, _)| number)).map(|it| it + " passed over too."));
    notes
}

/// A note for each line of the text that is not blank, and whose number `is_used` rejects.
pub fn unused_lines(text: &str, is_used: impl Fn(usize) -> bool) -> Vec<String> {
    let unused = text::lines(text).filter(|line| !is_used(line.number));
    passed_over(unused.map(|line| (line.number, line.text)))
}

/// The start of a sentence about some lines, such as "Lines 1, 4 and 7 were", if there are any.
pub fn line_numbers(mut numbers: impl Iterator<Item = usize>) -> Option<String> {
    let mut listed: Vec<_> = numbers.by_ref().take(MAX_LISTED).map(|it| it.to_string()).collect();
    let last = match numbers.count() {
        0 => listed.pop()?,
        more => format!("{more} more"),
    };
    Some(match listed[..] {
        [] => format!("Line {last} was"),
        _ => format!("Lines {} and {last} were", listed.join(", ")),
    })
}
