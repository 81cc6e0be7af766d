//! The vector that the net computes with.
//!
//! Each lane gets plain additions and multiplications in a fixed order, so every processor gives
//! the same bits, whatever the width of its registers.

use std::array::from_fn;

use wide::f32x8;

/// The units in each layer of the net.
pub const WIDTH: usize = 32;

/// One number for each unit of a layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row(pub [f32x8; WIDTH / 8]);

impl Row {
    pub fn new(numbers: [f32; WIDTH]) -> Self {
        Self(from_fn(|part| f32x8::new(from_fn(|lane| numbers[8 * part + lane]))))
    }

    pub fn to_array(self) -> [f32; WIDTH] {
        let parts = self.0.map(f32x8::to_array);
        from_fn(|unit| parts[unit / 8][unit % 8])
    }

    /// Combines two rows unit by unit.
    pub fn zip(self, other: Self, combine: impl Fn(f32x8, f32x8) -> f32x8) -> Self {
        Self(from_fn(|part| combine(self.0[part], other.0[part])))
    }

    /// This row plus `factor` times `other`.
    pub fn plus(self, factor: f32, other: Self) -> Self {
        let factor = f32x8::splat(factor);
        self.zip(other, |own, other| own + factor * other)
    }

    pub fn max(self, other: Self) -> Self {
        self.zip(other, f32x8::fast_max)
    }

    pub fn dot(self, other: Self) -> f32 {
        let products = self.zip(other, |a, b| a * b).0;
        let [a, b, c, d, e, f, g, h] =
            products.into_iter().fold(f32x8::ZERO, |sum, part| sum + part).to_array();
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}
