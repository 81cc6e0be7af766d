//! Random numbers that are the same on every platform and in every release.
//!
//! rand's ranges and shuffles change between its versions, so it gives only ChaCha8's raw words.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// The key is the seed's eight bytes, lowest first, then zeros.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Returns a uniform number from 0 to `bound` - 1.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let word = self.0.next_u32();
            let rest = word % bound;
            // A word in the last, incomplete run of `bound` values would favour low numbers.
            if (word - rest).checked_add(bound - 1).is_some() {
                return rest as usize;
            }
        }
    }

    /// Picks one of the items at random, if there are any.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Shuffles `count` uniformly chosen items to the front, and returns them.
    pub fn draw<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for next in 0..count {
            items.swap(next, next + self.below(items.len() - next));
        }
        &items[..count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_chacha8_keystream() {
        let mut rng = SeededRng::new(0);
        let words = [rng.0.next_u32(), rng.0.next_u32()];
        assert_eq!(hex::encode(words.map(u32::to_le_bytes).concat()), "3e00ef2f895f40d6");
    }

    #[test]
    fn a_word_past_the_last_whole_run_is_drawn_again() {
        // Seed 0 begins 0x2fef003e, 0xd6405f89, 0xe8b85b7f, 0xa1a5091f, 0xc30e842c, 0x3b7f9ace.
        let mut rng = SeededRng::new(0);
        assert_eq!([rng.below(0x9000_0000), rng.below(0x9000_0000)], [0x2fef_003e, 0x3b7f_9ace]);
    }
}
