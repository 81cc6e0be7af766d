//! What a guess could lead to, which tells its luck from its merit.

use std::ops::ControlFlow;

use crate::board::{Cell, Position};
use crate::solver::guess::endgame::PERFECT_LAYOUTS;
use crate::solver::guess::lookahead::Lookahead;
use crate::solver::guess::probe::Node;
use crate::solver::guess::search;
use crate::solver::sites::Site;
use crate::solver::{Budget, Solver};

/// The chances of a win round one guess.
#[derive(Clone, Debug)]
pub enum Outcomes {
    /// A full search gave the win chance of the position, and of the chosen guess.
    Searched { before: f64, chosen: f64 },
    /// Each count has the chance that the cell shows it, and the net's win chance after that.
    Modelled([(f64, f64); 9]),
}

impl Outcomes {
    /// Returns the chance of a win once the guess is chosen.
    pub fn win_chance(&self) -> f64 {
        match self {
            Self::Searched { chosen, .. } => *chosen,
            Self::Modelled(by_count) => by_count.iter().map(|(chance, value)| chance * value).sum(),
        }
    }

    /// Conditions the chances on the cell being safe, as a protected first open on a `blank` board
    /// is.
    pub fn given_safe(self, blank: &Position) -> Self {
        let safety = 1.0 - blank.mines() as f64 / blank.size().area() as f64;
        match self {
            Self::Searched { before, chosen } => {
                Self::Searched { before: before / safety, chosen: chosen / safety }
            }
            Self::Modelled(by_count) => {
                Self::Modelled(by_count.map(|(chance, value)| (chance / safety, value)))
            }
        }
    }
}

impl Solver {
    /// Finds what opening a covered `cell` could lead to. It returns `None` unless the odds are
    /// exact.
    pub(crate) fn outcomes(
        &mut self,
        position: &Position,
        cell: Cell,
        budget: &mut Budget,
    ) -> Option<Outcomes> {
        let found = self.answer(position, budget, |solver, budget| {
            solver.learn_proofs(budget);
            let node = Node::new(&solver.knowledge, &solver.odds)?;
            let site = node.knowledge.sites().site(cell);
            if node.knowledge.unknown_cells() == 0 {
                return Some(Outcomes::Searched { before: 1.0, chosen: 1.0 - node.risks[site] });
            }
            match search(&node, PERFECT_LAYOUTS, budget) {
                Some((mut endgame, best, wins)) if endgame.is_perfect() => {
                    let is_best = site == best || node.risks[site] == 0.0;
                    let chosen =
                        if is_best { wins } else { endgame.wins_with(site, budget).ok()? };
                    let [before, chosen] = [wins, chosen].map(|wins| endgame.share(wins));
                    Some(Outcomes::Searched { before, chosen })
                }
                _ => modelled(&mut solver.guesser.lookahead, &node, site, budget),
            }
        });
        found.ok()?
    }
}

fn modelled(
    lookahead: &mut Lookahead,
    node: &Node,
    site: Site,
    budget: &mut Budget,
) -> Option<Outcomes> {
    let mut by_count = [(0.0, 0.0); 9];
    let visited = lookahead.for_each_outcome(node, site, budget, |lookahead, outcome, budget| {
        let value = lookahead.value(&outcome.position, 0.0, budget)?;
        by_count[usize::from(outcome.count)] = (outcome.chance, value);
        Ok(ControlFlow::Continue(()))
    });
    visited.ok().map(|()| Outcomes::Modelled(by_count))
}
