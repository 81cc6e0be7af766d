//! What a position and its moves are worth: the chance of winning the game.

mod outcomes;
mod rater;

pub(crate) use outcomes::Outcomes;

use super::sites::Site;
use super::view::View;
use super::{Budget, Impossible, Solver};
use crate::board::{Cell, Position, Size};
use rater::Rater;

/// The noise in the learned evaluation: a move that loses no more than this may well be the best.
///
/// docs/performance.md says how it was measured.
pub const EVALUATION_NOISE: f64 = 0.01;

/// Returns the share of a position's win chance that a move may lose within the noise. Where the
/// chance is small, the noise is in proportion to it.
pub fn noise(win_chance: f64) -> f64 {
    (EVALUATION_NOISE / win_chance).min(0.1)
}

/// The boards on which the learned evaluation has been measured: their least and most rows or
/// columns, and their least and most percentage of mines.
pub const MODEL_SIDES: (usize, usize) = (5, 40);
pub const MODEL_PERCENT_MINES: (usize, usize) = (8, 25);

/// The chance of winning from a position, and by some of its moves.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, schemars::JsonSchema),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub struct Evaluation {
    /// The chance of winning from here with the engine's play.
    pub win_chance: f64,
    /// The moves, best first. A proved safe cell has the position's own chance.
    pub moves: Vec<RatedMove>,
    /// Where the win chances come from.
    pub basis: Basis,
    /// False if the budget ran out and the risks are estimates.
    pub exact: bool,
    /// Whether a larger budget might have given other numbers.
    #[cfg_attr(feature = "protocol", serde(skip))]
    pub(crate) cut_short: bool,
}

/// A cell to open, and what opening it is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, schemars::JsonSchema),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub struct RatedMove {
    /// The cell to open.
    #[cfg_attr(feature = "protocol", serde(flatten))]
    pub cell: Cell,
    /// Its chance of a mine.
    pub risk: f64,
    /// The chance of winning by opening it, and playing on as the engine does.
    pub win_chance: f64,
}

/// Where win chances come from, and so how far to trust them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, schemars::JsonSchema),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Basis {
    /// Every number comes from a full search of the layouts, and is exact.
    Search,
    /// They come from the learned evaluation, on a board within its measured range.
    Model,
    /// The board is outside that range, or the budget ran out.
    Rough,
}

impl Basis {
    /// Returns the basis of the learned evaluation on this board.
    pub(crate) fn of_model(size: Size, mines: usize) -> Self {
        let sides_fit = [size.rows(), size.cols()]
            .iter()
            .all(|side| (MODEL_SIDES.0..=MODEL_SIDES.1).contains(side));
        let (min, max) = MODEL_PERCENT_MINES;
        let density_fits =
            (min * size.area()..=max * size.area()).contains(&mines.saturating_mul(100));
        if sides_fit && density_fits { Self::Model } else { Self::Rough }
    }
}

impl Solver {
    /// Returns the chance of a win, and the `top` best moves. The first is [`Self::hint`]'s cell,
    /// and no proved mine is among them.
    ///
    /// ```
    /// use minewire::solver::Basis;
    /// use minewire::{Position, Solver};
    ///
    /// let fifty_fifty = Position::from_rows(&["11", "##"], 1)?;
    /// let evaluation = Solver::new().evaluate(&fifty_fifty, 5)?;
    /// assert_eq!((evaluation.win_chance, evaluation.basis), (0.5, Basis::Search));
    /// assert_eq!(evaluation.moves.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&mut self, position: &Position, top: usize) -> Result<Evaluation, Impossible> {
        self.evaluate_within(position, top, &mut Budget::new(self.budget))
    }

    /// Returns the chance of a win, and what each of `cells` is worth. One that is open, or off the
    /// board, is left out. A cell's chance does not depend on which others are asked for.
    pub fn evaluate_cells(
        &mut self,
        position: &Position,
        cells: &[Cell],
    ) -> Result<Evaluation, Impossible> {
        self.evaluate_cells_within(position, cells, &mut Budget::new(self.budget))
    }

    pub(crate) fn evaluate_within(
        &mut self,
        position: &Position,
        top: usize,
        budget: &mut Budget,
    ) -> Result<Evaluation, Impossible> {
        self.evaluate_with(position, top, &[], budget)
    }

    pub(crate) fn evaluate_cells_within(
        &mut self,
        position: &Position,
        cells: &[Cell],
        budget: &mut Budget,
    ) -> Result<Evaluation, Impossible> {
        self.evaluate_with(position, 0, cells, budget)
    }

    /// Rates `cells`, and if no cell is safe, the guesses that are known to be best. The best moves
    /// come first, nearest to `near` first. A single cell that seems a mistake gets a deep look.
    pub(crate) fn evaluate_near(
        &mut self,
        position: &Position,
        cells: &[Cell],
        near: Cell,
        budget: &mut Budget,
    ) -> Result<Evaluation, Impossible> {
        self.answer(position, budget, |solver, budget| {
            let mut evaluation =
                solver.rate_cells(position, cells, None, budget, |rater, asked| {
                    if let [only] = asked {
                        rater.look_again(*only);
                    }
                    rater.moves(0, &[asked, &rater.best_guesses()].concat())
                });
            let best = evaluation.win_chance;
            let order = |rated: &RatedMove| (rated.win_chance < best, rated.cell.remoteness(near));
            evaluation.moves.sort_by_key(order);
            evaluation
        })
    }

    /// Rates the `top` best moves and also `cells`, each once.
    pub(crate) fn evaluate_with(
        &mut self,
        position: &Position,
        top: usize,
        cells: &[Cell],
        budget: &mut Budget,
    ) -> Result<Evaluation, Impossible> {
        self.answer(position, budget, |solver, budget| {
            let hint = (top > 0).then(|| solver.safe_move(&View::new(position), None, budget));
            let hinted = hint.flatten().map(|hint| hint.cell);
            solver
                .rate_cells(position, cells, hinted, budget, |rater, asked| rater.moves(top, asked))
        })
    }

    /// Evaluates the position that was just counted. `list` gives the moves, from the sites of
    /// those `cells` that are covered.
    fn rate_cells(
        &mut self,
        position: &Position,
        cells: &[Cell],
        hinted: Option<Cell>,
        budget: &mut Budget,
        list: impl FnOnce(&mut Rater, &[Site]) -> Vec<RatedMove>,
    ) -> Evaluation {
        let (sites, exact) = (*self.knowledge.sites(), self.odds.layouts.is_some());
        let covered = cells.iter().filter(|&&cell| position.is_covered(cell));
        let asked: Vec<_> = covered.map(|&cell| sites.site(cell)).collect();
        let mut rater = self.rater(hinted.map(|cell| sites.site(cell)), budget);
        let moves = list(&mut rater, &asked);
        let basis = rater.basis(Basis::of_model(position.size(), position.mines()));
        let cut_short = rater.is_cut_short();
        Evaluation { win_chance: rater.win_chance, moves, basis, exact, cut_short }
    }
}
