//! The solver's own way to address cells: one number each, with a border that saves bounds checks.

use std::array::from_fn;

use wide::i8x16;

use crate::board::{Cell, Size};

/// A cell's place in an array that has a border all round the board.
pub type Site = usize;

/// Some of a site's eight neighbours, one bit each in row order. Bits `d` and `7 - d` are opposite.
pub type Ring = u8;

/// Some sites of the 8 by 8 window in which a given site is at row 3, column 3.
pub type Window = u64;

/// How many sites in a row are worked on at once, as the bytes of a vector.
pub const LANES: usize = 16;

/// The bit of a [`Window`] for the site that it is centred on.
pub const CENTRE: u32 = 3 * 8 + 3;

/// The bit of a [`Window`] for each neighbour of its centre.
pub const AROUND: [u32; 8] = [18, 19, 20, 26, 28, 34, 35, 36];

#[derive(Clone, Copy, Debug)]
pub struct Sites {
    size: Size,
    /// One border column serves as the end of a row and the start of the next.
    stride: usize,
    steps: [isize; 8],
}

impl Sites {
    pub fn new(size: Size) -> Self {
        let row = size.cols() as isize + 1;
        let steps = [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1];
        Self { size, stride: row as usize, steps }
    }

    /// Returns the distance from a site to the one below it.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Returns the length of an array with one entry a site, and room for the last run to overhang.
    pub fn len(&self) -> usize {
        self.span().end + self.stride + LANES
    }

    /// Returns the span from the first cell to the last. It includes the border between rows.
    pub fn span(&self) -> std::ops::Range<Site> {
        self.stride + 1..(self.size.rows() + 1) * self.stride
    }

    pub fn site(&self, cell: Cell) -> Site {
        (usize::from(cell.row) + 1) * self.stride + usize::from(cell.col) + 1
    }

    pub fn cell(&self, site: Site) -> Cell {
        let (site, stride) = (site as u32, self.stride as u32);
        Cell::new((site / stride - 1) as u16, (site % stride - 1) as u16)
    }

    pub fn neighbour(&self, site: Site, direction: usize) -> Site {
        site.wrapping_add_signed(self.steps[direction])
    }

    /// Returns the neighbours of `site` that are in `ring`.
    pub fn ring(&self, site: Site, ring: Ring) -> impl Iterator<Item = Site> + use<> {
        let steps = self.steps;
        bits(ring.into()).map(move |direction| site.wrapping_add_signed(steps[direction & 7]))
    }

    /// Returns the entries of the eight neighbours of `site`, in the order of a [`Ring`].
    #[inline]
    pub fn around<T: Copy>(&self, entries: &[T], site: Site) -> [T; 8] {
        let three = |middle: Site| &entries[middle - 1..][..3];
        let (above, beside, below) =
            (three(site - self.stride), three(site), three(site + self.stride));
        [above[0], above[1], above[2], beside[0], beside[2], below[0], below[1], below[2]]
    }

    /// Returns the first sites of the runs of [`LANES`] that cover [`Self::span`].
    pub fn runs(&self) -> impl Iterator<Item = Site> + use<> {
        self.span().step_by(LANES)
    }

    /// Works as [`Self::around`] does, for each site of the run that begins at `first`.
    #[inline(always)]
    pub fn around_run<T: Copy>(
        &self,
        entries: &[T],
        first: Site,
        byte: impl Fn(T) -> i8,
    ) -> [i8x16; 8] {
        let row = |middle: Site| &entries[middle - 1..][..LANES + 2];
        let (above, beside, below) =
            (row(first - self.stride), row(first), row(first + self.stride));
        let at = |row: &[T], start: usize| run(row, start, &byte);
        [
            at(above, 0),
            at(above, 1),
            at(above, 2),
            at(beside, 0),
            at(beside, 2),
            at(below, 0),
            at(below, 1),
            at(below, 2),
        ]
    }

    /// Returns the site at one bit of the window round `centre`. It may lie outside the array.
    pub fn in_window(&self, centre: Site, bit: usize) -> Site {
        (centre + bit / 8 * self.stride + bit % 8).wrapping_sub(3 * self.stride + 3)
    }
}

/// Returns the ring of the site at `bit` of a window, as part of that window.
pub fn spread(ring: Ring, bit: u32) -> Window {
    Window::from(SQUARES[usize::from(ring)]) << (bit - 9)
}

/// Each ring as the top left corner of a window.
const SQUARES: [u32; 256] = {
    let (mut squares, mut ring) = ([0; 256], 0);
    while ring < 256 {
        squares[ring as usize] =
            (ring & 7) | (ring & 8) << 5 | (ring & 16) << 6 | (ring >> 5) << 16;
        ring += 1;
    }
    squares
};

/// Returns the number of sites in a ring. Not every x86-64 has an instruction for `count_ones`.
pub fn ring_size(ring: Ring) -> u8 {
    const SIZES: [u8; 256] = {
        let (mut sizes, mut ring) = ([0; 256], 0);
        while ring < 256 {
            sizes[ring] = ring.count_ones() as u8;
            ring += 1;
        }
        sizes
    };
    SIZES[usize::from(ring)]
}

/// Returns the [`LANES`] entries from `first` on, as a vector.
#[inline(always)]
pub fn run<T: Copy>(entries: &[T], first: Site, byte: impl Fn(T) -> i8) -> i8x16 {
    let entries = &entries[first..][..LANES];
    i8x16::new(from_fn(|lane| byte(entries[lane])))
}

/// Returns the sites of the run from `first` on whose lanes are set in `mask`.
pub fn selected(first: Site, mask: i8x16) -> impl Iterator<Item = Site> {
    bits(mask.move_mask() as u64).map(move |lane| first + lane)
}

/// Returns the places of the set bits, lowest first.
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}
