//! Drawing layouts that fit what a player sees.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::board::{Cell, Layout, Position};
use crate::solver::{Budget, MAX_BUDGET, SampleError, Sampler};

/// Returns an endless run of layouts that fit every open count and the total, each drawn uniformly
/// from all that do.
///
/// The layouts are counted once, in about two seconds at most. A seed gives the same run on every
/// platform, but only within one release.
///
/// ```
/// use minewire::deal::fitting_layouts;
/// use minewire::{Cell, Position};
///
/// let position = Position::from_rows(&["#1#", "###"], 1)?;
/// let layouts = fitting_layouts(&position, 7)?.take(1000);
/// let in_corner = layouts.filter(|layout| layout.is_mine(Cell::new(0, 0))).count();
/// assert!((150..250).contains(&in_corner));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fitting_layouts(
    position: &Position,
    seed: u64,
) -> Result<impl Iterator<Item = Layout> + use<>, SampleError> {
    let sampler = Sampler::with_safe(position, &[], &mut Budget::new(MAX_BUDGET))?;
    let (size, mut rng) = (position.size(), ChaCha8Rng::seed_from_u64(seed));
    Ok(std::iter::repeat_with(move || Layout::new(size, sampler.draw(&mut rng))))
}

/// What opening some cells is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// All of them are safe.
    Survive,
    /// At least one is a mine.
    Explode,
}

/// Returns a layout drawn uniformly from those that fit `position` and give the covered `cells`
/// that fate.
pub fn layout_with_fate(
    position: &Position,
    cells: &[Cell],
    fate: Fate,
    seed: u64,
    budget: &mut Budget,
) -> Result<Layout, SampleError> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mines = match fate {
        Fate::Survive => Sampler::with_safe(position, cells, budget)?.draw(rng),
        Fate::Explode => Sampler::draw_with_mine_among(position, cells, rng, budget)?,
    };
    Ok(Layout::new(position.size(), mines))
}
