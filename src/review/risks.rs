//! Each move's risk, and whether it was a guess that logic could have spared.

use super::{Grade, GradedMove, targets};
use crate::game::{Game, Move, Status};
use crate::players::first_risk;
use crate::solver::{Assessment, Budget, Reasoner};

/// A move with its risk. Its grade is final, unless it is a guess that had to be chosen.
pub struct Assessed {
    pub graded: GradedMove,
    /// Whether it is a fifty-fifty that no later count could decide.
    pub is_unavoidable: bool,
}

/// Assesses each move that opens a cell, with at most `steps` for each.
pub fn assess(game: &Game, steps: u64, budget: &mut Budget) -> Vec<Assessed> {
    let replay = game.after(0).expect("no history is shorter than no moves");
    let mut grader = Grader { replay, reasoner: Reasoner::default() };
    grader.reasoner.begin(game.size(), game.mines());
    let moves = game.history().iter().enumerate().filter_map(|(index, played)| {
        let mv = played.mv();
        let verdict = budget.lend(steps, |share| grader.judge(game, mv, share));
        grader.play(mv);
        verdict.map(|(Assessment { risk, is_unavoidable, exact }, grade)| Assessed {
            graded: GradedMove { index, mv, risk, grade, exact, guess: None },
            is_unavoidable,
        })
    });
    moves.collect()
}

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

    /// `None` for a move that opens nothing.
    fn judge(&mut self, game: &Game, mv: Move, budget: &mut Budget) -> Option<(Assessment, Grade)> {
        let cells = Some(targets(&self.replay, mv)).filter(|cells| !cells.is_empty())?;
        if self.replay.status() == Status::Ready {
            return Some((Assessment::exactly(first_risk(game, mv.cell)), Grade::Safe));
        }
        let found = self.reasoner.assess(cells, budget);
        let grade = match found.risk {
            0.0 => Grade::Safe,
            _ if self.reasoner.knows_a_safe_cell() && !found.is_unavoidable => Grade::NeedlessGuess,
            1.0 => Grade::WorseGuess,
            _ => Grade::BestGuess,
        };
        Some((found, grade))
    }
}
