//! The game IDs of Simon Tatham's Mines, such as `5x5:1,4,ma68efc8`.

use sha1::{Digest, Sha1};

use super::Format;
use super::content::Content;
use super::error::{FormatError, Result, claimed_size};
use super::text::{self, Line, natural, quote};
use crate::board::{Cell, Layout, Size};
use crate::game::Rules;

/// Writes a masked game ID. Mines opens `start` when it loads the ID, so a start on a mine is left
/// out.
pub fn write(layout: &Layout, start: Option<Cell>) -> String {
    let (size, start) = (layout.size(), start.filter(|&cell| !layout.is_mine(cell)));
    let mut bitmap = layout.bitmap();
    mask(&mut bitmap, size);
    let start = start.map_or(String::new(), |cell| format!("{},{},", cell.col, cell.row));
    format!(
        "{}x{}:{start}m{}",
        size.cols(),
        size.rows(),
        &hex::encode(bitmap)[..size.area().div_ceil(4)]
    )
}

/// Reads a game ID as a game on its layout, with the ID's first open made.
pub fn read(text: &str, rules: Rules) -> Result<Content> {
    let id = find_id(text)?;
    let (layout, start) = read_id(&id).map_err(|error| error.on(&id.line))?;
    let notes = if is_mines_save(text) {
        vec!["Only the board and its first open were read from this save of Mines.".into()]
    } else {
        text::unused_lines(text, |number| (id.line.number..=id.end).contains(&number))
    };
    let content = Content::of_layout(Format::Tatham, layout, start, rules).with_notes(notes);
    Ok(if claims_no_guess(&id) { content.into_no_guess() } else { content })
}

fn read_id(&Id { cols, rows, ref description, .. }: &Id) -> Result<(Layout, Option<Cell>)> {
    let description = description.as_deref().ok_or_else(|| {
        FormatError::new("this is a random seed, which holds no mines: copy the game ID instead")
    })?;
    if description.starts_with('r') {
        return Err(FormatError::new(
            "this game has no mines yet: click once, and copy the game ID again",
        ));
    }
    let size = claimed_size(rows, cols)?;
    let (start, mines) = split_start(description, size)?;
    let layout = read_mines(mines, size)?.playable()?;
    match start {
        Some(cell) if layout.is_mine(cell) => Err(FormatError::new(
            "the first click is on a mine, so the ID is damaged: copy it again",
        )),
        _ => Ok((layout, start)),
    }
}

fn split_start(description: &str, size: Size) -> Result<(Option<Cell>, &str)> {
    if !description.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((None, description));
    }
    let mut parts = description.splitn(3, ',');
    let mut coordinate = || i64::try_from(natural(parts.next()?)?).ok();
    let start = coordinate().zip(coordinate()).and_then(|(x, y)| size.cell(y, x));
    let cause = || {
        format!(
            "{} does not begin with x,y, of a cell on the board: copy the ID again",
            quote(description)
        )
    };
    start.map(Some).zip(parts.next()).ok_or_else(|| FormatError::new(cause()))
}

fn read_mines(text: &str, size: Size) -> Result<Layout> {
    let digits = text.strip_prefix(['m', 'u']).unwrap_or(text);
    let (needed, found) = (size.area().div_ceil(4), digits.chars().count());
    if found != needed {
        return Err(FormatError::new(format!(
            "this size takes {needed} hex digits, but there are {found}: copy the ID again, whole"
        )));
    }
    let padded = format!("{digits}{}", "0".repeat(needed % 2));
    let damaged = || {
        FormatError::new(format!(
            "{} is not the hex of a board of this size: copy the ID again",
            quote(digits)
        ))
    };
    let mut bitmap = hex::decode(padded).map_err(|_| damaged())?;
    if text.starts_with('m') {
        unmask(&mut bitmap, size);
    }
    Layout::from_bitmap(size, &bitmap).ok_or_else(damaged)
}

fn mask(bitmap: &mut [u8], size: Size) {
    let (left, right) = bitmap.split_at_mut(bitmap.len() / 2);
    scramble(left, right);
    scramble(right, left);
    clear_spare_bits(right, size);
}

