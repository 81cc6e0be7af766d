//! Scoring a guess by what could follow it.

use super::probe::{Outlook, Probe, Root, is_dead};
use super::tune;
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

pub struct Candidate {
    site: Site,
    safety: f64,
    /// The factor for the fifty-fifties that opening it would avoid.
    bonus: f64,
}

/// The cell with the best score, unless every candidate is dead or the budget allows none.
pub fn best(
    root: &Root,
    risks: &[f64],
    influence: &[f64],
    probes: &mut [Probe],
    budget: &mut Budget,
) -> Option<Site> {
    let candidates = candidates(root.knowledge, risks, Some(influence), tune("CAND", 0.85));
    let deep = tune("DEEP", 0.0);
    let mut scored = Vec::new();
    let mut bar = 0.0f64;
    for candidate in &candidates {
        match score(root, candidate, bar * (1.0 - deep), &mut probes[..1], budget) {
            Ok(Some(score)) => {
                bar = bar.max(score);
                scored.push((score, candidate));
            }
            Ok(None) => {}
            Err(Exhausted) => break,
        }
    }
    scored.retain(|&(score, _)| score >= bar * (1.0 - deep) - 1e-12);
    scored.sort_by(|a, b| ((b.0 * 1e11) as u64).cmp(&((a.0 * 1e11) as u64)));
    scored.truncate(tune("DEEPN", 4.0) as usize);
    let mut best = scored.first()?.1.site;
    if deep > 0.0 && scored.len() > 1 {
        let mut bar = 0.0;
        for (_, candidate) in scored {
            if let Ok(Some(score)) = score(root, candidate, bar + 1e-12, probes, budget) {
                (bar, best) = (score, candidate.site);
            }
        }
    }
    Some(best)
}

fn candidates(
    knowledge: &Knowledge,
    risks: &[f64],
    influence: Option<&[f64]>,
    share: f64,
) -> Vec<Candidate> {
    let on_frontier = |site| knowledge.around(site, State::Open).next().is_some();
    let mut seen_plain = [false; 9];
    let mut candidates = Vec::new();
    for site in
        knowledge.unknown_sites().filter(|&site| risks[site] < 1.0 && !is_dead(knowledge, site))
    {
        let safety = 1.0 - risks[site];
        let saved = influence.map_or(0.0, |influence| influence[site].min(risks[site]).min(safety));
        let neighbours = knowledge.ring(site).count_ones() as usize;
        let plain = !on_frontier(site)
            && knowledge.unknown_around(site).filter(|&n| on_frontier(n)).count()
                < tune("ADJ", 2.0) as usize;
        if plain && neighbours > 3 && std::mem::replace(&mut seen_plain[neighbours], true) {
            continue;
        }
        candidates.push(Candidate {
            site,
            safety,
            bonus: 1.0 + tune("INFL", 0.9) * saved / safety,
        });
    }
    candidates.sort_by(|a, b| (b.safety * b.bonus).total_cmp(&(a.safety * a.bonus)));
    let least = candidates.first().map_or(0.0, |best| best.safety * best.bonus * share);
    candidates.retain(|candidate| candidate.safety * candidate.bonus >= least);
    candidates
}

/// A candidate's score; `None` if it is dead, or as soon as it cannot reach `bar`.
fn score(
    root: &Root,
    candidate: &Candidate,
    bar: f64,
    probes: &mut [Probe],
    budget: &mut Budget,
) -> Result<Option<f64>, Exhausted> {
    let Candidate { site, safety, bonus } = *candidate;
    let (probe, deeper) = probes.split_first_mut().unwrap();
    let known = -root.knowledge.need(site) as u8;
    let (mut unseen, mut sum) = (safety, 0.0);
    for count in known..=known + root.knowledge.ring(site).count_ones() as u8 {
        if (sum + unseen) * bonus < bar {
            return Ok(None);
        }
        if unseen < 1e-4 {
            sum += unseen * 0.9;
            break;
        }
        let chance = probe.chance(root, budget, |knowledge| knowledge.open(site, count))?;
        if chance > safety * (1.0 - 1e-9) {
            return Ok(None);
        }
        if chance > 0.0 {
            let outlook = probe.outlook();
            let mut worth = worth(outlook);
            if !deeper.is_empty() && outlook.best < 1.0 {
                worth = if chance < 0.01 {
                    worth * worth
                } else {
                    deepen(probe, deeper, budget)?.unwrap_or(worth)
                };
                worth = worth.powf(tune("DPOW", 1.0));
            }
            sum += chance * worth;
            unseen -= chance;
        }
    }
    Ok(Some(sum * bonus).filter(|&score| score >= bar))
}

fn deepen(
    probe: &Probe,
    deeper: &mut [Probe],
    budget: &mut Budget,
) -> Result<Option<f64>, Exhausted> {
    let knowledge = &probe.knowledge;
    let mut risks =
        vec![probe.counter.interior_risk(knowledge).unwrap_or(0.0); knowledge.sites().len()];
    probe.counter.frontier_risks().for_each(|(site, risk)| risks[site] = risk);
    let root = Root { knowledge, layouts: probe.layouts };
    let mut best = None;
    for candidate in
        candidates(knowledge, &risks, None, 0.92).iter().take(tune("DEEPK", 5.0) as usize)
    {
        best = score(&root, candidate, best.unwrap_or(0.0), deeper, budget)?.or(best);
    }
    Ok(best)
}

fn worth(Outlook { best, second, free }: Outlook) -> f64 {
    let blend = tune("BLEND", 0.2);
    let stuck = [tune("S0", 0.001), tune("S1", 0.0), tune("S2", 0.0), 0.0][free.min(3)];
    ((1.0 - blend) * best + blend * second).powf(tune("POW", 1.0)) * (1.0 - stuck)
}
