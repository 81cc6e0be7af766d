//! `minewire-train compare`: strategies play the same boards, and luck is taken out of each result.

use std::ops::Range;
use std::time::Instant;

use super::entrant::Entrant;
use super::series::Series;
use super::{Failure, points};
use crate::players::{LuckMeter, Mean};

#[derive(clap::Args)]
pub struct Args {
    /// Each is `default`, changes to it such as weights=FILE,candidates=6, or program=FILE for another engine
    #[arg(required = true)]
    strategies: Vec<Entrant>,
    #[command(flatten)]
    series: Series,
}

#[derive(Clone, Copy, Default)]
struct Record {
    plain: Mean,
    adjusted: Mean,
    /// The adjusted result less the first strategy's on the same board.
    gain: Mean,
    seconds: Mean,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let runs = args.series.measure(|seeds| play(args, seeds))?;
    println!("| Strategy | Games | Wins, % | Adjusted, % | Gain on the first | ms a game |");
    println!("|---|---|---|---|---|---|");
    for (index, Entrant { name, .. }) in args.strategies.iter().enumerate() {
        let pool = |field: fn(&Record) -> Mean| runs.iter().map(|run| field(&run[index])).sum();
        let (plain, seconds): (Mean, Mean) = (pool(|r| r.plain), pool(|r| r.seconds));
        let gain = if index == 0 { String::new() } else { points(pool(|r| r.gain)) };
        let (games, pace) = (plain.count(), 1000.0 * seconds.value());
        let (plain, adjusted) = (points(plain), points(pool(|r| r.adjusted)));
        println!("| {name} | {games} | {plain} | {adjusted} | {gain} | {pace:.2} |");
    }
    Ok(())
}

/// One net judges everyone's luck, the first strategy's, so that like play gets like results.
fn play(args: &Args, seeds: Range<u64>) -> Result<Vec<Record>, Failure> {
    let mut meter = LuckMeter::with_solver(args.strategies[0].solver());
    let mut players = args.strategies.iter().map(Entrant::player).collect::<Result<Vec<_>, _>>()?;
    let mut records = vec![Record::default(); players.len()];
    for seed in seeds {
        let mut baseline = None;
        for (player, record) in players.iter_mut().zip(&mut records) {
            let started = Instant::now();
            let score = meter.play(&mut args.series.game(seed)?, &mut **player);
            let score = score.map_err(|error| format!("seed {seed}: {error}"))?;
            record.plain += f64::from(score.won);
            record.adjusted += score.adjusted();
            record.gain += score.adjusted() - *baseline.get_or_insert(score.adjusted());
            record.seconds += started.elapsed().as_secs_f64();
        }
    }
    Ok(records)
}
