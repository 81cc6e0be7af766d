//! The sentence of one step. It calls the counts A, B, C in row order.

use super::deduction::{Argument, Deduction, Elsewhere, need};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// Longer lists of letters are written as "A to K".
const MAX_LISTED: usize = 8;

/// Words one deduction. `knowledge` must hold what the earlier steps proved, and no more.
pub fn for_deduction(deduction: &Deduction, knowledge: &Knowledge) -> String {
    let (mines, safe) =
        (deduction.new_mines(knowledge).count(), deduction.new_safe(knowledge).count());
    let step = Wording { knowledge, counts: &deduction.counts, mines, safe };
    match &deduction.argument {
        Argument::Full => step.full(deduction),
        Argument::Satisfied => step.satisfied(deduction.premises.len()),
        Argument::Overlap { high, low } => match pattern_name(deduction, knowledge) {
            Some(name) => format!("{} (the {name} pattern).", step.overlap(high, low)),
            None => format!("{}.", step.overlap(high, low)),
        },
        Argument::Pattern(name) => step.pattern(name),
        Argument::Cases => format!("Every way to meet {} together {}.", step.all(), step.outcome()),
        Argument::Total { apart, elsewhere } => step.total(*apart, *elsewhere),
        Argument::WholeBoard => format!(
            "The whole position proves this cell {}, but the budget ran out before a shorter proof \
             was found.",
            if mines > 0 { "a mine" } else { "safe" }
        ),
    }
}

/// Returns the name by which players know a deduction, if it has one.
pub fn pattern_name(deduction: &Deduction, knowledge: &Knowledge) -> Option<&'static str> {
    match &deduction.argument {
        Argument::Pattern(name) => Some(name),
        Argument::Overlap { high, low } if deduction.counts.len() == 2 => {
            match (need(knowledge, low), need(knowledge, high)) {
                (1, 1) => Some("1-1"),
                (1, 2) => Some("1-2"),
                _ => None,
            }
        }
        _ => None,
    }
}

struct Wording<'a> {
    knowledge: &'a Knowledge,
    counts: &'a [Site],
    /// How many cells the step proves.
    mines: usize,
    safe: usize,
}

