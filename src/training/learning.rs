//! How the net learns: its targets, the gradient of its losses, and the optimizer.
//!
//! Values are learned by TD(λ). A guess's target is the mean over every count that it could show,
//! and a position of few layouts has its searched value. The policy learns which candidate was rated
//! best.

use wide::{CmpEq, CmpGt, f32x8};

use super::games::Line;
use crate::deal::SeededRng;
use crate::players::Mean;
use crate::solver::example::Example;
use crate::solver::model::features::{AreaFeatures, CellFeatures, Features};
use crate::solver::model::net::{
    AREA, Activations, AreaActivations, CELL, GUESS, GUESS_OUTPUT, HIDDEN, Layer, Net, ROWS, Row,
    SUM_SCALE, VALUE_OUTPUT, WIDTH, area_inputs,
};

/// A guess that wins this share less often than the best is e times less often called the best.
const TEMPERATURE: f64 = 0.006;

/// Slopes of a cell's policy score that are smaller than this are not worth following.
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
            self.learn_policy(step);
        }
    }

    /// Returns the value that a position should have. After a guess it is the mean over all counts
    /// that the cell could show, and not the one that it did show.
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

    /// Cross-entropy between the softmax of the cells' policy scores and that of the guesses' chances.
    fn learn_policy(&mut self, step: &Example) {
        let Some(best) =
            step.guesses.first().filter(|best| best.place.is_some() && best.win_chance > 0.0)
        else {
            return;
        };
        let cells = &step.features.cells;
        let mut slopes = softmax(cells.iter().map(|cell| self.net.policy(cell).into()).collect());
        let scores =
            step.guesses.iter().map(|guess| guess.win_chance / best.win_chance / TEMPERATURE);
        for (guess, share) in step.guesses.iter().zip(softmax(scores.collect())) {
            guess.place.into_iter().for_each(|place| slopes[place] -= share);
        }
        for (cell, slope) in cells.iter().zip(slopes).filter(|(_, slope)| slope.abs() > NEGLIGIBLE)
        {
            self.gradient.add_policy(cell, slope);
        }
    }
}

fn softmax(mut scores: Vec<f64>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = libm::exp(*score - highest));
    let total: f64 = scores.iter().sum();
    scores.into_iter().map(|score| (score / total) as f32).collect()
}

// Backpropagation

/// The sum of the gradients of some losses, with one row for each of the net's.
pub struct Gradient<'a> {
    net: &'a Net,
    pub rows: Box<[Row; ROWS]>,
}

impl<'a> Gradient<'a> {
    pub fn new(net: &'a Net) -> Self {
        Self { net, rows: Box::new([Row::default(); ROWS]) }
    }

    /// Adds the gradient of a loss whose slope against the log of the position's value is `slope`.
    pub fn add_value(&mut self, features: &Features, activations: &Activations, slope: f64) {
        for (area, active) in features.areas.iter().zip(&activations.areas) {
            let (of_sum, mut of_max) =
                self.add_area(area, active, (slope * (1.0 - active.chance)) as f32);
            for cell in area.cells.clone() {
                // Each unit's maximum came from one cell: the first that reached it.
                let output = activations.cells[cell];
                let is_max = output.zip(active.max, f32x8::cmp_eq);
                let won = is_max.zip(of_max, |is_max, slope| is_max & slope);
                of_max = of_max.plus(-1.0, won);
                self.add_layer(
                    CELL,
                    &features.cells[cell].inputs(),
                    output,
                    won.plus(SUM_SCALE, of_sum),
                );
            }
        }
    }

    /// Goes back from an area's log odds to the slopes of its cells' sum and maximum.
    fn add_area(
        &mut self,
        area: &AreaFeatures,
        active: &AreaActivations,
        slope: f32,
    ) -> (Row, Row) {
        let slopes = self.add_output(VALUE_OUTPUT, active.hidden, slope);
        let slopes = self.add_layer(HIDDEN, &active.area.to_array(), active.hidden, slopes);
        let slopes = self.back(HIDDEN.weights().start, slopes);
        let inputs = area_inputs(active.sum, active.max, &area.inputs);
        let slopes = self.add_layer(AREA, &inputs, active.area, slopes);
        (self.back(AREA.weights().start, slopes), self.back(AREA.weights().start + WIDTH, slopes))
    }

    /// Adds the gradient of a loss whose slope against the cell's policy score is `slope`.
    pub fn add_policy(&mut self, cell: &CellFeatures, slope: f32) {
        let output = self.net.read_cell(GUESS, cell);
        let slopes = self.add_output(GUESS_OUTPUT, output, slope);
        self.add_layer(GUESS, &cell.inputs(), output, slopes);
    }

