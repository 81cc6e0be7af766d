//! A position as an example for the trainer to learn from.

use std::ops::ControlFlow;

use super::guess::lookahead::{Lookahead, Rated};
use super::guess::probe::Node;
use super::guess::{Choice, search};
use super::model::features::Features;
use super::sites::Site;
use super::{Budget, Solver};
use crate::board::{Cell, Position};

/// A position with a safe cell is searched if it has no more layouts than this.
const CHEAP_LAYOUTS: usize = 200;

pub struct Example {
    pub features: Features,
    /// The chance of a win, if a search found it.
    pub searched: Option<f64>,
    pub is_stuck: bool,
    /// The guesses that were weighed, best first, if they were asked for and no cell is safe.
    pub guesses: Vec<Guess>,
    /// Unless it was searched: each position that the best guess can lead to, with its chance.
    pub outcomes: Vec<(f32, Features)>,
}

#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: Cell,
    /// Its place in [`Features::cells`], unless another cell stands for it.
    pub place: Option<usize>,
    pub win_chance: f64,
}

impl Solver {
    /// Makes an example of a position, unless its odds are estimates or no cell is unknown.
    pub(crate) fn example(&mut self, position: &Position, with_guesses: bool) -> Option<Example> {
        let make = |solver: &mut Self, budget: &mut _| solver.make_example(with_guesses, budget);
        self.answer(position, &mut self.budget(), make).ok()?
    }

    fn make_example(&mut self, with_guesses: bool, budget: &mut Budget) -> Option<Example> {
        self.learn_proofs(budget);
        let is_stuck = self.knowledge.safe().next().is_none();
        let choice = if is_stuck && with_guesses { Some(self.guess(budget)?) } else { None };
        let node = Node::new(&self.knowledge, &self.odds)
            .filter(|node| node.knowledge.unknown_cells() > 0)?;
        let lookahead = &mut self.guesser.lookahead;
        lookahead.look(&node, budget);
        let features = lookahead.model.extractor.features.clone();
        let guesses = choice.iter().flat_map(|choice| guesses(choice, &node, lookahead)).collect();
        let (searched, outcomes) = match choice {
            Some(Choice { best, endgame: Some(_), .. }) => (Some(best.win_chance), Vec::new()),
            Some(Choice { best, .. }) => (None, outcomes(best.site, &node, lookahead, budget)?),
            None => (searched_chance(&node, budget), Vec::new()),
        };
        Some(Example { features, searched, is_stuck, guesses, outcomes })
    }
}

/// Lists the guesses that were rated. `node` must be the last position that `lookahead` looked at.
fn guesses(choice: &Choice, node: &Node, lookahead: &Lookahead) -> Vec<Guess> {
    let as_guess = |&Rated { site, win_chance }: &Rated| {
        let place = lookahead.model.extractor.cells.iter().position(|cell| cell.site == site);
        Guess { cell: node.knowledge.sites().cell(site), place, win_chance }
    };
    let others = choice.shortlist.iter().filter(|rated| rated.site != choice.best.site);
    [&choice.best].into_iter().chain(others).map(as_guess).collect()
}

fn outcomes(
    guess: Site,
    node: &Node,
    lookahead: &mut Lookahead,
    budget: &mut Budget,
) -> Option<Vec<(f32, Features)>> {
    let mut outcomes = Vec::new();
    let visited = lookahead.for_each_outcome(node, guess, budget, |lookahead, outcome, budget| {
        lookahead.look(&outcome.position, budget);
        outcomes.push((outcome.chance as f32, lookahead.model.extractor.features.clone()));
        Ok(ControlFlow::Continue(()))
    });
    visited.ok().map(|()| outcomes)
}

fn searched_chance(node: &Node, budget: &mut Budget) -> Option<f64> {
    let (endgame, _, wins) = search(node, CHEAP_LAYOUTS, budget)?;
    Some(endgame.share(wins))
}
