//! The chain of opens that a zero sets off.

use smallvec::{SmallVec, smallvec};

use super::{Cell, Size};

/// Offers `start` to `open`, then the square round each cell for which it returns true.
///
/// `open` returns true when it has just opened a zero, so at most once for a cell.
pub fn flood(size: Size, start: Cell, mut open: impl FnMut(Cell) -> bool) {
    if !open(start) {
        return;
    }
    let mut zeros: SmallVec<[Cell; 64]> = smallvec![start];
    while let Some(zero) = zeros.pop() {
        for row in zero.row.saturating_sub(1)..(zero.row + 2).min(size.rows() as u16) {
            for col in zero.col.saturating_sub(1)..(zero.col + 2).min(size.cols() as u16) {
                if open(Cell { row, col }) {
                    zeros.push(Cell { row, col });
                }
            }
        }
    }
}
