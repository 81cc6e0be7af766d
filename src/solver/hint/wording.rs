//! The sentence that explains a hint.
//!
//! It names cells by where they lie from the hinted one, since frontends number rows differently.

use super::proof::{Argument, Proof};
use crate::board::{Cell, Position};
use crate::solver::guess::Motive;

pub fn for_proof(position: &Position, proof: &Proof) -> String {
    let name = |count: Cell| {
        format!("{} {}", position.counts()[count].unwrap_or(0), place(count, proof.cell))
    };
    let witnesses = proof.witnesses.len();
    match proof.argument {
        Argument::OneCount(count) => {
            one_count(&name(count), position.counts()[count], witnesses - 1)
        }
        Argument::TwoCounts { high, low } => {
            let known = if witnesses > 2 {
                ", with the mines that the other marked counts prove,"
            } else {
                ""
            };
            format!(
                "The {} must have so many mines among the cells that it shares with the {} that those{known} \
                 satisfy the second count, so this cell is safe.",
                name(high),
                name(low),
            )
        }
        Argument::Group => format!(
            "With a mine in this cell, the {witnesses} marked counts could not all be met, so it is safe."
        ),
        Argument::Total if witnesses == 0 => {
            "There is no mine on this board, so this cell is safe.".into()
        }
        Argument::Total => format!(
            "With a mine in this cell, the marked counts could not be met with the board's total of {}, \
             so it is safe.",
            amount(position.mines(), "mine"),
        ),
    }
}

fn one_count(name: &str, shown: Option<u8>, others: usize) -> String {
    let mines = match shown {
        None | Some(0) => return format!("The {name} touches no mine, so this cell is safe."),
        Some(1) => "its mine".into(),
        Some(count) => format!("its {count} mines"),
    };
    let others = if others == 1 { "count has" } else { "counts have" };
    format!(
        "The {name} already touches {mines}, since the other marked {others} no covered cell to spare, \
         so this cell is safe."
    )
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

pub fn for_guess(motive: Motive, risk: f64, exact: bool) -> String {
    let risk = format!("{:.1}%", (100.0 * risk).clamp(0.1, 99.9));
    let why = match motive {
        _ if !exact => {
            return format!(
                "No safe cell was found within the budget. This one looks safest: about {risk} risk."
            );
        }
        Motive::CoinFlip => "no count will ever settle it, so it is best tried now".into(),
        Motive::Sealed => {
            "it is the best start in an area that the rest of the board cannot help with".into()
        }
        Motive::Endgame { wins, layouts } => {
            format!("the best play from it wins {wins} of the {layouts} layouts that still fit")
        }
        Motive::Lookahead => "it has the best chance of surviving and leading on".into(),
        Motive::Safest => "no cell has less".into(),
    };
    format!("No cell is certain. This one has a {risk} risk, and {why}.")
}
