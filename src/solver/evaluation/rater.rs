//! Rating any cell of a position, on the same scale as its best move.
//!
//! A cell that the guesser did not search is rated one move deep. That is scaled by what the search
//! did to the best move's chance, and never put above the best move. Cells with only interior round
//! them share one rating: one for an area's edge, and one for its inside.

use rustc_hash::FxHashMap;

use super::{Basis, RatedMove, noise};
use crate::solver::guess::endgame::{Endgame, PERFECT_LAYOUTS};
use crate::solver::guess::lookahead::{Lookahead, Rated};
use crate::solver::guess::probe::Node;
use crate::solver::guess::{Choice, Effort, SEARCH_STEPS, Strategy, fifty_fifties, search};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;
use crate::solver::{Budget, Solver};

/// The most steps for rating all the moves but the best.
const RATING_STEPS: u64 = 60_000_000;

pub struct Rater<'a> {
    knowledge: &'a Knowledge,
    risks: &'a [f64],
    /// `None` if the risks are estimates.
    node: Option<Node<'a>>,
    lookahead: &'a mut Lookahead,
    budget: &'a mut Budget,
    /// The budget that is kept back.
    reserve: u64,
    /// The budget's refusals before the rating began.
    refusals: u64,
    /// The move to make, and the position's chance.
    best: Option<Site>,
    pub win_chance: f64,
    /// A search of all the layouts of the position.
    endgame: Option<Endgame>,
    known: Known,
}

/// What has been worked out about single cells.
#[derive(Default)]
struct Known {
    /// The chances from a search, and those from looking one move ahead.
    searched: FxHashMap<Site, f64>,
    shallow: FxHashMap<Site, f64>,
    /// For each cell, the one that is rated in its place. It is filled when first needed.
    stand_ins: FxHashMap<Site, Site>,
}

impl Solver {
    /// Finds the chance of the position that was just counted. `safe` is the hinted cell, if known.
    pub(super) fn rater<'a>(&'a mut self, safe: Option<Site>, budget: &'a mut Budget) -> Rater<'a> {
        let refusals = budget.refusals();
        self.learn_proofs(budget);
        let choice = if self.knowledge.safe().next().is_none() { self.guess(budget) } else { None };
        let mut rater = Rater {
            knowledge: &self.knowledge,
            risks: &self.odds.risks,
            node: Node::new(&self.knowledge, &self.odds),
            lookahead: &mut self.guesser.lookahead,
            budget,
            reserve: 0,
            refusals,
            best: safe,
            win_chance: 1.0,
            endgame: None,
            known: Known::default(),
        };
        match choice {
            Some(choice) => rater.adopt(choice),
            None => rater.judge(),
        }
        rater.allow_for_fifty_fifties();
        rater.reserve = rater.budget.left().saturating_sub(RATING_STEPS);
        rater
    }
}

