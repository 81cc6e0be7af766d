//! The words under the drawing.

use super::Findings;
use crate::board::Position;
use crate::cli::console::percent;
use crate::solver::{Analysis, Basis, Evaluation, Hint, RatedMove, Step};

pub fn describe(position: &Position, Findings { analysis, evaluation, hint }: &Findings) -> String {
    let summary = summary(position, analysis);
    match hint {
        Some(hint) => format!("{summary}\n\n{}\n{}", best_move(hint), chances(evaluation)),
        None => format!("{summary}\nNo safe cell is left to open."),
    }
}

fn summary(position: &Position, analysis: &Analysis) -> String {
    let (size, total) = (position.size(), position.mines());
    let (safe, mines) = (analysis.safe_cells().len(), analysis.mine_cells().len());
    let odds =
        if analysis.is_exact() { "exact" } else { "estimates: the position is too hard to count" };
    format!(
        "{size}, mines: {total}. Proved safe (S): {safe}. Proved mines (*): {mines}.\n\
         Risks are in percent, and {odds}."
    )
}

fn best_move(hint: &Hint) -> String {
    if hint.steps.is_empty() {
        return format!("Best move: {}.\n{}\n", hint.cell, wrapped(&hint.reason, "  "));
    }
    let steps: String =
        (1..).zip(&hint.steps).map(|(number, step)| explain(number, step)).collect();
    format!("Best move: {}, which is safe.\n{steps}", hint.cell)
}

fn explain(number: usize, step: &Step) -> String {
    let counts = step.counts.iter().zip('A'..='Z');
    let places: Vec<_> = counts.map(|(cell, letter)| format!("{letter} is at {cell}. ")).collect();
    wrapped(&(places.concat() + &step.text), &format!("{number:>3}. ")) + "\n"
}

fn wrapped(text: &str, indent: &str) -> String {
    let spaces = " ".repeat(indent.len());
    textwrap::fill(
        text,
        textwrap::Options::new(80).initial_indent(indent).subsequent_indent(&spaces),
    )
}

fn chances(Evaluation { win_chance, moves, basis, .. }: &Evaluation) -> String {
    let source = match basis {
        Basis::Search => "exact, from a full search",
        Basis::Model => "from the learned evaluation",
        Basis::Rough => "a rough estimate",
    };
    let line = |RatedMove { cell, risk, win_chance }: &RatedMove| {
        format!("\n{:>5}{:>5}{:>8}{:>8}", cell.row, cell.col, percent(*risk), percent(*win_chance))
    };
    let heading = if moves.is_empty() { "" } else { "\n  row  col    risk     win" };
    let lines: String = moves.iter().map(line).collect();
    format!("Win chance: {} ({source}).{heading}{lines}", percent(*win_chance))
}
