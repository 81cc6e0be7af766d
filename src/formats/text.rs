//! Decoding users' text, splitting it into lines, and quoting it safely in messages and notes.

use std::borrow::Cow;

use crate::board::MAX_SIDE;

/// Decodes UTF-8, or the encoding that a byte-order mark names. Invalid bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Returns whether decoded text has control characters that mark it as binary data.
pub fn is_binary(text: &str) -> bool {
    text.contains(|c| matches!(c, '\0'..='\x08' | '\x0e'..='\x19' | '\x1c'..='\x1f'))
}

pub fn is_json_object(text: &str) -> bool {
    trim(text).strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Returns the character that ends this text's lines: LF (after a CR or not), or CR if there is no
/// LF.
pub fn line_end(text: &str) -> char {
    if text.contains('\r') && !text.contains('\n') { '\r' } else { '\n' }
}

/// Returns `line` without the white space, byte-order marks and DOS end-of-file marks around it.
pub fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK || c == '\x1a')
}

/// Escapes the control and direction characters in `text`, so that a terminal does not obey them.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) { shown += &format!("\\u{:04x}", u32::from(c)) } else { shown.push(c) }
    }
    shown
}

/// Returns whether a character steers a terminal, breaks a line, or reorders or hides the text
/// around it.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{061c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | BYTE_ORDER_MARK | '\u{fff9}'..='\u{fffb}')
}

/// Returns at most `length` characters of `text`, made visible.
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => visible(&text[..end]) + "...",
        None => visible(text),
    }
}

/// Quotes a short piece of the user's input for a message.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 32))
}

/// One line of a file.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Lines are numbered from 1.
    pub number: usize,
    /// This is the line without the white space around it.
    pub text: &'a str,
    /// This is the line with its white space.
    pub raw: &'a str,
}

impl Line<'_> {
    /// Returns the line's characters, without any white space between them.
    pub fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.text.chars().filter(|c| !c.is_whitespace())
    }
}

/// Returns the lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    all_lines(text).filter(|line| !line.text.is_empty())
}

/// Returns as many lines as any board could need, so that detection does not scan a huge file.
pub fn head(text: &str) -> &str {
    const MAX_LINES: usize = 16 * MAX_SIDE;
    let mut ends = text.match_indices(line_end(text));
    ends.nth(MAX_LINES).map_or(text, |(end, _)| &text[..end])
}

pub fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split(line_end(text)).zip(1..).map(|(line, number)| {
        let raw = line.trim_matches(['\r', BYTE_ORDER_MARK, '\x1a']);
        Line { number, text: trim(raw), raw }
    })
}

/// Parses a number that has only decimal digits. One that overflows becomes `usize::MAX`.
pub fn natural(text: &str) -> Option<usize> {
    let digits = text.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Returns the value on a line such as `Width: 8`, if it has this key.
pub fn key_on<'a>(line: &Line<'a>, key: &str) -> Option<&'a str> {
    let rest = line.text.split_at_checked(key.len()).filter(|it| it.0.eq_ignore_ascii_case(key))?.1;
    rest.trim_start().strip_prefix(':').map(str::trim)
}

/// Returns the value of a field of a link in some text, without any punctuation that follows the
/// link.
pub fn link_field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut fields = text.split(['?', '#', '&', ';', ' ']);
    let value = fields.find_map(|field| field.strip_prefix(key)?.strip_prefix('='))?;
    let value = value.split(|c: char| !c.is_ascii_alphanumeric() && !"/%".contains(c)).next();
    value.map(|value| value.trim_end_matches('/'))
}

// Notes on the lines that a reader skipped

/// The notes list at most this many lines, and only count the rest.
const MAX_LISTED: usize = 20;

/// Makes a note for each skipped line, which is given by its number and text.
pub fn passed_over<'a>(mut lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<String> {
    let note = |(number, text)| format!("Line {number} was passed over: {}.", quote(text));
    let mut notes: Vec<_> = lines.by_ref().take(MAX_LISTED).map(note).collect();
    notes.extend(line_numbers(lines.map(|(number, _)| number)).map(|it| it + " passed over too."));
    notes
}

/// Makes a note for each non-blank line whose number `is_used` rejects.
pub fn unused_lines(text: &str, is_used: impl Fn(usize) -> bool) -> Vec<String> {
    let unused = lines(text).filter(|line| !is_used(line.number));
    passed_over(unused.map(|line| (line.number, line.text)))
}

/// Returns the start of a sentence about some lines, such as "Lines 1, 4 and 7 were", if there are
/// any.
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
