//! Each move's risk, and whether it was a guess that logic could have spared.

use super::{Grade, GradedMove, targets};
use crate::board::Cell;
use crate::game::{Game, Move, Status};
use crate::players::first_risk;
use crate::solver::{Budget, Fact, Reasoner};

/// Grades each move that opens a cell, with at most `steps` for each.
pub fn grade(game: &Game, steps: u64, budget: &mut Budget) -> Vec<GradedMove> {
    let Some(replay) = game.after(0) else { return Vec::new() };
    let mut grader = Grader { replay, reasoner: Reasoner::default() };
    grader.reasoner.begin(game.size(), game.mines());
    let moves = game.history().iter().enumerate().filter_map(|(index, played)| {
        let mv = played.mv();
        let verdict = match targets(&grader.replay, mv) {
            cells if cells.is_empty() => None,
            _ if grader.replay.status() == Status::Ready => {
                Some((first_risk(game, mv.cell), Grade::Safe, true))
            }
            cells => Some(budget.lend(steps, |share| grader.judge(cells, share))),
        };
        grader.play(mv);
        verdict.map(|(risk, grade, exact)| GradedMove { index, mv, risk, grade, exact })
    });
    moves.collect()
}

/// A risk, a grade, and whether both are exact.
type Verdict = (f64, Grade, bool);

struct Grader {
    replay: Game,
    /// Keeps what has been proved, so that most moves need no count of the whole board.
    reasoner: Reasoner,
}

impl Grader {
    fn play(&mut self, mv: Move) {
        for cell in self.replay.play(mv).unwrap_or_default() {
            if let Some(count) = self.replay.tiles()[cell].count() {
                self.reasoner.open(cell, count);
            }
        }
    }

    fn judge(&mut self, mut cells: Vec<Cell>, budget: &mut Budget) -> Verdict {
        cells.retain(|&cell| !self.reasoner.proves_safe(cell, budget));
        if cells.is_empty() {
            return (0.0, Grade::Safe, true);
        }
        match self.reasoner.assess(&cells, budget) {
            Some(found) if found.risk == 0.0 => (0.0, Grade::Safe, true),
            Some(found) if found.is_unavoidable => (found.risk, Grade::BestGuess, true),
            Some(found) => (found.risk, self.grade_of_guess(found.risk), found.exact),
            None => {
                let risk = self.rough_risk(&cells);
                (risk, self.grade_of_guess(risk), false)
            }
        }
    }

    fn grade_of_guess(&mut self, risk: f64) -> Grade {
        match risk {
            _ if self.reasoner.knows_a_safe_cell() => Grade::NeedlessGuess,
            1.0 => Grade::WorseGuess,
            _ => Grade::BestGuess,
        }
    }

    /// With no budget left, goes by what has been proved and the density of the mines.
    fn rough_risk(&self, cells: &[Cell]) -> f64 {
        let is_mine = |&cell: &Cell| self.reasoner.fact(cell) == Fact::Mine;
        if cells.iter().any(is_mine) { 1.0 } else { self.reasoner.rough_risk(cells.len()) }
    }
}
