//! Choosing the guess that is most likely to win the game.

pub mod endgame;
pub mod fifty_fifties;
pub mod lookahead;
pub mod probe;
mod strategy;

#[cfg(feature = "training")]
pub use strategy::Depth;
pub use strategy::{Effort, Strategy};

use super::budget::Budget;
use super::count::Counter;
use super::knowledge::Knowledge;
use super::odds::Odds;
use super::sites::Site;
use endgame::{Endgame, MAX_CELLS, PERFECT_LAYOUTS};
use lookahead::{Lookahead, Rated};
use probe::{Node, Probe};

/// The most steps for one search of an endgame.
pub const SEARCH_STEPS: u64 = 20_000_000;

/// Why a guess was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuessKind {
    /// It is part of a fifty-fifty that no count can decide, or else it is safe.
    FiftyFifty,
    /// It starts the best play in a part of the board that the rest has no bearing on.
    Sealed,
    /// It starts the best play found over all layouts, which wins so many of them.
    Endgame { wins: usize, layouts: usize },
    /// The evaluation gives it the best chance of a win.
    Lookahead,
    /// It has the lowest risk; nothing more could be worked out.
    Safest,
}

/// The best guess, and what was learned on the way to it.
#[derive(Debug)]
pub struct Choice {
    pub best: Rated,
    pub kind: GuessKind,
    /// The guesses that were rated one move deep, best first.
    pub shortlist: Vec<Rated>,
    /// The guesses that were then searched deeper, best first.
    pub finalists: Vec<Rated>,
    /// The search of all layouts that `best` has its chance from, if it has.
    pub endgame: Option<Endgame>,
}

impl Choice {
    fn new(site: Site, win_chance: f64, kind: GuessKind) -> Self {
        let best = Rated { site, win_chance };
        Self { best, kind, shortlist: Vec::new(), finalists: Vec::new(), endgame: None }
    }
}

/// Working memory for guessing.
#[derive(Debug)]
pub struct Guesser {
    pub lookahead: Lookahead,
    probe: Probe,
}

impl Guesser {
    pub fn new(strategy: Strategy) -> Self {
        Self { lookahead: Lookahead::new(strategy), probe: Probe::default() }
    }

    /// Chooses the cell to open when none is proved safe, unless the budget allows no thought.
    /// `counter` must have counted this position.
    pub fn guess(&mut self, node: &Node, counter: &Counter, budget: &mut Budget) -> Option<Choice> {
        let chains = fifty_fifties::chains(node.knowledge);
        let in_chain = chains.first().map(|chain| (chain[0], GuessKind::FiftyFifty));
        let forced = in_chain.or_else(|| self.forced(node, counter, budget));
        let max_layouts = self.lookahead.strategy.endgame_layouts;
        let limit = if forced.is_some() { PERFECT_LAYOUTS.min(max_layouts) } else { max_layouts };
        if let Some((endgame, site, wins)) = self.search_endgame(node, limit, budget) {
            let layouts = endgame.layouts();
            let (site, kind) = forced.unwrap_or((site, GuessKind::Endgame { wins, layouts }));
            let choice = Choice::new(site, endgame.share(wins), kind);
            return Some(Choice { endgame: Some(endgame), ..choice });
        }
        let Some((site, kind)) = forced else { return self.look_ahead(node, budget) };
        let mut choice = self.rated(node, site, kind, budget)?;
        choice.best.win_chance = choice.best.win_chance.min(fifty_fifties::ceiling(&chains));
        Some(choice)
    }

    /// Searches an endgame as [`search`] does, but past [`PERFECT_LAYOUTS`] the strategy limits the
    /// moves that are tried.
    fn search_endgame(
        &mut self,
        node: &Node,
        limit: usize,
        budget: &mut Budget,
    ) -> Option<(Endgame, Site, usize)> {
        let Strategy { endgame_rated, endgame_safest, endgame_width, search_steps, .. } =
            self.lookahead.strategy;
        budget.attempt(search_steps, |budget| {
            let mut endgame = Endgame::of(node, limit, budget)?.with_width(endgame_width);
            let (site, wins) = if endgame.layouts() <= PERFECT_LAYOUTS {
                endgame.best(budget).ok()?
            } else {
                let shortlist = self.lookahead.shortlist(node, budget);
                let mut sites: Vec<_> =
                    shortlist.iter().take(endgame_rated).map(|it| it.site).collect();
                let mut safest = endgame.first_moves(budget);
                safest.truncate(endgame_safest);
                safest.retain(|site| !sites.contains(site));
                sites.extend(safest);
                endgame.best_among(&sites, budget)?
            };
            Some((endgame, site, wins))
        })
    }

