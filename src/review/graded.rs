//! A move as a review judges it, and the sentence for that.

use crate::game::{Guesses, Move};
use crate::solver::{RatedMove, percent};

/// How good a move was, given what the player could see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Grade {
    /// Proved safe, or the first open.
    Safe,
    /// A guess that had to be made, and was the best within the evaluation's noise.
    BestGuess,
    /// A guess had to be made, but there was a better one.
    WorseGuess,
    /// A guess that could have waited, while some cell was proved safe.
    NeedlessGuess,
}

/// A move, judged by what the player could see when making it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GradedMove {
    /// Its place in the game's history, from 0.
    pub index: usize,
    /// The move.
    pub mv: Move,
    /// The chance that it opens a mine.
    pub risk: f64,
    /// How good it was.
    pub grade: Grade,
    /// False if its risk or its grade is an estimate.
    pub exact: bool,
    /// What it was worth, unless its grade is [`Grade::Safe`].
    pub guess: Option<Guess>,
    /// Whether it was a worse or needless guess that gave something away.
    pub mistake: bool,
    /// The time since the last move that opened a cell.
    pub think_ms: u64,
    /// What the game's rule on guesses did with it, unless it took its chance.
    pub ruling: Option<Ruling>,
    pub(super) unavoidable: Option<Unavoidable>,
    /// Whether it lost though the rule should have saved it, as may be in another program's game.
    pub(super) is_unsaved: bool,
}

/// What a rule on guesses did with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Ruling {
    /// The rule made it safe, whatever its risk.
    Saved,
    /// The rule made it a mine, whatever its risk.
    Punished,
}

impl Ruling {
    /// Returns what a rule does with a guess that could go either way.
    pub(super) fn under(rule: Guesses, is_forced: bool) -> Option<Self> {
        match (rule, is_forced) {
            (Guesses::Chance, _) | (Guesses::Fair, false) => None,
            (Guesses::Strict, false) => Some(Self::Punished),
            (Guesses::Kind, _) | (_, true) => Some(Self::Saved),
        }
    }

    /// Returns the chance of surviving a guess with this risk.
    pub(super) fn safety(ruling: Option<Self>, risk: f64) -> f64 {
        ruling.map_or(1.0 - risk, |ruling| f64::from(ruling == Self::Saved))
    }
}

/// Why no play elsewhere could have spared a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavoidable {
    FiftyFifty,
    /// Cells were safe, but only in other parts of the board.
    Sealed,
}

/// What a guess was worth, beside the best move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// The nearest of the best moves, unless the budget was spent. For a needless guess it is the
    /// nearest safe cell.
    pub best: Option<RatedMove>,
    /// The chance of winning the game by this guess.
    pub win_chance: f64,
    /// How much less that is than the best move's.
    pub loss: f64,
    /// The share of the best move's chance that it kept. Unlike `loss`, this still tells moves
    /// apart on a board that is all but impossible to win.
    pub(super) kept: f64,
}

impl GradedMove {
    /// Returns the chance of a win that it gave away.
    pub fn loss(&self) -> f64 {
        self.guess.map_or(0.0, |guess| guess.loss)
    }

    /// Returns a sentence or two about it, unless it was safe. The wording may improve.
    pub fn text(&self) -> Option<String> {
        self.guess.map(|_| format!("This move {}", self.account()))
    }

    /// Describes the move, in words that follow its name, such as "move 12".
    pub(super) fn account(&self) -> String {
        let Some(guess) = self.guess else {
            return "was the first open, and nothing could have warned of a mine.".into();
        };
        let about = if self.exact { "" } else { "about " };
        let risk = format!("with a risk of {about}{}", percent(self.risk));
        let account = match (self.grade, self.unavoidable) {
            _ if self.risk == 1.0 => return "opened a proved mine.".into(),
            (Grade::NeedlessGuess, _) => {
                format!("was a needless guess, {risk}, while {} was proved safe.", self.safe_cell())
            }
            (Grade::WorseGuess, _) => format!("was a guess {risk}, when there was a better one."),
            (_, Some(Unavoidable::FiftyFifty)) => {
                "was a fifty-fifty that no count could ever have settled.".into()
            }
            (_, Some(Unavoidable::Sealed)) => {
                format!("was a guess that no play elsewhere could have spared, {risk}.")
            }
            (_, None) => format!("was a forced guess, {risk}."),
        };
        match self.ruling {
            Some(Ruling::Saved) => format!("{account} The rule made it safe."),
            Some(Ruling::Punished) => format!("{account} The strict rule made it a mine."),
            None if self.is_unsaved => format!("{account} The rule should have made it safe."),
            None if self.unavoidable == Some(Unavoidable::FiftyFifty) => account,
            None => format!("{account} {}", self.cost(guess)),
        }
    }

    fn safe_cell(&self) -> String {
        let best = self.guess.and_then(|guess| guess.best);
        match best.map(|best| best.cell.distance(self.mv.cell)) {
            Some(1) => "a cell beside it".into(),
            Some(distance) => format!("a cell {distance} away"),
            None => "another cell".into(),
        }
    }

    fn cost(&self, Guess { win_chance, loss, kept, .. }: Guess) -> String {
        let [from, to] = [win_chance + loss, win_chance].map(percent);
        match self.grade {
            _ if self.mistake && from != to => {
                format!("It cut the win chance from {from} to {to}.")
            }
            _ if self.mistake => format!("It gave away {} of the win chance.", percent(1.0 - kept)),
            Grade::NeedlessGuess => "It gave nothing away, though.".into(),
            _ if !self.exact => "The budget ran out before it was fully compared.".into(),
            _ if loss > 0.0 => "It was about as good as the best.".into(),
            _ => "No better move was found.".into(),
        }
    }
}
