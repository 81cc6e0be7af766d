//! The chain of opens that a zero sets off.

use std::collections::VecDeque;

use super::{Cell, Size};

/// Offers `start` to `open`, then the neighbours of each cell for which it returns true.
///
/// `open` returns true when it has just opened a zero, so at most once for a cell.
pub fn flood(size: Size, start: Cell, mut open: impl FnMut(Cell) -> bool) {
    let mut zeros = VecDeque::new();
    let mut next = open(start).then_some(start);
    while let Some(zero) = next {
        for cell in size.neighbours(zero) {
            if open(cell) {
                zeros.push_back(cell);
            }
        }
        next = zeros.pop_front();
    }
}
