//! How sure a win rate is.

use std::iter::Sum;
use std::ops::AddAssign;

/// The standard deviations on each side of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// Returns Wilson's 95% interval for the share of games won.
pub fn confidence_interval(wins: u64, games: u64) -> [f64; 2] {
    let (wins, games) = (wins as f64, games as f64);
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|offset| ((wins + Z * Z / 2.0 + offset) / (games + Z * Z)).clamp(0.0, 1.0))
}

/// The mean of some results. The sums are in fixed point, so their order makes no difference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Mean {
    const UNIT: f64 = (1u64 << 40) as f64;

    #[cfg(feature = "training")]
    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn value(&self) -> f64 {
        self.sum as f64 / Self::UNIT / self.count as f64
    }

    /// Returns half the width of the 95% interval. It allows for one result that is a whole game
    /// off, so a few that happen to agree claim no certainty.
    pub fn margin(&self) -> f64 {
        let (count, mean) = (self.count as f64, self.value());
        let deviations = self.squares as f64 / Self::UNIT - count * mean * mean;
        Z * (deviations + 1.0).sqrt() / count
    }

    /// Returns the mean and its 95% interval, as shares from 0 to 1.
    pub fn as_rate(&self) -> (f64, [f64; 2]) {
        let rate = self.value().clamp(0.0, 1.0);
        (rate, [-self.margin(), self.margin()].map(|offset| (rate + offset).clamp(0.0, 1.0)))
    }
}

/// Takes in one more result.
impl AddAssign<f64> for Mean {
    fn add_assign(&mut self, result: f64) {
        self.count += 1;
        self.sum += (result * Self::UNIT) as i128;
        self.squares += (result * result * Self::UNIT) as i128;
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(results: I) -> Self {
        let mut mean = Self::default();
        results.into_iter().for_each(|result| mean += result);
        mean
    }
}

/// Pools the results of several means.
impl Sum for Mean {
    fn sum<I: Iterator<Item = Self>>(means: I) -> Self {
        means.fold(Self::default(), |all, mean| Self {
            count: all.count + mean.count,
            sum: all.sum + mean.sum,
            squares: all.squares + mean.squares,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |interval: [f64; 2]| interval.map(|end| (end * 1e4).round());
        assert_eq!(rounded(confidence_interval(50, 100)), [4038.0, 5962.0]);
        assert_eq!(rounded(confidence_interval(0, 10)), [0.0, 2775.0]);
    }

    #[test]
    fn a_mean_of_plain_wins_has_about_wilsons_interval() {
        let results = (0..10_000).map(|game| f64::from(game % 5 < 2));
        let (rate, interval) = Mean::from_iter(results).as_rate();
        assert_eq!(rate, 0.4);
        for (end, wilsons) in interval.into_iter().zip(confidence_interval(4000, 10_000)) {
            assert!((end - wilsons).abs() < 1e-4);
        }
    }
}
