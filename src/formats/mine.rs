//! `.mine`: a header such as `30x16x99`, then what a player sees, and sometimes the mines too.

use super::error::{FormatError, Result, claimed_size};
use super::rows::Rows;
use super::text::{self, Line, natural};
use crate::board::{Grid, Layout, Position, count_of, digit};
use crate::game::Tile;
use crate::solver::Solver;

pub fn write(tiles: &Grid<Tile>, mines: usize) -> String {
    let rows = tiles.draw(|tile| match tile.count() {
        Some(count) => digit(count),
        None if tile.has_flag() => 'F',
        None => 'H',
    });
    format!("{}x{}x{mines}\n{}\n", tiles.size().cols(), tiles.size().rows(), rows.join("\n"))
}

/// The columns, rows and mines on a header line.
pub fn header(line: &Line) -> Option<[usize; 3]> {
    let mut numbers = line.text.splitn(3, ['x', 'X', '×']).map(natural);
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

/// What a `.mine` file shows. A mine that the writer knew of is [`Tile::Mine`].
#[derive(Clone, Debug)]
pub struct Shown {
    pub tiles: Grid<Tile>,
    pub mines: usize,
}

pub fn read(text: &str) -> Result<Shown> {
    let mut lines = text::lines(text);
    let found = lines.find_map(|line| Some((line, header(&line)?)));
    let (line, [cols, rows, mines]) =
        found.ok_or_else(|| FormatError::new("there is no header such as 30x16x99"))?;
    let size = claimed_size(rows, cols).map_err(|fault| fault.on(&line))?;
    if mines > size.area() {
        return Err(line.fault(format!(
            "there are more mines than the {} cells: correct the header",
            size.area()
        )));
    }
    // Notes may follow the board, but one more row means that the header is wrong.
    let is_row =
        |line: &Line| line.symbols().all(|symbol| tile(symbol).is_some()) || header(line).is_some();
    let body = Rows::new(lines.clone().take(rows).chain(lines.skip(rows).take_while(is_row)));
    body.check_size(size, &line)?;
    let tiles = body
        .read(|rows| Grid::parse(rows, "H for a covered cell, F for a flag, or a count", tile))?;
    Ok(Shown { tiles, mines })
}

fn tile(symbol: char) -> Option<Tile> {
    match symbol {
        'H' | 'h' => Some(Tile::BLANK),
        'F' | 'f' | 'M' | 'O' | 'o' => Some(Tile::FLAG),
        '?' | 'm' | 'I' | 'i' => Some(Tile::Mine),
        _ => count_of(symbol).map(Tile::Open),
    }
}

impl Shown {
    pub fn position(&self) -> Position {
        Position::new(self.tiles.map(Tile::count), self.mines)
    }

    /// The layout, if the file fixes every mine: by marking them all, or by leaving no choice.
    pub fn layout(&self) -> Result<Layout> {
        let (size, position) = (self.tiles.size(), self.position());
        let marked = Layout::new(
            size,
            self.tiles.cells_where(|tile| matches!(tile, Tile::FLAG | Tile::Mine)),
        );
        if marked.mines() == self.mines && marked.check_counts(position.counts()).is_ok() {
            return Ok(marked.playable()?);
        }
        let analysis = Solver::new().analyze(&position).map_err(FormatError::new)?;
        let (proved, mines) = (analysis.mine_cells().len(), self.mines);
        if proved == mines {
            return Ok(Layout::new(size, analysis.mine_cells().iter().copied()).playable()?);
        }
        Err(FormatError::new(format!(
            "this is a position, which fixes only {proved} of its {mines} mines: \
             it can be analysed, but not played or turned into a layout"
        )))
    }
}
