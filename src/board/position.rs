//! What a player sees.

use super::{Cell, Grid, RowsError, Side, Size, count_of, digit};

/// A position holds all that a player knows: the counts of the open cells, and the total of mines.
///
/// Flags and question marks may be wrong, so a position treats their cells as plain covered ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Each cell's count, or [`Self::COVERED`].
    cells: Grid<i8>,
    mines: usize,
    /// The mines that the player has been shown, in row order.
    shown_mines: Vec<Cell>,
    cut: Vec<Side>,
}

impl Position {
    pub(crate) const COVERED: i8 = -1;

    pub(crate) fn new(counts: Grid<Option<u8>>, mines: usize) -> Self {
        Self::of_cells(counts.map(|count| count.map_or(Self::COVERED, u8::cast_signed)), mines)
    }

    fn of_cells(cells: Grid<i8>, mines: usize) -> Self {
        Self { cells, mines, shown_mines: Vec::new(), cut: Vec::new() }
    }

    /// Makes a board with nothing open.
    pub fn blank(size: Size, mines: usize) -> Self {
        Self::of_cells(Grid::filled(size, Self::COVERED), mines)
    }

    /// Reads rows of `#`, `F`, `?` (all covered), `0` to `8`, and `*` or `@` for a mine that the
    /// player has been shown. `mines` is the board's total, shown ones included.
    pub fn from_rows(rows: &[impl AsRef<str>], mines: usize) -> Result<Self, RowsError> {
        const ALLOWED: &str = "#, F, ?, a count from 0 to 8, or * or @ for a shown mine";
        let counts = Grid::parse(rows, ALLOWED, |symbol| match symbol {
            '#' | 'F' | '?' | '*' | '@' => Some(None),
            _ => count_of(symbol).map(Some),
        })?;
        let shown = (0..).zip(rows).flat_map(|(row, text)| {
            text.as_ref().match_indices(['*', '@']).map(move |(col, _)| Cell::new(row, col as u16))
        });
        Ok(Self { shown_mines: shown.collect(), ..Self::new(counts, mines) })
    }

    /// Marks the position as part of a larger board, which may continue beyond these `sides`. Once
    /// any side is cut, the solver ignores the total of mines.
    ///
    /// ```
    /// use minewire::board::Side;
    /// use minewire::{Position, Solver};
    ///
    /// let whole = Position::from_rows(&["###", "11#"], 1)?;
    /// assert_eq!(Solver::new().analyze(&whole)?.safe_cells().len(), 2);
    /// assert_eq!(Solver::new().analyze(&whole.with_cut(&[Side::Left]))?.safe_cells(), []);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_cut(self, sides: &[Side]) -> Self {
        Self { cut: Side::ALL.into_iter().filter(|side| sides.contains(side)).collect(), ..self }
    }

    /// Returns the board's rows and columns.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Returns the total of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// Returns the mines that the player has been shown, as in a game with lives, in row order.
    pub fn shown_mines(&self) -> &[Cell] {
        &self.shown_mines
    }

    /// Returns the sides at which the board may go on.
    pub fn cut(&self) -> &[Side] {
        &self.cut
    }

    /// Returns the count that a cell shows, if it is open.
    pub fn count(&self, cell: Cell) -> Option<u8> {
        self.cells.get(cell)?.try_into().ok()
    }

    /// Returns whether the cell is on the board and shows no count.
    pub(crate) fn is_covered(&self, cell: Cell) -> bool {
        self.cells.get(cell) == Some(Self::COVERED)
    }

    /// Returns the cells that show no count, in row order.
    pub fn covered_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.cells_where(|count| count == Self::COVERED)
    }

    /// Draws the position as rows of `#`, `*` and counts, which [`Self::from_rows`] reads.
    pub fn to_rows(&self) -> Vec<String> {
        let mut symbols = self.counts().map(|count| count.map_or('#', digit));
        self.shown_mines.iter().for_each(|&mine| symbols[mine] = '*');
        symbols.draw(|symbol| symbol)
    }

    /// Shows `count` in a cell, as a bot does to look ahead. A zero opens no neighbours.
    ///
    /// ```
    /// use minewire::{Cell, Position, Solver};
    ///
    /// let mut supposed = Position::from_rows(&["###"], 1)?;
    /// supposed.open(Cell::new(0, 0), 1);
    /// assert_eq!(Solver::new().analyze(&supposed)?.safe_cells(), [Cell::new(0, 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the cell is off the board, or the count is past 8.
    pub fn open(&mut self, cell: Cell, count: u8) {
        assert!(self.size().contains(cell), "{cell} is off a {} board", self.size());
        assert!(count <= 8, "no cell has {count} neighbours");
        self.cells[cell] = count.cast_signed();
        self.shown_mines.retain(|&mine| mine != cell);
    }

    /// Returns the count of each open cell, and `None` for each covered one.
    pub(crate) fn counts(&self) -> Grid<Option<u8>> {
        self.cells.map(|count| count.try_into().ok())
    }

    /// Returns each cell's count as a byte, or [`Self::COVERED`] for a covered cell.
    pub(crate) fn bytes(&self) -> &Grid<i8> {
        &self.cells
    }

    /// Adds a line of covered cells beyond each cut side. Returns the padded position, and the
    /// place in it of the original top left cell.
    pub(crate) fn padded(&self) -> (Self, Cell) {
        let [top, bottom, left, right] = Side::ALL.map(|side| u16::from(self.cut.contains(&side)));
        let moved = |cell: Cell| Cell::new(cell.row + top, cell.col + left);
        let mut cells = Grid::filled(self.size().grown(top + bottom, left + right), Self::COVERED);
        self.size().cells().for_each(|cell| cells[moved(cell)] = self.cells[cell]);
        let shown_mines = self.shown_mines.iter().copied().map(moved).collect();
        (Self { cells, mines: 0, shown_mines, cut: self.cut.clone() }, Cell::new(top, left))
    }
}