impl Rater<'_> {
    fn adopt(&mut self, Choice { best, shortlist, finalists, endgame, .. }: Choice) {
        (self.best, self.win_chance) = (Some(best.site), best.win_chance);
        self.endgame = endgame;
        self.known.searched.extend(finalists.iter().map(|rated| (rated.site, rated.win_chance)));
        self.known.shallow.extend(shortlist.iter().map(|rated| (rated.site, rated.win_chance)));
    }

    /// Finds the chance of a position that needs no guess yet.
    fn judge(&mut self) {
        let found = self.node.as_ref().and_then(|node| search(node, PERFECT_LAYOUTS, self.budget));
        if let Some((endgame, _, wins)) = found.filter(|(endgame, ..)| endgame.is_perfect()) {
            (self.win_chance, self.endgame) = (endgame.share(wins), Some(endgame));
        } else if self.knowledge.unknown_cells() > 0 {
            let layouts = self.node.as_ref().map(|node| node.layouts);
            self.lookahead.model.look(self.knowledge, self.risks, layouts, self.budget);
            self.win_chance = self.lookahead.model.value();
        }
    }

    /// Each undecidable fifty-fifty halves the best possible win chance, and costs nothing to try now.
    fn allow_for_fifty_fifties(&mut self) {
        let chains =
            if self.node.is_some() { fifty_fifties::chains(self.knowledge) } else { Vec::new() };
        self.win_chance = self.win_chance.min(fifty_fifties::ceiling(&chains));
        self.known
            .searched
            .extend(chains.into_iter().flatten().map(|site| (site, self.win_chance)));
    }

    pub fn is_cut_short(&self) -> bool {
        self.node.is_none() || self.budget.refusals() > self.refusals
    }

    /// Returns the basis of all that was rated, given that of the `model` on this board.
    pub fn basis(&self, model: Basis) -> Basis {
        if self.is_cut_short() {
            Basis::Rough
        } else if self.endgame.as_ref().is_some_and(Endgame::is_perfect)
            || self.knowledge.unknown_cells() == 0
        {
            Basis::Search
        } else {
            model
        }
    }

    /// Returns the `top` best moves together with those `asked` for, best first.
    pub fn moves(&mut self, top: usize, asked: &[Site]) -> Vec<RatedMove> {
        let mut moves = self.top(top);
        moves.extend(asked.iter().map(|&site| self.rate(site, 0.0)));
        self.sort(&mut moves);
        moves.dedup_by_key(|rated| rated.site);
        let as_move = |Rated { site, win_chance }| RatedMove {
            cell: self.knowledge.sites().cell(site),
            risk: self.risks[site],
            win_chance,
        };
        moves.into_iter().map(as_move).collect()
    }

    /// Returns the guess to make, and the others that a search has shown to be as good.
    pub fn best_guesses(&self) -> Vec<Site> {
        let searched = self.known.searched.iter();
        let ties = searched.filter(|&(_, &chance)| chance >= self.win_chance);
        self.best.into_iter().chain(ties.map(|(&site, _)| site)).collect()
    }

    /// If a guess seems worse than the best by more than the noise, sets the two side by side in a
    /// deep search, and rates the guess by that.
    pub fn look_again(&mut self, site: Site) {
        let Some(best) = self.best.filter(|&best| self.risks[best] > 0.0) else { return };
        let seems_worse =
            self.rate(site, 0.0).win_chance < (1.0 - noise(self.win_chance)) * self.win_chance;
        let is_open_to_doubt =
            self.endgame.is_none() && self.knowledge.state(site) == State::Unknown;
        let Some(node) = self.node.as_ref().filter(|_| seems_worse && is_open_to_doubt) else {
            return;
        };
        let depth = Strategy::new(Effort::Deep).depth(self.knowledge.unknown_cells());
        let pair = [best, site].map(|site| Rated { site, win_chance: self.win_chance });
        let search = |budget: &mut _| self.lookahead.deepen(node, &pair, depth, budget);
        if let [first, second] = self.budget.attempt(SEARCH_STEPS, search)[..] {
            let kept = if first.site == site { 1.0 } else { second.win_chance / first.win_chance };
            self.known.searched.insert(site, self.win_chance * kept);
        }
    }

    fn top(&mut self, top: usize) -> Vec<Rated> {
        if top == 0 {
            return Vec::new();
        }
        let mut sites: Vec<_> =
            self.knowledge.safe().chain(self.knowledge.unknown_sites()).collect();
        sites.sort_unstable_by_key(|&site| self.precedence(site));
        let mut moves: Vec<_> = sites.iter().take(top).map(|&site| self.rate(site, 0.0)).collect();
        let mut alpha = moves.iter().map(|rated| rated.win_chance).fold(1.0, f64::min);
        for &site in sites.iter().skip(top) {
            // No move wins more often than it is safe, or than the best move does.
            if alpha >= self.win_chance.min(1.0 - self.risks[site]) {
                break;
            }
            moves.extend(Some(self.rate(site, alpha)).filter(|rated| rated.win_chance > alpha));
            if moves.len() > top + top / 8 {
                self.sort(&mut moves);
                moves.truncate(top);
                alpha = moves[top - 1].win_chance;
            }
        }
        self.sort(&mut moves);
        moves.truncate(top);
        moves
    }

    fn sort(&self, moves: &mut [Rated]) {
        moves.sort_unstable_by(|a, b| {
            b.win_chance
                .total_cmp(&a.win_chance)
                .then_with(|| self.precedence(a.site).cmp(&self.precedence(b.site)))
        });
    }

    /// Returns the order among moves of equal worth.
    fn precedence(&self, site: Site) -> (bool, u64, Site) {
        (Some(site) != self.best, self.risks[site].to_bits(), site)
    }

    /// Rates a cell. The work stops early, with too low a chance, once that cannot reach `alpha`.
    fn rate(&mut self, site: Site, alpha: f64) -> Rated {
        let win_chance = match self.knowledge.state(site) {
            State::Mine => 0.0,
            State::Unknown if Some(site) != self.best => {
                let chance =
                    self.guess_chance(site, alpha).unwrap_or_else(|| self.rough_chance(site));
                chance.min(self.win_chance).min(1.0 - self.risks[site])
            }
            _ => self.win_chance,
        };
        Rated { site, win_chance }
    }

    /// Returns the chance of a guess that is not the best, if the budget allows.
    fn guess_chance(&mut self, site: Site, alpha: f64) -> Option<f64> {
        if self.is_cut_short() {
            return None;
        }
        if let Some(endgame) = &mut self.endgame {
            let steps = self.budget.left().saturating_sub(self.reserve);
            let alpha = ((alpha * endgame.layouts() as f64) as usize).saturating_sub(1);
            let wins =
                self.budget.lend(steps, |budget| endgame.wins_above(site, alpha, budget)).ok()?;
            return Some(endgame.share(wins));
        }
        let stand_in = self.stand_in(site)?;
        if let Some(&chance) = [site, stand_in].iter().find_map(|it| self.known.searched.get(it)) {
            return Some(chance);
        }
        let correction = self.correction()?;
        // A chance that many cells share is worth knowing in full.
        let alpha = if stand_in == site { alpha / correction } else { 0.0 };
        Some(self.shallow_chance(stand_in, alpha)? * correction)
    }

    /// Returns the factor by which the search changed the best guess's one-move rating. The net's
    /// error is much the same for the other guesses, so they are scaled by it too.
    fn correction(&mut self) -> Option<f64> {
        let Some(best) = self.best.filter(|&best| self.risks[best] > 0.0) else { return Some(1.0) };
        Some(self.win_chance / self.shallow_chance(best, 0.0)?.max(f64::MIN_POSITIVE))
    }

    fn shallow_chance(&mut self, site: Site, alpha: f64) -> Option<f64> {
        if let Some(&chance) = self.known.shallow.get(&site) {
            return Some(chance);
        }
        let (node, steps) = (self.node.as_ref()?, self.budget.left().saturating_sub(self.reserve));
        let rate = |budget: &mut _| self.lookahead.rate_against(node, site, 0.0, alpha, budget);
        let (chance, _) = self.budget.lend(steps, rate).ok()?;
        self.known.shallow.extend((chance >= alpha).then_some((site, chance)));
        Some(chance)
    }

    fn stand_in(&mut self, site: Site) -> Option<Site> {
        if self.known.stand_ins.is_empty() {
            self.lookahead.look(self.node.as_ref()?, self.budget);
            self.known.stand_ins.extend(self.lookahead.model.extractor.stand_ins(self.knowledge));
        }
        self.known.stand_ins.get(&site).copied()
    }

    /// Estimates a guess's win chance by assuming that guesses differ only in their risks.
    fn rough_chance(&self, site: Site) -> f64 {
        let best_safety = self.best.map_or(1.0, |best| 1.0 - self.risks[best]);
        self.win_chance * (1.0 - self.risks[site]) / best_safety
    }
}
