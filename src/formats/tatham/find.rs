//! Finding a game ID: alone, in a link, after a label, wrapped over lines, or in a Mines save.

use crate::formats::error::{FormatError, Result};
use crate::formats::text::{self, Line, natural};

/// A game ID or a random seed, in lower case.
pub struct Id<'a> {
    pub line: Line<'a>,
    /// The number of its last line, since it may be wrapped.
    pub end: usize,
    pub cols: usize,
    pub rows: usize,
    /// What follows the colon. A random seed has none.
    pub description: Option<String>,
}

/// Whether the text is one game ID or random seed, as a command's argument may be.
pub fn is_id(text: &str) -> bool {
    let mut lines = text::lines(text);
    lines.next().and_then(id_on).is_some() && lines.next().is_none()
}

pub fn holds_id(text: &str) -> bool {
    is_mines_save(text) || text::lines(text).any(|line| id_on(line).is_some())
}

pub fn find(text: &str) -> Result<Id<'_>> {
    if is_mines_save(text) {
        return id_in_save(text);
    }
    let mut lines = text::lines(text);
    let id = lines.find_map(id_on);
    let mut id =
        id.ok_or_else(|| FormatError::new("there is no game ID such as 5x5:1,4,ma68efc8"))?;
    // A post may give the same ID twice, as a link and as text.
    let is_another = |other: &Id| {
        (other.cols, other.rows, &other.description) != (id.cols, id.rows, &id.description)
    };
    if let Some(second) = lines.clone().filter_map(id_on).find(is_another) {
        return Err(second.line.error("a second game ID begins here: keep one a file"));
    }
    id.join_wrapped(lines);
    Ok(id)
}

impl<'a> Id<'a> {
    /// An ID that a mail program has wrapped goes on over the next lines.
    fn join_wrapped(&mut self, lines: impl Iterator<Item = Line<'a>>) {
        let Some(description) = &mut self.description else { return };
        let digits = self.rows.saturating_mul(self.cols).div_ceil(4);
        let bitmap = description.rsplit(',').next().unwrap_or_default();
        let mut missing = digits.saturating_sub(bitmap.trim_start_matches(['m', 'u']).len());
        for line in lines.take_while(|line| line.symbols().all(|c| c.is_ascii_hexdigit())) {
            if missing == 0 {
                break;
            }
            self.end = line.number;
            description.extend(line.symbols().map(|digit| digit.to_ascii_lowercase()));
            missing = missing.saturating_sub(line.symbols().count());
        }
    }
}

fn id_on(line: Line<'_>) -> Option<Id<'_>> {
    if !line.text.contains([':', '#', '%']) {
        return None;
    }
    let lower = line.text.to_ascii_lowercase();
    let text = lower.replace("%3a", ":").replace("%2c", ",").replace("%23", "#");
    let mut places = text.match_indices([':', '#']).map(|(at, _)| (&text[..at], &text[at..]));
    places.find_map(|(before, after)| id_at(line, before, after))
}

/// The ID around a colon or a hash, which `after` begins with.
fn id_at<'a>(line: Line<'a>, before: &str, after: &str) -> Option<Id<'a>> {
    let label = before.trim_end().trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let parameters = before[label.len()..].trim_end();
    let (cols, rows) = dimensions(parameters)?;
    let (is_alone, is_oblong) = (label.is_empty(), parameters.contains('x'));
    if let Some(seed) = after.strip_prefix('#') {
        // A row such as 1x2#1 has no more than this to tell it from a seed.
        let is_seed = is_oblong && natural(seed).is_some() && cols.min(rows) >= 3;
        return is_seed.then_some(Id { line, end: line.number, cols, rows, description: None });
    }
    let description = description(&after[1..], is_alone);
    // Other text has colons too, as in 12:30 or "9x9: a hard one".
    let is_telling = description.starts_with(['m', 'u', 'r'])
        && description.contains(char::is_numeric)
        || description.matches(',').count() == 2
        || is_alone && is_oblong && !description.is_empty() && description == after[1..].trim();
    let id = Id { line, end: line.number, cols, rows, description: Some(description) };
    (is_telling && (is_alone || is_oblong)).then_some(id)
}

/// The description that `text` begins with. An ID on a line of its own may have spaces in it.
fn description(text: &str, is_alone: bool) -> String {
    let is_spaced = |c: char| c.is_ascii_hexdigit() || "mu, ".contains(c);
    if is_alone && text.chars().all(is_spaced) {
        return text.replace(' ', "");
    }
    let word = text.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && c != ',').next();
    word.unwrap_or_default().trim_end_matches(',').into()
}

/// The columns and rows in parameters such as `30x16n99a`.
fn dimensions(parameters: &str) -> Option<(usize, usize)> {
    let parameters = parameters.strip_suffix('a').unwrap_or(parameters);
    let (size, mines) = parameters.split_once('n').unwrap_or((parameters, "0"));
    let (cols, rows) = size.split_once('x').unwrap_or((size, size));
    natural(mines).and(natural(cols).zip(natural(rows)))
}

pub fn is_mines_save(text: &str) -> bool {
    field(text, "SAVEFILE").is_some()
}

fn id_in_save(text: &str) -> Result<Id<'_>> {
    if let Some((line, game)) = field(text, "GAME").filter(|(_, game)| game != "mines") {
        return Err(line.error(format!("this is a save of {}, not of Mines", text::quote(&game))));
    }
    let parameters = field(text, "CPARAMS").or_else(|| field(text, "PARAMS"));
    let size = parameters.and_then(|(_, parameters)| dimensions(&parameters));
    let ((cols, rows), (line, description)) = size.zip(field(text, "DESC")).ok_or_else(|| {
        FormatError::new("this Mines save lacks its CPARAMS or DESC line: save the game again")
    })?;
    Ok(Id { line, end: line.number, cols, rows, description: Some(description) })
}

/// The value, in lower case, on a save's line such as `DESC    :8:0,2,u401`.
fn field<'a>(text: &'a str, key: &str) -> Option<(Line<'a>, String)> {
    text::lines(text::head(text)).find_map(|line| {
        let (found, rest) = line.text.split_once(':')?;
        let (_length, value) = rest.split_once(':')?;
        found.trim().eq_ignore_ascii_case(key).then(|| (line, value.to_ascii_lowercase()))
    })
}

/// Whether the ID is in a link to our page that promises a no-guess board.
pub fn is_promised(id: &Id) -> bool {
    let is_denied = matches!(text::link_field(id.line.text, "no_guess"), Some("0" | "false"));
    id.line.text.contains("&no_guess") && !is_denied
}
