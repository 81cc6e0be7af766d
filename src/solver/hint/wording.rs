//! The sentence that explains a hint.
//!
//! It names cells by where they lie from the hinted one, since frontends number rows differently.

use super::proof::{Argument, Proof};
use crate::board::{Cell, Position};

pub fn for_proof(position: &Position, proof: &Proof) -> String {
    let shown = |count: Cell| usize::from(position.counts()[count].unwrap_or(0));
    let name = |count: Cell| format!("{} {}", shown(count), place(count, proof.cell));
    let (witnesses, total) = (proof.witnesses.len(), amount(position.mines(), "mine"));
    let argument = match proof.argument {
        Argument::OneCount(count) => one_count(&name(count), shown(count), witnesses - 1),
        Argument::TwoCounts { high, low, shared } => {
            two_counts([high, low].map(name), shared, witnesses - 2)
        }
        Argument::ThreeCounts { high, low, third } => {
            three_counts([high, low, third].map(name), witnesses - 3)
        }
        Argument::Group => {
            format!("With a mine here, the {witnesses} marked counts could not all be met")
        }
        Argument::Total if witnesses == 0 => "The board has no mine".into(),
        Argument::Total => format!(
            "With a mine here, the marked counts could not be met with the total of {total}"
        ),
    };
    argument + ", so this cell is safe."
}

fn one_count(name: &str, shown: usize, others: usize) -> String {
    match shown {
        0 => format!("The {name} touches no mine"),
        _ => format!(
            "The {name} already touches {}, proved by {}",
            amount(shown, "mine"),
            other_counts(others)
        ),
    }
}

fn two_counts([high, low]: [String; 2], shared: usize, others: usize) -> String {
    let (shared, besides) = (amount(shared, "mine"), besides(others));
    format!(
        "The {high} must have at least {shared} among the cells that it shares with the {low}, \
         which needs no more{besides}"
    )
}

fn three_counts([high, low, third]: [String; 3], others: usize) -> String {
    format!(
        "The {high} needs more mines than the {low} lets it share, so its other cells are mines; \
         the {third} then needs no more{}",
        besides(others)
    )
}

fn besides(others: usize) -> String {
    if others == 0 {
        String::new()
    } else {
        format!(", given the mines proved by {}", other_counts(others))
    }
}

fn other_counts(others: usize) -> &'static str {
    if others == 1 { "the other marked count" } else { "the other marked counts" }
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

fn amount(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
