//! What people write for a cell.

use crate::board::count_of;

/// What a symbol can stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Count(u8),
    Covered,
    /// A program's number for a covered cell. Beside a sign for one, it is a typo.
    Code,
    Flag,
    /// A layout's mine. In a position it is a flag, or a covered cell if nothing else is.
    Star,
    /// A layout's safe cell. In a position it is a zero, or a covered cell if nothing else is.
    Blank,
}

const SIGNS: [(Role, &str); 4] = [
    (Role::Covered, "#?xXhHU❓❔"),
    (Role::Flag, "Ff!⚑🚩"),
    (Role::Star, "*@💣💥"),
    (Role::Blank, ".-_·•□■▢◻◼⬜⬛🟦🟩🟫█▓▒░"),
];

/// Gymnasium's 9 and 10, and the -1 of many other programs.
const CODES: [&str; 3] = ["9", "10", "-1"];

/// The role of a cell's text. A number may have a decimal point, as a spreadsheet or NumPy adds.
pub fn role(symbol: &str) -> Option<Role> {
    let is_zeros = |decimals: &str| decimals.bytes().all(|digit| digit == b'0');
    let symbol = match symbol.split_once(['.', ',']) {
        Some((whole, decimals)) if whole.parse::<i8>().is_ok() && is_zeros(decimals) => whole,
        _ => symbol,
    };
    match symbol.parse() {
        _ if CODES.contains(&symbol) => Some(Role::Code),
        Ok(sign) => role_of_sign(sign),
        Err(_) => None,
    }
}

fn role_of_sign(sign: char) -> Option<Role> {
    let listed = || SIGNS.iter().find(|(_, signs)| signs.contains(sign)).map(|&(role, _)| role);
    count_of(sign).map(Role::Count).or_else(listed)
}

/// Whether a character is a cell in some style.
pub fn is_cell(sign: char) -> bool {
    sign.is_ascii_digit() || role_of_sign(sign).is_some()
}

/// The characters that may part a row's cells, in the order in which they are tried.
pub const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];

/// The characters of a text, without those that part, quote or bracket cells.
pub fn marks(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '|' | ';' | ',' | '"' | '[' | ']'))
}
