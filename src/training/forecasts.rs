//! The model's win chances in real games, each beside how its game ended.

use super::Failure;
use super::entrant::Entrant;
use crate::board::Position;
use crate::deal::SeededRng;
use crate::game::Game;
use crate::players::{Book, LuckMeter, Player, Turn};
use crate::solver::{Basis, Solver};

/// Of the moves that are proved safe, one in so many is sampled.
const SAFE_ONE_IN: usize = 40;

#[derive(Clone, Copy)]
pub struct Forecast {
    pub is_guess: bool,
    /// What `evaluate` said before the move.
    pub chance: f64,
    pub won: bool,
    /// The result, less the luck from that move on.
    pub adjusted: f64,
}

pub struct Forecaster {
    meter: LuckMeter,
    player: Box<dyn Player>,
    solver: Solver,
    book: Book<f64>,
}

impl Forecaster {
    pub fn new(entrant: &Entrant) -> Result<Self, Failure> {
        let (meter, player) = (LuckMeter::with_solver(entrant.solver()), entrant.player()?);
        Ok(Self { meter, player, solver: entrant.solver(), book: Book::new() })
    }

    /// The forecasts before each guess, and before the safe moves that `seed` picks.
    pub fn play(&mut self, mut game: Game, seed: u64) -> Result<Vec<Forecast>, Failure> {
        let Self { meter, player, solver, book } = self;
        let (rng, mut noted) = (&mut SeededRng::new(seed.rotate_left(32)), Vec::new());
        let note = |Turn { position, is_guess, luck }: Turn| {
            if (is_guess || rng.below(SAFE_ONE_IN) == 0)
                && let Some(chance) = book.recall(position, || model_chance(solver, position))
            {
                noted.push((is_guess, chance, luck));
            }
        };
        let score = meter.play_noting(&mut game, &mut **player, note)?;
        let forecast = |(is_guess, chance, earlier_luck): (bool, f64, f64)| Forecast {
            is_guess,
            chance,
            won: score.won,
            adjusted: score.adjusted() + earlier_luck,
        };
        Ok(noted.into_iter().map(forecast).collect())
    }
}

fn model_chance(solver: &mut Solver, position: &Position) -> Option<f64> {
    let evaluation = solver.evaluate(position, 0).ok()?;
    (evaluation.basis != Basis::Search).then_some(evaluation.win_chance)
}
