//! What one cell of a lattice looks like, and how two cells compare.

use std::ops::Range;

use super::glyph::{Glyph, Network, Shape};
use super::patch::{Colour, Patch, SIDE, distance};

/// The probability of each of [`Shape::ALL`].
pub type Chances = [f32; Shape::ALL.len()];

/// How far into each of two cells the seam between them reaches, in a patch's pixels.
const SEAM_DEPTH: usize = 5;
/// The side of one block of a [`Rim`], in a patch's pixels.
const BLOCK: usize = 4;
const BLOCKS_PER_SIDE: usize = SIDE / BLOCK;

/// The shape with the best chance, and that chance.
pub fn likeliest(chances: &Chances) -> (Shape, f32) {
    let shapes = Shape::ALL.into_iter().zip(*chances);
    shapes.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are shapes")
}

/// One cell of a lattice.
#[derive(Clone, Debug)]
pub struct Sample {
    pub patch: Patch,
    pub background: Colour,
    pub rim: Rim,
    pub glyph: Option<Glyph>,
    pub chances: Chances,
    /// The likeliest shape, going by this cell alone.
    pub shape: Shape,
}

impl Sample {
    pub fn new(patch: Patch, network: &Network) -> Self {
        let background = patch.background();
        let glyph = Glyph::extract(&patch, background);
        let mut chances = Shape::ALL.map(|shape| f32::from(shape == Shape::Blank));
        if let Some(glyph) = &glyph {
            chances.copy_from_slice(network.run(&glyph.features).last().expect("it has layers"));
        }
        let shape = likeliest(&chances).0;
        Self { rim: Rim::new(&patch), patch, background, glyph, chances, shape }
    }

    /// The contrast of the line or step between this cell and the next along an axis, where it
    /// crosses `breadth`.
    pub fn seam_within(&self, next: &Self, axis: usize, breadth: Range<usize>) -> f32 {
        let profile: [Colour; 2 * SEAM_DEPTH] = std::array::from_fn(|index| {
            let patch = if index < SEAM_DEPTH { &self.patch } else { &next.patch };
            let at = (SIDE - SEAM_DEPTH + index) % SIDE;
            let mut area = [breadth.clone(), breadth.clone()];
            area[axis] = at..at + 1;
            patch.mean(area)
        });
        profile.windows(3).map(|run| distance(run[0], run[2])).fold(0.0, f32::max)
    }

    /// The contrast of a seam that runs along the whole side that this cell shares with the next.
    pub fn seam(&self, next: &Self, axis: usize) -> f32 {
        let halves = [SEAM_DEPTH..SIDE / 2, SIDE / 2..SIDE - SEAM_DEPTH];
        let [first, second] = halves.map(|half| self.seam_within(next, axis, half));
        first.min(second)
    }
}

/// The colours round the edge of a cell, which tell a covered tile from an open one whatever is
/// drawn on it.
#[derive(Clone, Debug)]
pub struct Rim([Colour; 4 * (BLOCKS_PER_SIDE - 1)]);

impl Rim {
    fn new(patch: &Patch) -> Self {
        const LAST: usize = BLOCKS_PER_SIDE - 1;
        Self(std::array::from_fn(|index| {
            let at = index / 4;
            let block = [[at, 0], [LAST, at], [at + 1, LAST], [0, at + 1]][index % 4];
            patch.mean(block.map(|at| at * BLOCK..(at + 1) * BLOCK))
        }))
    }

    /// The mean distance between their colours.
    pub fn distance(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(&a, &b)| distance(a, b)).sum::<f32>()
            / self.0.len() as f32
    }
}
