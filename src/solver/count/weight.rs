//! Numbers of layouts. They are only ever added and multiplied, and cannot underflow, so a weight
//! of zero is a proof. Past 1,000 unknown cells they use a wider exponent.

use std::ops::{Add, AddAssign, Div, Mul};

use rand::{Rng, RngExt};

pub trait Weight: Copy + Default + Add<Output = Self> + AddAssign + Mul<Output = Self> {
    /// What one multiplication and addition costs, in quarters of a step.
    const COST: usize;

    /// Converts a small whole number to a weight.
    fn of(number: f64) -> Self;
    fn from_wide(wide: Wide) -> Self;
    fn to_wide(self) -> Wide;
    fn is_zero(self) -> bool;
    /// Divides this by a weight of at least its size.
    fn share_of(self, whole: Self) -> f64;
}

/// With at most this many unknown cells, no number of layouts overflows an `f64`.
pub const MAX_CELLS_FOR_F64: usize = 1000;

impl Weight for f64 {
    const COST: usize = 1;

    fn of(number: f64) -> Self {
        number
    }

    fn from_wide(wide: Wide) -> Self {
        wide.to_f64()
    }

    fn to_wide(self) -> Wide {
        Wide::of(self)
    }

    fn is_zero(self) -> bool {
        self == 0.0
    }

    fn share_of(self, whole: Self) -> f64 {
        self / whole
    }
}

const UNIT: f64 = f64::from_bits((1023 + 256) << 52);

/// A number of any size: `fraction` times 2 to the power of 256 times `scale`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Wide {
    scale: i32,
    /// From 1 up to [`UNIT`], or 0.
    fraction: f64,
}

impl Wide {
    const ZERO: Self = Self { scale: i32::MIN / 4, fraction: 0.0 };

    /// Normalizes a number whose fraction is too large by at most a factor of [`UNIT`].
    fn carried(scale: i32, fraction: f64) -> Self {
        if fraction >= UNIT {
            Self { scale: scale + 1, fraction: fraction * UNIT.recip() }
        } else if fraction == 0.0 {
            Self::ZERO
        } else {
            Self { scale, fraction }
        }
    }

    /// Returns the natural logarithm.
    pub fn ln(self) -> f64 {
        libm::log(self.fraction) + f64::from(self.scale) * 256.0 * std::f64::consts::LN_2
    }

    /// Returns the nearest `f64`, which may be 0 or infinite.
    pub fn to_f64(self) -> f64 {
        let unit = if self.scale < 0 { UNIT.recip() } else { UNIT };
        (0..self.scale.unsigned_abs().min(6)).fold(self.fraction, |number, _| number * unit)
    }
}

impl Default for Wide {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Weight for Wide {
    const COST: usize = 2;

    fn of(number: f64) -> Self {
        let mut wide = Self::carried(0, number);
        while wide.fraction >= UNIT {
            wide = Self::carried(wide.scale, wide.fraction);
        }
        wide
    }

    fn from_wide(wide: Wide) -> Self {
        wide
    }

    fn to_wide(self) -> Wide {
        self
    }

    fn is_zero(self) -> bool {
        self.fraction == 0.0
    }

    fn share_of(self, whole: Self) -> f64 {
        (self / whole).to_f64()
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match self.scale - other.scale {
            0 => Self::carried(self.scale, self.fraction + other.fraction),
            1 => Self::carried(self.scale, self.fraction + other.fraction * UNIT.recip()),
            -1 => Self::carried(other.scale, other.fraction + self.fraction * UNIT.recip()),
            2.. => self,
            _ => other,
        }
    }
}

impl AddAssign for Wide {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::carried(self.scale + other.scale, self.fraction * other.fraction)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::carried(self.scale - other.scale - 1, self.fraction / other.fraction * UNIT)
    }
}

/// Returns the chance of a mine, from the weights of the two cases. It is 0 or 1 only when that is
/// proved.
pub fn risk<W: Weight>(mine: W, safe: W) -> f64 {
    match (mine.is_zero(), safe.is_zero()) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => unproved(mine.share_of(mine + safe)),
    }
}

/// Picks an item with a chance in proportion to its weight. It returns `None` if all weights are
/// zero.
pub fn pick_weighted<T, W: Weight>(
    items: impl Iterator<Item = (T, W)> + Clone,
    rng: &mut impl Rng,
) -> Option<T> {
    let whole = items.clone().fold(W::default(), |sum, (_, weight)| sum + weight);
    let (mut left, mut picked) = (rng.random::<f64>(), None);
    for (item, weight) in items.filter(|(_, weight)| !weight.is_zero()) {
        (left, picked) = (left - weight.share_of(whole), Some(item));
        if left < 0.0 {
            break;
        }
    }
    picked
}

/// Returns the nearest chance that does not claim to be a proof.
fn unproved(chance: f64) -> f64 {
    chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
}

/// Binomial coefficients of any size, from a table of factorials that grows as needed.
#[derive(Debug, Default)]
pub struct Binomials {
    factorials: Vec<Wide>,
}

impl Binomials {
    /// Returns the ways to lay `mines` in `cells`: 0 if they do not fit.
    pub fn choose(&mut self, cells: usize, mines: isize) -> Wide {
        let Some(mines) = usize::try_from(mines).ok().filter(|&mines| mines <= cells) else {
            return Wide::ZERO;
        };
        for next in self.factorials.len()..=cells {
            let product = self.factorials.last().map(|&last| last * Wide::of(next as f64));
            self.factorials.push(product.unwrap_or(Wide::of(1.0)));
        }
        self.factorials[cells] / (self.factorials[mines] * self.factorials[cells - mines])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomials_far_past_a_float_keep_their_ratios() {
        let mut binomials = Binomials::default();
        let (fewer, more) =
            (binomials.choose(1 << 20, 200_000), binomials.choose(1 << 20, 200_001));
        assert_eq!(fewer.to_f64(), f64::INFINITY);
        assert!((fewer.share_of(more) - 200_001.0 / 848_576.0).abs() < 1e-14);
        assert_eq!(binomials.choose(52, 5).to_f64().round(), 2_598_960.0);
    }

    #[test]
    fn a_chance_too_small_for_a_float_is_no_proof() {
        let (one, huge) = (Wide::of(1.0), Binomials::default().choose(5000, 2500));
        assert!(risk(one, huge) > 0.0 && risk(huge, one) < 1.0);
        assert_eq!([risk(Wide::ZERO, huge), risk(huge, Wide::ZERO)], [0.0, 1.0]);
    }
}
