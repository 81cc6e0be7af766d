//! `minewire-train calibrate`: whether games that are given some chance are won that often.

use super::entrant::{Entrant, EntrantPlayer};
use super::series::Series;
use super::{Failure, points};
use crate::board::Position;
use crate::deal::SeededRng;
use crate::game::Game;
use crate::players::{Book, LuckMeter, Mean, Turn};
use crate::solver::{Basis, Solver};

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
    let mut table = Table::default();
    args.series.measure(
        || Forecaster::new(&args.strategy),
        |forecaster, seed| forecaster.play(args.series.game(seed)?, seed),
        |forecasts| add_game(&mut table, forecasts),
    )?;
    println!("| Before | Tenth | Games | Predicted, % | Won, % | Adjusted difference |");
    println!("|---|---|---|---|---|---|");
    for (name, rows) in ["a safe move", "a guess"].into_iter().zip(table) {
        for (tenth, row) in (1..).zip(rows).filter(|(_, row)| row.predicted.count() > 0) {
            let (games, predicted) = (row.predicted.count(), 100.0 * row.predicted.value());
            let (won, difference) = (points(row.won), points(row.difference));
            println!("| {name} | {tenth} | {games} | {predicted:.2} | {won} | {difference} |");
        }
    }
    Ok(())
}

/// A game counts at most once in each row, with its first position there, so a row's results are
/// independent.
fn add_game(table: &mut Table, forecasts: Vec<Forecast>) {
    let mut counted = [[false; 10]; 2];
    for Forecast { is_guess, chance, won, adjusted } in forecasts {
        let (kind, tenth) = (usize::from(is_guess), ((10.0 * chance) as usize).min(9));
        if !std::mem::replace(&mut counted[kind][tenth], true) {
            let row = &mut table[kind][tenth];
            row.predicted += chance;
            row.won += f64::from(won);
            row.difference += adjusted - chance;
        }
    }
}

/// The model's win chance in a real game, beside how that game ended.
struct Forecast {
    is_guess: bool,
    /// What `evaluate` said before the move.
    chance: f64,
    won: bool,
    /// The result, less the luck from that move on.
    adjusted: f64,
}

struct Forecaster {
    meter: LuckMeter,
    player: EntrantPlayer,
    solver: Solver,
    book: Book<f64>,
}

impl Forecaster {
    fn new(entrant: &Entrant) -> Self {
        let (meter, player) = (LuckMeter::with_solver(entrant.solver()), entrant.player());
        Self { meter, player, solver: entrant.solver(), book: Book::new() }
    }

    /// Returns the forecasts before each guess, and before the safe moves that `seed` picks.
    fn play(&mut self, mut game: Game, seed: u64) -> Result<Vec<Forecast>, Failure> {
        let Self { meter, player, solver, book } = self;
        let (rng, mut noted) = (&mut SeededRng::new(seed.rotate_left(32)), Vec::new());
        let note = |Turn { position, is_guess, correction, .. }: Turn| {
            if (is_guess || rng.below(SAFE_ONE_IN) == 0)
                && let Some(chance) = book.recall(position, || model_chance(solver, position))
            {
                noted.push((is_guess, chance, correction));
            }
        };
        let score = player.play(meter, &mut game, note)?;
        let forecast = |(is_guess, chance, earlier_correction): (bool, f64, f64)| Forecast {
            is_guess,
            chance,
            won: score.won,
            adjusted: score.adjusted() + earlier_correction,
        };
        Ok(noted.into_iter().map(forecast).collect())
    }
}

fn model_chance(solver: &mut Solver, position: &Position) -> Option<f64> {
    let evaluation = solver.evaluate(position, 0).ok()?;
    (evaluation.basis != Basis::Search).then_some(evaluation.win_chance)
}
