//! Playing games to learn from.

use super::boards::training_recipe;
use crate::board::{Cell, Layout, Position};
use crate::deal::{FirstClick, SeededRng};
use crate::solver::example::{Example, Guess};
use crate::solver::{Budget, MAX_BUDGET, Reasoner, Solver, Strategy};

/// One guess in so many is a random one of the best few, so that the net also learns what follows those.
const EXPLORE_ONE_IN: usize = 3;
const BEST_FEW: usize = 6;

/// At each guess, so many others are also followed for a few safe moves.
const SIDE_LINES: usize = 2;
const SIDE_STEPS: usize = 4;

/// The most safe moves between two steps.
const MAX_STRIDE: usize = 64;

/// Positions in the order of play, each following from the one before by the engine's moves.
#[derive(Default)]
pub struct Line {
    pub steps: Vec<Example>,
    /// Whether the game was won after the last step, with no guess but that step's own.
    pub won: bool,
}

pub struct SelfPlayer {
    solver: Solver,
    reasoner: Reasoner,
}

/// A game in progress, with its mines in view.
#[derive(Clone)]
struct Board<'a> {
    layout: &'a Layout,
    position: Position,
}

impl Board<'_> {
    /// Opens one cell, with no flood, as the search does. It returns `None` for a mine.
    fn open(&mut self, cell: Cell) -> Option<u8> {
        self.layout.count(cell).inspect(|&count| self.position.open(cell, count))
    }
}

impl SelfPlayer {
    pub fn new(strategy: &Strategy) -> Self {
        Self { solver: Solver::with_strategy(strategy.clone()), reasoner: Reasoner::default() }
    }

    /// Plays one game, with its side lines. The seed decides the board and every random choice.
    pub fn play(&mut self, seed: u64) -> Vec<Line> {
        let rng = &mut SeededRng::new(!seed);
        let recipe = training_recipe(rng).with_seed(seed);
        let anywhere = recipe.size().cells().nth(rng.below(recipe.size().area()));
        let start = anywhere.filter(|_| rng.below(8) == 0).unwrap_or(recipe.best_start());
        let layout = &recipe.deal(start).expect("a uniform deal cannot fail");
        let position = Position::blank(recipe.size(), recipe.mines());
        let mut board = Board { layout, position };
        if recipe.first_click() != FirstClick::Any {
            board.open(start);
        }
        self.play_on(board, rng)
    }

    fn play_on(&mut self, mut board: Board, rng: &mut SeededRng) -> Vec<Line> {
        let (mut lines, mut line) = (Vec::new(), Line::default());
        while let Some(mut guesses) = self.follow(&mut board, &mut line, true, rng) {
            guesses.truncate(BEST_FEW);
            let explores = guesses.len() > 1 && rng.below(EXPLORE_ONE_IN) == 0;
            let guess = guesses.remove(if explores { 1 + rng.below(guesses.len() - 1) } else { 0 });
            let sides = SIDE_LINES.min(guesses.len());
            for other in rng.draw(&mut guesses, sides) {
                lines.extend(self.side_line(board.clone(), other.cell, rng));
            }
            if board.open(guess.cell).is_none() {
                break;
            } else if explores {
                lines.push(std::mem::take(&mut line));
            }
        }
        lines.push(line);
        lines
    }

    fn side_line(&mut self, mut board: Board, guess: Cell, rng: &mut SeededRng) -> Option<Line> {
        board.open(guess)?;
        let mut line = Line::default();
        self.follow(&mut board, &mut line, false, rng);
        (line.steps.len() > 1 || line.won).then_some(line)
    }

    /// Opens safe cells, and adds positions to `line` at ever longer strides. On the main line it
    /// returns the guesses at which it got stuck.
    fn follow(
        &mut self,
        board: &mut Board,
        line: &mut Line,
        is_main: bool,
        rng: &mut SeededRng,
    ) -> Option<Vec<Guess>> {
        self.reasoner.begin_at(&board.position);
        let mut stride: usize = 1;
        while is_main || line.steps.len() < SIDE_STEPS {
            let Some(example) = self.solver.example(&board.position, is_main) else {
                line.won = self.open_safe_cells(board, usize::MAX) && !line.steps.is_empty();
                return None;
            };
            let guesses = example.is_stuck.then(|| example.guesses.clone());
            line.steps.push(example);
            if guesses.is_some() {
                return guesses;
            }
            self.open_safe_cells(board, stride - rng.below(stride.div_ceil(2)));
            stride = MAX_STRIDE.min(3 * stride);
        }
        None
    }

    /// Opens at most `max` safe cells, and tells whether no cell is unknown then.
    fn open_safe_cells(&mut self, board: &mut Board, max: usize) -> bool {
        let budget = &mut Budget::new(MAX_BUDGET);
        for _ in 0..max {
            let Some(cell) = self.reasoner.next_safe(budget) else { break };
            self.reasoner
                .open(cell, board.open(cell).expect("a cell that is proved safe is no mine"));
        }
        self.reasoner.unknown_cells() == 0
    }
}
