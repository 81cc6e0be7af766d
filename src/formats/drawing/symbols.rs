//! People write these symbols for a cell, and between cells.

pub const COUNTS: &str = "12345678";
pub const COVERED: &str = "#?xXhHU❓❔";
/// Programs write these for a covered cell. Beside one of [`COVERED`], they are typos.
pub const CODES: &str = "9S№";
pub const FLAGS: &str = "Ff!⚑🚩";
/// A star is a mine in a layout. In a position it is a flag, or covered if nothing else is.
pub const STARS: &str = "*@💣💥";
/// A blank is a safe cell in a layout. In a position it is a zero, or covered if nothing else is.
pub const BLANKS: &str = " .-_·•□■▢◻◼⬜⬛🟦🟩🟫🔲🔳█▓▒░";

/// A gap is an empty cell, or a space where a cell could be.
pub const GAP: char = ' ';

/// These may separate a row's cells. They are tried in this order.
pub const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];

pub fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit()
        || [COVERED, CODES, FLAGS, STARS, BLANKS].iter().any(|set| set.contains(symbol))
}

/// Returns the one character that stands for a cell's text. A number may have a decimal point, and
/// one that is no count, such as `-1` or `25%`, becomes `№`.
pub fn symbol(text: &str) -> Option<char> {
    let text = text.trim().trim_matches(['[', ']']).trim();
    let whole = text.trim_end_matches('0').strip_suffix(['.', ',']);
    let text = whole.filter(|whole| whole.parse::<i8>().is_ok()).unwrap_or(text);
    match text.as_bytes() {
        [] => Some(GAP),
        b"-1" | [b'0'..=b'9', b'0'..=b'9' | b'%'] | [b'1'..=b'9', b'0'..=b'9', b'%'] => Some('№'),
        _ => text.parse().ok(),
    }
}

pub fn is_one_cell(text: &str) -> bool {
    symbol(text).is_some_and(is_cell)
}

/// Splits text into words at white space, separators and brackets.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_between = |c: char| c.is_whitespace() || matches!(c, '|' | ';' | ',' | '"' | '[' | ']');
    text.split(is_between).filter(|word| !word.is_empty())
}
