//! Text as people really save it, and as it is safe to show.

use std::borrow::Cow;

/// How a text file is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Goes by the byte-order mark, or else by the zero bytes that UTF-16 puts beside ASCII.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    /// The text, with any byte-order mark, and U+FFFD in place of what cannot be read.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let unit = match self {
            Self::Utf8 => return String::from_utf8_lossy(bytes),
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
        };
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// The character that ends this text's lines: LF (after a CR or not), or CR if there is no LF.
pub fn line_end(text: &str) -> char {
    if text.contains('\r') && !text.contains('\n') { '\r' } else { '\n' }
}

/// `line` without the white space, byte-order marks and DOS end-of-file marks around it.
pub fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == BYTE_ORDER_MARK || c == '\x1a')
}

/// `text` with its control characters spelt out, so that a terminal shows them and obeys none.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown += &format!("\\u{:04x}", u32::from(c)) } else { shown.push(c) }
    }
    shown
}

/// At most `length` characters of `text`, made visible.
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => visible(&text[..end]) + "...",
        None => visible(text),
    }
}

/// A short piece of someone's input, in quotes, for a message.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 32))
}

/// A line that is not blank, trimmed.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Its characters, without any white space between them.
    pub fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.text.chars().filter(|c| !c.is_whitespace())
    }
}

/// The lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.split(line_end(text)).zip(1..);
    lines
        .map(|(text, number)| Line { number, text: trim(text) })
        .filter(|line| !line.text.is_empty())
}

/// A number written in decimal digits alone. One too large to hold is the largest that is held.
pub fn natural(text: &str) -> Option<usize> {
    let digits = text.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}
