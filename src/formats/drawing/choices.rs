//! The choices that a drawing leaves open. The reader tries every way of making them.

use crate::formats::error::{ErrorKind, FormatError};

/// One way of reading a drawing: the choices made so far, and what is to be said about them.
#[derive(Default)]
pub struct Reading {
    /// The option to take at each of the first choices. After those, the first option is taken.
    plan: Vec<usize>,
    choices: Vec<Choice>,
    pub notes: Vec<String>,
}

struct Choice {
    taken: usize,
    options: usize,
    doubt: FormatError,
}

impl Reading {
    /// Calls `read` once for each way of making its choices, beginning with the likeliest.
    pub fn try_all<T>(read: impl Fn(&mut Self) -> T) -> Vec<(Self, T)> {
        let (mut results, mut next) = (Vec::new(), Some(Self::default()));
        while let Some(mut reading) = next {
            let result = read(&mut reading);
            next = reading.next();
            results.push((reading, result));
        }
        results
    }

    /// Picks one of `options`, of which the first is the likeliest. `doubt` is the refusal if more
    /// than one of them leads to a possible board.
    pub fn choose<T: Copy>(&mut self, options: &[T], doubt: FormatError) -> T {
        let taken = self.plan.get(self.choices.len()).copied().unwrap_or(0);
        self.choices.push(Choice { taken, options: options.len(), doubt });
        options[taken]
    }

    /// The doubt at the first choice that the two readings made differently.
    pub fn doubt(&self, other: &Self) -> Option<FormatError> {
        let (choice, _) =
            self.choices.iter().zip(&other.choices).find(|(a, b)| a.taken != b.taken)?;
        Some(choice.doubt.clone().of_kind(ErrorKind::Ambiguous))
    }

    fn next(&self) -> Option<Self> {
        let last = self.choices.iter().rposition(|choice| choice.taken + 1 < choice.options)?;
        let mut plan: Vec<_> = self.choices[..=last].iter().map(|choice| choice.taken).collect();
        plan[last] += 1;
        Some(Self { plan, ..Self::default() })
    }
}
