//! The figures by which players measure a game.

use std::mem::replace;

use super::{Action, Game, Mark, Played, Status, zini};
use crate::board::{Grid, Layout};

/// This counts the clicks of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clicks {
    pub left: u32,
    pub right: u32,
    pub double: u32,
}

impl Clicks {
    pub fn add(&mut self, action: Action) {
        let count = match action {
            Action::Open => &mut self.left,
            Action::Mark(_) => &mut self.right,
            Action::Chord => &mut self.double,
        };
        *count = count.saturating_add(1);
    }
}

/// The figures by which players measure a game. A rate that would divide by zero is absent.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// 3BV: the fewest opens that clear the board.
    pub bbbv: usize,
    /// The part of the 3BV that is done.
    pub solved_bbbv: usize,
    /// The groups of touching zeros.
    pub openings: usize,
    /// The groups of touching safe cells that no opening opens.
    pub islands: usize,
    /// Greedy ZiNi: about the fewest clicks, with flags and chords, for one who knows the mines.
    pub zini: usize,
    /// ZiNi for one who begins with the openings, and chords only cells that are already open.
    pub human_zini: usize,
    /// Left clicks: opens. In a replay, each kind of click includes those that did nothing.
    pub left: usize,
    /// Right clicks: marks.
    pub right: usize,
    /// Double clicks: chords.
    pub double: usize,
    /// Opens of a safe cell, chords that opened something, and mines flagged, each mine once.
    pub effective: usize,
    /// The game's clock.
    pub seconds: f64,
    /// Solved 3BV a second.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "f64"))]
    pub bbbv_per_second: Option<f64>,
    /// Solved 3BV a click, also called IOE.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "f64"))]
    pub efficiency: Option<f64>,
    /// The share of the clicks that were effective.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "f64"))]
    pub correctness: Option<f64>,
    /// Solved 3BV an effective click.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "f64"))]
    pub throughput: Option<f64>,
    /// The time that the whole board would take at this pace.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "f64"))]
    pub estimated_seconds: Option<f64>,
}

impl Game {
    /// Returns the game's statistics so far, once its mines are dealt.
    pub fn stats(&self) -> Option<Stats> {
        let (layout, bbbv) = (self.layout()?, self.bbbv()?);
        let ([left, right, double], effective) = (self.clicks(), self.effective_clicks(layout));
        let (solved, clicks) = (bbbv.solved as f64, left as f64 + right as f64 + double as f64);
        let seconds = self.elapsed as f64 / 1000.0;
        Some(Stats {
            bbbv: bbbv.total,
            solved_bbbv: bbbv.solved,
            openings: bbbv.openings,
            islands: layout.islands(),
            zini: zini::greedy(layout),
            human_zini: zini::human(layout),
            left,
            right,
            double,
            effective,
            seconds,
            bbbv_per_second: ratio(solved, seconds),
            efficiency: ratio(solved, clicks),
            correctness: ratio(effective as f64, clicks),
            throughput: ratio(solved, effective as f64),
            estimated_seconds: ratio(bbbv.total as f64, solved).map(|scale| scale * seconds),
        })
    }

    /// Counts a click that made no move, such as a chord that [`Game::play`] refused, among the
    /// clicks of the [statistics](Game::stats). As in a replay, it counts only between the first
    /// open and the end. Nothing else changes.
    pub fn count_refused_click(&mut self, action: Action) {
        if self.status == Status::Playing {
            self.wasted.add(action);
        }
    }

    /// Returns the clicks that made no move.
    pub(crate) fn wasted_clicks(&self) -> Clicks {
        self.wasted
    }

    /// Notes the clicks of a replay that made no move.
    pub(crate) fn set_wasted_clicks(&mut self, wasted: Clicks) {
        self.wasted = wasted;
    }

    /// Counts the left, right and double clicks, including those that made no move.
    fn clicks(&self) -> [usize; 3] {
        let mut clicks = self.wasted;
        self.history.iter().for_each(|played| clicks.add(played.mv().action));
        [clicks.left, clicks.right, clicks.double].map(|count| count as usize)
    }

    fn effective_clicks(&self, layout: &Layout) -> usize {
        let mut flagged = Grid::filled(layout.size(), false);
        let versions_after =
            self.history.iter().skip(1).map(Played::version).chain([self.field.version()]);
        let is_effective = |&(played, version_after): &(&Played, usize)| {
            let cell = played.mv().cell;
            match played.mv().action {
                Action::Open => !layout.is_mine(cell),
                Action::Chord => version_after > played.version(),
                Action::Mark(Mark::Flag) => {
                    layout.is_mine(cell) && !replace(&mut flagged[cell], true)
                }
                Action::Mark(_) => false,
            }
        };
        self.history.iter().zip(versions_after).filter(is_effective).count()
    }
}

fn ratio(dividend: f64, divisor: f64) -> Option<f64> {
    (divisor > 0.0).then(|| dividend / divisor)
}
