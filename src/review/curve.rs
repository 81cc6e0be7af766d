//! The win chance and the pace over a game, for a graph.

use std::collections::BTreeMap;

use super::graded::GradedMove;
use super::in_game::good_play_always_wins;
use super::playback::Playback;
use crate::game::{Game, Status};
use crate::solver::{Budget, Solver};

/// Besides the positions round each guess, the curve has about this many, evenly spaced.
const EVEN_SAMPLES: usize = 40;

/// The pace is measured over this share of the game's time, as its divisor.
const PACE_WINDOWS: u64 = 10;

/// The state of a game after some of its moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct CurvePoint {
    /// The number of moves made, which is the `index` of the next one.
    pub index: usize,
    /// The chance of a win from here.
    pub win_chance: f64,
    /// The clock at the last of those moves.
    pub at_ms: u64,
    /// The 3BV solved so far.
    pub solved_bbbv: usize,
    /// The 3BV solved each second over about the last tenth of the game's time; 0 at the start.
    pub pace: f64,
}

/// Samples the curve from `start_chance` to the result. A position that the budget does not reach
/// is left out.
pub fn sample(
    game: &Game,
    moves: &[GradedMove],
    start_chance: f64,
    steps: u64,
    budget: &mut Budget,
) -> Vec<CurvePoint> {
    let (mut playback, mut solver, mut curve) = (Playback::new(game), Solver::new(), Vec::new());
    let (wanted, end) = (wanted_positions(game, moves, start_chance), game.history().len());
    for ((&index, &known), later) in wanted.iter().zip((0..wanted.len() as u64).rev()) {
        let share = (budget.left() * 4 / (later + 4)).min(steps);
        let win_chance = budget.lend(share, |budget| {
            let position = playback.position_at(index, budget);
            match position {
                None => known.filter(|_| index == 0 || index == end),
                Some(_) if known.is_some() => known,
                Some(_) if good_play_always_wins(game) => Some(1.0),
                Some(position) => {
                    Some(solver.evaluate_within(&position, 0, budget).ok()?.win_chance)
                }
            }
        });
        curve.extend(win_chance.map(|win_chance| CurvePoint {
            index,
            win_chance,
            at_ms: playback.game.elapsed_ms(),
            solved_bbbv: playback.game.bbbv().map_or(0, |bbbv| bbbv.solved),
            pace: 0.0,
        }));
    }
    measure_pace(&mut curve);
    curve
}

/// Returns the positions to show, each with its win chance if the review has found that already.
fn wanted_positions(
    game: &Game,
    moves: &[GradedMove],
    start_chance: f64,
) -> BTreeMap<usize, Option<f64>> {
    let evenly = moves.iter().step_by(moves.len().div_ceil(EVEN_SAMPLES).max(1));
    let guesses = moves.iter().filter_map(|graded| Some((graded, graded.guess?)));
    let after = evenly.chain(guesses.clone().map(|(graded, _)| graded));
    let mut wanted: BTreeMap<_, _> = after.map(|graded| (graded.index + 1, None)).collect();
    wanted
        .extend(guesses.map(|(graded, guess)| (graded.index, Some(guess.win_chance + guess.loss))));
    let result = match game.status() {
        Status::Won => Some(1.0),
        Status::Lost => Some(0.0),
        Status::Ready => Some(start_chance),
        Status::Playing => None,
    };
    wanted.extend([(0, Some(start_chance)), (game.history().len(), result)]);
    wanted
}

fn measure_pace(curve: &mut [CurvePoint]) {
    let window_ms = curve.last().map_or(0, |last| last.at_ms / PACE_WINDOWS);
    for place in 0..curve.len() {
        let now = curve[place];
        let since_ms = now.at_ms.saturating_sub(window_ms);
        let from = curve[curve.partition_point(|point| point.at_ms <= since_ms).max(1) - 1];
        if now.at_ms > from.at_ms {
            let solved = now.solved_bbbv.saturating_sub(from.solved_bbbv);
            curve[place].pace = 1000.0 * solved as f64 / (now.at_ms - from.at_ms) as f64;
        }
    }
}
