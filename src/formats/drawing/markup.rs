//! Stage 1 removes the markup of forums, chats and programming languages.

use super::symbols::{is_cell, is_one_cell, words};
use crate::formats::error::FormatError;
use crate::formats::text;

/// Each entry gives some markup, and the plain text that replaces it.
#[rustfmt::skip]
const MARKUP: &[(&str, &str)] = &[
    ("[code]", ""), ("[/code]", ""), ("[CODE]", ""), ("[/CODE]", ""), ("<pre>", ""), ("</pre>", ""),
    ("<code>", ""), ("</code>", ""), ("<br>", ""), ("`", ""), ("~~~", ""), ("\\", ""),
    ("&nbsp;", " "), ("&#x200B;", ""), ("\u{200b}", ""), ("\u{fe0f}", ""), ("\u{20e3}", ""),
    ("Row ", ""), ("Col ", ""), ("Column ", ""),
    ("×", "x"), ("│", "|"), ("┃", "|"), ("║", "|"), ("—", "="), ("] [", "]|["), ("][", "]|["),
    (":zero:", "0"), (":one:", "1"), (":two:", "2"), (":three:", "3"), (":four:", "4"),
    (":five:", "5"), (":six:", "6"), (":seven:", "7"), (":eight:", "8"),
    (":bomb:", "💣"), (":boom:", "💥"), (":collision:", "💥"), (":triangular_flag_on_post:", "🚩"),
    (":question:", "❓"), (":grey_question:", "❓"),
    (":white_large_square:", "⬜"), (":black_large_square:", "⬛"), (":blue_square:", "🟦"),
];

/// This markup is removed only in pairs: Reddit's and Discord's spoilers, and a table's bold cells.
const PAIRS: [(&str, &str, &str); 3] = [(">!", "!<", ""), ("||", "||", ""), ("| **", "** ", "| ")];

/// This delimits each row of a list literal. Text never has it, since it marks a file as binary.
const ROW_QUOTE: &str = "\x1f";

/// A line that is not empty, or one row of a list literal.
#[derive(Clone)]
pub struct Line {
    /// This is the line's number in the file.
    pub number: usize,
    /// This counts empty lines and each row of a list, so that gaps between rows show.
    pub place: usize,
    pub text: String,
    /// This is the text with its markup, for messages.
    pub source: String,
}

impl Line {
    pub fn chars(&self) -> impl Iterator<Item = char> + Clone {
        words(&self.text).flat_map(str::chars)
    }

    pub fn has_only(&self, symbols: &str) -> bool {
        self.chars().all(|symbol| symbols.contains(symbol))
    }

    /// Tells whether the line has only white space and separators, as a row of empty cells does.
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

pub fn plain_lines(text: &str) -> Vec<Line> {
    let text: String = text::all_lines(text).flat_map(|line| [unquoted(line.raw), "\n"]).collect();
    let text: String = text.split_inclusive(']').map(with_rows_quoted).collect();
    let (mut lines, mut place) = (Vec::new(), 0);
    for (number, line) in (1..).zip(text.lines()) {
        for (index, source) in line.split(ROW_QUOTE).enumerate() {
            let text = without_markup(source);
            let part = Line { number, place, text, source: source.trim().into() };
            if index % 2 == 0 && source != line && part.has_only("(){}=") {
                // The end of a list of rows leaves a gap, so that two boards do not run together.
                place += usize::from(source.contains(']'));
            } else {
                place += 1;
                lines.extend((!part.text.is_empty()).then_some(part));
            }
        }
    }
    lines
}

/// Removes the `>` of a quoted reply, unless it begins a Reddit spoiler.
fn unquoted(line: &str) -> &str {
    let bare = || line.strip_prefix('>').filter(|_| !line.contains("!<"));
    line.strip_prefix("> ").or_else(bare).unwrap_or(line)
}

/// Wraps each row of the list that ends this text in [`ROW_QUOTE`]. A list of strings has one row
/// for each string. A list of cells is one row, whose brackets show that it has no labels.
fn with_rows_quoted(text: &str) -> String {
    let parts = text.strip_suffix(']').and_then(|text| text.rsplit_once('['));
    let Some((before, list)) = parts else { return text.into() };
    let items = list.split(['"', '\'']).enumerate().flat_map(|(index, part)| match index % 2 {
        0 => words(part).collect(),
        _ => vec![part],
    });
    let (items, start): (Vec<_>, _) = (items.collect(), before.trim_end_matches(' '));
    let is_short = |item: &&str| without_markup(item).chars().count() <= 1;
    let has_strings = list.trim_start().starts_with(['"', '\'']);
    if start.strip_suffix(':').is_some_and(|label| label.ends_with(char::is_numeric)) {
        format!("{before}{}", items.join(" "))
    } else if has_strings && !items.iter().any(is_short) && items.iter().any(|&it| it != "-1") {
        format!("{before}{}]", list.replace(['"', '\''], ROW_QUOTE))
    } else if items.len() > 1 && (has_strings || items.iter().any(|item| is_one_cell(item))) {
        let line_ends = "\n".repeat(list.matches('\n').count());
        format!("{start}{line_ends}{ROW_QUOTE}[{}]{ROW_QUOTE}", items.join(","))
    } else {
        text.into()
    }
}

fn without_markup(line: &str) -> String {
    let mut text = line.to_owned();
    for (open, close, plain) in PAIRS {
        if text.contains(open) && text.contains(close) {
            let inner = text.replace(open, plain).replace(close, "");
            // Two bars in a table are an empty cell.
            if open != "||" || !inner.contains('|') {
                text = inner;
            }
        }
    }
    for (markup, plain) in MARKUP.iter().filter(|(markup, _)| line.contains(markup)) {
        text = text.replace(markup, plain);
    }
    // Quotes stay on a number such as "1,0", so that it is not taken for two cells.
    if !text.split('"').skip(1).step_by(2).any(|it| it.contains(',') && is_one_cell(it)) {
        text.retain(|c| c != '"');
    }
    // A fence, which may name a language, or a tag alone becomes a rule, so that it gets a note.
    let is_language = text.trim().chars().all(char::is_alphabetic) && !text.chars().all(is_cell);
    let is_fence =
        line.trim_start().starts_with(['`', '~']) && (is_language || text.trim().is_empty());
    if is_fence || text.is_empty() && line.contains(['[', '<']) {
        return "~".into();
    }
    unquoted(&text).replace(|c| ('─'..='╿').contains(&c), "=")
}
