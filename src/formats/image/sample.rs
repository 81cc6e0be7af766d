//! A sample describes one cell of a lattice. Samples are compared, and grouped by their glyphs.

use std::ops::Range;

use super::glyph::{Glyph, Network, OUTLINE, Shape};
use super::patch::{Colour, Patch, SIDE, distance};
use crate::board::{Cell, Grid};

/// The probability of each of [`Shape::ALL`].
pub type Chances = [f32; Shape::ALL.len()];

/// How far into each of two cells the seam between them reaches, in a patch's pixels.
const SEAM_DEPTH: usize = 5;
/// The side of one block of a [`Rim`], in a patch's pixels.
const BLOCK: usize = 4;
const BLOCKS_PER_SIDE: usize = SIDE / BLOCK;

/// Returns the shape with the best chance, and that chance.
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

    /// Returns the contrast of the line or step between this cell and the next along an axis, where
    /// it crosses `breadth`.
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

    /// Returns the contrast of a seam that runs along the whole side that this cell shares with the
    /// next.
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

    /// Returns the mean distance between their colours.
    pub fn distance(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(&a, &b)| distance(a, b)).sum::<f32>()
            / self.0.len() as f32
    }
}

// Groups of cells that look alike, so that each glyph is classified once from all its copies

/// Two glyphs are alike if their outlines differ by less than this share of their ink.
const MAX_OUTLINE_DIFFERENCE: f32 = 0.17;
/// The inks of two glyphs that are alike are at most this far apart.
const MAX_INK_DISTANCE: f32 = 60.0;
/// A glyph is compared with only this many groups, which bounds the work on a picture of noise.
const MAX_GROUPS_COMPARED: usize = 100;

/// Cells that show the same glyph.
#[derive(Clone, Debug)]
pub struct Group {
    pub cells: Vec<Cell>,
    /// The mean of the cells' chances.
    pub chances: Chances,
}

impl Group {
    pub fn chance(&self, shape: Shape) -> f32 {
        Shape::ALL.iter().position(|&other| other == shape).map_or(0.0, |index| self.chances[index])
    }

    /// Returns the chance that the glyph is a flag, a mine or a mark, which only a covered cell
    /// shows.
    pub fn chance_of_marker(&self) -> f32 {
        self.chance(Shape::Flag) + self.chance(Shape::Mine) + self.chance(Shape::Mark)
    }
}

/// Groups the cells that are not blank. The largest group comes first.
pub fn group(samples: &Grid<&Sample>) -> Vec<Group> {
    let mut found: Vec<(&Glyph, Vec<Cell>)> = Vec::new();
    let disagree = |a: Cell, b: Cell| {
        let [(a, a_chance), (b, b_chance)] = [a, b].map(|cell| likeliest(&samples[cell].chances));
        a != b && a_chance.min(b_chance) > 0.5
    };
    for cell in samples.cells_where(|sample| sample.shape != Shape::Blank) {
        let Some(glyph) = &samples[cell].glyph else { continue };
        let leaders = found.iter_mut().take(MAX_GROUPS_COMPARED);
        let nearest = leaders
            .filter(|(leader, cells)| {
                distance(leader.ink, glyph.ink) < MAX_INK_DISTANCE && !disagree(cells[0], cell)
            })
            .map(|(leader, cells)| (difference(leader, glyph), cells))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            Some((difference, cells)) if difference < MAX_OUTLINE_DIFFERENCE => cells.push(cell),
            _ => found.push((glyph, vec![cell])),
        }
    }
    found.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
    let with_chances = |(_, cells): (_, Vec<Cell>)| {
        let total =
            |shape: usize| cells.iter().map(|&cell| samples[cell].chances[shape]).sum::<f32>();
        Group { chances: std::array::from_fn(|shape| total(shape) / cells.len() as f32), cells }
    };
    found.into_iter().map(with_chances).collect()
}

/// Compares two outlines. The result runs from 0 if they are equal to 1 if they share no ink.
fn difference(a: &Glyph, b: &Glyph) -> f32 {
    let pairs = a.features[..OUTLINE].iter().zip(&b.features[..OUTLINE]);
    let (apart, ink) =
        pairs.fold((0.0, 0.0), |(apart, ink), (a, b)| (apart + (a - b).abs(), ink + a + b));
    apart / f32::max(ink, 1.0)
}

/// Returns whether `sample` could be `exemplar` with something, such as a mouse pointer, over a
/// part of it: it shows much of the exemplar's ink, and has hardly any of that colour elsewhere.
pub fn could_be_partly_hidden(sample: &Sample, exemplar: &Sample) -> bool {
    let Some(glyph) = &exemplar.glyph else { return false };
    let reach = distance(glyph.ink, exemplar.background);
    let is_ink = |sample: &Sample, (x, y), share: f32| {
        distance(sample.patch.colour(x, y), glyph.ink) < share * reach
    };
    let (mut ink, mut shown, mut stray) = (0, 0, 0);
    for at in (4..SIDE - 4).flat_map(|y| (4..SIDE - 4).map(move |x| (x, y))) {
        ink += usize::from(is_ink(exemplar, at, 0.35));
        shown += usize::from(is_ink(exemplar, at, 0.35) && is_ink(sample, at, 0.5));
        stray += usize::from(!is_ink(exemplar, at, 0.75) && is_ink(sample, at, 0.35));
    }
    2 * shown > ink && 8 * stray < shown
}
