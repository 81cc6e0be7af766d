//! `minewire-train gain`: what one strategy gains on another, by rollouts where their guesses differ.
//!
//! The challenger plays the games. Wherever the baseline would have guessed elsewhere, both cells
//! are opened on the same sampled layouts, and the baseline plays on from each. By the performance
//! difference lemma, the sum of those differences over a game has the mean that `compare` measures.
//! It is far less noisy, since the games in which the two agree add exactly nothing.

use std::num::NonZero;

use super::entrant::{Entrant, EntrantPlayer};
use super::series::Series;
use super::{Failure, points};
use crate::board::{Cell, Layout, Position};
use crate::deal::fitting_layouts;
use crate::game::{Game, Move, Rules};
use crate::players::{LuckMeter, Mean};

/// Each phase of a game, with its most covered cells.
const PHASES: [(&str, usize); 3] = [("late", 160), ("middle", 350), ("early", usize::MAX)];

#[derive(clap::Args)]
pub struct Args {
    /// The strategy to gain on, as for `compare`
    baseline: Entrant,
    /// The strategy whose gain is measured
    challenger: Entrant,
    /// The pairs of rollouts at each differing guess
    #[arg(long, default_value = "16")]
    rollouts: NonZero<usize>,
    #[command(flatten)]
    series: Series,
}

/// A guess of the challenger's that the baseline would not have made.
struct Difference {
    phase: usize,
    /// How much more often it wins than the baseline's guess.
    advantage: f64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    // The last row is the whole game. Each has its differing guesses and its gain, for each game.
    let mut rows = [(Mean::default(), Mean::default()); PHASES.len() + 1];
    args.series.measure(
        || Worker::new(args),
        |worker, seed| worker.differences(args.series.game(seed)?, seed),
        |differences| {
            for (row, (guesses, gain)) in rows.iter_mut().enumerate() {
                let own = differences.iter().filter(|it| it.phase == row || row == PHASES.len());
                *guesses += own.clone().count() as f64;
                *gain += own.map(|difference| difference.advantage).sum::<f64>();
            }
        },
    )?;
    println!("| Phase | Games | Differing guesses a game | Gain |");
    println!("|---|---|---|---|");
    for (name, (guesses, gain)) in PHASES.iter().map(|phase| phase.0).chain(["all"]).zip(rows) {
        println!("| {name} | {} | {:.4} | {} |", gain.count(), guesses.value(), points(gain));
    }
    Ok(())
}

struct Worker {
    meter: LuckMeter,
    baseline: EntrantPlayer,
    challenger: EntrantPlayer,
    rollouts: usize,
}

impl Worker {
    fn new(Args { baseline, challenger, rollouts, .. }: &Args) -> Self {
        Self {
            meter: LuckMeter::with_solver(baseline.solver()),
            baseline: baseline.player(),
            challenger: challenger.player(),
            rollouts: rollouts.get(),
        }
    }

    fn differences(&mut self, mut game: Game, seed: u64) -> Result<Vec<Difference>, Failure> {
        let mut guesses = Vec::new();
        self.challenger.play(&mut self.meter, &mut game, |turn| {
            guesses.extend(turn.is_guess.then(|| (turn.position.clone(), turn.cell)));
        })?;
        let mut differences = Vec::new();
        for (index, (position, own)) in (0..).zip(guesses) {
            let other = self.baseline.guess(&position)?;
            if own == other {
                continue;
            }
            let mut total = 0.0;
            for layout in fitting_layouts(&position, seed << 16 | index)?.take(self.rollouts) {
                total += self.roll_out(&position, &layout, own)?;
                total -= self.roll_out(&position, &layout, other)?;
            }
            let covered = position.covered_cells().count();
            let phase = PHASES.iter().take_while(|(_, cells)| covered > *cells).count();
            differences.push(Difference { phase, advantage: total / self.rollouts as f64 });
        }
        Ok(differences)
    }

    /// Returns the luck-adjusted result of opening `first` in `position`, if the baseline plays on.
    fn roll_out(
        &mut self,
        position: &Position,
        layout: &Layout,
        first: Cell,
    ) -> Result<f64, Failure> {
        let mut game = Game::from_layout(layout.clone(), Rules::default());
        for cell in position.size().cells().filter(|&cell| position.count(cell).is_some()) {
            if game.tiles()[cell].count().is_none() {
                game.play(Move::open(cell))?;
            }
        }
        Ok(self.baseline.play_on(&mut self.meter, &mut game, first)?.adjusted())
    }
}
