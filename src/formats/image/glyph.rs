//! What is drawn in the middle of a cell, and the small network that names its shape.

use std::ops::Range;

use super::patch::{Colour, Patch, SIDE, distance};

/// What a cell can show. The network has one output for each of [`Shape::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Digit(u8),
    /// Nothing, or a small ornament.
    Blank,
    Flag,
    Mine,
    /// A question mark or a cross.
    Mark,
    /// Anything that is no cell of a board, such as text or a piece of a window.
    Other,
}

impl Shape {
    pub const ALL: [Self; 14] = {
        use Shape::*;
        [
            Digit(0),
            Digit(1),
            Digit(2),
            Digit(3),
            Digit(4),
            Digit(5),
            Digit(6),
            Digit(7),
            Digit(8),
            Blank,
            Flag,
            Mine,
            Mark,
            Other,
        ]
    };
}

/// The width and height of a glyph's outline, once it is scaled to fill a square.
const OUTLINE_SIDE: usize = 16;
pub const OUTLINE: usize = OUTLINE_SIDE * OUTLINE_SIDE;
/// The outline, where it has a second colour, a coarse view of the whole cell, and six measures.
pub const FEATURES: usize = OUTLINE + OUTLINE / 4 + 36 + 6;
/// The widths of the network's layers.
pub const LAYERS: [usize; 4] = [FEATURES, 128, 48, Shape::ALL.len()];
/// A weight is stored as a signed byte that holds it times this.
pub const WEIGHT_SCALE: f32 = 48.0;

/// The part of a patch where a glyph may lie.
const WINDOW: Range<usize> = 3..SIDE - 3;
/// A glyph must come this near to the middle of its patch.
const CENTRE_RADIUS: usize = 8;
/// A glyph must stand out from its background by this colour distance.
const MIN_CONTRAST: f32 = 14.0;
/// A pixel is ink if it has this share of the glyph's contrast.
const INK_SHARE: f32 = 0.45;

type Plane = [[f32; SIDE]; SIDE];

/// The ink in the middle of a cell, free of the cell's colours and of the glyph's size.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// The network's input. Each is from 0 to 1, and the first [`OUTLINE`] are the outline.
    pub features: Vec<f32>,
    /// The mean colour of the ink.
    pub ink: Colour,
    /// The distance from the background to the strongest ink.
    #[cfg_attr(not(feature = "training"), expect(dead_code))]
    pub contrast: f32,
}

impl Glyph {
    /// Extracts the glyph, or returns `None` if the middle of the patch is plain.
    pub fn extract(patch: &Patch, background: Colour) -> Option<Self> {
        let mut ink = [[0.0; SIDE]; SIDE];
        let mut central = Vec::with_capacity(OUTLINE);
        for (x, y) in centre() {
            central.push(distance(patch.colour(x, y), background));
        }
        let contrast = *central.select_nth_unstable_by(5, |a, b| b.total_cmp(a)).1;
        if contrast < MIN_CONTRAST {
            return None;
        }
        for (x, y) in square(WINDOW) {
            ink[y][x] = (distance(patch.colour(x, y), background) / contrast).min(1.0);
        }
        let strokes = strokes(&ink);
        let mean = |channel| strokes.iter().map(|&(x, y)| patch.colour(x, y)[channel]).sum::<f32>();
        let colour = [0, 1, 2].map(|channel| mean(channel) / strokes.len() as f32);

        // A digit has one colour, so each of its pixels lies on the line from the background to it.
        let length = distance(colour, background).max(1.0);
        let mut off_line = [[0.0; SIDE]; SIDE];
        let (mut low, mut high) = ([SIDE; 2], [0; 2]);
        for &(x, y) in &strokes {
            let pixel = patch.colour(x, y);
            let along = |c: usize| (pixel[c] - background[c]) * (colour[c] - background[c]);
            let along = (along(0) + along(1) + along(2)) / length;
            let across = (distance(pixel, background).powi(2) - along.max(0.0).powi(2)).max(0.0);
            off_line[y][x] = (2.0 * across.sqrt() / contrast).min(1.0);
            (low, high) =
                ([low[0].min(x), low[1].min(y)], [high[0].max(x + 1), high[1].max(y + 1)]);
        }

        let [width, height] = [0, 1].map(|axis| (high[axis] - low[axis]) as f32);
        let middle = [0, 1].map(|axis| (high[axis] + low[axis]) as f32 / 2.0);
        let size = [width.max(0.7 * height) + 1.0, height.max(0.7 * width) + 1.0];
        let mut features = Vec::with_capacity(FEATURES);
        let outline = stretch(&ink, middle, size, OUTLINE_SIDE);
        features.extend(outline.map(|ink| ((ink - 0.2) / 0.8).max(0.0)));
        features.extend(stretch(&off_line, middle, size, OUTLINE_SIDE / 2));
        features.extend(square(1..7).map(|(col, row)| {
            square(0..4).map(|(x, y)| ink[4 * row + y][4 * col + x]).sum::<f32>() / 16.0
        }));
        let offset = middle.map(|middle| (middle - SIDE as f32 / 2.0).abs() / 8.0);
        let faintness = [MIN_CONTRAST / contrast, 1.0 - contrast / 256.0];
        let measures = [[width, height].map(|side| side / SIDE as f32), offset, faintness];
        features.extend(measures.as_flattened().iter().map(|measure| measure.clamp(0.0, 1.0)));
        Some(Self { features, ink: colour, contrast })
    }
}

