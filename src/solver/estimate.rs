//! Estimates, for a position whose layouts are too costly to count.

use super::knowledge::Knowledge;
use super::sites::Site;

const SWEEPS: usize = 12;

/// An estimate stays this far from 0 and 1, or half as far as the density of mines if that is less.
const MARGIN: f64 = 0.05;

/// Writes a risk for each site of the frontier, and returns the risk of the other unknown cells.
///
/// All start equal. Each sweep rescales the odds of all cells until they add up to the mines left,
/// and then those round every count until they add up to its need.
pub fn estimate(knowledge: &Knowledge, frontier: &[Site], risks: &mut [f64]) -> f64 {
    let (mines, cells) = (knowledge.mines_left() as f64, knowledge.unknown_cells());
    let mut interior = density(knowledge);
    frontier.iter().for_each(|&site| risks[site] = interior);
    for _ in 0..SWEEPS {
        let on_frontier: f64 = frontier.iter().map(|&site| risks[site]).sum();
        let expected = on_frontier + interior * (cells - frontier.len()) as f64;
        let rescale = rescaling(expected, mines, cells as f64);
        interior = rescale(interior);
        frontier.iter().for_each(|&site| risks[site] = rescale(risks[site]));
        knowledge.counts().iter().for_each(|&count| fit(knowledge, count, risks));
    }
    moderate(knowledge, interior)
}

/// The same for a position with no total, whose unknown cells all start at the risk `density`.
pub fn estimate_locally(knowledge: &Knowledge, frontier: &[Site], density: f64, risks: &mut [f64]) {
    frontier.iter().for_each(|&site| risks[site] = density);
    for _ in 0..SWEEPS {
        knowledge.counts().iter().for_each(|&count| fit(knowledge, count, risks));
    }
    frontier.iter().for_each(|&site| risks[site] = risks[site].clamp(MARGIN, 1.0 - MARGIN));
}

fn fit(knowledge: &Knowledge, count: Site, risks: &mut [f64]) {
    let expected = knowledge.unknown_around(count).map(|site| risks[site]).sum();
    let room = knowledge.room(count);
    let rescale = rescaling(expected, knowledge.need(count).into(), room.into());
    knowledge.unknown_around(count).for_each(|site| risks[site] = rescale(risks[site]));
}

/// Moves the risks of `cells` cells, which add up to `expected`, towards a sum of `mines`.
fn rescaling(expected: f64, mines: f64, cells: f64) -> impl Fn(f64) -> f64 {
    let (more, less) = (mines * (cells - expected), expected * (cells - mines));
    move |risk| {
        let (mine, safe) = (risk * more, (1.0 - risk) * less);
        if mine + safe > 0.0 { unproved(mine / (mine + safe)) } else { risk }
    }
}

/// The share of the unknown cells that are mines.
pub fn density(knowledge: &Knowledge) -> f64 {
    unproved(knowledge.mines_left() as f64 / knowledge.unknown_cells().max(1) as f64)
}

fn unproved(risk: f64) -> f64 {
    risk.clamp(1e-6, 1.0 - 1e-6)
}

/// An estimate should never look like a certainty.
pub fn moderate(knowledge: &Knowledge, risk: f64) -> f64 {
    let density = density(knowledge);
    risk.clamp(MARGIN.min(density / 2.0), 1.0 - MARGIN.min((1.0 - density) / 2.0))
}
