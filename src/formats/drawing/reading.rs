//! This module tries every reading of a drawing, and accepts one only if no rival reading could
//! occur in play.

use crate::formats::content::Content;
use crate::formats::error::{ErrorKind, FormatError, Result};

/// A reading is one answer to each question that a drawing raises, with the notes on those answers.
#[derive(Default)]
pub struct Reading {
    /// The answers are fixed in advance as far as this list goes. Any further question is answered
    /// yes.
    answers: Vec<bool>,
    /// Each question so far has the error to report if both answers give a possible board. A mere
    /// preference has none.
    ambiguities: Vec<Option<FormatError>>,
    pub notes: Vec<String>,
}

impl Reading {
    /// Calls `read` with each combination of answers, and returns the only possible board. If none
    /// is possible, it returns the likeliest result, so that its error or the solver can say what
    /// is wrong.
    pub fn find_unique(max: usize, read: impl Fn(&mut Self) -> Result<Content>) -> Result<Content> {
        let (mut tried, mut next) = (Vec::new(), Some(Self::default()));
        while let Some(mut reading) = next {
            if tried.len() == max {
                let cause = "this can be read in too many ways: write only #, F and counts";
                return Err(FormatError::new(cause).of_kind(ErrorKind::Ambiguous));
            }
            let result =
                read(&mut reading).map(|content| content.with_notes(reading.notes.drain(..)));
            next = reading.next();
            tried.push((reading, result));
        }
        Self::choose(&tried)
    }

    fn choose(tried: &[(Self, Result<Content>)]) -> Result<Content> {
        let rivalry =
            |all: &[&(Self, _)]| all.iter().rev().find_map(|(other, _)| all[0].0.ambiguity(other));
        let mut possible: Vec<_> = tried.iter().collect();
        possible.retain(|(_, result)| result.as_ref().is_ok_and(Content::counts_have_room));
        // The solver is slower than the check above, so it is asked only to decide between rivals.
        if rivalry(&possible).is_some() {
            possible.retain(|(_, result)| result.as_ref().is_ok_and(Content::has_layout));
        }
        if let Some(error) = rivalry(&possible) {
            return Err(error);
        }
        let likeliest = tried.iter().find(|(reading, _)| reading.has_no_preference());
        possible.first().copied().or(likeliest).unwrap_or(&tried[0]).1.clone()
    }

    /// Asks a question whose likelier answer is yes. If both answers give a possible board, the
    /// drawing is refused with `ambiguity`.
    pub fn assume(&mut self, ambiguity: FormatError) -> bool {
        self.answer(Some(ambiguity))
    }

    /// Asks a question whose answer is yes whenever that gives a possible board.
    pub fn prefer(&mut self) -> bool {
        self.answer(None)
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    fn answer(&mut self, ambiguity: Option<FormatError>) -> bool {
        self.ambiguities.push(ambiguity);
        self.answers.resize(self.answers.len().max(self.ambiguities.len()), true);
        self.answers[self.ambiguities.len() - 1]
    }

    /// Returns whether the reading answered no to every [`Self::prefer`] question.
    fn has_no_preference(&self) -> bool {
        self.answers
            .iter()
            .zip(&self.ambiguities)
            .all(|(&is_yes, ambiguity)| !is_yes || ambiguity.is_some())
    }

    /// Returns the error of the first question that the two readings answered differently.
    fn ambiguity(&self, other: &Self) -> Option<FormatError> {
        let question = self.answers.iter().zip(&other.answers).position(|(a, b)| a != b)?;
        Some(self.ambiguities[question].clone()?.of_kind(ErrorKind::Ambiguous))
    }

    /// Returns the next combination of answers, in depth-first order.
    fn next(&self) -> Option<Self> {
        let last_yes = self.answers.iter().rposition(|&is_yes| is_yes)?;
        Some(Self { answers: [&self.answers[..last_yes], &[false]].concat(), ..Self::default() })
    }
}
