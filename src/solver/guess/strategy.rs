//! How hard the guesser works, and with which net.

use std::sync::Arc;

use crate::solver::model::net::Net;

/// How long the solver thinks about a guess. Both are counted in steps and stay within the same
/// budget, so each gives the same answer on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema),
    serde(rename_all = "snake_case")
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Effort {
    /// A few milliseconds, for programs that play or review many games.
    #[default]
    Fast,
    /// About ten times as long, for when a person is waiting.
    Deep,
}

/// All that can be varied about guessing. `minewire-train compare` plays one against another.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub net: Arc<Net>,
    /// The most cells that are rated for one guess.
    pub candidates: usize,
    /// A cell is not rated if its prior is less than this share of the highest.
    pub min_prior: f64,
    /// The most layouts of an endgame or a sealed region that is searched to the end.
    pub endgame_layouts: usize,
    /// A large endgame tries this many first moves by the net's rating, and this many by safety.
    pub endgame_rated: usize,
    pub endgame_safest: usize,
    /// It tries about this many of the safest cells at each later turn.
    pub endgame_width: usize,
    /// The most steps for the search of one guess.
    pub search_steps: u64,
    /// How the best-rated cells are searched in each phase of a game.
    pub late: Depth,
    pub middle: Depth,
    pub early: Depth,
    /// The most unknown cells of a late position, and of one in the middle of a game.
    pub late_cells: usize,
    pub middle_cells: usize,
    /// Within that search, a position of no more layouts is always searched to the end.
    pub leaf_layouts: usize,
}

/// How far the best-rated guesses are searched.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// The most guesses that are searched.
    pub finalists: usize,
    /// The share of the best one's chance by which the others may fall short of it.
    pub margin: f64,
    /// About how many positions are evaluated for each.
    pub nodes: f64,
    /// How often they are searched. Each pass has a narrower margin and more nodes than the last.
    pub passes: u32,
}

impl Depth {
    /// No search: each guess is rated one move deep.
    pub const NONE: Self = Self::new(0, 0.0, 0.0, 0);

    pub const fn new(finalists: usize, margin: f64, nodes: f64, passes: u32) -> Self {
        Self { finalists, margin, nodes, passes }
    }

    pub fn is_deep(self) -> bool {
        self.passes > 1
    }

    /// Returns the margin and the nodes of each pass.
    pub fn schedule(self) -> impl Iterator<Item = (f64, f64)> {
        let next = |&(margin, nodes): &(f64, f64)| Some((margin / 2.5, nodes * 4.0));
        std::iter::successors(Some((self.margin, self.nodes)), next).take(self.passes as usize)
    }
}

impl Strategy {
    /// With more unknown cells than this, a position costs too much to evaluate for any search.
    const MAX_SEARCHED_CELLS: usize = 1600;

    pub fn new(effort: Effort) -> Self {
        let early = Depth::new(4, 0.025, 40.0, 1);
        let fast = Self {
            net: Net::shipped(),
            candidates: 12,
            min_prior: 0.02,
            endgame_layouts: 30_000,
            endgame_rated: 4,
            endgame_safest: 4,
            endgame_width: 3,
            search_steps: 20_000_000,
            late: Depth::new(6, 0.06, 150.0, 1),
            middle: early,
            early,
            late_cells: 100,
            middle_cells: 300,
            leaf_layouts: 60,
        };
        match effort {
            Effort::Fast => fast,
            Effort::Deep => Self {
                candidates: 24,
                min_prior: 0.003,
                endgame_safest: usize::MAX,
                endgame_width: 6,
                search_steps: 60_000_000,
                late: Depth::new(12, 0.1, 200.0, 3),
                middle: Depth::new(8, 0.04, 60.0, 3),
                leaf_layouts: 200,
                ..fast
            },
        }
    }

    /// Returns this strategy with no search, so that it looks only one move ahead.
    #[cfg(feature = "training")]
    pub fn shallow(self) -> Self {
        Self { late: Depth::NONE, middle: Depth::NONE, early: Depth::NONE, ..self }
    }

    pub fn depth(&self, unknown_cells: usize) -> Depth {
        match unknown_cells {
            cells if cells <= self.late_cells => self.late,
            cells if cells <= self.middle_cells => self.middle,
            ..=Self::MAX_SEARCHED_CELLS => self.early,
            _ => Depth::NONE,
        }
    }
}

impl Default for Strategy {
    fn default() -> Self {
        Self::new(Effort::Fast)
    }
}
