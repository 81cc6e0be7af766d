//! Metasweeper's `.board`, which its Ctrl-C copies: a header, then the mines, the view or both.

use super::Format;
use super::content::Content;
use super::error::{FormatError, Result, claimed_size};
use super::position::Shown;
use super::rows::Rows;
use super::text::{self, Line, key_on, natural, quote};
use crate::board::{Grid, Layout, count_of};
use crate::game::{Mark, Rules, Tile};
use crate::replay::{Header, Mode};

const SIGNATURE: &str = "# MINESWEEPER-BOARD";

/// Each emoji, and the character that the ASCII form has in its place.
const EMOJI: [(char, char); 6] =
    [('⬜', 'U'), ('🚩', 'F'), ('❓', '?'), ('💥', 'X'), ('💣', '@'), ('❌', '#')];

pub fn is_board(text: &str) -> bool {
    text::lines(text).any(|line| has_signature(&line))
}

fn has_signature(line: &Line) -> bool {
    line.text.get(..SIGNATURE.len()).is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE))
}

pub fn read(text: &str, rules: Rules) -> Result<Content> {
    let text = &text::head(text).replace(['\u{fe0f}', '\u{20e3}'], "");
    let mut starts = text::lines(text).filter(has_signature);
    let start = starts.next().ok_or_else(|| missing(SIGNATURE))?.number;
    if let Some(second) = starts.next() {
        return Err(second.error("a second board begins here: keep one board a file"));
    }
    let file = File { text, start };
    let (real, view) = (file.section("[real]")?, file.section("[view]")?);
    let layout = real.as_ref().map(read_layout).transpose()?;
    let (mines, mines_line) = file.number("mines")?;
    if layout.as_ref().is_some_and(|layout| layout.mines() != mines) {
        return Err(mines_line.error("this is not the number of mines below it: correct it"));
    }
    let mode = file.value("game_mode").map(|(name, _)| Mode::from_name(name));
    let rules = mode.as_ref().map_or(rules, |mode| mode.rules(rules));
    let tiles = view.as_ref().map(|rows| read_view(rows, layout.as_ref())).transpose()?;
    let is_begun = |tiles: &Grid<Tile>| tiles.values().iter().any(|&tile| tile != Tile::BLANK);
    let content = match (tiles, layout) {
        (Some(tiles), layout) if layout.is_none() || is_begun(&tiles) => {
            if mines > tiles.size().area() {
                return Err(mines_line.error("there are more mines than cells: correct it"));
            }
            let is_lost = tiles.values().contains(&Tile::Exploded);
            let note =
                is_lost.then(|| "The game is lost, and its mines were read as covered.".into());
            let shown = Shown { layout, ..Shown::new(tiles, Ok(mines)) };
            Content::of_position(Format::Board, shown, rules).with_notes(note)
        }
        (_, Some(layout)) => Content::of_layout(Format::Board, layout, None, rules),
        _ => return Err(missing("[view]")),
    };
    let rows = [&real, &view].into_iter().flatten().flat_map(|rows| &rows.0);
    let end = rows.map(|row| row.number).max().unwrap_or(start);
    let notes = text::unused_lines(text, |number| (start..=end).contains(&number));
    Ok(content.with_header(Header { mode, ..Header::default() }).with_notes(notes))
}

struct File<'a> {
    text: &'a str,
    /// The number of the line that has the signature.
    start: usize,
}

impl<'a> File<'a> {
    fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        text::lines(self.text).filter(|line| line.number > self.start)
    }

    fn value(&self, key: &str) -> Option<(&'a str, Line<'a>)> {
        self.lines().find_map(|line| Some((key_on(&line, key)?, line)))
    }

    fn number(&self, key: &str) -> Result<(usize, Line<'a>)> {
        let (value, line) = self.value(key).ok_or_else(|| missing(&format!("{key}:")))?;
        let number = natural(value).map(|number| (number, line));
        number.ok_or_else(|| line.error(format!("{} is not a whole number", quote(value))))
    }

    /// Returns the rows under a heading, which must have the header's size.
    fn section(&self, heading: &str) -> Result<Option<Rows<'a>>> {
        let mut lines = self.lines();
        let Some(_) = lines.find(|line| line.text.eq_ignore_ascii_case(heading)) else {
            return Ok(None);
        };
        let ((rows, rows_line), (cols, cols_line)) =
            (self.number("rows")?, self.number("columns")?);
        let size = claimed_size(rows, cols).map_err(|e| e.on(&rows_line))?;
        let body =
            Rows::with_surplus(lines.take_while(|line| !line.text.starts_with('[')), size, is_cell);
        body.check_size(size, &rows_line, &cols_line)?;
        Ok(Some(body))
    }
}

fn missing(line: &str) -> FormatError {
    FormatError::new(format!("this .board has no line \"{line}\": copy it again, whole"))
}

fn in_ascii(rows: &[String]) -> Vec<String> {
    let ascii = |sign| EMOJI.iter().find(|&&(emoji, _)| emoji == sign).map_or(sign, |pair| pair.1);
    rows.iter().map(|row| row.chars().map(ascii).collect()).collect()
}

fn read_layout(rows: &Rows) -> Result<Layout> {
    rows.read(|rows| {
        let rows: Vec<_> = in_ascii(rows).iter().map(|row| row.replace('@', "*")).collect();
        Layout::from_rows(&rows)
    })
}

/// Returns what the player sees, which must agree with the mines if the file has them.
fn read_view(rows: &Rows, layout: Option<&Layout>) -> Result<Grid<Tile>> {
    let advice = "U for a covered cell, F for a flag, or a count";
    let tiles = rows.read(|rows| Grid::parse(&in_ascii(rows), advice, tile))?;
    let disagrees = |layout: &Layout| {
        let is_wrong =
            |&cell: &_| tiles[cell].count().is_some_and(|n| Some(n) != layout.count(cell));
        tiles.size().cells().find(is_wrong)
    };
    match layout.and_then(disagrees) {
        Some(cell) => Err(rows.0[usize::from(cell.row)]
            .error(format!("the count at {cell} is not the one in [real]: make them agree"))),
        None => Ok(tiles),
    }
}

fn is_cell(sign: char) -> bool {
    sign == '*' || tile(sign).is_some() || EMOJI.iter().any(|&(emoji, _)| emoji == sign)
}

fn tile(sign: char) -> Option<Tile> {
    match sign.to_ascii_uppercase() {
        'U' => Some(Tile::BLANK),
        'F' => Some(Tile::FLAG),
        '?' => Some(Tile::Covered(Mark::Question)),
        'X' => Some(Tile::Exploded),
        '@' => Some(Tile::Mine),
        '#' => Some(Tile::WrongFlag),
        _ => count_of(sign).map(Tile::Open),
    }
}
