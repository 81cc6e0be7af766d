//! Trying every way to read a drawing, and taking one only if no rival to it could occur in play.

use crate::formats::content::Content;
use crate::formats::error::{ErrorKind, FormatError, Result};

/// One way to read a drawing: an answer to each question that it raises, and the notes on them.
#[derive(Default)]
pub struct Reading {
    /// The answers that are planned or given. A question past the planned ones is answered yes.
    answers: Vec<bool>,
    /// For each question so far, the refusal if both of its answers give a possible board.
    doubts: Vec<Option<FormatError>>,
    pub notes: Vec<String>,
}

impl Reading {
    /// Calls `read` with each set of answers. If no board is possible, it gives the likeliest
    /// result, so that its error or the solver says what is wrong.
    pub fn only_possible(
        max: usize,
        read: impl Fn(&mut Self) -> Result<Content>,
    ) -> Result<Content> {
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
        let mut possible: Vec<_> = tried.iter().collect();
        let doubt =
            |all: &[&(Self, _)]| all.iter().rev().find_map(|(other, _)| all[0].0.doubt(other));
        possible.retain(|(_, result)| result.as_ref().is_ok_and(Content::counts_have_room));
        if doubt(&possible).is_some() {
            possible.retain(|(_, result)| result.as_ref().is_ok_and(Content::has_layout));
        }
        let likeliest = tried.iter().find(|(reading, _)| reading.is_plain()).unwrap_or(&tried[0]);
        doubt(&possible).map_or_else(|| possible.first().unwrap_or(&likeliest).1.clone(), Err)
    }

    /// Answers a question whose likelier answer is yes. If both are possible, `doubt` is the refusal.
    pub fn supposes(&mut self, doubt: FormatError) -> bool {
        self.answer(Some(doubt))
    }

    /// Answers a question whose answer is yes wherever that gives a possible board.
    pub fn prefers(&mut self) -> bool {
        self.answer(None)
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    fn answer(&mut self, doubt: Option<FormatError>) -> bool {
        self.doubts.push(doubt);
        self.answers.resize(self.answers.len().max(self.doubts.len()), true);
        self.answers[self.doubts.len() - 1]
    }

    /// Whether it rests on no preference, which was only to hold if it fitted.
    fn is_plain(&self) -> bool {
        self.answers.iter().zip(&self.doubts).all(|(&is_yes, doubt)| !is_yes || doubt.is_some())
    }

    /// The doubt at the first question that the two readings answered differently.
    fn doubt(&self, other: &Self) -> Option<FormatError> {
        let question = self.answers.iter().zip(&other.answers).position(|(a, b)| a != b)?;
        Some(self.doubts[question].clone()?.of_kind(ErrorKind::Ambiguous))
    }

    fn next(&self) -> Option<Self> {
        let last_yes = self.answers.iter().rposition(|&is_yes| is_yes)?;
        Some(Self { answers: [&self.answers[..last_yes], &[false]].concat(), ..Self::default() })
    }
}