    fn add_output(&mut self, row: usize, input: Row, slope: f32) -> Row {
        self.rows[row] = self.rows[row].plus(slope, input);
        Row::default().plus(slope, self.net.rows[row])
    }

    /// Takes the slopes of a layer's outputs, and returns those of its sums before the ReLU.
    #[inline]
    fn add_layer(&mut self, layer: Layer, inputs: &[f32], output: Row, slopes: Row) -> Row {
        let slopes = output.zip(slopes, |output, slope| output.cmp_gt(f32x8::ZERO) & slope);
        self.rows[layer.bias] = self.rows[layer.bias].plus(1.0, slopes);
        for (row, &input) in self.rows[layer.weights()].iter_mut().zip(inputs) {
            *row = row.plus(input, slopes);
        }
        slopes
    }

    /// Returns the slopes of the inputs whose weights begin at `first`.
    fn back(&self, first: usize, slopes: Row) -> Row {
        Row::new(std::array::from_fn(|input| self.net.rows[first + input].dot(slopes)))
    }
}

// The Adam optimizer, and the random net that it starts from

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;

/// Added to every gradient, so that an unused weight's averages never become slow subnormals.
const TINY: f32 = 1e-12;

/// Makes a net by He's initialization, with uniform weights.
pub fn random_net(rng: &mut SeededRng) -> Net {
    let mut net = Net { rows: Box::new([Row::default(); ROWS]) };
    let layers = [CELL, AREA, HIDDEN, GUESS].map(|layer| (layer.weights(), layer.weights().len()));
    for (rows, inputs) in layers.into_iter().chain([(VALUE_OUTPUT..GUESS_OUTPUT + 1, 16 * WIDTH)]) {
        let bound = (6.0 / inputs as f32).sqrt();
        let mut weight = |_| bound * (rng.below(2001) as f32 / 1000.0 - 1.0);
        net.rows[rows].fill_with(|| Row::new(std::array::from_fn(&mut weight)));
    }
    net
}

pub struct Adam {
    /// For each row, running means of its gradient and of the square of that.
    moments: Vec<(Row, Row)>,
    /// The share of the mean of squares that is still its starting zero.
    unfilled: f32,
}

impl Adam {
    pub fn new() -> Self {
        Self { moments: vec![Default::default(); ROWS], unfilled: 1.0 }
    }

    pub fn step(&mut self, net: &mut Net, gradient: &[Row; ROWS], rate: f32) {
        self.unfilled = (self.unfilled * SQUARE_DECAY).max(TINY);
        let rate = rate * (1.0 - self.unfilled).sqrt();
        for ((row, (mean, square)), &slopes) in
            net.rows.iter_mut().zip(&mut self.moments).zip(gradient)
        {
            *mean = mean
                .zip(slopes, |mean, slope| mean * MEAN_DECAY + (slope + TINY) * (1.0 - MEAN_DECAY));
            *square = square.zip(slopes, |square, slope| {
                square * SQUARE_DECAY + (slope * slope + TINY) * (1.0 - SQUARE_DECAY)
            });
            *row = row
                .plus(-rate, mean.zip(*square, |mean, square| mean / (f32x8::sqrt(square) + 1e-3)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::deal::SeededRng;
    use crate::solver::Solver;
    use crate::training::learning::random_net;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let position = Position::from_rows(&["1#####2#", "#####2##", "########"], 6).unwrap();
        let features = Solver::new().example(&position, false).unwrap().features;
        let output = |net: &Net| {
            libm::log(net.value(&features, &mut Activations::default()))
                + f64::from(net.policy(&features.cells[0]))
        };
        let (net, mut activations) = (random_net(&mut SeededRng::new(1)), Activations::default());
        net.value(&features, &mut activations);
        let mut gradient = Gradient::new(&net);
        gradient.add_value(&features, &activations, 1.0);
        gradient.add_policy(&features.cells[0], 1.0);
        let layers = [CELL, AREA, HIDDEN, GUESS].map(|layer| layer.bias..layer.weights().end);
        for rows in layers.into_iter().chain(std::iter::once(VALUE_OUTPUT..ROWS)) {
            // A short step along the gradient gains the step times the gradient's squared length.
            let length: f32 = gradient.rows[rows.clone()].iter().map(|row| row.dot(*row)).sum();
            let mut moved = net.clone();
            rows.for_each(|row| {
                moved.rows[row] = net.rows[row].plus(5e-4 / length, gradient.rows[row])
            });
            assert!(((output(&moved) - output(&net)) / 5e-4 - 1.0).abs() < 0.05);
        }
    }
}
