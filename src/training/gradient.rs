//! Backpropagation through the net.

use wide::{CmpEq, CmpGt, f32x8};

use crate::solver::model::features::{AreaFeatures, CellFeatures, Features};
use crate::solver::model::net::*;
use crate::solver::model::row::{Row, WIDTH};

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
        let inputs = [active.sum.to_array(), active.max.to_array(), area.inputs];
        let slopes = self.add_layer(AREA, inputs.as_flattened(), active.area, slopes);
        (self.back(AREA.weights().start, slopes), self.back(AREA.weights().start + WIDTH, slopes))
    }

    /// Adds the gradient of a loss whose slope against the cell's promise is `slope`.
    pub fn add_promise(&mut self, cell: &CellFeatures, slope: f32) {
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

    /// The slopes of the inputs whose weights begin at `first`.
    fn back(&self, first: usize, slopes: Row) -> Row {
        Row::new(std::array::from_fn(|input| self.net.rows[first + input].dot(slopes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Position;
    use crate::deal::SeededRng;
    use crate::solver::Solver;
    use crate::training::adam::random_net;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let position = Position::from_rows(&["1#####2#", "#####2##", "########"], 6).unwrap();
        let features = Solver::new().example(&position, false).unwrap().features;
        let output = |net: &Net| {
            libm::log(net.value(&features, &mut Activations::default()))
                + f64::from(net.promise(&features.cells[0]))
        };
        let (net, mut activations) = (random_net(&mut SeededRng::new(1)), Activations::default());
        net.value(&features, &mut activations);
        let mut gradient = Gradient::new(&net);
        gradient.add_value(&features, &activations, 1.0);
        gradient.add_promise(&features.cells[0], 1.0);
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
