//! Rating a guess by what could follow it: an expectimax search, with the net at its leaves.

use std::ops::ControlFlow::{self, Break, Continue};

use super::endgame::{Endgame, PERFECT_LAYOUTS};
use super::probe::{Node, Probe};
use super::strategy::{Depth, Strategy};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::count::Weight;
use crate::solver::model::Model;
use crate::solver::odds::Odds;
use crate::solver::sites::Site;

/// Chances smaller than this are rounding.
const TOLERANCE: f64 = 1e-10;

/// Opening a cell leads to about this many positions, so a share of fewer nodes cannot pay for it.
const BRANCHING: f64 = 4.0;

/// Below the first move, at most this many guesses are tried, each with at least this prior.
const MAX_INNER_GUESSES: usize = 3;
const INNER_MIN_PRIOR: f64 = 0.2;

/// A position with more nodes than this tries two more guesses, and less likely ones.
const WIDE_NODES: f64 = 60.0;

/// A position is searched to the end if it has no more than this many layouts for each node.
const LAYOUTS_PER_NODE: f64 = 10.0;

/// A guess, with the chance of winning the game by it.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub site: Site,
    pub win_chance: f64,
}

/// One count that a cell can show.
pub struct Outcome<'a> {
    pub count: u8,
    /// The chance that the cell is safe and shows it.
    pub chance: f64,
    /// The chance that it is safe and shows a higher one.
    pub higher: f64,
    pub position: Node<'a>,
}

#[derive(Debug)]
pub struct Lookahead {
    pub strategy: Strategy,
    pub model: Model,
    /// Memory for the positions on the way down.
    spare: Vec<(Probe, Odds)>,
}

impl Lookahead {
    pub fn new(strategy: Strategy) -> Self {
        Self { model: Model::new(strategy.net.clone()), strategy, spare: Vec::new() }
    }

    /// Returns the likeliest guesses, best first, as far as the budget allows. Dead cells are left
    /// out.
    pub fn shortlist(&mut self, node: &Node, budget: &mut Budget) -> Vec<Rated> {
        self.look(node, budget);
        let mut rated = Vec::new();
        for (site, _) in self.model.candidates(self.strategy.candidates, self.strategy.min_prior) {
            match self.rate(node, site, 0.0, budget) {
                Ok((win_chance, outcomes)) if outcomes > 1 => {
                    rated.push(Rated { site, win_chance })
                }
                Ok(_) => {}
                Err(Exhausted) => break,
            }
        }
        best_first(rated)
    }

    /// Searches the `guesses` that are close to the first, pass after pass, as far as the budget
    /// allows. It returns those that it searched, best first.
    pub fn deepen(
        &mut self,
        node: &Node,
        guesses: &[Rated],
        depth: Depth,
        budget: &mut Budget,
    ) -> Vec<Rated> {
        let mut finalists: Vec<Rated> = Vec::new();
        for (margin, nodes) in depth.schedule() {
            let ranked = if finalists.is_empty() { guesses } else { &finalists };
            let close = contenders(ranked, depth, margin);
            // A guess with no rival needs no search, but a deep one gives it a truer chance.
            let min_guesses = if depth.is_deep() && finalists.is_empty() { 1 } else { 2 };
            if close < min_guesses {
                break;
            }
            let searched = ranked[..close].iter().map(|&Rated { site, .. }| {
                Ok(Rated { site, win_chance: self.rate(node, site, nodes, budget)?.0 })
            });
            let Ok(mut searched) = searched.collect::<Result<Vec<_>, Exhausted>>() else { break };
            // The guesses that dropped out keep their distance from the one that led.
            let scale = searched[0].win_chance / ranked[0].win_chance;
            let dropped = finalists.iter().skip(close);
            searched.extend(dropped.map(|r| Rated { win_chance: r.win_chance * scale, ..*r }));
            finalists = best_first(searched);
        }
        finalists
    }

    /// Returns the chance of winning by opening `site`, and the number of counts that it can show.
    /// About `nodes` positions are judged, and at least the one after each count.
    pub fn rate(
        &mut self,
        node: &Node,
        site: Site,
        nodes: f64,
        budget: &mut Budget,
    ) -> Result<(f64, usize), Exhausted> {
        self.rate_against(node, site, nodes, 0.0, budget)
    }