fn unmask(bitmap: &mut [u8], size: Size) {
    let (left, right) = bitmap.split_at_mut(bitmap.len() / 2);
    scramble(right, left);
    clear_spare_bits(right, size);
    scramble(left, right);
}

/// XORs `bytes` with SHA-1 of `key` and "0", then of `key` and "1", and so on.
fn scramble(bytes: &mut [u8], key: &[u8]) {
    let keyed = Sha1::new_with_prefix(key);
    for (counter, block) in bytes.chunks_mut(20).enumerate() {
        let stream = keyed.clone().chain_update(counter.to_string()).finalize();
        block.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
    }
}

fn clear_spare_bits(bytes: &mut [u8], size: Size) {
    if let Some(last) = bytes.last_mut() {
        *last &= 0xff << (size.area().next_multiple_of(8) - size.area());
    }
}

// Finding an ID: alone, in a link, after a label, wrapped over lines, or in a save of Mines

/// A game ID or a random seed, in lower case.
struct Id<'a> {
    line: Line<'a>,
    /// The number of its last line, since it may be wrapped.
    end: usize,
    cols: usize,
    rows: usize,
    /// What follows the colon. A random seed has none.
    description: Option<String>,
}

/// Returns whether the text is one game ID or random seed, as a command's argument may be.
pub fn is_id(text: &str) -> bool {
    let mut lines = text::lines(text);
    lines.next().and_then(id_on).is_some() && lines.next().is_none()
}

pub fn holds_id(text: &str) -> bool {
    is_mines_save(text) || text::lines(text).any(|line| id_on(line).is_some())
}

fn find_id(text: &str) -> Result<Id<'_>> {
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

/// Returns the ID around a colon or a hash, which `after` begins with.
fn id_at<'a>(line: Line<'a>, before: &str, after: &str) -> Option<Id<'a>> {
    let label = before.trim_end().trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let parameters = before[label.len()..].trim_end();
    let (cols, rows) = dimensions(parameters)?;
    let (is_alone, is_oblong) = (label.is_empty(), parameters.contains('x'));
    if let Some(seed) = after.strip_prefix('#') {
        // Only these tests tell a seed from a drawn row such as 1x2#1.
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

/// Returns the description that `text` begins with. An ID on a line of its own may have spaces in
/// it.
fn description(text: &str, is_alone: bool) -> String {
    let is_spaced = |c: char| c.is_ascii_hexdigit() || "mu, ".contains(c);
    if is_alone && text.chars().all(is_spaced) {
        return text.replace(' ', "");
    }
    let word = text.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && c != ',').next();
    word.unwrap_or_default().trim_end_matches(',').into()
}

/// Returns the columns and rows in parameters such as `30x16n99a`.
fn dimensions(parameters: &str) -> Option<(usize, usize)> {
    let parameters = parameters.strip_suffix('a').unwrap_or(parameters);
    let (size, mines) = parameters.split_once('n').unwrap_or((parameters, "0"));
    let (cols, rows) = size.split_once('x').unwrap_or((size, size));
    natural(mines).and(natural(cols).zip(natural(rows)))
}

fn is_mines_save(text: &str) -> bool {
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

/// Returns the value, in lower case, on a save's line such as `DESC    :8:0,2,u401`.
fn field<'a>(text: &'a str, key: &str) -> Option<(Line<'a>, String)> {
    text::lines(text::head(text)).find_map(|line| {
        let (found, rest) = line.text.split_once(':')?;
        let (_length, value) = rest.split_once(':')?;
        found.trim().eq_ignore_ascii_case(key).then(|| (line, value.to_ascii_lowercase()))
    })
}

/// Returns whether the ID is in a link to minewire's web page that claims a no-guess board.
fn claims_no_guess(id: &Id) -> bool {
    let is_denied = matches!(text::link_field(id.line.text, "no_guess"), Some("0" | "false"));
    id.line.text.contains("&no_guess") && !is_denied
}
