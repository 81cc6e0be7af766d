//! Answers for a game's first few positions, which come up again and again.

use rustc_hash::FxHashMap;

use crate::board::Position;

/// A position with more open cells than this is unlikely to be seen twice.
const MAX_OPEN_CELLS: usize = 24;
const MAX_POSITIONS: usize = 100_000;

/// A position's rows, columns and mines, and the place and count of each open cell.
type Key = ([usize; 3], Vec<(u32, u8)>);

#[derive(Debug)]
pub struct Book<T>(FxHashMap<Key, T>);

impl<T: Copy> Book<T> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// Returns the answer that `find` gives for this position, which it is asked for only once.
    pub fn recall(&mut self, position: &Position, find: impl FnOnce() -> Option<T>) -> Option<T> {
        let Some(key) = key(position) else { return find() };
        self.0.get(&key).copied().or_else(|| {
            let answer = find()?;
            if self.0.len() < MAX_POSITIONS {
                self.0.insert(key, answer);
            }
            Some(answer)
        })
    }
}

fn key(position: &Position) -> Option<Key> {
    let counts = (0..).zip(position.bytes().values());
    let open: Vec<_> = counts
        .filter_map(|(place, &count)| Some((place, u8::try_from(count).ok()?)))
        .take(MAX_OPEN_CELLS + 1)
        .collect();
    let board = [position.size().rows(), position.size().cols(), position.mines()];
    (open.len() <= MAX_OPEN_CELLS).then_some((board, open))
}
