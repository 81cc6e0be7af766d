//! The words under the drawing.

use super::Findings;
use crate::board::Position;
use crate::cli::console::{name, wrapped};
use crate::solver::{Analysis, Basis, Evaluation, Hint, RatedMove, Step, percent};

pub fn describe(position: &Position, Findings { analysis, evaluation, hint }: &Findings) -> String {
    let summary = summary(position, analysis);
    let Some(hint) = hint else { return format!("{summary}\nNo safe cell is left to open.") };
    let parts = [Some(summary), Some(best_move(hint)), evaluation.as_ref().map(chances)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn summary(position: &Position, analysis: &Analysis) -> String {
    let (safe, mines) = (analysis.safe_cells().len(), analysis.mine_cells().len());
    let cut: Vec<_> = position.cut().iter().map(name).collect();
    let total = format!("mines: {}", position.mines());
    let (extent, odds) = match (cut.is_empty(), analysis.is_exact()) {
        (true, true) => (total, "exact"),
        (true, false) => (total, "estimates: the position is too hard to count"),
        (false, _) => (
            format!("cut at: {}", cut.join(", ")),
            "assume one mine in five cells. The proofs hold whatever lies beyond",
        ),
    };
    format!(
        "{}, {extent}. Proved safe (S): {safe}. Proved mines (*): {mines}.\n\
         Risks are in percent, and {odds}.",
        position.size()
    )
}

fn best_move(hint: &Hint) -> String {
    if hint.steps.is_empty() {
        return format!("Best move: {}.\n{}", hint.cell, wrapped(&hint.reason, "  "));
    }
    let wrong_flags = hint.wrong_flags.iter().map(|cell| format!("\nThe flag at {cell} is wrong."));
    format!(
        "Best move: {}, which is safe.\n{}{}",
        hint.cell,
        proof(&hint.steps),
        wrong_flags.collect::<String>()
    )
}

/// The steps in a numbered list, each with the places of its lettered counts.
pub fn proof(steps: &[Step]) -> String {
    let explain = |(number, step): (usize, &Step)| {
        let counts = step.counts.iter().zip('A'..='Z');
        let places: String =
            counts.map(|(cell, letter)| format!("{letter} is at {cell}. ")).collect();
        wrapped(&(places + &step.text), &format!("{number:>3}. "))
    };
    (1..).zip(steps).map(explain).collect::<Vec<_>>().join("\n")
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
