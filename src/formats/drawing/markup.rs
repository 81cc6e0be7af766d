//! Stage 1: taking off the markup of forums, chats and programming languages.

use super::symbols::{is_cell, marks, role};
use crate::formats::error::FormatError;
use crate::formats::text::{self, Line};

/// Markup, and the plain text that it stands for.
const MARKUP: [(&[&str], &str); 21] = [
    (&["[code]", "[/code]", "[CODE]", "[/CODE]", "<pre>", "</pre>", "<code>", "</code>"], ""),
    (&["<br>", "`", "~~~", "\\", "\u{fe0f}", "\u{20e3}", "\u{200b}"], ""),
    (&[":zero:"], "0"),
    (&[":one:"], "1"),
    (&[":two:"], "2"),
    (&[":three:"], "3"),
    (&[":four:"], "4"),
    (&[":five:"], "5"),
    (&[":six:"], "6"),
    (&[":seven:"], "7"),
    (&[":eight:"], "8"),
    (&[":bomb:"], "💣"),
    (&[":boom:", ":collision:"], "💥"),
    (&[":triangular_flag_on_post:"], "🚩"),
    (&[":question:", ":grey_question:"], "❓"),
    (&[":white_large_square:"], "⬜"),
    (&[":black_large_square:"], "⬛"),
    (&[":blue_square:"], "🟦"),
    (&["×"], "x"),
    (&["│", "┃", "║"], "|"),
    (&["—"], "="),
];

/// What is left of a line that held only markup.
const RULE: &str = "=";

/// A line of plain text. A list that was written on one line of the file becomes several.
#[derive(Clone)]
pub struct PlainLine {
    /// The file's line, from 1.
    pub number: usize,
    /// Its place among the plain lines, of which the empty ones are left out but counted.
    pub place: usize,
    pub text: String,
}

impl PlainLine {
    pub fn marks(&self) -> impl Iterator<Item = char> + Clone {
        marks(&self.text)
    }

    /// Whether it has nothing but white space and separators, as a row of empty cells has.
    pub fn is_empty(&self) -> bool {
        self.marks().next().is_none()
    }

    pub fn quoted(&self) -> String {
        text::quote(self.text.trim())
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> FormatError {
        FormatError::new(cause).on_line(self.number)
    }
}

pub fn plain_lines(text: &str) -> Vec<PlainLine> {
    let mut plain = Plain::default();
    let text: String = text::all_lines(text).map(|line| without_markup(&line) + "\n").collect();
    let (mut done, mut from) = (0, 0);
    for (close, _) in text.match_indices(']') {
        let open = text[from..close].rfind('[').map(|at| from + at);
        if let Some((open, rows)) = open.and_then(|at| Some((at, rows_in(&text[at + 1..close])?))) {
            plain.add_around_list(&text[done..open]);
            rows.into_iter().for_each(|row| plain.add(row));
            plain.line_ends += text[open..close].matches('\n').count();
            done = close + 1;
        }
        from = close + 1;
    }
    match done {
        0 => plain.add_lines(&text, |_| true),
        _ => plain.add_around_list(&text[done..]),
    }
    plain.lines
}

fn without_markup(line: &Line) -> String {
    let language = line.text.strip_prefix("```").or(line.text.strip_prefix("~~~"));
    if language.is_some_and(|it| it.chars().all(char::is_alphabetic) && !it.chars().all(is_cell)) {
        return RULE.into();
    }
    let mut text = without_prefix(line.raw).to_owned();
    // Discord's spoilers are pairs of bars, where a table has single ones.
    if text.contains("||") && !text.replace("||", "").contains('|') {
        text = text.replace("||", "");
    }
    for (forms, plain) in MARKUP.iter().filter(|_| !line.text.is_empty()) {
        for form in forms.iter().filter(|&form| line.text.contains(form)) {
            text = text.replace(form, plain);
        }
    }
    // Each cell may have brackets of its own, as in `[1][2][ ]`.
    if (text.contains("][") || text.contains("] [")) && !text.contains("[[") {
        text = text.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|");
    }
    let only_markup = text.trim().is_empty() && text.len() < line.raw.len();
    if only_markup { RULE.into() } else { text.replace(|c| ('─'..='╿').contains(&c), RULE) }
}

/// A line without the `>` that quotes it, or the word in a label such as `Row 3:`.
fn without_prefix(line: &str) -> &str {
    let line = line.strip_prefix("> ").or(line.strip_prefix('>')).unwrap_or(line);
    let label = line.trim_start().split_at_checked(3).filter(|(word, rest)| {
        let number = rest.split_once(':').and_then(|(number, _)| text::natural(number));
        word.eq_ignore_ascii_case("row") && number.is_some()
    });
    label.map_or(line, |(_, rest)| rest)
}

/// The rows in a list that holds no other list: its strings, or itself if its items are cells.
/// A row of cells keeps its brackets, which show that it has no labels.
fn rows_in(list: &str) -> Option<Vec<String>> {
    let quote = list.trim_start().chars().next().filter(|c| matches!(c, '"' | '\''));
    let items: Vec<_> = match quote {
        Some(quote) => list.split(quote).skip(1).step_by(2).collect(),
        None => list.split([',', ' ', '\t', '\n']).filter(|item| !item.is_empty()).collect(),
    };
    let is_short = |item: &str| item.chars().nth(1).is_none() || role(item).is_some();
    let cells = items.iter().filter(|item| is_short(item)).count();
    if items.len() > 1 && 2 * cells >= items.len() {
        return Some(vec![format!("[{}]", items.join(","))]);
    }
    quote.map(|_| items.into_iter().chain([""]).map(String::from).collect())
}

#[derive(Default)]
struct Plain {
    lines: Vec<PlainLine>,
    line_ends: usize,
    places: usize,
}

impl Plain {
    fn add(&mut self, text: String) {
        self.places += 1;
        if !text.is_empty() {
            self.lines.push(PlainLine { number: self.line_ends + 1, place: self.places, text });
        }
    }

    fn add_lines(&mut self, text: &str, keep: impl Fn(&str) -> bool) {
        for line in text.split_inclusive('\n') {
            if keep(line) {
                self.add(line.trim_end_matches('\n').into());
            }
            self.line_ends += usize::from(line.ends_with('\n'));
        }
    }

    /// Adds the text before or after a list, less the punctuation. A blank line or the end of an
    /// outer list leaves a gap, so that two boards do not run together.
    fn add_around_list(&mut self, text: &str) {
        let has_blank_line = text.lines().skip(1).any(str::is_empty);
        self.places += usize::from(has_blank_line || text.contains(']'));
        self.add_lines(text, |line| marks(line).any(|mark| !"(){}".contains(mark)));
    }
}
