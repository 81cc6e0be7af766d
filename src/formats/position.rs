//! A position: what a file shows of a game, and the same in the protocol's characters.

use super::error::{ErrorKind, FormatError, Result};
use crate::board::{Grid, Layout, Position, Size, digit};
use crate::game::{Mark, Tile};
use crate::solver::Solver;

/// The rows, columns and mines of the boards that most programs deal.
const USUAL_BOARDS: [(usize, usize, usize); 5] =
    [(8, 8, 10), (9, 9, 10), (16, 16, 40), (16, 30, 99), (20, 30, 130)];

/// What a file shows of a game. A mine that its writer knew of is [`Tile::Mine`].
#[derive(Clone, Debug)]
pub struct Shown {
    pub tiles: Grid<Tile>,
    /// If the total is unknown, this holds an error that asks the user for it.
    pub mines: Result<usize>,
    /// The mines, if the file gives them apart from what is shown.
    pub layout: Option<Layout>,
}

pub fn write(tiles: &Grid<Tile>) -> String {
    draw(tiles).join("\n") + "\n"
}

/// Rows of `#`, `F`, `?` and counts. The mines that a loss shows stay covered.
pub fn draw(tiles: &Grid<Tile>) -> Vec<String> {
    tiles.draw(|tile| match tile {
        Tile::Open(count) => digit(count),
        Tile::Covered(Mark::Question) => '?',
        _ if tile.has_flag() => 'F',
        _ => '#',
    })
}

/// Returns the usual total for a size, either way round, since phones turn a wide board on its
/// side.
pub fn usual_mines(size: Size) -> Option<usize> {
    let sides = (size.rows().min(size.cols()), size.rows().max(size.cols()));
    USUAL_BOARDS.iter().find(|&&(rows, cols, _)| (rows, cols) == sides).map(|&(.., mines)| mines)
}

pub fn check_total(given: usize, found: usize) -> Result<()> {
    if given == found {
        return Ok(());
    }
    let cause = format!("mines is given as {given}, but the file says {found}: leave it out");
    Err(FormatError::new(cause).of_kind(ErrorKind::MinesDiffer))
}

impl Shown {
    pub fn new(tiles: Grid<Tile>, mines: Result<usize>) -> Self {
        Self { tiles, mines, layout: None }
    }

    /// Returns the layout if the file determines every mine, by listing them, marking them all, or
    /// leaving only one solution.
    pub fn into_layout(self) -> Result<Layout> {
        let position = Position::new(self.tiles.map(Tile::count), self.mines?);
        let (size, mines) = (position.size(), position.mines());
        let is_marked = |tile| matches!(tile, Tile::FLAG | Tile::Mine | Tile::Exploded);
        let marked =
            self.layout.unwrap_or_else(|| Layout::new(size, self.tiles.cells_where(is_marked)));
        if marked.mines() == mines && marked.check_counts(&position.counts()).is_ok() {
            return Ok(marked.playable()?);
        }
        let analysis = Solver::new().analyze(&position).map_err(FormatError::new)?;
        let proved = analysis.mine_cells().len();
        if proved == mines {
            return Ok(Layout::new(size, analysis.mine_cells().iter().copied()).playable()?);
        }
        Err(FormatError::new(format!(
            "this is a position, which fixes only {proved} of its {mines} mines: \
             it can be analysed, but not played or turned into a layout"
        )))
    }
}
