//! One value for each cell of a board.

use std::ops::{Index, IndexMut};

use super::{Cell, Size};

/// One value for each cell of a board, stored in row order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    /// Takes exactly one value a cell, in row order.
    pub fn from_values(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area());
        Self { size, values }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value of a cell, if it is on the board.
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.size.contains(cell).then(|| self[cell])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks_exact(self.size.cols())
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }

    /// The cells whose value passes `test`, in row order.
    pub fn cells_where(&self, test: impl Fn(T) -> bool) -> impl Iterator<Item = Cell> {
        self.size
            .cells()
            .zip(&self.values)
            .filter_map(move |(cell, &value)| test(value).then_some(cell))
    }

    /// One string a row, one character a cell.
    pub fn draw(&self, symbol: impl Fn(T) -> char) -> Vec<String> {
        self.rows().map(|row| row.iter().map(|&value| symbol(value)).collect()).collect()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}
