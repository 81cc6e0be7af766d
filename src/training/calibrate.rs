//! `minewire-train calibrate`: whether games that are given some chance are won that often.

use std::ops::{Add, Range};

use super::entrant::Entrant;
use super::series::Series;
use super::{Failure, points};
use crate::deal::SeededRng;
use crate::players::{LuckMeter, Mean, Turn};
use crate::solver::Basis;

/// Of the moves that are proved safe, one in so many is sampled.
const SAFE_ONE_IN: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// The strategy, as for `compare`
    #[arg(default_value = "default")]
    strategy: Entrant,
    #[command(flatten)]
    series: Series,
}

/// For safe moves and for guesses, and in each tenth: the means of the predicted chance, of the
/// win, and of the win less the prediction and the later luck.
type Table = [[[Mean; 3]; 10]; 2];

pub fn run(args: &Args) -> Result<(), Failure> {
    let chunks = args.series.measure(|seeds| play(args, seeds))?;
    println!("| Before | Tenth | Games | Predicted, % | Won, % | Adjusted difference |");
    println!("|---|---|---|---|---|---|");
    for (kind, name) in ["a safe move", "a guess"].into_iter().enumerate() {
        for tenth in 0..10 {
            let total = |column: usize| {
                chunks
                    .iter()
                    .map(|table| table[kind][tenth][column])
                    .fold(Mean::default(), Add::add)
            };
            let [predicted, won, difference] = [0, 1, 2].map(total);
            if won.count() > 0 {
                let (games, predicted) = (won.count(), 100.0 * predicted.value());
                println!(
                    "| {name} | {} | {games} | {predicted:.2} | {} | {} |",
                    tenth + 1,
                    points(won),
                    points(difference)
                );
            }
        }
    }
    Ok(())
}

/// A game counts at most once in each row, with its first position there, so the results are independent.
fn play(args: &Args, seeds: Range<u64>) -> Result<Table, Failure> {
    let (mut meter, mut solver) =
        (LuckMeter::with_solver(args.strategy.solver()), args.strategy.solver());
    let (mut player, rng, mut table) =
        (args.strategy.player()?, &mut SeededRng::new(seeds.start), Table::default());
    for seed in seeds {
        let mut firsts = [[None; 10]; 2];
        let score = meter.play_noting(
            &mut args.series.game(seed)?,
            &mut *player,
            |Turn { position, is_guess, luck }| {
                if (is_guess || rng.below(SAFE_ONE_IN) == 0)
                    && let Ok(evaluation) = solver.evaluate(position, 0)
                    && evaluation.basis != Basis::Search
                {
                    let tenth = ((10.0 * evaluation.win_chance) as usize).min(9);
                    firsts[usize::from(is_guess)][tenth]
                        .get_or_insert((evaluation.win_chance, luck));
                }
            },
        )?;
        for (row, first) in table.as_flattened_mut().iter_mut().zip(firsts.as_flattened()) {
            let Some((predicted, earlier_luck)) = *first else { continue };
            let results =
                [predicted, score.won.into(), score.adjusted() + earlier_luck - predicted];
            *row = std::array::from_fn(|column| row[column] + Mean::of(results[column]));
        }
    }
    Ok(table)
}
