//! `minewire-train compare`: strategies play the same boards, and luck is taken out of each result.

use std::time::Instant;

use super::entrant::{Entrant, EntrantPlayer};
use super::series::Series;
use super::{Failure, points};
use crate::players::{LuckMeter, Mean, Score};

#[derive(clap::Args)]
pub struct Args {
    /// Each is `default` or `deep`, changes to either such as weights=FILE,candidates=6, or program=FILE for another engine
    #[arg(required = true)]
    strategies: Vec<Entrant>,
    #[command(flatten)]
    series: Series,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    plain: Mean,
    adjusted: Mean,
    /// The adjusted result less the first strategy's on the same board.
    gain: Mean,
    seconds: Mean,
}

/// How one strategy did on one board.
struct Trial {
    score: Score,
    seconds: f64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut all_totals = vec![Totals::default(); args.strategies.len()];
    args.series.measure(
        || Worker::new(&args.strategies),
        |worker, seed| worker.play(&args.series, seed),
        |trials| {
            for (totals, trial) in all_totals.iter_mut().zip(&trials) {
                totals.add(trial, &trials[0]);
            }
        },
    )?;
    println!("| Strategy | Games | Wins, % | Adjusted, % | Gain on the first | ms a game |");
    println!("|---|---|---|---|---|---|");
    for (index, totals) in all_totals.into_iter().enumerate() {
        let name = &args.strategies[index].name;
        let gain = if index == 0 { String::new() } else { points(totals.gain) };
        let (games, pace) = (totals.plain.count(), 1000.0 * totals.seconds.value());
        let (plain, adjusted) = (points(totals.plain), points(totals.adjusted));
        println!("| {name} | {games} | {plain} | {adjusted} | {gain} | {pace:.2} |");
    }
    Ok(())
}

impl Totals {
    fn add(&mut self, Trial { score, seconds }: &Trial, first: &Trial) {
        self.plain += f64::from(score.won);
        self.adjusted += score.adjusted();
        self.gain += score.adjusted() - first.score.adjusted();
        self.seconds += *seconds;
    }
}

struct Worker {
    /// The first strategy's net judges everyone's luck, so that like play gets like results.
    meter: LuckMeter,
    players: Vec<EntrantPlayer>,
}

impl Worker {
    fn new(entrants: &[Entrant]) -> Self {
        let players = entrants.iter().map(Entrant::player).collect();
        Self { meter: LuckMeter::with_solver(entrants[0].solver()), players }
    }

    fn play(&mut self, series: &Series, seed: u64) -> Result<Vec<Trial>, Failure> {
        let trial = |player: &mut EntrantPlayer| {
            let started = Instant::now();
            let score = player.play(&mut self.meter, &mut series.game(seed)?, |_| {})?;
            Ok(Trial { score, seconds: started.elapsed().as_secs_f64() })
        };
        self.players.iter_mut().map(trial).collect()
    }
}
