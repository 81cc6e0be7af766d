//! What the net should have said about each position of a line.

use super::games::Line;
use super::gradient::Gradient;
use crate::players::Mean;
use crate::solver::example::Example;
use crate::solver::model::net::{Activations, Net};

/// A guess that wins this share less often than the best is e times less often called the best.
const TEMPERATURE: f64 = 0.006;

/// Slopes of a cell's promise smaller than this are not worth following.
const NEGLIGIBLE: f32 = 2e-4;

/// Temporal-difference learning: each position learns from the value of the next.
pub struct Learner<'a> {
    net: &'a Net,
    /// The share of the next position's error that is passed back too.
    lambda: f64,
    activations: Activations,
    pub gradient: Gradient<'a>,
    /// Of the values.
    pub squared_error: Mean,
}

impl<'a> Learner<'a> {
    pub fn new(net: &'a Net, lambda: f64) -> Self {
        let (activations, squared_error) = Default::default();
        Self { net, lambda, activations, gradient: Gradient::new(net), squared_error }
    }

    pub fn learn(&mut self, line: &Line) {
        // The next position's value, and by how much its own target exceeded that.
        let mut next = line.won.then_some((1.0, 0.0));
        for step in line.steps.iter().rev() {
            let target = self.target(step, next);
            let value = self.net.value(&step.features, &mut self.activations);
            let error = target.map_or(0.0, |target| target - value);
            if target.is_some() {
                // Like a binomial likelihood, but gentler near 0 and 1.
                let slope = -error / ((value + 0.1) * (1.1 - value));
                self.gradient.add_value(&step.features, &self.activations, slope);
                self.squared_error += error * error;
            }
            next = Some(step.searched.map_or((value, error), |searched| (searched, 0.0)));
            self.learn_promise(step);
        }
    }

    /// After a guess the next value is not the one that turned up but the mean over all that could.
    fn target(&mut self, step: &Example, next: Option<(f64, f64)>) -> Option<f64> {
        if step.searched.is_some() {
            return step.searched;
        } else if step.outcomes.is_empty() {
            return next.map(|(value, error)| value + self.lambda * error);
        }
        let outcomes = step.outcomes.iter();
        let mean: f64 = outcomes
            .map(|(chance, features)| {
                f64::from(*chance) * self.net.value(features, &mut self.activations)
            })
            .sum();
        Some(mean + next.map_or(0.0, |(_, error)| self.lambda * error))
    }

    /// Cross-entropy between the softmax of the cells' promise and that of the guesses' chances.
    fn learn_promise(&mut self, step: &Example) {
        let Some(best) =
            step.guesses.first().filter(|best| best.place.is_some() && best.win_chance > 0.0)
        else {
            return;
        };
        let cells = &step.features.cells;
        let mut slopes = softmax(cells.iter().map(|cell| self.net.promise(cell).into()).collect());
        let scores =
            step.guesses.iter().map(|guess| guess.win_chance / best.win_chance / TEMPERATURE);
        for (guess, share) in step.guesses.iter().zip(softmax(scores.collect())) {
            guess.place.into_iter().for_each(|place| slopes[place] -= share);
        }
        for (cell, slope) in cells.iter().zip(slopes).filter(|(_, slope)| slope.abs() > NEGLIGIBLE)
        {
            self.gradient.add_promise(cell, slope);
        }
    }
}

fn softmax(mut scores: Vec<f64>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = libm::exp(*score - highest));
    let total: f64 = scores.iter().sum();
    scores.into_iter().map(|score| (score / total) as f32).collect()
}
