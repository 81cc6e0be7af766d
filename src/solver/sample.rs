//! Drawing mines uniformly from all the layouts that fit a position.

use rand::Rng;
use rand::seq::SliceRandom;

use super::budget::Budget;
use super::count::{Counter, Weight, Wide, pick_weighted};
use super::knowledge::{Knowledge, State};
use crate::board::{Cell, Position};

/// Why no layout could be drawn for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// The counts and the total cannot all be met.
    #[error("no layout fits the position")]
    Impossible,
    /// The budget ran out before the layouts were counted.
    #[error("the position is too hard to count its layouts, so none can be drawn fairly")]
    GaveUp,
}

/// The layouts of one position. They are counted once, and each draw is then cheap.
#[derive(Debug)]
pub struct Sampler {
    knowledge: Knowledge,
    counter: Counter,
    layouts: Wide,
}

impl Sampler {
    /// Prepares to draw from the layouts of `position` in which the covered cells `safe` are all
    /// safe.
    pub fn with_safe(
        position: &Position,
        safe: &[Cell],
        budget: &mut Budget,
    ) -> Result<Self, SampleError> {
        Self::new(position, safe, None, budget)
    }

    /// Draws one of the layouts of `position` that have a mine in any of the covered `cells`.
    pub fn draw_with_mine_among(
        position: &Position,
        cells: &[Cell],
        rng: &mut impl Rng,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, SampleError> {
        // Each such layout has one first mine among the cells, so these cases do not overlap.
        let mut cases = Vec::new();
        for (index, &first_mine) in cells.iter().enumerate() {
            match Self::new(position, &cells[..index], Some(first_mine), budget) {
                Ok(case) => cases.push((case.draw(rng), case.layouts)),
                Err(SampleError::Impossible) => {}
                Err(error) => return Err(error),
            }
        }
        let weighted = cases.iter().map(|(mines, layouts)| (mines, *layouts));
        pick_weighted(weighted, rng).cloned().ok_or(SampleError::Impossible)
    }

    fn new(
        position: &Position,
        safe: &[Cell],
        mine: Option<Cell>,
        budget: &mut Budget,
    ) -> Result<Self, SampleError> {
        let (mut knowledge, mut counter) = (Knowledge::default(), Counter::default());
        budget.spend(4 * position.size().area()).map_err(|_| SampleError::GaveUp)?;
        knowledge.load(position);
        let sites = *knowledge.sites();
        safe.iter().for_each(|&cell| knowledge.decide(sites.site(cell), false));
        mine.iter().for_each(|&cell| knowledge.decide(sites.site(cell), true));
        counter.settle_and_survey(&mut knowledge, budget).map_err(|_| SampleError::Impossible)?;
        match counter.layouts(&knowledge, budget) {
            Ok(layouts) if layouts.is_zero() => Err(SampleError::Impossible),
            Ok(layouts) => Ok(Self { knowledge, counter, layouts }),
            Err(_) => Err(SampleError::GaveUp),
        }
    }

    /// Draws the mines of one layout. Every layout is equally likely.
    pub fn draw(&self, rng: &mut impl Rng) -> Vec<Cell> {
        let (knowledge, sites) = (&self.knowledge, self.knowledge.sites());
        let mut mines: Vec<_> =
            sites.span().filter(|&site| knowledge.state(site) == State::Mine).collect();
        let total = mines.len() + knowledge.mines_left() as usize;
        self.counter.draw_frontier(knowledge, rng, &mut mines);
        let mut interior: Vec<_> =
            knowledge.unknown_sites().filter(|&site| !knowledge.touches_a_count(site)).collect();
        mines.extend_from_slice(interior.partial_shuffle(rng, total - mines.len()).0);
        mines.into_iter().map(|site| sites.cell(site)).collect()
    }
}
