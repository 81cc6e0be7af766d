//! `minewire-train shapes`: remakes the weights that name the shapes in a screenshot.

mod drawing;

use std::fs;
use std::path::PathBuf;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::Failure;
use crate::formats::image::glyph::{Glyph, LAYERS, Network, Shape, WEIGHT_SCALE};
use drawing::Fonts;

const MAX_TEXTURE_CONTRAST: f32 = 55.0;
const LEARNING_RATE: f32 = 0.006;
/// The share of each label that is spread over the other shapes, which curbs overconfidence.
const SMOOTHING: f32 = 0.004;

#[derive(clap::Args)]
pub struct Args {
    /// The file for the weights
    #[arg(long, default_value = "src/formats/image/shapes.weights")]
    output: PathBuf,
    /// The folder of Debian's fonts
    #[arg(long, default_value = "/usr/share/fonts")]
    fonts: PathBuf,
    /// How many cells to draw
    #[arg(long, default_value_t = 600_000)]
    cells: u64,
    /// How many times to learn from each
    #[arg(long, default_value_t = 8)]
    epochs: usize,
}

struct Example {
    /// Each feature times 255.
    features: Vec<u8>,
    /// An index into [`Shape::ALL`].
    label: usize,
}

impl Example {
    /// Makes an example, or returns `None` if the cell came out plain, since the network is never
    /// asked about those.
    fn draw(fonts: &Fonts, seed: u64) -> Option<Self> {
        let (shape, patch) = drawing::random_cell(fonts, ChaCha8Rng::seed_from_u64(seed));
        let glyph = Glyph::extract(&patch, patch.background())?;
        // Faint clutter cannot be told from the texture of an empty tile.
        let is_texture = shape == Shape::Other && glyph.contrast < MAX_TEXTURE_CONTRAST;
        let shape = if is_texture { Shape::Blank } else { shape };
        let features = glyph.features.iter().map(|value| (value * 255.0).round() as u8).collect();
        Some(Self { features, label: Shape::ALL.iter().position(|&other| other == shape)? })
    }

    fn features(&self) -> Vec<f32> {
        self.features.iter().map(|&value| f32::from(value) / 255.0).collect()
    }
}

pub fn run(Args { output, fonts, cells, epochs }: Args) -> Result<(), Failure> {
    let fonts = Fonts::load(&fonts)?;
    let mut examples: Vec<_> =
        (0..cells).into_par_iter().filter_map(|seed| Example::draw(&fonts, seed)).collect();
    let held_out = examples.split_off(examples.len() - examples.len() / 50);

    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut network = Network::new(std::iter::repeat_with(|| rng.random_range(-0.1..0.1)));
    for epoch in 0..epochs {
        examples.shuffle(&mut rng);
        for (index, example) in examples.iter().enumerate() {
            let done = (epoch as f32 + index as f32 / examples.len() as f32) / epochs as f32;
            learn(&mut network, example, LEARNING_RATE * (1.0 - done));
        }
        println!("epoch {}: {:.2}% right", epoch + 1, percent_right(&network, &held_out));
    }

    let to_byte = |weight: &f32| (weight * WEIGHT_SCALE).round() as i8 as u8;
    let bytes: Vec<_> = network.layers.iter().flatten().map(to_byte).collect();
    println!("as stored: {:.2}% right", percent_right(&Network::from_bytes(&bytes), &held_out));
    Ok(fs::write(output, bytes)?)
}

/// Takes one step of stochastic gradient descent on the cross-entropy.
fn learn(network: &mut Network, example: &Example, rate: f32) {
    let features = example.features();
    let mut outputs = network.run(&features);
    let mut errors = outputs.pop().expect("the network has layers");
    errors.iter_mut().for_each(|error| *error -= SMOOTHING / Shape::ALL.len() as f32);
    errors[example.label] -= 1.0 - SMOOTHING;
    for (layer, &width) in network.layers.iter_mut().zip(&LAYERS[1..]).rev() {
        let hidden = outputs.pop();
        let inputs = hidden.as_ref().unwrap_or(&features);
        let descend = |weights: &mut [f32], step: f32| {
            weights.iter_mut().zip(&errors).for_each(|(weight, error)| *weight -= step * error);
        };
        let (biases, weights) = layer.split_at_mut(width);
        descend(biases, rate);
        let mut earlier = vec![0.0; inputs.len()];
        for ((weights, &input), blame) in
            weights.chunks_exact_mut(width).zip(inputs).zip(&mut earlier)
        {
            if input > 0.0 {
                if hidden.is_some() {
                    *blame =
                        weights.iter().zip(&errors).map(|(weight, error)| weight * error).sum();
                }
                descend(weights, rate * input);
            }
        }
        errors = earlier;
    }
}

fn percent_right(network: &Network, examples: &[Example]) -> f32 {
    let is_right = |example: &&Example| {
        let chances = network.run(&example.features()).pop().expect("the network has layers");
        chances.iter().all(|&chance| chance <= chances[example.label])
    };
    100.0 * examples.iter().filter(is_right).count() as f32 / examples.len() as f32
}
