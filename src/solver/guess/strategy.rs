//! How hard the guesser works, and with which net.

use std::sync::Arc;

use crate::solver::model::net::Net;

/// All that can be varied about guessing. `minewire-train compare` plays one against another.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub net: Arc<Net>,
    /// The most cells that are rated for one guess.
    pub candidates: usize,
    /// A cell is not rated if it is less likely to be the best than this share of the likeliest.
    pub least_promise: f64,
    /// The most layouts of an endgame or a sealed region that is searched to the end.
    pub endgame_layouts: usize,
    /// How the best-rated cells are searched late in a game, and before that.
    pub late: Depth,
    pub early: Depth,
    /// A game is late when it has no more unknown cells than this.
    pub late_cells: usize,
    /// Within that search, a position of no more layouts is searched to the end.
    pub leaf_layouts: usize,
}

/// How far the best-rated guesses are searched.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// The most of them, and the share of the best one's chance by which they may fall short of it.
    pub finalists: usize,
    pub margin: f64,
    /// About how many positions are judged for each.
    pub effort: f64,
}

impl Strategy {
    /// With more unknown cells than this, a position costs too much to judge for a deep search.
    const MOST_DEEP_CELLS: usize = 1600;

    /// The same, but looking only one move ahead.
    #[cfg(feature = "training")]
    pub fn shallow(mut self) -> Self {
        (self.late.finalists, self.early.finalists) = (0, 0);
        self
    }

    pub fn depth(&self, unknown_cells: usize) -> Option<Depth> {
        let depth = if unknown_cells <= self.late_cells { self.late } else { self.early };
        (unknown_cells <= Self::MOST_DEEP_CELLS).then_some(depth)
    }
}

impl Default for Strategy {
    fn default() -> Self {
        Self {
            net: Net::shipped(),
            candidates: 12,
            least_promise: 0.02,
            endgame_layouts: 30_000,
            late: Depth { finalists: 6, margin: 0.06, effort: 150.0 },
            early: Depth { finalists: 4, margin: 0.025, effort: 40.0 },
            late_cells: 100,
            leaf_layouts: 60,
        }
    }
}
