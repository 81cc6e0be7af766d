//! The games that a measurement is made on.

use super::Failure;
use super::boards::{any_rule, custom_board};
use crate::board::Size;
use crate::deal::{FirstClick, Preset, Recipe, SeededRng};
use crate::game::{Game, Rules};
use crate::runner::play_games;
use crate::solver::{MODEL_PERCENT_MINES, MODEL_SIDES};

#[derive(clap::Args)]
pub struct Series {
    /// beginner, intermediate, expert, ROWSxCOLS/MINES, or custom for random boards and rules in the model's range
    #[arg(long, default_value = "expert", value_parser = board)]
    board: Board,
    /// Promise that the first open shows a 0, and not only that it is safe
    #[arg(long)]
    opening: bool,
    /// The number of games
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's seed, which rises by one for each game; training uses those from 0
    #[arg(long, default_value_t = 1_000_000_000)]
    seed: u32,
}

#[derive(Clone, Copy)]
enum Board {
    Fixed((Size, usize)),
    Custom,
}

fn board(text: &str) -> Result<Board, &'static str> {
    let sized = || {
        let (rows, rest) = text.split_once('x')?;
        let (cols, mines) = rest.split_once('/')?;
        Some(Board::Fixed((
            Size::new(rows.parse().ok()?, cols.parse().ok()?)?,
            mines.parse().ok()?,
        )))
    };
    match text {
        "beginner" => Ok(Board::Fixed(Preset::Beginner.board())),
        "intermediate" => Ok(Board::Fixed(Preset::Intermediate.board())),
        "expert" => Ok(Board::Fixed(Preset::Expert.board())),
        "custom" => Ok(Board::Custom),
        _ => sized().ok_or("expected a preset, custom, or a board such as 20x30/120"),
    }
}

impl Series {
    /// Returns the game of that seed. On a fixed board it is the one that `minewire selfplay`
    /// plays.
    pub fn game(&self, seed: u64) -> Result<Game, Failure> {
        let rng = &mut SeededRng::new(!seed);
        let ((size, mines), rule) = match self.board {
            Board::Fixed(board) => {
                (board, if self.opening { FirstClick::Opening } else { FirstClick::Safe })
            }
            Board::Custom => (custom_board(rng, MODEL_SIDES, MODEL_PERCENT_MINES), any_rule(rng)),
        };
        Ok(Game::new(Recipe::new(size, mines, rule)?.with_seed(seed), Rules::default()))
    }

    /// Gives `record` what `play` finds for each seed, in any order. Each thread has one worker.
    pub fn measure<W, T>(
        &self,
        new_worker: impl Fn() -> W + Sync + Send,
        play: impl Fn(&mut W, u64) -> Result<T, Failure> + Sync,
        mut record: impl FnMut(T) + Send,
    ) -> Result<(), Failure> {
        let first = u64::from(self.seed);
        play_games(
            first..first + u64::from(self.games),
            new_worker,
            |worker, seed| play(worker, seed).map_err(|e| format!("seed {seed}: {e}").into()),
            |found| {
                record(found);
                Ok(())
            },
        )
    }
}
