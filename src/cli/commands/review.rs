//! `minewire review`

use serde::Serialize;

use crate::cli::console::{Outcome, name, say, say_json};
use crate::cli::input::Input;
use crate::game::{Game, Status};
use crate::protocol::messages::replies::{Dimensions, MoveCommand};
use crate::protocol::messages::solver_replies::{GradedMove, Review};
use crate::review::{Grade, review};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print the outcome and the graded moves as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    dimensions: Dimensions,
    status: Status,
    bbbv: usize,
    solved_bbbv: usize,
    elapsed_ms: u64,
    seconds: f64,
    /// Solved 3BV a second; none at 0 seconds.
    bbbv_per_second: Option<f64>,
    clicks: usize,
    #[serde(flatten)]
    review: Review,
}

pub fn run(Args { input, json }: Args) -> Outcome {
    let game = input.game()?;
    let report = report(&game);
    if json { say_json(&report) } else { say(outcome(&report) + &moves(&report.review)) }
}

fn report(game: &Game) -> Report {
    let (bbbv, elapsed_ms) = (game.bbbv().unwrap_or_default(), game.elapsed_ms());
    let seconds = elapsed_ms as f64 / 1000.0;
    Report {
        dimensions: (game.size(), game.mines()).into(),
        status: game.status(),
        bbbv: bbbv.total,
        solved_bbbv: bbbv.solved,
        elapsed_ms,
        seconds,
        bbbv_per_second: (elapsed_ms > 0).then(|| bbbv.solved as f64 / seconds),
        clicks: game.history().len(),
        review: review(game).into(),
    }
}

fn outcome(report: &Report) -> String {
    let Report {
        dimensions: Dimensions { rows, cols, mines },
        bbbv,
        solved_bbbv,
        seconds,
        clicks,
        ..
    } = report;
    let rate = report.bbbv_per_second.map_or("none".into(), |rate| format!("{rate:.3}"));
    format!(
        "board   {rows}x{cols}, mines: {mines}\n\
         status  {}\n\
         time    {seconds:.3} s\n\
         3BV     {bbbv}, solved: {solved_bbbv}\n\
         3BV/s   {rate}\n\
         clicks  {clicks}\n",
        name(report.status),
    )
}

fn moves(review: &Review) -> String {
    let tally = [Grade::Safe, Grade::BestGuess, Grade::WorseGuess, Grade::NeedlessGuess]
        .iter()
        .map(|&grade| {
            format!(
                "{}: {}",
                words(grade),
                review.moves.iter().filter(|mv| mv.grade == grade).count()
            )
        });
    let lines: String = (1..).zip(&review.moves).map(|(number, mv)| line(number, mv)).collect();
    let caveat = if review.exact { "" } else { " (some are estimates)" };
    format!(
        "\n move  cmd     row  col    risk  grade\n{lines}\n{}{caveat}",
        tally.collect::<Vec<_>>().join(", ")
    )
}

fn line(number: usize, GradedMove { cmd, at, risk, grade, .. }: &GradedMove) -> String {
    let cmd = if matches!(cmd, MoveCommand::Chord) { "chord" } else { "open" };
    format!(
        "{number:>5}  {cmd:<5} {:>5}{:>5} {:>6.1}%  {}\n",
        at.row,
        at.col,
        100.0 * risk,
        words(*grade)
    )
}

fn words(grade: Grade) -> String {
    name(grade).replace('_', " ")
}
