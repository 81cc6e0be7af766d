//! A position drawn as text, in the protocol's characters or as people paste one.

use super::drawing::{Drawing, Legend, Symbol};
use super::error::{ErrorKind, FormatError, Result};
use crate::board::{Grid, Layout, Position, count_of, digit};
use crate::game::{Mark, Tile};
use crate::solver::Solver;

const COVERED: &str = "#?xXhH";

/// The characters that a position may have and a layout may not.
pub const TELLING_SYMBOLS: &str = "#?xXhHfF!";

/// What a file shows of a game. A mine that its writer knew of is [`Tile::Mine`].
#[derive(Clone, Debug)]
pub struct Shown {
    pub tiles: Grid<Tile>,
    /// The total, or the error that asks for it.
    pub mines: Result<usize>,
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

pub fn read(text: &str, mines: Option<usize>) -> Result<Shown> {
    let drawing = Drawing::find(text)?;
    let mines = drawing.header.map(|header| header.mines).or(mines);
    let read = |covered: &str| read_with(&drawing, covered, mines);
    match (drawing.has(COVERED), drawing.has("."), drawing.has("-")) {
        (false, true, true) => choose(&drawing, ["", ".", "-"].map(read)),
        (false, true, false) => choose(&drawing, ["", "."].map(read)),
        (false, false, true) => choose(&drawing, ["", "-"].map(read)),
        _ if mines.is_none() && drawing.has("xX") => read("").map_err(|_| total_missing(&drawing)),
        _ => read(""),
    }
}

/// Reads the rows with `.` and `-` as zeros, apart from any in `also_covered`.
fn read_with(drawing: &Drawing, also_covered: &str, mines: Option<usize>) -> Result<Shown> {
    let (symbols, _) = with_legend(drawing, also_covered, |legend| drawing.read(legend))?;
    let cells = symbols.size().area();
    if let Some(mines) = mines.filter(|&mines| mines > cells) {
        let cause = format!("mines is given as {mines}, but the board has only {cells} cells");
        return Err(FormatError::new(cause).of_kind(ErrorKind::MinesDiffer));
    }
    let tiles = symbols.map(|symbol| match symbol {
        Symbol::Covered(mark) => Tile::Covered(mark),
        _ => Tile::Open(symbol.count().unwrap_or(0)),
    });
    Ok(Shown { tiles, mines: mines.ok_or_else(|| total_missing(drawing)) })
}

fn with_legend<T>(drawing: &Drawing, also_covered: &str, apply: impl FnOnce(&Legend) -> T) -> T {
    let has_question_marks = drawing.has("#");
    apply(&Legend {
        symbol: &|symbol| match symbol {
            '?' if has_question_marks => Some(Symbol::Covered(Mark::Question)),
            'F' | 'f' | '*' | '!' => Some(Symbol::Covered(Mark::Flag)),
            _ if COVERED.contains(symbol) || also_covered.contains(symbol) => {
                Some(Symbol::Covered(Mark::None))
            }
            '.' | '-' => Some(Symbol::Blank(symbol)),
            _ => count_of(symbol).map(Symbol::Count),
        },
        advice: "use # for a covered cell, F for a flag, or a count from 0 to 8",
        blank_advice: "would be a zero, but it touches a covered cell: \
                       write 0 for a zero and # for a covered cell",
    })
}

/// The one reading of the dots and dashes that some layout fits. If none does, the last that could
/// be made, so that the solver says what is impossible about it.
fn choose<const N: usize>(drawing: &Drawing, readings: [Result<Shown>; N]) -> Result<Shown> {
    let mut possible = readings.iter().filter(|reading| match reading {
        Ok(shown) => shown.is_possible(),
        Err(error) => error.kind() == ErrorKind::Ambiguous,
    });
    match (possible.next(), possible.next(), drawing.first_of(".-")) {
        (Some(_), Some(_), Some((line, symbol))) => {
            let cause = format!(
                "{symbol:?} could be a zero or a covered cell: \
                 write 0 for a zero and # for a covered cell"
            );
            Err(line.error(cause).of_kind(ErrorKind::Ambiguous))
        }
        (Some(reading), ..) => reading.clone(),
        (None, ..) => readings[N - 1].clone(),
    }
}

fn total_missing(drawing: &Drawing) -> FormatError {
    let needs = "this position needs the total of mines";
    match drawing.first_of("xX") {
        Some((line, symbol)) => line.error(format!(
            "if {symbol:?} is a mine, write it as *; if it is a covered cell, {needs}"
        )),
        None => FormatError::new(needs),
    }
    .of_kind(ErrorKind::MinesMissing)
}

pub fn check_total(given: usize, found: usize) -> Result<()> {
    if given == found {
        return Ok(());
    }
    let cause = format!("mines is given as {given}, but the file says {found}: leave it out");
    Err(FormatError::new(cause).of_kind(ErrorKind::MinesDiffer))
}

impl Shown {
    fn position(&self) -> Result<Position> {
        Ok(Position::new(self.tiles.map(Tile::count), self.mines.clone()?))
    }

    /// Whether some layout fits it. Without a total, whether each count has room for its mines.
    fn is_possible(&self) -> bool {
        let size = self.tiles.size();
        let has_room = |cell| {
            let covered = size.neighbours(cell).filter(|&near| self.tiles[near].count().is_none());
            self.tiles[cell].count().is_none_or(|count| usize::from(count) <= covered.count())
        };
        size.cells().all(has_room)
            && self.position().ok().is_none_or(|position| Solver::new().analyze(&position).is_ok())
    }

    /// The layout, if the file fixes every mine: by marking them all, or by leaving no choice.
    pub fn layout(&self) -> Result<Layout> {
        let (size, position) = (self.tiles.size(), self.position()?);
        let is_marked = |tile| matches!(tile, Tile::FLAG | Tile::Mine);
        let marked = Layout::new(size, self.tiles.cells_where(is_marked));
        if marked.mines() == position.mines() && marked.check_counts(position.counts()).is_ok() {
            return Ok(marked.playable()?);
        }
        let analysis = Solver::new().analyze(&position).map_err(FormatError::new)?;
        let (proved, mines) = (analysis.mine_cells().len(), position.mines());
        if proved == mines {
            return Ok(Layout::new(size, analysis.mine_cells().iter().copied()).playable()?);
        }
        Err(FormatError::new(format!(
            "this is a position, which fixes only {proved} of its {mines} mines: \
             it can be analysed, but not played or turned into a layout"
        )))
    }
}
