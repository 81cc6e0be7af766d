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
    /// The most rated cells that are searched deeper, and the share of the best one's chance by
    /// which they may fall short of it.
    pub finalists: usize,
    pub margin: f64,
    /// About how many positions are judged for each finalist: late in a game, and before that.
    pub late_effort: f64,
    pub early_effort: f64,
    /// A game is late when it has no more unknown cells than this.
    pub late_cells: usize,
    /// Within that search, a position of no more layouts is searched to the end.
    pub leaf_layouts: usize,
}

impl Default for Strategy {
    fn default() -> Self {
        Self {
            net: Net::shipped(),
            candidates: 12,
            least_promise: 0.02,
            endgame_layouts: 30_000,
            finalists: 4,
            margin: 0.03,
            late_effort: 0.0,
            early_effort: 0.0,
            late_cells: 100,
            leaf_layouts: 0,
        }
    }
}
