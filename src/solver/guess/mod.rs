//! Choosing the guess that is most likely to win the game.

mod endgame;
mod evaluate;
mod fifty_fifties;
mod future_fifty_fifties;
mod layouts;
mod lookahead;
mod probe;

use super::budget::Budget;
use super::count::Counter;
use super::knowledge::Knowledge;
use super::odds::Odds;
use super::sites::Site;
use endgame::MOST_LAYOUTS;
use future_fifty_fifties::Futures;
use layouts::MOST_CELLS;
use probe::{Probe, Root};

/// The most steps for one search of an endgame.
const SEARCH_STEPS: u64 = 20_000_000;

/// Why a guess was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motive {
    /// It is part of a fifty-fifty that no count can decide, or else it is safe.
    CoinFlip,
    /// It starts the best play in a part of the board that the rest has no bearing on.
    Sealed,
    /// It starts the best play found over all layouts, which wins so many of them.
    Endgame { wins: usize, layouts: usize },
    /// It has the best chance of surviving this move and the next.
    Lookahead,
    /// It has the lowest risk; nothing more could be worked out.
    Safest,
}

/// Working memory for guessing.
#[derive(Debug, Default)]
pub struct Guesser {
    probe: Probe,
}

impl Guesser {
    /// The cell to open when none is proved safe. `counter` and `odds` are of this position.
    pub fn guess(
        &mut self,
        knowledge: &Knowledge,
        counter: &Counter,
        odds: &Odds,
        budget: &mut Budget,
    ) -> Option<(Site, Motive)> {
        let safest = safest(knowledge, &odds.risks)?;
        let chosen = odds.layouts.and_then(|layouts| {
            let root = Root { knowledge, risks: &odds.risks, layouts };
            fifty_fifties::in_chain(knowledge)
                .map(|site| (site, Motive::CoinFlip))
                .or_else(|| in_sealed_region(knowledge, counter, budget))
                .or_else(|| self.in_open_play(&root, counter, budget))
        });
        chosen.or(Some((safest, Motive::Safest)))
    }

    fn in_open_play(
        &mut self,
        root: &Root,
        counter: &Counter,
        budget: &mut Budget,
    ) -> Option<(Site, Motive)> {
        let futures = budget.lend(budget.left() / 2, |share| {
            future_fifty_fifties::find(root, &mut self.probe, share)
        });
        match futures {
            Futures::Free(site) => Some((site, Motive::CoinFlip)),
            Futures::Influence(influence) => in_endgame(root, counter, budget).or_else(|| {
                Some((
                    lookahead::best(root, &influence, &mut self.probe, budget)?,
                    Motive::Lookahead,
                ))
            }),
        }
    }
}

/// The cell of lowest risk; among equals, the one most likely to be a zero.
fn safest(knowledge: &Knowledge, risks: &[f64]) -> Option<Site> {
    knowledge
        .unknown_sites()
        .min_by_key(|&site| (risks[site].to_bits(), knowledge.ring(site).count_ones()))
}

/// A region with a fixed number of mines and no other unknown cell beside it is a game of its own.
fn in_sealed_region(
    knowledge: &Knowledge,
    counter: &Counter,
    budget: &mut Budget,
) -> Option<(Site, Motive)> {
    let is_sealed = |cells: &[Site]| {
        cells.len() <= MOST_CELLS
            && cells
                .iter()
                .flat_map(|&cell| knowledge.unknown_around(cell))
                .all(|n| cells.contains(&n))
    };
    let regions = counter.regions_of_fixed_total();
    let mut sealed =
        regions.filter(|(cells, _)| is_sealed(cells) && cells.len() < knowledge.unknown_cells());
    sealed.find_map(|(cells, mines)| {
        Some((search(knowledge, (&cells, mines), budget)?.0, Motive::Sealed))
    })
}

fn in_endgame(root: &Root, counter: &Counter, budget: &mut Budget) -> Option<(Site, Motive)> {
    let knowledge = root.knowledge;
    if knowledge.unknown_cells() > MOST_CELLS || root.layouts.to_f64() > MOST_LAYOUTS as f64 {
        return None;
    }
    let interior = knowledge.unknown_sites().filter(|&site| !knowledge.touches_a_count(site));
    let cells: Vec<_> = counter.frontier_cells().chain(interior).collect();
    search(knowledge, (&cells, knowledge.mines_left() as usize), budget)
}

fn search(
    knowledge: &Knowledge,
    region: (&[Site], usize),
    budget: &mut Budget,
) -> Option<(Site, Motive)> {
    budget.lend(SEARCH_STEPS.min(budget.left() / 2), |budget| {
        let layouts = layouts::list(knowledge, region, MOST_LAYOUTS, budget).ok()?;
        let (site, wins) = endgame::best(knowledge, region.0, &layouts, budget).ok()?;
        Some((site, Motive::Endgame { wins, layouts: layouts.len() }))
    })
}
