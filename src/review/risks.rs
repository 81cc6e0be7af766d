//! The first pass of a review: each move's risk, and whether it was a guess that could have waited.
//!
//! A chord's risk comes from counting the layouts in which all its cells are safe. A part of the
//! board holds a fixed number of mines if assuming a mine in any one of its cells leaves the part's
//! expected number unchanged. Once the budget is spent, risks come from single counts and the
//! density of mines.

use super::graded::{Grade, GradedMove, Ruling, Unavoidable};
use super::in_game::good_play_always_wins;
use super::playback::Playback;
use crate::board::Cell;
use crate::game::{Game, Move, Status};
use crate::players::first_risk;
use crate::solver::{Assessment, Budget, Reasoner, SearchedGuess};

/// The most steps for searching one guess's part of the board, as a share of those left.
const SEARCH_SHARE: u64 = 8;

/// A move with its risk. Its grade is final, unless it is a guess that had to be chosen.
pub struct Assessed {
    pub graded: GradedMove,
    /// For a guess, the nearest cell that was proved safe.
    pub safe_cell: Option<Cell>,
    /// For a guess in a small part of the board, what a full search of that part found.
    pub searched: Option<SearchedGuess>,
}

/// Assesses each move that opens a cell, with at most `steps` for each.
pub fn assess(game: &Game, steps: u64, budget: &mut Budget) -> Vec<Assessed> {
    let mut grader = Grader { game, playback: Playback::new(game), reasoner: Reasoner::default() };
    grader.reasoner.begin(game.size(), game.mines());
    let (mut moves, mut last_open_ms) = (Vec::new(), None);
    for (index, played) in game.history().iter().enumerate() {
        let (mv, at_ms) = (played.mv(), played.at_ms());
        let cells = grader.playback.game.targets(mv);
        if !cells.is_empty() {
            let mut found = budget.lend(steps, |share| grader.judge(index, mv, cells, share));
            found.graded.think_ms = last_open_ms.replace(at_ms).map_or(0, |last| at_ms - last);
            moves.push(found);
        }
        grader.step();
    }
    moves
}

struct Grader<'a> {
    game: &'a Game,
    playback: Playback<'a>,
    /// Keeps what has been proved, so that most moves need no count of the whole board.
    reasoner: Reasoner,
}

impl Grader<'_> {
    fn step(&mut self) {
        for cell in self.playback.step() {
            if let Some(count) = self.playback.game.tiles()[cell].count() {
                self.reasoner.open(cell, count);
            }
        }
    }

    /// Judges the next move, which opens `cells`.
    fn judge(&mut self, index: usize, mv: Move, cells: Vec<Cell>, budget: &mut Budget) -> Assessed {
        let is_first = self.playback.game.status() == Status::Ready;
        let Assessment { risk, is_forced, is_fifty_fifty, exact } = if is_first {
            Assessment::exactly(first_risk(self.game, mv.cell))
        } else {
            self.reasoner.assess(cells.clone(), budget)
        };
        let is_guess = risk > 0.0 && !is_first;
        let safe_cell =
            is_guess.then(|| self.reasoner.nearest_safe_cell(mv.cell, budget)).flatten();
        let (grade, unavoidable) = match (is_forced, safe_cell) {
            _ if !is_guess => (Grade::Safe, None),
            _ if is_fifty_fifty => (Grade::BestGuess, Some(Unavoidable::FiftyFifty)),
            (true, _) => (Grade::BestGuess, safe_cell.map(|_| Unavoidable::Sealed)),
            (false, Some(_)) => (Grade::NeedlessGuess, None),
            (false, None) => (Grade::WorseGuess, None),
        };
        let needs_search =
            is_guess && exact && !is_fifty_fifty && !good_play_always_wins(self.game);
        let search = |share: &mut _| self.reasoner.search_guess(&cells, mv.cell, share);
        let searched = needs_search.then(|| budget.lend(budget.left() / SEARCH_SHARE, search));
        // A game from another program, or past the budget, may not have gone as the rule says.
        let is_fatal = self.game.status() == Status::Lost && index + 1 == self.game.history().len();
        let due =
            Ruling::under(self.game.rules().guesses, is_forced).filter(|_| is_guess && risk < 1.0);
        let ruling = due.filter(|&due| is_fatal == (due == Ruling::Punished));
        let is_unsaved = is_fatal && exact && due == Some(Ruling::Saved);
        let (guess, mistake, think_ms) = (None, false, 0);
        let graded = GradedMove {
            index,
            mv,
            risk,
            grade,
            exact,
            guess,
            mistake,
            think_ms,
            ruling,
            unavoidable,
            is_unsaved,
        };
        Assessed { graded, safe_cell, searched: searched.flatten() }
    }
}