    /// Chooses the safest cell, for when the odds are estimates or the budget is spent.
    pub fn quick_guess(
        &mut self,
        knowledge: &Knowledge,
        odds: &Odds,
        budget: &mut Budget,
    ) -> Option<Choice> {
        let site = safest(knowledge, &odds.risks)?;
        self.lookahead.model.look(knowledge, &odds.risks, odds.layouts, budget);
        let win_chance = self.lookahead.model.value().min(1.0 - odds.risks[site]);
        Some(Choice::new(site, win_chance, GuessKind::Safest))
    }

    /// Finds a guess, other than a fifty-fifty chain's, that can be shown to be as good as any.
    fn forced(
        &mut self,
        node: &Node,
        counter: &Counter,
        budget: &mut Budget,
    ) -> Option<(Site, GuessKind)> {
        if let Some(site) =
            in_sealed_region(node.knowledge, counter, &self.lookahead.strategy, budget)
        {
            return Some((site, GuessKind::Sealed));
        }
        let free = |share: &mut _| fifty_fifties::free_guess(node, &mut self.probe, share);
        Some((budget.lend(budget.left() / 2, free)?, GuessKind::FiftyFifty))
    }

    fn look_ahead(&mut self, node: &Node, budget: &mut Budget) -> Option<Choice> {
        let shortlist = self.lookahead.shortlist(node, budget);
        let depth = self.lookahead.strategy.depth(node.knowledge.unknown_cells());
        let finalists = budget.attempt(self.lookahead.strategy.search_steps, |share| {
            self.lookahead.deepen(node, &shortlist, depth, share)
        });
        match finalists.first().or(shortlist.first()) {
            Some(&best) => Some(Choice {
                best,
                kind: GuessKind::Lookahead,
                shortlist,
                finalists,
                endgame: None,
            }),
            None => {
                self.rated(node, safest(node.knowledge, node.risks)?, GuessKind::Safest, budget)
            }
        }
    }

    fn rated(
        &mut self,
        node: &Node,
        site: Site,
        kind: GuessKind,
        budget: &mut Budget,
    ) -> Option<Choice> {
        Some(Choice::new(site, self.lookahead.rate(node, site, 0.0, budget).ok()?.0, kind))
    }
}

/// Returns the cell of lowest risk and, among equals, the one most likely to be a zero.
fn safest(knowledge: &Knowledge, risks: &[f64]) -> Option<Site> {
    knowledge.unknown_sites().min_by_key(|&site| (risks[site].to_bits(), knowledge.room(site)))
}

/// Searches every play in a position of at most `limit` layouts, for the best cell and its wins.
pub fn search(node: &Node, limit: usize, budget: &mut Budget) -> Option<(Endgame, Site, usize)> {
    budget.attempt(SEARCH_STEPS, |budget| {
        let mut endgame = Endgame::of(node, limit, budget)?;
        let (site, wins) = endgame.best(budget).ok()?;
        Some((endgame, site, wins))
    })
}

/// A region with a fixed number of mines and no other unknown cell beside it is a game of its own.
fn in_sealed_region(
    knowledge: &Knowledge,
    counter: &Counter,
    strategy: &Strategy,
    budget: &mut Budget,
) -> Option<Site> {
    let is_sealed = |cells: &[Site]| {
        cells.len() <= MAX_CELLS
            && cells
                .iter()
                .flat_map(|&cell| knowledge.unknown_around(cell))
                .all(|n| cells.contains(&n))
    };
    let regions = counter.regions_of_fixed_total();
    let mut sealed =
        regions.filter(|(cells, _)| is_sealed(cells) && cells.len() < knowledge.unknown_cells());
    sealed.find_map(|(cells, mines)| {
        budget.attempt(SEARCH_STEPS, |budget| {
            let layouts =
                endgame::list(knowledge, &cells, mines, strategy.endgame_layouts, budget).ok()?;
            let endgame = Endgame::new(knowledge, cells, &layouts, budget).ok()?;
            Some(endgame.with_width(strategy.endgame_width).best(budget).ok()?.0)
        })
    })
}
