//! `minewire-train regret`: what a strategy's guesses lose, where a search can tell their true worth.
//!
//! It needs far fewer games than `compare`, and it also measures the evaluation's noise.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::Failure;
use super::entrant::Entrant;
use super::series::Series;
use crate::board::Position;
use crate::game::Game;
use crate::players::{LuckMeter, Mean, SolverPlayer};
use crate::solver::solved::SolvedPosition;
use crate::solver::{Solver, Strategy, noise};

#[derive(clap::Args)]
pub struct Args {
    /// The strategies, as for `compare`
    #[arg(required = true)]
    strategies: Vec<Entrant>,
    /// Let them search the endgame. Without this they look ahead, as in a larger position.
    #[arg(long)]
    endgames: bool,
    /// The fewest layouts of a position that counts
    #[arg(long, default_value_t = 1000)]
    fewest_layouts: u16,
    /// The most layouts of a position that counts
    #[arg(long, default_value_t = 30_000)]
    most_layouts: u16,
    #[command(flatten)]
    series: Series,
}

/// How one strategy did in one position.
struct Trial {
    /// The searched chance of the best guess, less that of the strategy's.
    loss: f64,
    /// The loss that the strategy sees in the best guess.
    false_loss: f64,
    /// Whether a review would call the best guess a mistake.
    is_false_mistake: bool,
    /// How far its chance for the position is from the searched one.
    error: f64,
    time: Duration,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut positions = Vec::new();
    args.series.measure(
        || Worker::new(args),
        |worker, seed| worker.play(args.series.game(seed)?),
        |trials| positions.extend(trials),
    )?;
    if positions.is_empty() {
        return Err("no game had such a position: play more".into());
    }
    println!(
        "| Strategy | Positions | Loss | Gain on the first | Error | False loss: 75%, 90%, 95% | False mistakes, % | ms |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (index, entrant) in args.strategies.iter().enumerate() {
        println!("| {} | {} |", entrant.name, summary(&positions, index));
    }
    Ok(())
}

fn summary(positions: &[Vec<Trial>], index: usize) -> String {
    // In hundredths, since a loss is far less than the whole game that a mean's margin allows for.
    let with_margin = |mean: Mean| format!("{:.3} ±{:.3}", mean.value(), mean.margin());
    let mean = |measure: &dyn Fn(&Trial, &Trial) -> f64| {
        Mean::from_iter(positions.iter().map(|trials| 100.0 * measure(&trials[index], &trials[0])))
    };
    let (loss, gain) = (mean(&|own, _| own.loss), mean(&|own, first| first.loss - own.loss));
    let error = mean(&|own, _| own.error.abs()).value();
    let mistakes = mean(&|own, _| own.is_false_mistake.into()).value();
    let pace = mean(&|own, _| 10.0 * own.time.as_secs_f64()).value();
    let mut noise: Vec<_> =
        positions.iter().map(|trials| 100.0 * trials[index].false_loss).collect();
    noise.sort_by(f64::total_cmp);
    let noise =
        [75, 90, 95].map(|percent| format!("{:.2}", noise[noise.len() * percent / 100])).join(", ");
    format!(
        "{} | {} | {} | {error:.2} | {noise} | {mistakes:.2} | {pace:.2}",
        loss.count(),
        with_margin(loss),
        with_margin(gain)
    )
}

struct Worker {
    meter: LuckMeter,
    /// A quick player, whose games supply the positions.
    player: SolverPlayer,
    searcher: Solver,
    layouts: RangeInclusive<f64>,
    /// One for each strategy.
    solvers: Vec<Solver>,
}

impl Worker {
    fn new(args: &Args) -> Self {
        let shallow = args.strategies[0].strategy.clone().shallow();
        let quick = Strategy { candidates: 1, endgame_layouts: 0, ..shallow };
        let solver = |Entrant { strategy, .. }: &Entrant| {
            let endgame_layouts = if args.endgames { strategy.endgame_layouts } else { 0 };
            Solver::with_strategy(Strategy { endgame_layouts, ..strategy.clone() })
        };
        Self {
            meter: LuckMeter::new(),
            player: SolverPlayer::with_solver(Solver::with_strategy(quick)),
            searcher: Solver::new(),
            layouts: args.fewest_layouts.into()..=args.most_layouts.into(),
            solvers: args.strategies.iter().map(solver).collect(),
        }
    }

    /// Returns each strategy's trial, if the game has a position that counts.
    fn play(&mut self, game: Game) -> Result<Option<Vec<Trial>>, Failure> {
        let Some((position, mut solved)) = self.find(game)? else { return Ok(None) };
        let trials = self.solvers.iter_mut().map(|solver| trial(solver, &position, &mut solved));
        trials.collect::<Result<_, _>>().map(Some)
    }

    /// Returns the game's first position that counts.
    fn find(&mut self, mut game: Game) -> Result<Option<(Position, SolvedPosition)>, Failure> {
        let mut found = None;
        self.meter.play_noting(&mut game, &mut self.player, |turn| {
            if turn.is_guess && found.is_none() {
                let solved = SolvedPosition::new(&mut self.searcher, turn.position, &self.layouts);
                found = solved.map(|solved| (turn.position.clone(), solved));
            }
        })?;
        Ok(found)
    }
}

fn trial(
    solver: &mut Solver,
    position: &Position,
    solved: &mut SolvedPosition,
) -> Result<Trial, Failure> {
    let started = Instant::now();
    let evaluation = solver.evaluate_with(position, 1, &[solved.best], &mut solver.budget())?;
    let (time, chosen, best) =
        (started.elapsed(), evaluation.moves[0], evaluation.moves[evaluation.moves.len() - 1]);
    let reviewed =
        solver.evaluate_near(position, &[solved.best], solved.best, &mut solver.budget())?;
    let floor = (1.0 - noise(reviewed.win_chance)) * reviewed.win_chance;
    Ok(Trial {
        is_false_mistake: reviewed.moves.iter().any(|rated| rated.win_chance < floor),
        loss: solved.win_chance - solved.rate(chosen.cell),
        false_loss: chosen.win_chance - best.win_chance,
        error: chosen.win_chance - solved.win_chance,
        time,
    })
}
