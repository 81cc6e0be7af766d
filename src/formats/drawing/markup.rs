//! Stage 1 removes the markup of forums, chats and programming languages.

use super::symbols::{is_cell, role, word_chars};
use crate::formats::error::FormatError;
use crate::formats::text;

/// Each entry gives some markup, and the plain text that replaces it.
const MARKUP: [(&[&str], &str); 23] = [
    (&["[code]", "[/code]", "[CODE]", "[/CODE]", "<pre>", "</pre>", "<code>", "</code>"], ""),
    (&["<br>", "`", "~~~", "\\", "&#x200B;", "\u{fe0f}", "\u{20e3}", "\u{200b}"], ""),
    (&["Row ", "Col ", "Column "], ""),
    (&["&nbsp;"], " "),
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

/// This markup is removed only in pairs: Reddit's and Discord's spoilers, and a table's bold cells.
const PAIRS: [(&str, &str, &str); 3] = [(">!", "!<", ""), ("||", "||", ""), ("| **", "** ", "| ")];

/// A line that held only markup is replaced by this, which stage 2 drops as a rule.
const RULE: &str = "~";

/// This character delimits each row of a list literal. It cannot occur in the input, since it marks
/// a file as binary.
const ROW_QUOTE: &str = "\x1f";

/// This is a non-empty line without its markup. A list of rows on one line of the file becomes
/// several such lines.
#[derive(Clone)]
pub struct PlainLine {
    /// This is the line's number in the file, from 1.
    pub number: usize,
    /// This is the line's position after lists are split into rows. Empty lines are counted, so
    /// gaps show.
    pub place: usize,
    pub text: String,
    /// This is the text with its markup, for messages.
    pub source: String,
}

impl PlainLine {
    pub fn chars(&self) -> impl Iterator<Item = char> + Clone {
        word_chars(&self.text)
    }

    /// Returns whether the line has only white space and separators, as a row of empty cells does.
    pub fn is_blank(&self) -> bool {
        self.chars().next().is_none()
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> FormatError {
        FormatError::new(cause).on_line(self.number)
    }

    /// Makes an error that begins by quoting the line.
    pub fn quoting(&self, cause: &str) -> FormatError {
        self.error(format!("{} {cause}", text::quote(&self.source)))
    }
}

/// Splits lines into blocks at each gap that is wider than the narrowest, so that a double-spaced
/// board stays one block.
pub fn blocks<T>(lines: &[T], place: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let spacing = lines.windows(2).map(|pair| place(&pair[1]) - place(&pair[0])).min();
    lines.chunk_by(|a, b| Some(place(b) - place(a)) == spacing).collect()
}

pub fn plain_lines(text: &str) -> Vec<PlainLine> {
    let text: String = text::all_lines(text).flat_map(|line| [unquoted(line.raw), "\n"]).collect();
    let text: String = text.split_inclusive(']').map(with_rows_quoted).collect();
    let (mut lines, mut place) = (Vec::new(), 0);
    for (number, line) in (1..).zip(text.lines()) {
        for (index, piece) in line.split(ROW_QUOTE).enumerate() {
            let text = without_markup(piece);
            let is_between_rows = index % 2 == 0 && piece != line;
            if is_between_rows && word_chars(&text).all(|c| "(){}=".contains(c)) {
                // The end of a list of rows leaves a gap, so that two boards do not run together.
                place += usize::from(text.contains(']'));
                continue;
            }
            place += 1;
            let source = piece.trim().into();
            lines.extend((!text.is_empty()).then_some(PlainLine { number, place, text, source }));
        }
    }
    lines
}

/// Removes the `>` of a quoted reply, unless it begins a Reddit spoiler.
fn unquoted(line: &str) -> &str {
    let bare = || line.strip_prefix('>').filter(|_| !line.contains("!<"));
    line.strip_prefix("> ").or_else(bare).unwrap_or(line)
}

/// Wraps the rows of the list that ends this text in [`ROW_QUOTE`]. A list of strings has one row
/// per string, and a list of cells is one row. Such a row keeps its brackets, which show that it
/// has no labels.
fn with_rows_quoted(text: &str) -> String {
    let parts = text.strip_suffix(']').and_then(|text| text.rsplit_once('['));
    let Some((before, list)) = parts else { return text.into() };
    let items = list.split(['"', '\'']).enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split([',', ' ', '\t', '\n']).filter(|item| !item.is_empty()).collect(),
        _ => vec![part],
    });
    let items: Vec<_> = items.collect();
    let has_cells = items.iter().any(|item| without_markup(item).chars().count() <= 1)
        || items.iter().all(|&item| item == "-1");
    let has_strings = list.trim_start().starts_with(['"', '\'']);
    let label = before.trim_end_matches(' ').strip_suffix(':');
    if label.is_some_and(|label| label.ends_with(char::is_numeric)) {
        format!("{before}{}", items.join(" "))
    } else if has_strings && !has_cells {
        format!("{before}{}]", list.replace(['"', '\''], ROW_QUOTE))
    } else if items.len() > 1 && (has_strings || items.iter().any(|item| role(item).is_some())) {
        let (before, line_ends) = (before.trim_end_matches(' '), list.matches('\n').count());
        format!("{before}{}{ROW_QUOTE}[{}]{ROW_QUOTE}", "\n".repeat(line_ends), items.join(","))
    } else {
        text.into()
    }
}

fn without_markup(line: &str) -> String {
    let language = line.trim().strip_prefix("```").or(line.strip_prefix("~~~"));
    if language.is_some_and(|it| it.chars().all(char::is_alphabetic) && !it.chars().all(is_cell)) {
        return RULE.into();
    }
    let mut text = line.to_owned();
    for (open, close, plain) in PAIRS {
        let inner = text.replace(open, plain).replace(close, "");
        // Two bars in a table are an empty cell.
        if text.contains(open) && text.contains(close) && (open != "||" || !inner.contains('|')) {
            text = inner;
        }
    }
    for (forms, plain) in MARKUP {
        forms
            .iter()
            .filter(|&form| line.contains(form))
            .for_each(|it| text = text.replace(it, plain));
    }
    // Quotes stay on a number such as "1,0", so that it is not taken for two cells.
    if !text.split('"').skip(1).step_by(2).any(|it| it.contains(',') && role(it).is_some()) {
        text.retain(|c| c != '"');
    }
    // Each cell may have brackets of its own, as in `[1][2][ ]`.
    if text.contains("][") || text.contains("] [") {
        text = text.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|");
    }
    // The spaces beside a tag may be a row of empty cells.
    let is_markup = text.trim().is_empty() && line.contains(['`', '~'])
        || text.is_empty() && line.contains(['[', '<']);
    if is_markup {
        RULE.into()
    } else {
        unquoted(&text).replace(|c| ('─'..='╿').contains(&c), "=")
    }
}
