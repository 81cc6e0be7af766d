//! `.mine`: a header such as `30x16x99`, then what a player sees, and sometimes the mines too.

use super::error::{FormatError, Result, claimed_size};
use super::position::Shown;
use super::rows::Rows;
use super::text::{self, Line, link_field, natural};
use crate::board::{Grid, Size, count_of, digit};
use crate::game::Tile;

pub fn write(tiles: &Grid<Tile>, mines: usize) -> String {
    let rows = tiles.draw(|tile| match tile.count() {
        Some(count) => digit(count),
        None if tile.has_flag() => 'F',
        None => 'H',
    });
    size_line(tiles.size(), mines) + &rows.join("\n") + "\n"
}

/// Formats the header line, with its line ending.
pub fn size_line(size: Size, mines: usize) -> String {
    format!("{}x{}x{mines}\n", size.cols(), size.rows())
}

/// A line such as `30x16x99`.
#[derive(Clone, Copy)]
struct Header<'a> {
    line: Line<'a>,
    cols: usize,
    rows: usize,
    mines: usize,
}

impl<'a> Header<'a> {
    fn on(line: Line<'a>) -> Option<Self> {
        let mut numbers = line.text.splitn(3, ['x', 'X', '×']).map(natural);
        let mut next = || numbers.next().flatten();
        Some(Self { line, cols: next()?, rows: next()?, mines: next()? })
    }

    /// Returns the header's size, after checking that its mines fit.
    fn size(&self) -> Result<Size> {
        let size = claimed_size(self.rows, self.cols).map_err(|error| error.on(&self.line))?;
        if self.mines > size.area() {
            let cells = size.area();
            let cause = format!("there are more mines than the {cells} cells: correct the header");
            return Err(self.line.error(cause));
        }
        Ok(size)
    }
}

pub fn has_header(text: &str) -> bool {
    text::lines(text).any(|line| Header::on(line).is_some())
}

pub fn holds_link(text: &str) -> bool {
    text::lines(text).any(|line| link_on(line).is_some())
}

/// Extracts the file from a link to minewire's web page, such as `#position=3x2x2/HHH/121`, where a
/// slash stands for a line ending.
fn link_on(line: Line<'_>) -> Option<(Line<'_>, String)> {
    let file = link_field(line.text, "position")?.replace("%2F", "/").replace("%2f", "/");
    file.contains('/').then(|| (line, file.replace('/', "\n")))
}

/// Reads the file, or the one in a link. Gives notes on the lines around it.
pub fn read(text: &str) -> Result<(Shown, Vec<String>)> {
    let mut links = text::lines(text).filter_map(link_on);
    let link = links.next().filter(|_| !has_header(text));
    let Some((line, file)) = link else { return read_rows(text) };
    if let Some((second, _)) = links.find(|(_, other)| *other != file) {
        return Err(second.error("a second position's link begins here: keep one a file"));
    }
    match read_rows(&file) {
        Ok((shown, rest)) if rest.is_empty() => {
            Ok((shown, text::unused_lines(text, |number| number == line.number)))
        }
        _ => Err(line.error("this link is cut short or damaged: copy it again, whole")),
    }
}

pub fn read_rows(text: &str) -> Result<(Shown, Vec<String>)> {
    let mut lines = text::lines(text);
    let header = lines.find_map(Header::on);
    let header = header.ok_or_else(|| FormatError::new("there is no header such as 30x16x99"))?;
    let size = header.size()?;
    if let Some(second) = lines.clone().skip(size.rows()).find_map(Header::on) {
        return Err(second.line.error("a second board begins here: keep one board a file"));
    }
    let body = Rows::with_surplus(lines, size, |symbol| symbol == '#' || tile(symbol).is_some());
    body.check_size(size, &header.line, &header.line)?;
    let tiles = body
        .read(|rows| Grid::parse(rows, "H for a covered cell, F for a flag, or a count", tile))?;
    let used = header.line.number..=body.0[size.rows() - 1].number;
    Ok((Shown::new(tiles, Ok(header.mines)), text::unused_lines(text, |n| used.contains(&n))))
}

fn tile(symbol: char) -> Option<Tile> {
    match symbol {
        'H' | 'h' => Some(Tile::BLANK),
        'F' | 'f' | 'M' | 'O' | 'o' => Some(Tile::FLAG),
        '?' | 'm' | 'I' | 'i' => Some(Tile::Mine),
        _ => count_of(symbol).map(Tile::Open),
    }
}