impl Wording<'_> {
    fn full(&self, deduction: &Deduction) -> String {
        let cells = deduction.mines.len();
        let verdict = all_are_mines(cells);
        let aside = if deduction.safe_premises.is_empty() { "" } else { " not proved safe" };
        if self.counts.len() == 1 {
            let covered = amount(cells, "covered cell");
            return format!("A shows {cells} and touches only {covered}{aside}, so {verdict}.");
        }
        format!(
            "Each of {} touches only as many covered cells{aside} as it shows, which proves {}.",
            self.all(),
            amount(self.mines, "mine")
        )
    }

    fn satisfied(&self, mines: usize) -> String {
        let safe = others_are_safe(self.safe);
        match mines {
            0 if self.safe == 1 => "A shows 0, so the covered cell beside it is safe.".into(),
            0 => format!("A shows 0, so the {} covered cells beside it are safe.", self.safe),
            _ => format!("A already touches its {}, so its {safe}.", amount(mines, "mine")),
        }
    }

    fn overlap(&self, high: &[Site], low: &[Site]) -> String {
        let (needs, most) = (self.needs(high), need(self.knowledge, low));
        let (either, both) = (self.names(low, "or"), self.names(low, "and"));
        let (its, it_shares) =
            if high.len() == 1 { ("its", "it shares") } else { ("their", "they share") };
        let (mines, safe) = (others_are_mines(self.mines), others_are_safe(self.safe));
        let limit = format!("the cells that {it_shares} with {either} hold at most {most}");
        match (self.mines, self.safe) {
            (0, _) => format!(
                "{needs}, which must lie in cells that also touch {either}; that satisfies {both}, \
                 whose {safe}"
            ),
            (_, 0) => format!("{needs}, and {limit}, so {its} {mines}"),
            _ => format!(
                "{needs}, and {limit}, so {its} {mines}; the shared cells then satisfy {both}, \
                 whose {safe}"
            ),
        }
    }

    fn pattern(&self, name: &str) -> String {
        let limits = match self.counts.len() {
            3 => "B needs 2 mines, but can share only 1 with A and only 1 with C",
            _ => "B and C need 2 mines each, but B can share only 1 with A, and C only 1 with D",
        };
        let given =
            if self.touches_mines(self.counts) { "Less the mines already proved, " } else { "" };
        let (all, safe) = (self.all(), others_are_safe(self.safe));
        format!(
            "{given}{all} form the {name} pattern: {limits}; that fixes 2 mines, which satisfy \
             them all, so their {safe}."
        )
    }

    fn total(&self, apart: bool, elsewhere: Elsewhere) -> String {
        match self.knowledge.mines_left() {
            0 => "No mine is left, so every other covered cell is safe.".into(),
            1 => format!("1 mine is left, {}.", self.whereabouts(1, apart, elsewhere)),
            left => format!("{left} mines are left, {}.", self.whereabouts(left, apart, elsewhere)),
        }
    }

    /// Says where the remaining mines must be, and what follows from that.
    fn whereabouts(&self, left: isize, apart: bool, elsewhere: Elsewhere) -> String {
        let (either, needs) = (self.names(self.counts, "or"), self.needs(self.counts));
        let (safe, outcome) = (others_are_safe(self.safe), self.outcome());
        let beside = format!("every mine left is beside {either}, and the {safe}");
        match (elsewhere, apart) {
            (Elsewhere::Mines(cells), _) if self.counts.is_empty() => {
                format!(
                    "with only {} to lie in, so {}",
                    amount(cells, "cell"),
                    all_are_mines(cells)
                )
            }
            (Elsewhere::Safe, true) => format!("and {needs}, so {beside}"),
            (Elsewhere::Safe, false) => {
                format!("and no way to meet {} takes fewer, so {beside}", self.all())
            }
            (Elsewhere::Mines(cells), true) => {
                format!("and {needs}, which leaves {cells}, so the {}", others_are_mines(cells))
            }
            (Elsewhere::NoCells, _) => {
                format!("all beside {either}; every way to meet them with just {left} {outcome}")
            }
            (Elsewhere::Mines(cells) | Elsewhere::Undecided(cells), _) => format!(
                "beside {either} or in {}; every way to meet the counts with just {left} {outcome}",
                amount(cells, "other covered cell")
            ),
        }
    }

    /// Words a deduction's effect, as in "puts a mine in the same 2 cells and leaves the same cell
    /// safe".
    fn outcome(&self) -> String {
        let same = |cells| {
            if cells == 1 { "the same cell".into() } else { format!("the same {cells} cells") }
        };
        let mines = format!("puts a mine in {}", same(self.mines));
        let safe = format!("leaves {} safe", same(self.safe));
        match (self.mines, self.safe) {
            (0, _) => safe,
            (_, 0) => mines,
            _ => format!("{mines} and {safe}"),
        }
    }

    /// Words what counts need, as in "A needs 1 more mine", or "A and C share no cell and need 3
    /// mines between them".
    fn needs(&self, side: &[Site]) -> String {
        let noun = if self.touches_mines(side) { "more mine" } else { "mine" };
        let (names, mines) =
            (self.names(side, "and"), amount(need(self.knowledge, side).unsigned_abs(), noun));
        match side {
            [_] => format!("{names} needs {mines}"),
            _ => format!("{names} share no cell and need {mines} between them"),
        }
    }

    fn touches_mines(&self, counts: &[Site]) -> bool {
        counts.iter().any(|&count| self.knowledge.around(count, State::Mine).next().is_some())
    }

    fn all(&self) -> String {
        self.names(self.counts, "and")
    }

    /// Lists the letters of some counts, as in "A, C or D". A long list must be of all the counts.
    fn names(&self, some: &[Site], conjunction: &str) -> String {
        let letter =
            |count: &Site| char::from(b'A' + self.counts.partition_point(|c| c < count) as u8);
        match some {
            [] => String::new(),
            [only] => letter(only).into(),
            _ if some.len() > 26 => format!("these {} counts", some.len()),
            [.., last] if some.len() > MAX_LISTED => format!("A to {}", letter(last)),
            [rest @ .., last] => {
                let rest: Vec<_> = rest.iter().map(|count| letter(count).to_string()).collect();
                format!("{} {conjunction} {}", rest.join(", "), letter(last))
            }
        }
    }
}

fn all_are_mines(cells: usize) -> &'static str {
    match cells {
        1 => "that is a mine",
        2 => "both are mines",
        _ => "all are mines",
    }
}

fn others_are_safe(cells: usize) -> String {
    if cells == 1 { "other cell is safe".into() } else { format!("{cells} other cells are safe") }
}

fn others_are_mines(cells: usize) -> String {
    if cells == 1 {
        "other cell is a mine".into()
    } else {
        format!("{cells} other cells are mines")
    }
}

/// Formats a number with its noun, as in "1 mine" or "2 mines".
pub fn amount(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
