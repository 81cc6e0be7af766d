//! The Adam optimizer, and the random net that it starts from.

use wide::f32x8;

use crate::deal::SeededRng;
use crate::solver::model::net::{AREA, CELL, GUESS, GUESS_OUTPUT, HIDDEN, Net, ROWS, VALUE_OUTPUT};
use crate::solver::model::row::{Row, WIDTH};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;

/// Added to every gradient, so that an unused weight's averages never become slow subnormals.
const TINY: f32 = 1e-12;

/// He's initialization, with uniform weights.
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
