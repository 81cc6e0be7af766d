//! This module lists the symbols that people write for a cell and between cells.

use crate::board::count_of;

/// What a symbol can stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Count(u8),
    Covered,
    /// A program writes this for a covered cell: 9, -1 or a risk. In a drawing that also has a
    /// `Covered` symbol, it is a typo.
    Code,
    Flag,
    /// A star is a mine in a layout. In a position it is a flag, or a covered cell if no other
    /// symbol is one.
    Star,
    /// A blank is a safe cell in a layout. In a position it is a zero, or a covered cell if no
    /// other symbol is one.
    Blank,
}

const SIGNS: [(Role, &str); 5] = [
    (Role::Covered, "#?xXhHU❓❔"),
    (Role::Code, "9S"),
    (Role::Flag, "Ff!⚑🚩"),
    (Role::Star, "*@💣💥"),
    (Role::Blank, ".-_·•□■▢◻◼⬜⬛🟦🟩🟫🔲🔳█▓▒░"),
];

/// These characters may separate a row's cells. They are tried in this order.
pub const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];

/// Returns the role of a cell's text. A number may have a decimal point, as a spreadsheet or NumPy
/// adds.
pub fn role(symbol: &str) -> Option<Role> {
    let whole = symbol.trim_end_matches('0').strip_suffix(['.', ',']);
    let symbol = whole.filter(|whole| whole.parse::<i8>().is_ok()).unwrap_or(symbol);
    match symbol.as_bytes() {
        b"-1" | [b'0'..=b'9', b'0'..=b'9' | b'%'] => Some(Role::Code),
        [b'1'..=b'9', b'0'..=b'9', b'%'] => Some(Role::Code),
        _ => role_of_char(symbol.parse().ok()?),
    }
}

fn role_of_char(sign: char) -> Option<Role> {
    let listed = || SIGNS.iter().find(|(_, signs)| signs.contains(sign)).map(|&(role, _)| role);
    count_of(sign).map(Role::Count).or_else(listed)
}

/// Returns whether a character is a cell in some style.
pub fn is_cell(sign: char) -> bool {
    role_of_char(sign).is_some()
}

/// Splits text into words at white space, separators and brackets.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_between = |c: char| c.is_whitespace() || matches!(c, '|' | ';' | ',' | '"' | '[' | ']');
    text.split(is_between).filter(|word| !word.is_empty())
}

/// Returns the characters of the text's words.
pub fn word_chars(text: &str) -> impl Iterator<Item = char> + Clone {
    words(text).flat_map(str::chars)
}
