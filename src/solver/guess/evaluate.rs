//! How well a position stands, judged without searching it.
//!
//! The weights were fitted to the exact values of moves in positions small enough to search.

use super::probe::Probe;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::{AROUND, CENTRE, Site, bits, spread};

/// How much the risks of the five safest live cells count against a position. One safe cell is
/// good, but several are far likelier to lead on.
const RISK_WEIGHTS: [f64; 5] = [0.64, 0.32, 0.16, 0.08, 0.04];

/// What it is worth to clear up one unit of [`variance`], and the most that is counted.
const CLARITY_WEIGHT: f64 = 0.027;
const MOST_CLARITY: f64 = 1.5;

/// How uncertain a cell is: from 0 when it is proved to 1/4 at even odds.
pub fn variance(risk: f64) -> f64 {
    risk * (1.0 - risk)
}

/// The value, at most 1, of the position that `probe` has counted. `variance_before` is the sum over
/// the position that it came from.
pub fn value(Probe { knowledge, counter }: &mut Probe, variance_before: f64) -> f64 {
    counter.weigh(knowledge);
    let mut safest = Safest([1.0; 5]);
    let (mut variance_left, mut interior) = (0.0, knowledge.unknown_cells());
    knowledge.safe().for_each(|site| safest.offer_if_live(knowledge, site, 0.0));
    for (site, risk) in counter.frontier_risks() {
        safest.offer_if_live(knowledge, site, risk);
        (variance_left, interior) = (variance_left + variance(risk), interior - 1);
    }
    if let Some(risk) = counter.interior_risk(knowledge) {
        RISK_WEIGHTS.iter().for_each(|_| safest.offer(risk));
        variance_left += variance(risk) * interior as f64;
    }
    let lowest = || {
        counter
            .frontier_risks()
            .map(|(_, risk)| risk)
            .filter(|&risk| risk < 1.0)
            .reduce(f64::min)
            .unwrap_or(0.0)
    };
    let unclear =
        MOST_CLARITY - (variance_before - variance_left).clamp(-MOST_CLARITY, MOST_CLARITY);
    safest.survival(lowest) * (1.0 - CLARITY_WEIGHT * unclear)
}

/// The lowest risks seen, in order; 1 where there have been too few.
struct Safest([f64; 5]);

impl Safest {
    fn offer(&mut self, mut risk: f64) {
        for slot in &mut self.0 {
            (*slot, risk) = (slot.min(risk), slot.max(risk));
        }
    }

    fn offer_if_live(&mut self, knowledge: &Knowledge, site: Site, risk: f64) {
        if risk < self.0[4] && !is_dead(knowledge, site) {
            self.offer(risk);
        }
    }

    /// Where the live cells run out the last one stands for the rest, or if there is none, `dead`.
    fn survival(&self, dead: impl FnOnce() -> f64) -> f64 {
        let last = self.0.into_iter().rfind(|&risk| risk < 1.0).unwrap_or_else(dead);
        self.0
            .iter()
            .zip(RISK_WEIGHTS)
            .map(|(risk, weight)| 1.0 - weight * risk.min(last))
            .product()
    }
}

/// Whether a cell plainly can show only one count, and so would teach nothing: whole counts
/// account for all its unknown neighbours.
pub fn is_dead(knowledge: &Knowledge, site: Site) -> bool {
    let mut unaccounted = spread(knowledge.ring(site), CENTRE);
    while let Some(bit) = bits(unaccounted).next() {
        let cell = knowledge.sites().in_window(site, bit);
        let whole = (0..8)
            .map(|direction| (knowledge.sites().neighbour(cell, direction), AROUND[direction]))
            .filter(|&(count, _)| knowledge.state(count) == State::Open)
            .map(|(count, place)| spread(knowledge.ring(count), bit as u32 + place - CENTRE))
            .find(|cells| cells & !unaccounted & !(1 << CENTRE) == 0);
        match whole {
            Some(cells) => unaccounted &= !cells,
            None => return false,
        }
    }
    true
}
