//! The first open of a game, which the first-click rule may protect: its risk, hint and win chance.

use std::collections::BTreeMap;

use crate::board::{Cell, Position, Size};
use crate::deal::FirstClick;
use crate::game::{Game, Guesses};
use crate::solver::{
    Basis, Budget, Evaluation, Hint, Outcomes, RatedMove, SETUP_STEPS_PER_CELL, Solver,
};

/// Returns the first open that wins most often. A restarted no-guess board must begin at its own
/// start.
pub fn best_start(game: &Game) -> Cell {
    let source = game.source();
    source.no_guess_start().unwrap_or_else(|| source.first_click().best_start(game.size()))
}

/// Returns the chance that a game's first open is a mine, if it is at `cell`.
pub fn first_risk(game: &Game, cell: Cell) -> f64 {
    let source = game.source();
    let is_promised = source.first_click() != FirstClick::Any
        || source.no_guess_start() == Some(cell)
        || game.rules().guesses != Guesses::Chance;
    if is_promised { 0.0 } else { game.mines() as f64 / game.size().area() as f64 }
}

/// Returns the hint for a game in which nothing is open yet.
pub fn first_hint(game: &Game) -> Hint {
    let reason = match game.source().first_click() {
        _ if game.source().no_guess_start().is_some() => {
            "This is the board's start: it is safe, and logic alone clears the board from it."
        }
        FirstClick::Safe => {
            "The first open is always safe, and a corner is the likeliest to open an area."
        }
        FirstClick::Opening => {
            "The first open always opens an area, and this start wins most often."
        }
        FirstClick::Any => {
            "All cells are alike for now, and a corner is the likeliest to open an area."
        }
    };
    let cell = best_start(game);
    Hint::new(cell, first_risk(game, cell), reason.into())
}

// Win chances before the first open

/// On a board too large to search, first opens further than this from an edge count as alike.
const EDGE_REACH: usize = 4;
const SEARCHABLE_AREA: usize = 64;

/// Works as [`Solver::evaluate`] does, for `game` as it stood before its first open. It allows for
/// the first-click rule, and a no-guess board has the chance 1.
///
/// ```
/// use minewire::Solver;
/// use minewire::deal::{FirstClick, Preset};
/// use minewire::game::{Game, Rules};
/// use minewire::players::evaluate_start;
///
/// let game = Game::new(Preset::Expert.recipe(FirstClick::Safe), Rules::default());
/// let evaluation = evaluate_start(&mut Solver::new(), &game, 5);
/// assert!((0.40..0.43).contains(&evaluation.win_chance));
/// ```
pub fn evaluate_start(solver: &mut Solver, game: &Game, top: usize) -> Evaluation {
    let budget = &mut solver.budget();
    evaluate_start_with(solver, game, top, &[], budget)
}

/// Works as [`Solver::evaluate_cells`] does, for `game` as it stood before its first open.
pub fn evaluate_start_cells(solver: &mut Solver, game: &Game, cells: &[Cell]) -> Evaluation {
    let budget = &mut solver.budget();
    evaluate_start_with(solver, game, 0, cells, budget)
}

/// Rates the `top` best first opens and also `cells`, each once.
pub fn evaluate_start_with(
    solver: &mut Solver,
    game: &Game,
    top: usize,
    cells: &[Cell],
    budget: &mut Budget,
) -> Evaluation {
    let (size, best) = (game.size(), best_start(game));
    let refusals = budget.refusals();
    let mut rater = StartRater::new(solver, game, budget);
    let mut rate =
        |cell| RatedMove { cell, risk: first_risk(game, cell), win_chance: rater.rate(cell) };
    let mut moves = match top {
        0 | 1 => [best][..top].iter().copied().map(&mut rate).collect(),
        _ => best_first(size.cells().map(&mut rate).collect(), best),
    };
    moves.truncate(top);
    moves.extend(cells.iter().copied().filter(|&cell| size.contains(cell)).map(rate));
    let (win_chance, basis) = (rater.best_chance, rater.basis);
    let cut_short = budget.refusals() > refusals;
    let basis = if cut_short { Basis::Rough } else { basis };
    Evaluation { win_chance, moves: best_first(moves, best), basis, exact: true, cut_short }
}

