//! The one sentence that sums up a proof.
//!
//! It names cells by where they lie from the hinted one, since frontends number rows differently.

use super::deduction::{Argument, Elsewhere};
use super::proof::Proof;
use super::step_text::amount;
use crate::board::{Cell, Position};
use crate::solver::sites::Site;

pub fn for_proof(position: &Position, proof: &Proof) -> String {
    argument(position, proof) + ", so this cell is safe."
}

fn argument(position: &Position, proof: &Proof) -> String {
    let shown = |count: Site| usize::from(position.counts()[proof.sites.cell(count)].unwrap_or(0));
    let name = |count| format!("{} {}", shown(count), place(proof.sites.cell(count), proof.cell));
    let (last, marked, given) = (&proof.last, proof.witnesses.len(), given(proof));
    match (&last.argument, &last.counts[..]) {
        (Argument::Satisfied, &[count]) => one_count(&name(count), shown(count), proof),
        (Argument::Overlap { high, low }, [_, _]) => {
            let shared = amount(shown(low[0]) - last.premises.len(), "mine");
            let (high, low) = (name(high[0]), name(low[0]));
            format!(
                "The {high} must have at least {shared} among the cells that it shares with the \
                 {low}, which needs no more{given}"
            )
        }
        (Argument::Pattern(pattern), line) => {
            format!("The {} marked counts in a line form the {pattern} pattern{given}", line.len())
        }
        _ if proof.steps.iter().any(|step| step.uses_total) => by_total(position.mines(), proof),
        _ => format!("With a mine here, the {marked} marked counts could not all be met"),
    }
}

fn one_count(name: &str, shown: usize, proof: &Proof) -> String {
    let (mines, earlier) = (amount(shown, "mine"), earlier_steps(proof));
    match shown {
        0 => format!("The {name} touches no mine"),
        _ => format!("The {name} already touches {mines}, proved by {earlier}"),
    }
}

fn by_total(total: usize, proof: &Proof) -> String {
    let all_placed =
        matches!(proof.last.argument, Argument::Total { elsewhere: Elsewhere::Safe, .. });
    let proved = proof.last.premises.len();
    let (left, mines) = (total.saturating_sub(proved), amount(total, "mine"));
    match (all_placed, proved, left) {
        _ if total == 0 => "The board has no mine".into(),
        (true, _, 0) => format!("The marked counts prove the whole total of {mines}"),
        (true, 0, _) => format!("The marked counts need the whole total of {mines} elsewhere"),
        (true, ..) => format!(
            "The marked counts prove {proved} of the total of {mines}, and need the other {left} \
             elsewhere"
        ),
        _ => format!(
            "With a mine here, the marked counts could not be met with the total of {mines}"
        ),
    }
}

fn given(proof: &Proof) -> String {
    match proof.steps.len() {
        1 => String::new(),
        _ => format!(", given the mines proved by {}", earlier_steps(proof)),
    }
}

/// What the steps before the last one rest on.
fn earlier_steps(proof: &Proof) -> &'static str {
    let earlier = &proof.steps[..proof.steps.len() - 1];
    let others = proof.witnesses.len() - proof.last.counts.len();
    match (earlier.iter().any(|step| step.uses_total), others) {
        (true, _) => "the marked counts and the total",
        (false, 0) => "the marked counts",
        (false, 1) => "the other marked count",
        (false, _) => "the other marked counts",
    }
}

/// Where `count` lies, seen from `cell`: such as "above" or "2 up and 1 to the left".
fn place(count: Cell, cell: Cell) -> String {
    let (rows, cols) = (count.row.abs_diff(cell.row), count.col.abs_diff(cell.col));
    let (level, way) = if count.row < cell.row { ("above", "up") } else { ("below", "down") };
    let side = if count.col < cell.col { "left" } else { "right" };
    match (rows, cols) {
        (1, 0) => level.into(),
        (0, 1) => format!("to the {side}"),
        (1, 1) => format!("{level} to the {side}"),
        (_, 0) => format!("({rows} cells {way})"),
        (0, _) => format!("({cols} cells {side})"),
        _ => format!("({rows} {way}, {cols} {side})"),
    }
}
