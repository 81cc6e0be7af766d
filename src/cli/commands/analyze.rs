//! `minewire analyze`

use serde::Serialize;

use crate::board::{Cell, Position, digit};
use crate::cli::console::{Outcome, say, say_json};
use crate::cli::input::Input;
use crate::protocol::messages::replies::Dimensions;
use crate::protocol::messages::solver_replies;
use crate::solver::{Analysis, Hint, Solver};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Lower the bound on the solver's work, in steps
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
    /// Print the fields of the replies to `analyze` and `hint` as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    dimensions: Dimensions,
    #[serde(flatten)]
    analysis: solver_replies::Analysis,
    hint: Option<solver_replies::Hint>,
}

pub fn run(args: Args) -> Outcome {
    let position = args.input.content()?.position().map_err(|error| args.input.unusable(error))?;
    let mut solver = Solver::new();
    solver.set_budget(args.budget.unwrap_or(u64::MAX));
    let analysis = solver.analyze(&position).map_err(|error| args.input.failure(error))?;
    let hint = solver.hint(&position).map_err(|error| args.input.failure(error))?;
    if args.json {
        let dimensions = (position.size(), position.mines()).into();
        return say_json(&Report {
            dimensions,
            analysis: analysis.into(),
            hint: hint.map(Into::into),
        });
    }
    say(draw(&position, &analysis, hint.as_ref().map(|hint| hint.cell)))?;
    say(summary(&position, &analysis, hint))
}

fn draw(position: &Position, analysis: &Analysis, best: Option<Cell>) -> String {
    let size = position.size();
    let numbers: String = (0..size.cols()).map(|col| format!("{col:>4} ")).collect();
    let mut drawing = format!("     {}\n", numbers.trim_end());
    for row in 0..size.rows() as u16 {
        let cells = (0..size.cols() as u16).map(|col| Cell { row, col }).map(|cell| {
            let label = label(position.counts()[cell], analysis.risk(cell));
            if Some(cell) == best {
                format!("{:>5}", format!("[{label}]"))
            } else {
                format!("{label:>4} ")
            }
        });
        drawing += &format!("{row:>4} {}\n", cells.collect::<String>().trim_end());
    }
    drawing
}

/// Rounding never shows an uncertain cell as 0% or 100%.
fn label(count: Option<u8>, risk: f64) -> String {
    match (count, risk) {
        (Some(0), _) => ".".into(),
        (Some(count), _) => digit(count).into(),
        (None, 0.0) => "S".into(),
        (None, 1.0) => "*".into(),
        (None, risk) => format!("{:.0}%", (100.0 * risk).clamp(1.0, 99.0)),
    }
}

fn summary(position: &Position, analysis: &Analysis, hint: Option<Hint>) -> String {
    let (size, total) = (position.size(), position.mines());
    let (safe, mines) = (analysis.safe_cells().len(), analysis.mine_cells().len());
    let odds =
        if analysis.is_exact() { "exact" } else { "estimates: the position is too hard to count" };
    let best = hint.map_or("No safe cell is left to open.".into(), |hint| {
        format!("Best move: {}. {}", hint.cell, hint.reason)
    });
    format!(
        "{size}, mines: {total}. Proved safe (S): {safe}. Proved mines (*): {mines}. \
         The odds are {odds}.\n{best}"
    )
}