fn best_first(mut moves: Vec<RatedMove>, best: Cell) -> Vec<RatedMove> {
    let precedence = |rated: &RatedMove| (rated.cell != best, rated.cell);
    moves.sort_by(|a, b| {
        b.win_chance.total_cmp(&a.win_chance).then(precedence(a).cmp(&precedence(b)))
    });
    moves.dedup();
    moves
}

struct StartRater<'a> {
    solver: &'a mut Solver,
    game: &'a Game,
    budget: &'a mut Budget,
    /// The chance of each cell that has been rated for its kind.
    known: BTreeMap<Cell, f64>,
    best_chance: f64,
    basis: Basis,
}

impl<'a> StartRater<'a> {
    fn new(solver: &'a mut Solver, game: &'a Game, budget: &'a mut Budget) -> Self {
        let mut rater = Self {
            solver,
            game,
            budget,
            known: BTreeMap::new(),
            best_chance: 1.0,
            basis: Basis::Search,
        };
        rater.best_chance = rater.rate(best_start(game));
        rater
    }

    fn rate(&mut self, cell: Cell) -> f64 {
        let source = self.game.source();
        let is_logical = source.no_guess_start().map_or(source.no_guess(), |start| start == cell);
        if is_logical || self.game.rules().guesses != Guesses::Chance {
            return 1.0;
        }
        let cell = stand_in(self.game.size(), cell);
        if !self.known.contains_key(&cell) {
            let (chance, basis) =
                self.judge(cell).unwrap_or_else(|| (self.rough_chance(), Basis::Rough));
            // The engine starts where it has won most, so no other start is called better.
            let is_capped = chance > self.best_chance + 1e-12;
            self.basis = self.basis.max(if is_capped { basis.max(self.model()) } else { basis });
            self.known.insert(cell, chance.min(self.best_chance));
        }
        self.known[&cell]
    }

    fn judge(&mut self, cell: Cell) -> Option<(f64, Basis)> {
        let rule = self.game.source().first_click();
        self.budget.spend(SETUP_STEPS_PER_CELL * self.game.size().area()).ok()?;
        let mut position = self.blank();
        if rule == FirstClick::Opening {
            position.open(cell, 0);
            let evaluation = self.solver.evaluate_within(&position, 0, self.budget).ok()?;
            return Some((evaluation.win_chance, evaluation.basis));
        }
        let outcomes = self.solver.outcomes(&position, cell, self.budget)?;
        let basis =
            if let Outcomes::Searched { .. } = outcomes { Basis::Search } else { self.model() };
        let outcomes =
            if rule == FirstClick::Safe { outcomes.given_safe(&position) } else { outcomes };
        Some((outcomes.win_chance(), basis))
    }

    /// Gives every first open the same chance, for when the budget is spent.
    fn rough_chance(&mut self) -> f64 {
        if !self.known.is_empty() {
            return self.best_chance;
        }
        let unprotected = self.solver.evaluate_within(&self.blank(), 0, self.budget);
        unprotected.map_or(0.0, |evaluation| evaluation.win_chance)
    }

    fn blank(&self) -> Position {
        Position::blank(self.game.size(), self.game.mines())
    }

    fn model(&self) -> Basis {
        Basis::of_model(self.game.size(), self.game.mines())
    }
}

/// Returns the cell near the top left corner that is as good a first open as `cell`.
fn stand_in(size: Size, cell: Cell) -> Cell {
    let reach = if size.area() > SEARCHABLE_AREA { EDGE_REACH } else { usize::MAX };
    let inset = |place: u16, side: usize| {
        usize::from(place).min(side - 1 - usize::from(place)).min(reach) as u16
    };
    Cell::new(inset(cell.row, size.rows()), inset(cell.col, size.cols()))
}
