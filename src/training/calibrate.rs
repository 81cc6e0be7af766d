//! `minewire-train calibrate`: whether games that are given some chance are won that often.

use std::ops::Range;

use super::entrant::Entrant;
use super::forecasts::{Forecast, Forecaster};
use super::series::Series;
use super::{Failure, points};
use crate::players::Mean;

#[derive(clap::Args)]
pub struct Args {
    /// The strategy, as for `compare`
    #[arg(default_value = "default")]
    strategy: Entrant,
    #[command(flatten)]
    series: Series,
}

/// For safe moves and for guesses, a row for each tenth.
type Table = [[Row; 10]; 2];

#[derive(Clone, Copy, Default)]
struct Row {
    predicted: Mean,
    won: Mean,
    /// The luck-adjusted result less the prediction.
    difference: Mean,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let tables = args.series.measure(|seeds| play(args, seeds))?;
    println!("| Before | Tenth | Games | Predicted, % | Won, % | Adjusted difference |");
    println!("|---|---|---|---|---|---|");
    for (kind, name) in ["a safe move", "a guess"].into_iter().enumerate() {
        for tenth in 0..10 {
            let rows: Vec<_> = tables.iter().map(|table| table[kind][tenth]).collect();
            if let Some(cells) = describe(&rows) {
                println!("| {name} | {} | {cells} |", tenth + 1);
            }
        }
    }
    Ok(())
}

/// The rows of several runs as one, unless they have no game.
fn describe(rows: &[Row]) -> Option<String> {
    let pool = |field: fn(&Row) -> Mean| rows.iter().map(field).sum::<Mean>();
    let (predicted, won) = (pool(|row| row.predicted), points(pool(|row| row.won)));
    let (games, difference) = (predicted.count(), points(pool(|row| row.difference)));
    (games > 0)
        .then(|| format!("{games} | {:.2} | {won} | {difference}", 100.0 * predicted.value()))
}

/// A game counts at most once in each row, with its first position there, so a row's results are
/// independent.
fn play(args: &Args, seeds: Range<u64>) -> Result<Table, Failure> {
    let mut forecaster = Forecaster::new(&args.strategy)?;
    let mut table = Table::default();
    for seed in seeds {
        let mut counted = [[false; 10]; 2];
        for forecast in forecaster.play(args.series.game(seed)?, seed)? {
            let Forecast { is_guess, chance, won, adjusted } = forecast;
            let (kind, tenth) = (usize::from(is_guess), ((10.0 * chance) as usize).min(9));
            if !std::mem::replace(&mut counted[kind][tenth], true) {
                let row = &mut table[kind][tenth];
                row.predicted += chance;
                row.won += f64::from(won);
                row.difference += adjusted - chance;
            }
        }
    }
    Ok(table)
}
