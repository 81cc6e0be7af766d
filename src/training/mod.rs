//! The `minewire-train` program: it remakes the evaluation's weights, and measures strategies.
//!
//! docs/evaluation.md tells the method.

mod boards;
mod calibrate;
mod compare;
mod entrant;
mod fit;
mod gain;
mod games;
mod learning;
mod regret;
mod series;
mod shapes;
mod weights;

use std::process::ExitCode;

use clap::Parser;

use crate::players::Mean;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Trains and measures minewire's evaluation. It uses every core, or RAYON_NUM_THREADS of them;
/// that never changes a result.
#[derive(Parser)]
#[command(name = "minewire-train", version, after_help = entrant::HELP)]
enum Command {
    /// Learn weights from nothing, by self-play
    Fit(fit::Args),
    /// Play strategies on the same boards, and compare their luck-adjusted win rates
    Compare(compare::Args),
    /// Measure what one strategy gains on another, by rollouts from the guesses where they differ
    Gain(Box<gain::Args>),
    /// Compare predicted win chances with real wins
    Calibrate(calibrate::Args),
    /// Measure what guesses lose in positions that are small enough to search
    Regret(regret::Args),
    /// Learn the shapes that a screenshot's cells can show, from fonts and drawings
    Shapes(shapes::Args),
}

/// Runs the program.
pub fn run() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Fit(args) => fit::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Gain(args) => gain::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Regret(args) => regret::run(&args),
        Command::Shapes(args) => shapes::run(args),
    };
    outcome.map_or_else(
        |failure| {
            eprintln!("minewire-train: {failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Formats a mean in points of percent, with its 95% margin.
fn points(mean: Mean) -> String {
    format!("{:.3} ±{:.3}", 100.0 * mean.value(), 100.0 * mean.margin())
}
