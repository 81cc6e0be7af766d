//! How sure a win rate is.

/// Wilson's 95% interval for the share of games won.
pub fn confidence_interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (wins, games) = (wins as f64, games as f64);
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|offset| ((wins + Z * Z / 2.0 + offset) / (games + Z * Z)).clamp(0.0, 1.0))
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
}
