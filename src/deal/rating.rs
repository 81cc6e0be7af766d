//! How hard a layout is, and the positions in it that need thought.

use super::level::{Difficulty, Level, Rounds};
use super::logic::{begin, clear_in_rounds};
use crate::board::{Cell, Grid, Layout, Position, digit};
use crate::solver::{Budget, Fact, MAX_BUDGET, Reasoner, Solver};

/// What a puzzle costs for each cell of its board. This also bounds the memory of the puzzles.
const PUZZLE_STEPS_PER_CELL: usize = 16;

/// How hard a layout is from one start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rating {
    /// The highest level of any round, or `guess` if logic cannot clear the board.
    pub difficulty: Difficulty,
    /// The rounds of each level above easy, up to the end or to the first guess.
    pub rounds: Rounds,
    /// False if the budget ran out. The rounds may then be miscounted, and a board that is rated
    /// `guess` may need none.
    pub exact: bool,
}

/// A position in which no single clue proves anything, with its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Puzzle {
    /// The lowest level that proves a cell here.
    pub difficulty: Level,
    /// One string a row: counts, `F` for the mines that are known already, and `#`.
    pub board: Vec<String>,
    /// The board's total of mines, flagged ones included.
    pub mines: usize,
    /// Every `#` that logic of any level proves safe, in row order. There may be none.
    pub safe_cells: Vec<Cell>,
    /// Every `#` that logic of any level proves a mine, in row order. There may be none.
    pub mine_cells: Vec<Cell>,
}

/// Rates a layout whose first open is at `start`, in about two seconds at most.
///
/// A start that is a mine or off the board gives [`Difficulty::Guess`].
///
/// ```
/// use minewire::board::{Cell, Layout};
/// use minewire::deal::{Difficulty, rate};
///
/// let layout = Layout::from_rows(&[".*.*.", ".....", "....."])?;
/// let rating = rate(&layout, Cell::new(2, 0));
/// assert_eq!((rating.difficulty, rating.rounds.medium), (Difficulty::Medium, 1));
/// # Ok::<(), minewire::RowsError>(())
/// ```
pub fn rate(layout: &Layout, start: Cell) -> Rating {
    rate_and_watch(layout, start, |_, _| {})
}

/// Returns the position before each round above easy, in the order of play.
///
/// On a board with too many for about two seconds of work, only the first ones are given.
pub fn puzzles(layout: &Layout, start: Cell) -> Vec<Puzzle> {
    let (mut solver, mut budget) = (Solver::new(), Budget::new(MAX_BUDGET));
    let (mut puzzles, mut is_cut) = (Vec::new(), false);
    rate_and_watch(layout, start, |level, reasoner| {
        if !is_cut {
            let puzzle = pose(layout, level, reasoner, &mut solver, &mut budget);
            is_cut = puzzle.is_none();
            puzzles.extend(puzzle);
        }
    });
    puzzles
}

fn rate_and_watch(layout: &Layout, start: Cell, mut watch: impl FnMut(Level, &Reasoner)) -> Rating {
    let mut rounds = Rounds::default();
    if layout.count(start).is_none() {
        return Rating { difficulty: Difficulty::Guess, rounds, exact: true };
    }
    let (reasoner, budget) = (&mut Reasoner::default(), &mut Budget::new(MAX_BUDGET));
    begin(reasoner, layout, start);
    let is_cleared = clear_in_rounds(reasoner, layout, &Level::ALL, budget, |level, reasoner| {
        rounds.add(level);
        watch(level, reasoner);
    });
    let difficulty = if is_cleared { rounds.highest().into() } else { Difficulty::Guess };
    Rating { difficulty, rounds, exact: budget.refusals() == 0 }
}

/// Returns the puzzle that `reasoner` stands before, unless the budget is too small for its whole
/// answer.
fn pose(
    layout: &Layout,
    difficulty: Level,
    reasoner: &Reasoner,
    solver: &mut Solver,
    budget: &mut Budget,
) -> Option<Puzzle> {
    let (size, mines) = (layout.size(), layout.mines());
    budget.spend(PUZZLE_STEPS_PER_CELL * size.area()).ok()?;
    let shown = |cell| layout.count(cell).filter(|_| reasoner.fact(cell) == Fact::Open);
    let position = Position::new(Grid::from_values(size, size.cells().map(shown).collect()), mines);
    let analysis =
        solver.analyze_within(&position, budget).ok().filter(|found| found.is_exact())?;
    let (known, mine_cells): (Vec<_>, _) =
        analysis.mine_cells().iter().partition(|&&cell| reasoner.fact(cell) == Fact::Mine);
    let mut symbols = position.counts().map(|count| count.map_or('#', digit));
    known.into_iter().for_each(|cell| symbols[cell] = 'F');
    let (board, safe_cells) = (symbols.draw(|symbol| symbol), analysis.safe_cells().to_vec());
    Some(Puzzle { difficulty, board, mines, safe_cells, mine_cells })
}
