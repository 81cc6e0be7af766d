//! What a position and its moves are worth: the chance of winning the game.

mod outcomes;
mod rater;

pub(crate) use outcomes::Outcomes;

use super::knowledge::State;
use super::{Budget, Impossible, Solver};
use crate::board::{Cell, Position, Size};

/// The noise in the learned evaluation: a move that loses no more than this may well be the best.
///
/// docs/evaluation.md says how it was measured.
pub const EVALUATION_NOISE: f64 = 0.01;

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
    /// The basis of the learned evaluation on this board.
    pub(crate) fn of_model(size: Size, mines: usize) -> Self {
        let sides_fit = [size.rows(), size.cols()]
            .iter()
            .all(|side| (MODEL_SIDES.0..=MODEL_SIDES.1).contains(side));
        let (least, most) = MODEL_PERCENT_MINES;
        let density_fits =
            (least * size.area()..=most * size.area()).contains(&mines.saturating_mul(100));
        if sides_fit && density_fits { Self::Model } else { Self::Rough }
    }
}

impl Solver {
    /// The chance of a win, and the `top` best moves. The first is [`Self::hint`]'s cell, and no
    /// proved mine is among them.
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

    /// The chance of a win, and what each of `cells` is worth. One that is open, or off the board,
    /// is left out. A cell's chance does not depend on which others are asked for.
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
        self.evaluate_with(position, (top, &[]), budget)
    }

    pub(crate) fn evaluate_cells_within(
        &mut self,
        position: &Position,
        cells: &[Cell],
        budget: &mut Budget,
    ) -> Result<Evaluation, Impossible> {
        self.evaluate_with(position, (0, cells), budget)
    }

    /// Rates the `top` best moves and also `cells`, each once.
    pub(crate) fn evaluate_with(
        &mut self,
        position: &Position,
        (top, cells): (usize, &[Cell]),
        budget: &mut Budget,
    ) -> Result<Evaluation, Impossible> {
        self.answer(position, budget, |solver, budget| {
            let hinted = if top > 0 { solver.safe_move(position, budget) } else { None };
            let (sites, exact) = (*solver.knowledge.sites(), solver.odds.layouts.is_some());
            let on_board = cells.iter().filter(|&&cell| position.size().contains(cell));
            let asked = on_board.map(|&cell| sites.site(cell));
            let asked: Vec<_> =
                asked.filter(|&site| solver.knowledge.state(site) != State::Open).collect();
            let model = Basis::of_model(position.size(), position.mines());
            let mut rater = solver.rater(hinted.map(|hint| sites.site(hint.cell)), budget);
            let moves = rater.moves(top, &asked);
            let (basis, cut_short) = (rater.basis(model), rater.is_cut_short());
            Evaluation { win_chance: rater.win_chance, moves, basis, exact, cut_short }
        })
    }
}
