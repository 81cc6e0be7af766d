//! Scoring a guess by what could follow it.

use super::evaluate::{is_dead, value, variance};
use super::probe::{Probe, Root};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::Knowledge;
use crate::solver::sites::Site;

/// A cell is looked at if its upper bound is at least this share of the highest.
const CANDIDATE_SHARE: f64 = 0.8;

/// Not all of a fifty-fifty's cost is saved by this guess: a later one might have saved it too.
const INFLUENCE_WEIGHT: f64 = 0.67;

/// Differences smaller than this are rounding.
const TOLERANCE: f64 = 1e-10;

#[derive(Clone, Copy)]
struct Candidate {
    site: Site,
    safety: f64,
    /// Its safety, raised for the fifty-fifties that it would avoid. No score can be higher.
    upper_bound: f64,
}

/// The cell with the best score, unless every candidate is dead or the budget allows none.
pub fn best(
    root: &Root,
    influence: &[f64],
    probe: &mut Probe,
    budget: &mut Budget,
) -> Option<Site> {
    let variance_before = root.risks.iter().copied().map(variance).sum();
    let mut scorer = Scorer { root, variance_before, probe, budget };
    let (mut best, mut bar) = (None, 0.0);
    for candidate in candidates(root, influence) {
        match scorer.score(candidate, bar) {
            Ok(Some(score)) => (best, bar) = (Some(candidate.site), score + TOLERANCE),
            Ok(None) => {}
            Err(Exhausted) => break,
        }
    }
    best
}

/// The live cells worth looking at, most promising first.
fn candidates(&Root { knowledge, risks, .. }: &Root, influence: &[f64]) -> Vec<Candidate> {
    // Cells far from every count differ only in their number of neighbours, except in a corner.
    let mut seen = [false; 9];
    let mut is_new = |site| {
        let neighbours = knowledge.ring(site).count_ones() as usize;
        neighbours <= 3
            || is_near_a_count(knowledge, site)
            || !std::mem::replace(&mut seen[neighbours], true)
    };
    let sites = knowledge.unknown_sites().filter(|&site| !is_dead(knowledge, site) && is_new(site));
    let mut candidates = Vec::from_iter(sites.map(|site| {
        let safety = 1.0 - risks[site];
        let saved = (INFLUENCE_WEIGHT * influence[site]).min(risks[site]).min(safety);
        Candidate { site, safety, upper_bound: safety + saved }
    }));
    let least = CANDIDATE_SHARE
        * candidates.iter().map(|candidate| candidate.upper_bound).fold(0.0, f64::max);
    candidates.retain(|candidate| candidate.upper_bound >= least);
    candidates.sort_by(|a, b| b.upper_bound.total_cmp(&a.upper_bound));
    candidates
}

fn is_near_a_count(knowledge: &Knowledge, site: Site) -> bool {
    knowledge.touches_a_count(site)
        || knowledge.unknown_around(site).any(|cell| knowledge.touches_a_count(cell))
}

struct Scorer<'a> {
    root: &'a Root<'a>,
    variance_before: f64,
    probe: &'a mut Probe,
    budget: &'a mut Budget,
}

impl Scorer<'_> {
    /// Its upper bound times the mean value of what it could show; `None` if it turns out to be dead,
    /// or as soon as it cannot reach `bar`.
    fn score(
        &mut self,
        Candidate { site, safety, upper_bound }: Candidate,
        bar: f64,
    ) -> Result<Option<f64>, Exhausted> {
        let fewest = self.root.knowledge.need(site).unsigned_abs();
        let (mut score, mut unseen) = (upper_bound, 1.0);
        for count in fewest..=fewest + self.root.knowledge.ring(site).count_ones() as u8 {
            if score < bar || unseen < TOLERANCE {
                break;
            }
            let share =
                self.probe.chance(self.root, self.budget, |copy| copy.open(site, count))? / safety;
            if share > 1.0 - TOLERANCE {
                return Ok(None);
            } else if share > 0.0 {
                score -= upper_bound * share * (1.0 - value(self.probe, self.variance_before));
                unseen -= share;
            }
        }
        Ok((score >= bar).then_some(score))
    }
}
