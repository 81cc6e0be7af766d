//! The neural net. Its value head gives a position's win chance, and its policy head scores guesses.
//!
//! Each layer has 48 ReLUs:
//!
//! - The cell layer reads 32 features of each frontier cell, safe cell, corner, and interior cell
//!   beside those or a mine.
//! - The area layer reads the sum and the maximum of the cell layer over an area, and 32 features
//!   of that area.
//! - The hidden layer reads the area layer, and gives the log odds of clearing the area.
//! - The guess layer reads a cell's features, and gives its policy score.
//!
//! Each lane of a vector gets plain additions and multiplications in a fixed order, so every
//! processor gives the same bits, whatever the width of its registers. For the same reason, `exp`
//! and `ln` come from `libm`.

use std::array::from_fn;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use wide::f32x8;

use super::features::{AREA_FEATURES, CELL_FEATURES, CellFeatures, Features};

/// A fully connected layer of ReLUs: a row of biases, then a row of weights for each input.
#[derive(Clone, Copy)]
pub struct Layer {
    pub bias: usize,
    inputs: usize,
}

impl Layer {
    pub const fn weights(self) -> Range<usize> {
        self.bias + 1..self.bias + 1 + self.inputs
    }

    const fn then(self, inputs: usize) -> Self {
        Self { bias: self.weights().end, inputs }
    }
}

/// Reads one cell, for the value of its area.
pub const CELL: Layer = Layer { bias: 0, inputs: CELL_FEATURES };
/// Reads the sum and the maximum of [`CELL`] over an area, and the area's own features.
pub const AREA: Layer = CELL.then(2 * WIDTH + AREA_FEATURES);
pub const HIDDEN: Layer = AREA.then(WIDTH);
/// Reads one cell, for the policy head's score of it as a guess.
pub const GUESS: Layer = HIDDEN.then(CELL_FEATURES);
/// The row that turns [`HIDDEN`] into the log odds of clearing the area.
pub const VALUE_OUTPUT: usize = GUESS.weights().end;
/// The row that turns [`GUESS`] into a score.
pub const GUESS_OUTPUT: usize = VALUE_OUTPUT + 1;
pub const ROWS: usize = GUESS_OUTPUT + 1;

/// Brings a sum over an area's cells to about the size of the other inputs.
pub const SUM_SCALE: f32 = 1.0 / 16.0;

#[derive(Clone, Debug)]
pub struct Net {
    pub rows: Box<[Row; ROWS]>,
}

/// What each layer gave for one position. Training needs them all.
#[derive(Debug, Default)]
pub struct Activations {
    pub cells: Vec<Row>,
    pub areas: Vec<AreaActivations>,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "training"), expect(dead_code))]
pub struct AreaActivations {
    pub sum: Row,
    pub max: Row,
    pub area: Row,
    pub hidden: Row,
    /// The chance of clearing this area.
    pub chance: f64,
}

impl Net {
    /// Returns the net that `minewire-train` made.
    pub fn shipped() -> Arc<Self> {
        const WEIGHTS: &[u8; 4 * WIDTH * ROWS] = include_bytes!("weights.bin");
        static NET: LazyLock<Arc<Net>> = LazyLock::new(|| Arc::new(Net::from_bytes(WEIGHTS)));
        NET.clone()
    }

    /// Reads the rows in order, as little-endian `f32`s.
    pub fn from_bytes(bytes: &[u8; 4 * WIDTH * ROWS]) -> Self {
        let (numbers, _) = bytes.as_chunks();
        let (rows, _) = numbers.as_chunks();
        Self {
            rows: Box::new(std::array::from_fn(|row| Row::new(rows[row].map(f32::from_le_bytes)))),
        }
    }

    /// Returns the chance of a win: the product of the chances of clearing each area.
    #[cfg(feature = "training")]
    pub fn value(&self, features: &Features, activations: &mut Activations) -> f64 {
        self.value_with(features, activations, |cell| self.read_cell(CELL, cell))
    }

