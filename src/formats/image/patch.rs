//! One cell of a picture, resampled to a fixed size.

use std::ops::Range;

use image::RgbImage;

/// The width and height of a [`Patch`], in its own pixels.
pub const SIDE: usize = 32;

/// Red, green and blue, each from 0 to 255.
pub type Colour = [f32; 3];

/// Returns the Euclidean distance between two colours.
pub fn distance(a: Colour, b: Colour) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)).sqrt()
}

/// One cell of a picture at [`SIDE`] by [`SIDE`] pixels, whatever the zoom was.
#[derive(Clone, Debug)]
pub struct Patch {
    pub rows: Box<[[[u8; 3]; SIDE]; SIDE]>,
}

impl Patch {
    /// Resamples the rectangle with that top left corner and size. Past the picture's edge, the
    /// last pixel is repeated.
    pub fn sample(image: &RgbImage, corner: [f32; 2], size: [f32; 2]) -> Self {
        let columns = Filter::new(corner[0], size[0], image.width() as usize);
        let lines = Filter::new(corner[1], size[1], image.height() as usize);
        let left = columns.firsts[0];
        let mut line = vec![0.0; 3 * (columns.firsts[SIDE - 1] + columns.width - left)];
        let mut rows = Box::new([[[0; 3]; SIDE]; SIDE]);
        for (row, (top, weights)) in rows.iter_mut().zip(lines.taps()) {
            line.fill(0.0);
            for (y, weight) in (top..).zip(weights) {
                let source = &image.as_raw()[3 * (y * image.width() as usize + left)..];
                for (sum, &value) in line.iter_mut().zip(source) {
                    *sum += weight * f32::from(value);
                }
            }
            for (pixel, (x, weights)) in row.iter_mut().zip(columns.taps()) {
                let mut sum = [0.5; 3];
                for (colour, weight) in line[3 * (x - left)..].chunks_exact(3).zip(weights) {
                    sum = [0, 1, 2].map(|channel| sum[channel] + weight * colour[channel]);
                }
                *pixel = sum.map(|value| value as u8);
            }
        }
        Self { rows }
    }

    pub fn colour(&self, x: usize, y: usize) -> Colour {
        self.rows[y][x].map(f32::from)
    }

    /// Returns the mean colour of a rectangle, given as its span across and its span down.
    pub fn mean(&self, [across, down]: [Range<usize>; 2]) -> Colour {
        let area = (across.len() * down.len()) as f32;
        let pixels = self.rows[down].iter().flat_map(|row| &row[across.clone()]);
        let sum = pixels.fold([0; 3], |sum, pixel| [0, 1, 2].map(|c| sum[c] + u32::from(pixel[c])));
        sum.map(|sum| sum as f32 / area)
    }

    /// Returns the median colour of a square ring that lies between a cell's border and its glyph.
    pub fn background(&self) -> Colour {
        const NEAR: usize = 5;
        const FAR: usize = SIDE - 1 - NEAR;
        let mut ring = [[0; 3]; 4 * (FAR - NEAR)];
        for (pixels, at) in ring.chunks_exact_mut(4).zip(NEAR..FAR) {
            let places = [(at, NEAR), (FAR, at), (at + 1, FAR), (NEAR, at + 1)];
            pixels.copy_from_slice(&places.map(|(x, y)| self.rows[y][x]));
        }
        [0, 1, 2].map(|channel| {
            let mut values = ring.map(|pixel| pixel[channel]);
            f32::from(*values.select_nth_unstable(ring.len() / 2).1)
        })
    }
}

/// An area filter along one axis, which becomes a linear one when it enlarges.
struct Filter {
    /// For each output pixel, the first source pixel that it takes.
    firsts: [usize; SIDE],
    /// How many source pixels each output pixel takes.
    width: usize,
    weights: Vec<f32>,
}

impl Filter {
    fn new(start: f32, length: f32, limit: usize) -> Self {
        let step = length / SIDE as f32;
        // A span of two pixels smooths a GIF's dithering away, but a small cell cannot spare the detail.
        let span = step.max((length / 10.0).clamp(1.0, 2.0)).min(limit as f32);
        let width = (span.ceil() as usize + 1).min(limit);
        let mut weights = Vec::with_capacity(SIDE * width);
        let firsts = std::array::from_fn(|index| {
            let centre = start + (index as f32 + 0.5) * step;
            let from = (centre - span / 2.0).clamp(0.0, limit as f32 - span);
            let first = (from as usize).min(limit - width);
            weights.extend((first..first + width).map(|pixel| {
                let overlap = (from + span).min(pixel as f32 + 1.0) - from.max(pixel as f32);
                overlap.max(0.0) / span
            }));
            first
        });
        Self { firsts, width, weights }
    }

    fn taps(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.firsts.into_iter().zip(self.weights.chunks_exact(self.width))
    }
}
