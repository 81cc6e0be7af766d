//! One step of a proof, as callers see it.

use crate::board::Cell;

/// One deduction in a proof, which a person can check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The open cells that it uses, in row order. With what earlier steps proved, they prove it.
    pub counts: Vec<Cell>,
    /// Whether it also needs the number of mines left.
    pub uses_total: bool,
    /// The cells that it proves to be mines and no earlier step did, in row order.
    pub mines: Vec<Cell>,
    /// The cells that it proves safe, in row order.
    pub safe: Vec<Cell>,
    /// A sentence that calls the counts A, B, C in the order of `counts`. The wording may improve.
    pub text: String,
    /// The kind of argument that it makes.
    pub rule: Rule,
    /// The name by which players know it, such as `1-2` or `1-2-1`, if it has one.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "String"))]
    pub pattern: Option<&'static str>,
    /// True if it proves only mines that are flagged already, so that a frontend may pass over it.
    pub flagged: bool,
}

/// The kind of argument that a step makes, simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Rule {
    /// Each count touches only as many covered cells as it shows.
    Full,
    /// A count already touches all its mines.
    Satisfied,
    /// Some counts need so many more mines than others that the cells they do not share are fixed.
    Overlap,
    /// A line of counts forms 1-2-1 or 1-2-2-1.
    Pattern,
    /// Every way to meet the counts agrees.
    Cases,
    /// Every way to meet the counts with the mines that are left agrees.
    Total,
}

/// Marks the steps that prove only flagged mines, and returns the flags on cells that the steps
/// prove safe, in row order.
pub fn note_flags(steps: &mut [Step], has_flag: impl Fn(Cell) -> bool) -> Vec<Cell> {
    for step in steps.iter_mut() {
        let proves_only_mines = step.safe.is_empty() && !step.mines.is_empty();
        step.flagged = proves_only_mines && step.mines.iter().all(|&mine| has_flag(mine));
    }
    let safe = steps.iter().flat_map(|step| &step.safe).copied();
    let mut wrong_flags: Vec<_> = safe.filter(|&cell| has_flag(cell)).collect();
    wrong_flags.sort_unstable();
    wrong_flags
}