    /// Computes the win chance, with `read` giving the output of [`CELL`] for each cell so that the
    /// caller can cache it.
    pub fn value_with(
        &self,
        features: &Features,
        activations: &mut Activations,
        read: impl FnMut(&CellFeatures) -> Row,
    ) -> f64 {
        let Activations { cells, areas } = activations;
        cells.clear();
        cells.extend(features.cells.iter().map(read));
        areas.clear();
        areas.extend(
            features.areas.iter().map(|area| self.area(&cells[area.cells.clone()], &area.inputs)),
        );
        areas.iter().map(|area| area.chance).product()
    }

    /// Returns the log, plus some constant, of the chance that this cell is the position's best
    /// guess.
    pub fn policy(&self, cell: &CellFeatures) -> f32 {
        self.read_cell(GUESS, cell).dot(self.rows[GUESS_OUTPUT])
    }

    fn area(&self, cells: &[Row], inputs: &[f32; AREA_FEATURES]) -> AreaActivations {
        let sum = cells.iter().fold(Row::default(), |sum, &cell| sum.plus(SUM_SCALE, cell));
        let max = cells.iter().copied().fold(Row::default(), Row::max);
        let area = self.read(AREA, &area_inputs(sum, max, inputs));
        let hidden = self.read(HIDDEN, &area.to_array());
        let log_odds = f64::from(hidden.dot(self.rows[VALUE_OUTPUT]));
        AreaActivations { sum, max, area, hidden, chance: 1.0 / (1.0 + libm::exp(-log_odds)) }
    }

    /// Returns a layer's output for one cell.
    pub fn read_cell(&self, layer: Layer, cell: &CellFeatures) -> Row {
        let inputs = cell.inputs();
        let weights = &self.rows[layer.weights()][..CELL_FEATURES];
        self.add_up(layer, cell.nonzero().map(|place| (&inputs[place], &weights[place])))
    }

    fn read(&self, layer: Layer, inputs: &[f32]) -> Row {
        self.add_up(layer, inputs.iter().zip(&self.rows[layer.weights()]))
    }

    #[inline]
    fn add_up<'a>(&self, layer: Layer, terms: impl Iterator<Item = (&'a f32, &'a Row)>) -> Row {
        terms
            .fold(self.rows[layer.bias], |sum, (&input, &row)| sum.plus(input, row))
            .max(Row::default())
    }
}

/// Lays out what [`AREA`] reads.
pub fn area_inputs(sum: Row, max: Row, own: &[f32; AREA_FEATURES]) -> [f32; AREA.inputs] {
    let mut inputs = [0.0; AREA.inputs];
    inputs[..WIDTH].copy_from_slice(&sum.to_array());
    inputs[WIDTH..2 * WIDTH].copy_from_slice(&max.to_array());
    inputs[2 * WIDTH..].copy_from_slice(own);
    inputs
}

// The vector that the net computes with

/// The units in each layer of the net.
pub const WIDTH: usize = 48;

/// One number for each unit of a layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row(pub [f32x8; WIDTH / 8]);

impl Row {
    pub fn new(numbers: [f32; WIDTH]) -> Self {
        Self(from_fn(|part| f32x8::new(from_fn(|lane| numbers[8 * part + lane]))))
    }

    pub fn to_array(self) -> [f32; WIDTH] {
        let parts = self.0.map(f32x8::to_array);
        from_fn(|unit| parts[unit / 8][unit % 8])
    }

    /// Combines two rows unit by unit.
    pub fn zip(self, other: Self, combine: impl Fn(f32x8, f32x8) -> f32x8) -> Self {
        Self(from_fn(|part| combine(self.0[part], other.0[part])))
    }

    /// Returns this row plus `factor` times `other`.
    pub fn plus(self, factor: f32, other: Self) -> Self {
        let factor = f32x8::splat(factor);
        self.zip(other, |own, other| own + factor * other)
    }

    pub fn max(self, other: Self) -> Self {
        self.zip(other, f32x8::fast_max)
    }

    pub fn dot(self, other: Self) -> f32 {
        let products = self.zip(other, |a, b| a * b).0;
        let [a, b, c, d, e, f, g, h] =
            products.into_iter().fold(f32x8::ZERO, |sum, part| sum + part).to_array();
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}
