//! `minewire-train compare`: strategies play the same boards, and luck is taken out of each result.

use std::ops::{Add, Range};
use std::time::{Duration, Instant};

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
    time: Duration,
}

impl Add for Record {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            plain: self.plain + other.plain,
            adjusted: self.adjusted + other.adjusted,
            gain: self.gain + other.gain,
            time: self.time + other.time,
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let chunks = args.series.measure(|seeds| play(args, seeds))?;
    println!("| Strategy | Games | Wins, % | Adjusted, % | Gain on the first | ms a game |");
    println!("|---|---|---|---|---|---|");
    for (index, entrant) in args.strategies.iter().enumerate() {
        let Record { plain, adjusted, gain, time } =
            chunks.iter().map(|chunk| chunk[index]).fold(Record::default(), Add::add);
        let (games, gain) = (plain.count(), if index == 0 { String::new() } else { points(gain) });
        let pace = 1000.0 * time.as_secs_f64() / games as f64;
        println!(
            "| {} | {games} | {} | {} | {gain} | {pace:.2} |",
            entrant.name,
            points(plain),
            points(adjusted)
        );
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
            let gain = score.adjusted() - *baseline.get_or_insert(score.adjusted());
            let [plain, adjusted, gain] = [score.won.into(), score.adjusted(), gain].map(Mean::of);
            *record = *record + Record { plain, adjusted, gain, time: started.elapsed() };
        }
    }
    Ok(records)
}
