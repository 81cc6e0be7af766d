//! The positions of the engine's games, labelled with its odds and win chances.

use serde::Serialize;

use crate::board::{Cell, Position};
use crate::cli::console::{Failure, Outcome};
use crate::players::{Player, SolverPlayer};
use crate::solver::{Evaluation, Solver};

/// The moves that are listed for each position.
const TOP: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Which {
    /// The position before every move but the first open
    All,
    /// Only those in which no cell is proved safe
    Guesses,
}

/// The engine as a player, which keeps the positions that it meets.
pub struct Collector {
    pub player: SolverPlayer,
    which: Option<Which>,
    positions: Vec<Position>,
    solver: Solver,
}

#[derive(Serialize)]
struct Labelled<'a> {
    seed: u64,
    board: Vec<String>,
    mines: usize,
    probabilities: Vec<&'a [f64]>,
    #[serde(flatten)]
    evaluation: Evaluation,
    /// How the engine's own game ended.
    won: bool,
}

impl Collector {
    pub fn new(which: Option<Which>) -> Self {
        Self { player: SolverPlayer::new(), which, positions: Vec::new(), solver: Solver::new() }
    }

    /// A JSON line for each position that was kept of the last game.
    pub fn label(&mut self, seed: u64, won: bool) -> Outcome<Vec<u8>> {
        let mut lines = Vec::new();
        for position in self.positions.drain(..) {
            let analysis = self.solver.analyze(&position).map_err(Failure::new)?;
            let evaluation = self.solver.evaluate(&position, TOP).map_err(Failure::new)?;
            let (board, mines) = (position.to_rows(), position.mines());
            let probabilities = analysis.probabilities().collect();
            let labelled = Labelled { seed, board, mines, probabilities, evaluation, won };
            serde_json::to_writer(&mut lines, &labelled).map_err(Failure::new)?;
            lines.push(b'\n');
        }
        Ok(lines)
    }
}

impl Player for Collector {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        let cells = self.player.choose(position);
        if self.which.is_some_and(|which| which == Which::All || self.player.has_guessed()) {
            self.positions.push(position.clone());
        }
        cells
    }

    fn begin(&mut self, position: &Position) {
        self.player.begin(position);
    }

    fn observe(&mut self, cell: Cell, count: u8) {
        self.player.observe(cell, count);
    }
}
