//! `minewire-train fit`: rounds of self-play, each followed by learning from the recent games.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use super::games::{Line, SelfPlayer};
use super::learning::{Adam, Learner, random_net};
use super::{Failure, weights};
use crate::deal::SeededRng;
use crate::players::Mean;
use crate::runner::play_games_in_order;
use crate::solver::Strategy;
use crate::solver::model::net::Net;

/// The lines in one step of the optimizer.
const BATCH: usize = 48;

#[derive(clap::Args)]
pub struct Args {
    /// The file for the weights; it is rewritten after each round
    #[arg(long, default_value = "src/solver/model/weights.bin")]
    output: PathBuf,
    /// The number of rounds
    #[arg(long, default_value_t = 280)]
    rounds: u32,
    /// The games in each round
    #[arg(long, default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The rounds whose games are kept to learn from
    #[arg(long, default_value_t = 20)]
    memory: u32,
    /// How often each game is learned from, on average
    #[arg(long, default_value_t = 6)]
    passes: u32,
    /// The learning rate at the start; it falls to nothing
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The share of a position's error that is passed back to the one before it
    #[arg(long, default_value_t = 0.6)]
    lambda: f64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let rng = &mut SeededRng::new(0);
    let (mut net, mut adam, mut memory) = (random_net(rng), Adam::new(), VecDeque::new());
    weights::write(&args.output, &net)?;
    for round in 0..args.rounds {
        memory.push_front(play(&net, round, args.games));
        // The first rounds' play is poor, and is soon forgotten.
        memory.truncate(args.memory.min(1 + round / 2).max(1) as usize);
        let error = learn(&mut net, &mut adam, &memory, args, round, rng);
        weights::write(&args.output, &net)?;
        println!("round {}: root mean square error {:.5}", round + 1, error.value().sqrt());
    }
    Ok(())
}

/// Game k of the whole run has seed k.
fn play(net: &Net, round: u32, games: u32) -> Vec<Line> {
    let strategy = Strategy {
        net: Arc::new(net.clone()),
        candidates: 10,
        min_prior: 0.01,
        endgame_layouts: 2000,
        ..Strategy::default().shallow()
    };
    let (first, mut lines) = (u64::from(round) * u64::from(games), Vec::new());
    let Ok(()) = play_games_in_order(
        first..first + u64::from(games),
        || SelfPlayer::new(&strategy),
        |player, seed| Ok::<_, Infallible>(player.play(seed)),
        |played| {
            lines.extend(played);
            Ok(())
        },
    );
    lines
}

/// Learns from random lines, and returns the mean squared error of the values.
fn learn(
    net: &mut Net,
    adam: &mut Adam,
    memory: &VecDeque<Vec<Line>>,
    args: &Args,
    round: u32,
    rng: &mut SeededRng,
) -> Mean {
    let lines: Vec<_> = memory.iter().flatten().collect();
    let batches = (args.passes as usize * memory[0].len()).div_ceil(BATCH);
    // At first the next value means nothing, so only the end of the game can teach.
    let lambda = args.lambda + (1.0 - args.lambda) / f64::from(1 + round);
    let learn_batch = |batch| {
        let mut learner = Learner::new(net, lambda);
        (0..BATCH).for_each(|_| learner.learn(lines[rng.below(lines.len())]));
        let (gradient, error) = (learner.gradient.rows, learner.squared_error);
        let left = 1.0 - (round as f32 + batch as f32 / batches as f32) / args.rounds as f32;
        adam.step(net, &gradient, args.rate * left * left.sqrt());
        error
    };
    (0..batches).map(learn_batch).sum()
}
