//! What the trainer needs to know of a position.

use super::guess::lookahead::Rated;
use super::guess::probe::Root;
use super::guess::{Choice, search};
use super::model::features::Features;
use super::{Budget, Solver};
use crate::board::{Cell, Position};

/// A position with a safe cell is searched if it has no more layouts than this.
const CHEAP_LAYOUTS: usize = 200;

pub struct Lesson {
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
    /// `None` if the odds are not exact, or nothing is left to find out.
    pub(crate) fn lesson(&mut self, position: &Position, with_guesses: bool) -> Option<Lesson> {
        let found = self.answer(position, &mut Budget::new(self.budget), |solver, budget| {
            solver.learn_proofs(budget);
            let is_stuck = solver.knowledge.safe().next().is_none();
            let choice = if is_stuck && with_guesses { Some(solver.guess(budget)?) } else { None };
            let root = Root::new(&solver.knowledge, &solver.odds)
                .filter(|root| root.knowledge.unknown_cells() > 0)?;
            solver.guesser.lookahead.look(&root, budget);
            let features = solver.guesser.lookahead.model.extractor.features.clone();
            let mut lesson = Lesson {
                features,
                searched: None,
                is_stuck,
                guesses: Vec::new(),
                outcomes: Vec::new(),
            };
            match choice {
                Some(choice) => solver.add_guesses(&mut lesson, choice, budget)?,
                None => {
                    let found = search(&root, CHEAP_LAYOUTS, budget);
                    lesson.searched =
                        found.map(|(endgame, _, wins)| wins as f64 / endgame.layouts() as f64);
                }
            }
            Some(lesson)
        });
        found.ok()?
    }

    fn add_guesses(
        &mut self,
        lesson: &mut Lesson,
        choice: Choice,
        budget: &mut Budget,
    ) -> Option<()> {
        let (lookahead, root) =
            (&mut self.guesser.lookahead, Root::new(&self.knowledge, &self.odds)?);
        let as_guess = |&Rated { site, win_chance }: &Rated| {
            let place = lookahead.model.extractor.cells.iter().position(|cell| cell.site == site);
            Guess { cell: root.knowledge.sites().cell(site), place, win_chance }
        };
        let others = choice.shortlist.iter().filter(|rated| rated.site != choice.best.site);
        lesson.guesses = [&choice.best].into_iter().chain(others).map(as_guess).collect();
        if choice.endgame.is_some() {
            lesson.searched = Some(choice.best.win_chance);
            return Some(());
        }
        let visited = lookahead.for_each_outcome(
            &root,
            choice.best.site,
            budget,
            |lookahead, outcome, budget| {
                lookahead.look(&outcome.position, budget);
                lesson
                    .outcomes
                    .push((outcome.chance as f32, lookahead.model.extractor.features.clone()));
                Ok(())
            },
        );
        visited.ok()
    }
}