    /// Rates a guess as [`Self::rate`] does, but cuts off once it cannot reach `alpha`. The chance
    /// that it then returns is only known to be below `alpha`.
    pub fn rate_against(
        &mut self,
        node: &Node,
        site: Site,
        nodes: f64,
        alpha: f64,
        budget: &mut Budget,
    ) -> Result<(f64, usize), Exhausted> {
        let (safety, mut total, mut outcomes) = (1.0 - node.risks[site], 0.0, 0);
        self.for_each_outcome(node, site, budget, |this, outcome, budget| {
            let share = nodes * outcome.chance / safety;
            total += outcome.chance * this.value(&outcome.position, share, budget)?;
            outcomes += 1;
            Ok(if total + outcome.higher + TOLERANCE < alpha { Break(()) } else { Continue(()) })
        })?;
        Ok((total.min(safety), outcomes))
    }

    /// Returns the chance of a win from a position.
    pub fn value(
        &mut self,
        node: &Node,
        nodes: f64,
        budget: &mut Budget,
    ) -> Result<f64, Exhausted> {
        let affordable = ((nodes * LAYOUTS_PER_NODE) as usize).min(PERFECT_LAYOUTS);
        let max_layouts = self.strategy.leaf_layouts.max(affordable);
        if nodes > 0.0
            && let Some(mut endgame) = Endgame::of(node, max_layouts, budget)
        {
            let (_, wins) = endgame.best(budget)?;
            return Ok(endgame.share(wins));
        }
        self.look(node, budget);
        let moves = if nodes < BRANCHING { Vec::new() } else { self.moves(nodes) };
        if moves.is_empty() {
            return Ok(self.model.value());
        }
        let share = (nodes - 1.0) / moves.len() as f64;
        moves.into_iter().try_fold(0.0, |best, site| {
            Ok(self.rate_against(node, site, share, best, budget)?.0.max(best))
        })
    }

    /// Returns the cells to try in the position last looked at: a safe one, or else the likeliest
    /// guesses.
    fn moves(&self, nodes: f64) -> Vec<Site> {
        if let Some(site) = self.model.best_safe_cell() {
            return vec![site];
        }
        if nodes < 2.0 * BRANCHING {
            return Vec::new();
        }
        let width = MAX_INNER_GUESSES + if nodes > WIDE_NODES { 2 } else { 0 };
        let max = ((nodes / BRANCHING) as usize).min(width);
        let min_prior = INNER_MIN_PRIOR * (WIDE_NODES / nodes).min(1.0);
        self.model.candidates(max, min_prior).into_iter().map(|(site, _)| site).collect()
    }

    pub fn look(&mut self, node: &Node, budget: &mut Budget) {
        self.model.look(node.knowledge, node.risks, Some(node.layouts), budget);
    }

    /// Visits the position after each count that `site` can show, from the lowest. A mine has none.
    pub fn for_each_outcome(
        &mut self,
        node: &Node,
        site: Site,
        budget: &mut Budget,
        mut visit: impl FnMut(&mut Self, Outcome, &mut Budget) -> Result<ControlFlow<()>, Exhausted>,
    ) -> Result<(), Exhausted> {
        let mut memory = self.spare.pop().unwrap_or_default();
        let (probe, odds) = &mut memory;
        let (fewest, safety) = (node.knowledge.need(site).unsigned_abs(), 1.0 - node.risks[site]);
        let mut unseen = safety;
        for count in fewest..=fewest + node.knowledge.room(site) {
            if unseen <= TOLERANCE * safety {
                break;
            }
            let layouts = probe.layouts(node, budget, |copy| copy.open(site, count))?;
            if !layouts.is_zero() {
                odds.weigh(&probe.knowledge, &mut probe.counter);
                odds.apply_proofs(&mut probe.knowledge);
                let (chance, knowledge) = (layouts.share_of(node.layouts), &probe.knowledge);
                unseen -= chance;
                let position = Node { knowledge, risks: &odds.risks, layouts };
                let outcome = Outcome { count, chance, higher: unseen.max(0.0), position };
                if visit(self, outcome, budget)?.is_break() {
                    break;
                }
            }
        }
        self.spare.push(memory);
        Ok(())
    }
}

/// Counts the first of the `ranked` guesses, and those that are close enough to be searched with it.
fn contenders(ranked: &[Rated], depth: Depth, margin: f64) -> usize {
    let is_close = |rated: &&Rated| rated.win_chance > (1.0 - margin) * ranked[0].win_chance;
    let close = ranked.iter().take(depth.finalists).take_while(is_close).count();
    // A lead often shrinks under a deep search, so the runner-up stays in every pass.
    if depth.is_deep() { close.max(2).min(ranked.len()) } else { close }
}

fn best_first(mut rated: Vec<Rated>) -> Vec<Rated> {
    rated.sort_by(|a, b| b.win_chance.total_cmp(&a.win_chance));
    rated
}
