//! Grading the moves of a game: was a loss luck, or a mistake?

use crate::board::Cell;
use crate::game::{Action, Game, Move, Status};
use crate::players::first_risk;
use crate::solver::{Analysis, Budget, Fact, MAX_BUDGET, Reasoner, Solver};

/// Risks that differ by less than this are the same risk.
const TOLERANCE: f64 = 1e-9;

/// How good a move was, given what the player could see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Grade {
    /// Proved safe, or the first open.
    Safe,
    /// No cell was proved safe, and it had the lowest risk or the same as the hint's.
    BestGuess,
    /// No cell was proved safe, but there was a better guess.
    WorseGuess,
    /// A guess while some cell was proved safe.
    NeedlessGuess,
}

/// A move, judged by what the player could see when making it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GradedMove {
    /// The move.
    pub mv: Move,
    /// Its chance of opening a mine.
    pub risk: f64,
    /// How good it was.
    pub grade: Grade,
}

/// The verdict on a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Each open or chord that changed a cell.
    pub moves: Vec<GradedMove>,
    /// False if the budget ran out, so that some risks and grades are estimates.
    pub exact: bool,
}

/// Grades the moves so far.
pub fn review(game: &Game) -> Review {
    review_within(game, MAX_BUDGET)
}

/// The same, with up to `steps` of work for each move. All together get the largest budget.
pub fn review_within(game: &Game, steps: u64) -> Review {
    let mut review = Review { moves: Vec::new(), exact: true };
    let Some(layout) = game.layout() else { return review };
    let mut reviewer = Reviewer {
        replay: Game::from_layout(layout.clone(), game.rules()),
        reasoner: Reasoner::default(),
        solver: Solver::new(),
        budget: Budget::new(MAX_BUDGET),
        steps,
        exact: true,
    };
    reviewer.reasoner.begin(game.size(), game.mines());
    for played in game.history() {
        let graded = reviewer.grade(played.mv(), first_risk(game));
        review.moves.extend(graded.map(|(risk, grade)| GradedMove {
            mv: played.mv(),
            risk,
            grade,
        }));
        reviewer.play(played.mv());
    }
    Review { exact: reviewer.exact, ..review }
}

struct Reviewer {
    replay: Game,
    /// Keeps what has been proved, so that most moves need no analysis of the whole board.
    reasoner: Reasoner,
    solver: Solver,
    budget: Budget,
    steps: u64,
    exact: bool,
}

impl Reviewer {
    fn play(&mut self, mv: Move) {
        for cell in self.replay.play(mv).unwrap_or_default() {
            if let Some(count) = self.replay.tiles()[cell].count() {
                self.reasoner.open(cell, count);
            }
        }
    }

    /// The risk and grade of a move that is about to be made, if it opens anything.
    fn grade(&mut self, mv: Move, first_risk: f64) -> Option<(f64, Grade)> {
        let mut cells = self.targets(mv);
        if cells.is_empty() {
            return None;
        }
        if self.replay.status() == Status::Ready {
            return Some((first_risk, Grade::Safe));
        }
        self.budget.lend(self.steps, |share| {
            cells.retain(|&cell| !self.reasoner.proves_safe(cell, share))
        });
        if cells.is_empty() {
            return Some((0.0, Grade::Safe));
        }
        Some(self.judge(&cells).unwrap_or_else(|| self.judge_blindly(&cells)))
    }

    fn targets(&self, Move { action, cell }: Move) -> Vec<Cell> {
        let can_open = |&cell: &Cell| self.replay.tiles()[cell].can_open();
        match action {
            Action::Open => vec![cell],
            Action::Chord => self.replay.size().neighbours(cell).filter(can_open).collect(),
            Action::Mark(_) => Vec::new(),
        }
    }

    /// Grades the riskiest of `cells` from a full analysis, unless the budget has run out.
    fn judge(&mut self, cells: &[Cell]) -> Option<(f64, Grade)> {
        self.budget.spend(4 * self.replay.size().area()).ok()?;
        let position = self.replay.position();
        let analysis = self
            .budget
            .lend(self.steps, |share| self.solver.analyze_within(&position, share))
            .ok()?;
        self.exact &= analysis.is_exact();
        let risk = cells.iter().map(|&cell| analysis.risk(cell)).fold(0.0, f64::max);
        let grade = if risk == 0.0 {
            Grade::Safe
        } else if !analysis.safe_cells().is_empty() {
            Grade::NeedlessGuess
        } else if self.is_best(risk, &analysis) {
            Grade::BestGuess
        } else {
            Grade::WorseGuess
        };
        Some((risk, grade))
    }

    /// A guess is among the best if no cell is safer, or if the hint takes the same risk.
    fn is_best(&mut self, risk: f64, analysis: &Analysis) -> bool {
        let risks = analysis.probabilities().flatten().filter(|&&other| other > 0.0);
        risks.into_iter().all(|&other| risk <= other + TOLERANCE) || {
            let position = self.replay.position();
            let hint =
                self.budget.lend(self.steps, |share| self.solver.hint_within(&position, share));
            hint.ok().flatten().is_some_and(|hint| (hint.risk - risk).abs() <= TOLERANCE)
        }
    }

    /// With no budget left, goes by what has been proved and the density of the mines.
    fn judge_blindly(&mut self, cells: &[Cell]) -> (f64, Grade) {
        self.exact = false;
        if cells.iter().any(|&cell| self.reasoner.fact(cell) == Fact::Mine) {
            return (1.0, self.needless_or(Grade::WorseGuess));
        }
        let (mines, safe) = (self.replay.mines() as f64, self.replay.safe_left() as f64);
        (mines / (mines + safe), self.needless_or(Grade::BestGuess))
    }

    fn needless_or(&mut self, grade: Grade) -> Grade {
        if self.reasoner.knows_a_safe_cell() { Grade::NeedlessGuess } else { grade }
    }
}