fn square(range: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    range.clone().flat_map(move |y| range.clone().map(move |x| (x, y)))
}

/// Returns the pixels of the disc in the middle of a patch.
fn centre() -> impl Iterator<Item = (usize, usize)> {
    let offset = |at: usize| (2 * at + 1).abs_diff(SIDE);
    square(SIDE / 2 - CENTRE_RADIUS..SIDE / 2 + CENTRE_RADIUS)
        .filter(move |&(x, y)| offset(x).pow(2) + offset(y).pow(2) < (2 * CENTRE_RADIUS - 1).pow(2))
}

/// Returns the ink that is connected to the middle of the cell, which leaves out a border or a
/// ring.
fn strokes(ink: &Plane) -> Vec<(usize, usize)> {
    let mut found: Vec<_> = centre().filter(|&(x, y)| ink[y][x] >= INK_SHARE).collect();
    let mut seen = [[false; SIDE]; SIDE];
    found.iter().for_each(|&(x, y)| seen[y][x] = true);
    let mut next = 0;
    while let Some(&(x, y)) = found.get(next) {
        next += 1;
        for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            if ink[y][x] >= INK_SHARE && !std::mem::replace(&mut seen[y][x], true) {
                found.push((x, y));
            }
        }
    }
    found
}

/// Samples a rectangle of the plane at `side` by `side` points.
fn stretch(
    plane: &Plane,
    centre: [f32; 2],
    size: [f32; 2],
    side: usize,
) -> impl Iterator<Item = f32> {
    let place = move |axis: usize, index: usize| {
        let at = centre[axis] + size[axis] * ((index as f32 + 0.5) / side as f32 - 0.5) - 0.5;
        let at = at.clamp(0.0, SIDE as f32 - 2.0);
        (at as usize, at - at as usize as f32)
    };
    square(0..side).map(move |(col, row)| {
        let ((x, right), (y, down)) = (place(0, col), place(1, row));
        let line = |y: usize| plane[y][x] * (1.0 - right) + plane[y][x + 1] * right;
        line(y) * (1.0 - down) + line(y + 1) * down
    })
}

/// A perceptron with the [`LAYERS`], rectified between them and with a softmax at the end.
#[derive(Clone, Debug)]
pub struct Network {
    /// For each layer, its biases and then the weights from each of its inputs.
    pub layers: Vec<Vec<f32>>,
}

impl Network {
    pub fn new(mut weights: impl Iterator<Item = f32>) -> Self {
        let layer = |pair: &[usize]| weights.by_ref().take((pair[0] + 1) * pair[1]).collect();
        Self { layers: LAYERS.windows(2).map(layer).collect() }
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::new(bytes.iter().map(|&byte| f32::from(byte as i8) / WEIGHT_SCALE))
    }

    /// Returns the output of each layer. The last is the probability of each of [`Shape::ALL`].
    pub fn run(&self, features: &[f32]) -> Vec<Vec<f32>> {
        let mut outputs: Vec<Vec<f32>> = Vec::with_capacity(self.layers.len());
        for (layer, &width) in self.layers.iter().zip(&LAYERS[1..]) {
            let inputs = outputs.last().map_or(features, |last| last);
            let mut sums = layer[..width].to_vec();
            for (&input, weights) in inputs.iter().zip(layer[width..].chunks_exact(width)) {
                if input > 0.0 {
                    sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
                }
            }
            outputs.push(sums);
        }
        let chances = outputs.last_mut().expect("the network has layers");
        let top = chances.iter().copied().fold(f32::MIN, f32::max);
        chances.iter_mut().for_each(|chance| *chance = libm::expf(*chance - top));
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        outputs
    }
}
