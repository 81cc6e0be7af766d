//! A drawing is read in every way that it allows, and is accepted if only one could occur in play.

use crate::formats::content::Content;
use crate::formats::error::{ErrorKind, FormatError, Result};

/// A reading is one answer to each question that a drawing raises, with the notes on those answers.
#[derive(Default)]
pub struct Reading {
    /// Any question beyond these answers is answered yes.
    answers: Vec<bool>,
    /// Each question so far has the error to report if both of its answers give a possible board.
    ambiguities: Vec<Option<FormatError>>,
    pub notes: Vec<String>,
}

type Reader<'a> = &'a dyn Fn(&mut Reading) -> Result<Content>;

/// The best result of some readings, and an error if another of them is just as possible.
type Outcome = (Result<Content>, Option<FormatError>);

impl Reading {
    /// Returns the only possible board of at most `max` readings. If none is possible, it returns
    /// the likeliest result, so that its error or the solver can say what is wrong.
    pub fn find_unique(mut max: usize, read: Reader) -> Result<Content> {
        let too_many = FormatError::new("this has too many readings: write only #, F and counts");
        let too_many = too_many.of_kind(ErrorKind::Ambiguous);
        let (result, ambiguity) = explore(&[], &mut max, read).ok_or(too_many)?;
        ambiguity.map_or(result, |error| Err(error.of_kind(ErrorKind::Ambiguous)))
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

    fn answer(&mut self, ambiguity: Option<FormatError>) -> bool {
        self.ambiguities.push(ambiguity);
        self.answers.get(self.ambiguities.len() - 1) != Some(&false)
    }
}

/// Tries every reading that begins with the `fixed` answers, unless more are needed than are `left`.
fn explore(fixed: &[bool], left: &mut usize, read: Reader) -> Option<Outcome> {
    *left = left.checked_sub(1)?;
    let mut reading = Reading { answers: fixed.into(), ..Reading::default() };
    let mut yes = (read(&mut reading).map(|content| content.with_notes(reading.notes)), None);
    reading.answers.resize(reading.ambiguities.len(), true);
    for (index, ambiguity) in reading.ambiguities.into_iter().enumerate().skip(fixed.len()).rev() {
        let no = explore(&[&reading.answers[..index], &[false]].concat(), left, read)?;
        let passing = |test: fn(&_) -> _| [&yes, &no].map(|it| it.0.as_ref().is_ok_and(test));
        let mut possible = passing(Content::counts_have_room);
        // The solver is slow, so it is asked only to decide between two rivals that look possible.
        if possible == [true, true] && ambiguity.is_some() {
            possible = passing(Content::has_layout);
        }
        match (possible, ambiguity) {
            ([true, true], Some(error)) => yes.1 = Some(error),
            ([false, true], _) | ([false, false], None) => yes = no,
            _ => {}
        }
    }
    Some(yes)
}
