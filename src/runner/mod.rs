//! Plays many games on many threads, with other programs as players. `selfplay`, `match` and the
//! trainer all run on it.

pub mod bot;
pub mod child_process;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Plays `games` on the current thread pool, and gives each result to `record` as soon as it is
/// known. The first error stops the run.
///
/// A thread makes one worker, for its first game, and keeps it. So a player's remembered guesses
/// and a bot's process serve many games.
pub fn play_games<G: Send, W, T, E: Send>(
    games: impl Iterator<Item = G> + Send,
    new_worker: impl Fn() -> W + Sync + Send,
    play: impl Fn(&mut W, G) -> Result<T, E> + Sync,
    record: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let record = Mutex::new(record);
    games.par_bridge().panic_fuse().try_for_each_init(new_worker, |worker, game| {
        let result = play(worker, game)?;
        record.lock().unwrap_or_else(PoisonError::into_inner)(result)
    })
}

/// Plays games as [`play_games`] does, but records results and errors in the order of `games`.
pub fn play_games_in_order<G: Send, W, T: Send, E: Send>(
    games: impl Iterator<Item = G> + Send,
    new_worker: impl Fn() -> W + Sync + Send,
    play: impl Fn(&mut W, G) -> Result<T, E> + Sync,
    mut record: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (mut waiting, mut next) = (BTreeMap::new(), 0_u64);
    play_games(
        (0_u64..).zip(games),
        new_worker,
        |worker, (index, game)| Ok((index, play(worker, game))),
        |(index, result)| {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&next) {
                record(result?)?;
                next += 1;
            }
            Ok(())
        },
    )
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_come_in_order_and_stop_at_the_first_error() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let (meeting, mut recorded) = (Barrier::new(2), Vec::new());
        // Game 0 cannot end until the other thread has reached game 5.
        let play = |(): &mut (), game: u64| {
            if game == 0 || game == 5 {
                meeting.wait();
            }
            if game < 3 { Ok(game) } else { Err(game) }
        };
        let record = |game| {
            recorded.push(game);
            Ok(())
        };
        assert_eq!(pool.install(|| play_games_in_order(0.., || (), play, record)), Err(3));
        assert_eq!(recorded, [0, 1, 2]);
    }
}
