//! `.mine`: a header such as `30x16x99`, then what a player sees, and sometimes the mines too.

use super::error::{FormatError, Result, claimed_size};
use super::position::Shown;
use super::rows::Rows;
use super::text::{self, Line, natural};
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

/// The header, with its line end.
pub fn size_line(size: Size, mines: usize) -> String {
    format!("{}x{}x{mines}\n", size.cols(), size.rows())
}

/// A line such as `30x16x99`.
#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub line: Line<'a>,
    pub cols: usize,
    pub rows: usize,
    pub mines: usize,
}

impl<'a> Header<'a> {
    pub fn on(line: Line<'a>) -> Option<Self> {
        let mut numbers = line.text.splitn(3, ['x', 'X', '×']).map(natural);
        let mut next = || numbers.next().flatten();
        Some(Self { line, cols: next()?, rows: next()?, mines: next()? })
    }

    /// The size that it claims, if a board of that size can hold its mines.
    pub fn size(&self) -> Result<Size> {
        let size = claimed_size(self.rows, self.cols).map_err(|error| error.on(&self.line))?;
        if self.mines > size.area() {
            let cells = size.area();
            let cause = format!("there are more mines than the {cells} cells: correct the header");
            return Err(self.line.error(cause));
        }
        Ok(size)
    }
}

pub fn read(text: &str) -> Result<Shown> {
    let mut lines = text::lines(text);
    let header = lines.find_map(Header::on);
    let header = header.ok_or_else(|| FormatError::new("there is no header such as 30x16x99"))?;
    let size = header.size()?;
    // Notes may follow the board, but one more row means that the header is wrong.
    let is_row = |line: &Line| {
        line.symbols().all(|symbol| tile(symbol).is_some()) || Header::on(*line).is_some()
    };
    let surplus = lines.clone().skip(size.rows()).take_while(is_row);
    let body = Rows::new(lines.take(size.rows()).chain(surplus));
    body.check_size(size, &header.line)?;
    let tiles = body
        .read(|rows| Grid::parse(rows, "H for a covered cell, F for a flag, or a count", tile))?;
    Ok(Shown { tiles, mines: Ok(header.mines) })
}

fn tile(symbol: char) -> Option<Tile> {
    match symbol {
        'H' | 'h' => Some(Tile::BLANK),
        'F' | 'f' | 'M' | 'O' | 'o' => Some(Tile::FLAG),
        '?' | 'm' | 'I' | 'i' => Some(Tile::Mine),
        _ => count_of(symbol).map(Tile::Open),
    }
}
