//! The figures by which players measure a game.

use super::Game;

/// Clicks by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clicks {
    pub left: u32,
    pub right: u32,
    pub double: u32,
}

/// The figures by which players measure a game.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// 3BV: the fewest opens that clear the board.
    pub bbbv: usize,
    /// The part of the 3BV that is done.
    pub solved_bbbv: usize,
    /// The game's clock.
    pub seconds: f64,
    /// Solved 3BV a second; absent at 0 seconds.
    #[cfg_attr(feature = "protocol", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "f64"))]
    pub bbbv_per_second: Option<f64>,
}

impl Game {
    /// The game's statistics so far, once its mines are dealt.
    pub fn stats(&self) -> Option<Stats> {
        let (bbbv, seconds) = (self.bbbv()?, self.elapsed as f64 / 1000.0);
        let bbbv_per_second = (seconds > 0.0).then(|| bbbv.solved as f64 / seconds);
        Some(Stats { bbbv: bbbv.total, solved_bbbv: bbbv.solved, seconds, bbbv_per_second })
    }
}
