//! Estimates, for a position whose layouts are too costly to count.

use super::knowledge::Knowledge;
use super::sites::Site;

const SWEEPS: usize = 12;

/// Writes a risk for each unknown site, and returns the risk of those that touch no count.
///
/// All start equal. Each sweep rescales the odds round every count until they add up to its need,
/// and then shares the other mines among the interior.
pub fn estimate(knowledge: &Knowledge, frontier: &[Site], risks: &mut [f64]) -> f64 {
    let (mines, cells) = (knowledge.mines_left() as f64, knowledge.unknown_cells());
    let density = moderate(mines / cells.max(1) as f64);
    frontier.iter().for_each(|&site| risks[site] = density);
    for _ in 0..SWEEPS {
        for &count in knowledge.counts() {
            fit(knowledge, count, risks);
        }
    }
    let on_frontier: f64 = frontier.iter().map(|&site| risks[site]).sum();
    match cells - frontier.len() {
        0 => density,
        interior => moderate((mines - on_frontier) / interior as f64),
    }
}

fn fit(knowledge: &Knowledge, count: Site, risks: &mut [f64]) {
    let (need, room) =
        (f64::from(knowledge.need(count)), f64::from(knowledge.ring(count).count_ones()));
    let expected: f64 = knowledge.unknown_around(count).map(|site| risks[site]).sum();
    let (more, less) = (need * (room - expected), expected * (room - need));
    for site in knowledge.unknown_around(count) {
        let (mine, safe) = (risks[site] * more, (1.0 - risks[site]) * less);
        risks[site] = moderate(mine / (mine + safe));
    }
}

/// An estimate should never look like a certainty.
fn moderate(risk: f64) -> f64 {
    risk.clamp(1e-6, 1.0 - 1e-6)
}
