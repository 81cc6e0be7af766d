//! The one sentence that sums up a proof or a guess.
//!
//! It names cells by where they lie from the one in question, since frontends number rows differently.

use super::deduction::{Argument, Elsewhere};
use super::proof::Proof;
use super::step_text::amount;
use crate::board::Cell;
use crate::solver::guess::GuessKind;
use crate::solver::percent;
use crate::solver::sites::Site;
use crate::solver::view::View;

pub fn for_proof(view: &View, proof: &Proof) -> String {
    let conclusion = if proof.is_mine { "a mine" } else { "safe" };
    format!("{}, so this cell is {conclusion}.", argument(view, proof))
}

pub fn for_guess(kind: GuessKind, risk: f64) -> String {
    let why = match kind {
        GuessKind::FiftyFifty => "no count will ever settle it, so it is best tried now".into(),
        GuessKind::Sealed => {
            "it is the best start in an area that the rest of the board cannot help with".into()
        }
        GuessKind::Endgame { wins, layouts } => {
            format!("good play from it wins {wins} of the {layouts} layouts that still fit")
        }
        GuessKind::Lookahead => "it has the best chance of leading to a win".into(),
        GuessKind::Safest => "no cell has less".into(),
    };
    format!("No cell is certain. The risk here is {}, and {why}.", percent(risk))
}

/// Gives the reason for the safest cell, where the risks are estimates.
pub fn for_estimated_guess(view: &View, risk: f64) -> String {
    let cause = if view.is_cut() { "No cell in view is proved safe" } else { "The budget ran out" };
    format!("{cause}. This cell looks safest, at about {}.", percent(risk))
}

/// Gives the text for a cell that is neither proved safe nor proved to be a mine.
pub fn for_unknown(view: &View, risk: f64, is_exact: bool) -> String {
    let risk = percent(risk);
    if is_exact {
        format!("Nothing proves this cell: it is a mine in {risk} of the layouts that fit.")
    } else if view.is_cut() {
        format!("Nothing in view proves this cell. Its risk is about {risk}.")
    } else {
        format!("The budget ran out with no proof of this cell. Its risk is about {risk}.")
    }
}

fn argument(view: &View, proof: &Proof) -> String {
    let shown = |count: Site| usize::from(view.count(count));
    let name = |count| {
        let place = view.cell(count).map(|count| place(count, proof.cell));
        format!("{} {}", shown(count), place.unwrap_or_default())
    };
    let (last, marked, given) = (&proof.last, proof.witnesses.len(), given(proof));
    let opposite = if proof.is_mine { "no mine" } else { "a mine" };
    match (&last.argument, &last.counts[..]) {
        (Argument::Full, &[count]) => {
            format!("The {} has room for only {}{given}", name(count), amount(shown(count), "mine"))
        }
        (Argument::Satisfied, &[count]) => one_count(&name(count), shown(count), proof),
        (Argument::Overlap { high, low }, [_, _]) if proof.is_mine => {
            let (high, low) = (name(high[0]), name(low[0]));
            format!("The {high} can share too few mines with the {low} to do without it{given}")
        }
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
        _ if proof.steps.iter().any(|step| step.uses_total) => {
            by_total(view.position.mines(), opposite, proof)
        }
        _ => format!("With {opposite} here, the {marked} marked counts could not all be met"),
    }
}

fn one_count(name: &str, shown: usize, proof: &Proof) -> String {
    let (mines, earlier) = (amount(shown, "mine"), earlier_steps(proof));
    match shown {
        0 => format!("The {name} touches no mine"),
        _ if proof.steps.len() == 1 => format!("The {name} already touches {mines}"),
        _ => format!("The {name} already touches {mines}, proved by {earlier}"),
    }
}

fn by_total(total: usize, opposite: &str, proof: &Proof) -> String {
    let all_placed =
        matches!(proof.last.argument, Argument::Total { elsewhere: Elsewhere::Safe, .. });
    let proved = proof.last.premises.len();
    let (left, mines) = (total.saturating_sub(proved), amount(total, "mine"));
    match (all_placed, proved, left) {
        _ if total == 0 => "The board has no mine".into(),
        _ if proof.witnesses.is_empty() && proof.is_mine => {
            format!("The total of {mines} fills every covered cell")
        }
        _ if proof.witnesses.is_empty() => format!("The whole total of {mines} has been shown"),
        (true, _, 0) => format!("The marked counts prove the whole total of {mines}"),
        (true, 0, _) => format!("The marked counts need the whole total of {mines} elsewhere"),
        (true, ..) => format!(
            "The marked counts prove {proved} of the total of {mines}, and need the other {left} \
             elsewhere"
        ),
        _ => format!(
            "With {opposite} here, the marked counts could not be met with the total of {mines}"
        ),
    }
}

fn given(proof: &Proof) -> String {
    let proved = if proof.last.safe_premises.is_empty() { "mines" } else { "cells" };
    match proof.steps.len() {
        1 => String::new(),
        _ => format!(", given the {proved} proved by {}", earlier_steps(proof)),
    }
}

/// Names what the steps before the last one rest on.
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

/// Says where `count` lies as seen from `cell`, such as "above" or "(2 up, 1 left)".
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
