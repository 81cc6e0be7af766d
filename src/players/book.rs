//! The guesses made in a game's first few positions, which come up again and again.

use rustc_hash::FxHashMap;

use crate::board::{Cell, Position};

/// A position with more open cells than this is unlikely to be seen twice.
const MOST_OPEN: usize = 24;
const MOST_POSITIONS: usize = 100_000;

/// A position's rows, columns and mines, and the place and count of each open cell.
type Key = ([usize; 3], Vec<(u32, u8)>);

#[derive(Debug, Default)]
pub struct Book(FxHashMap<Key, Cell>);

impl Book {
    /// The cell that `choose` gives for this position, which it is asked for only once.
    pub fn recall(
        &mut self,
        position: &Position,
        choose: impl FnOnce() -> Option<Cell>,
    ) -> Option<Cell> {
        let Some(key) = key(position) else { return choose() };
        self.0.get(&key).copied().or_else(|| {
            let cell = choose()?;
            if self.0.len() < MOST_POSITIONS {
                self.0.insert(key, cell);
            }
            Some(cell)
        })
    }
}

fn key(position: &Position) -> Option<Key> {
    let counts = (0..).zip(position.counts().values());
    let open: Vec<_> =
        counts.filter_map(|(place, &count)| Some((place, count?))).take(MOST_OPEN + 1).collect();
    let board = [position.size().rows(), position.size().cols(), position.mines()];
    (open.len() <= MOST_OPEN).then_some((board, open))
}
