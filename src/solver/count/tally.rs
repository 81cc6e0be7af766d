//! Counting the paths through the graph, by the number of mines on them.
//!
//! Going forward gives each region a polynomial: its layouts by mine total. These are multiplied in
//! pairs up to one for the whole frontier, and each total is weighted by the ways to lay the other
//! mines. Going backward takes those weights down to every edge.

use std::ops::Range;

use rand::Rng;

use super::graph::{Edge, Graph, Layer};
use super::weight::{Weight, pick_weighted, risk};
use crate::solver::budget::{Budget, Exhausted};
use crate::solver::knowledge::refill;

/// Ways to lay `k` mines in a box of `n` cells, as `[n][k]`.
const WAYS: [[f64; 9]; 9] = {
    let mut ways = [[0.0; 9]; 9];
    let mut index = 0;
    while index < 81 {
        let (n, k) = (index / 9, index % 9);
        if k == 0 {
            ways[n][k] = 1.0;
        } else if n > 0 {
            ways[n][k] = ways[n - 1][k - 1] + ways[n - 1][k];
        }
        index += 1;
    }
    ways
};

/// The steps that must be left for each stored weight, which keeps memory within the budget.
const WEIGHT_STEPS: usize = 8;

#[derive(Debug, Default)]
pub struct Tally<W> {
    /// For each node and number of mines, the ways to get there. The products follow.
    forward: Vec<W>,
    /// For each of those, the ways to complete the board from there.
    backward: Vec<W>,
    /// Where the polynomials are: the regions', then the product of each two in turn.
    polynomials: Vec<Range<usize>>,
}

impl<W: Weight> Tally<W> {
    /// Counts each region's layouts by their number of mines.
    pub fn count_regions(&mut self, graph: &Graph, budget: &mut Budget) -> Result<(), Exhausted> {
        budget.check(graph.weights() * (WEIGHT_STEPS + W::COST))?;
        // A node has about two edges, and each is followed once forward and twice backward.
        budget.spend(graph.weights() * W::COST)?;
        refill(&mut self.forward, graph.weights(), W::default());
        graph.paths.iter().for_each(|paths| self.forward[paths.start.weights().start] = W::of(1.0));
        for layer in &graph.layers {
            for edge in &graph.edges[layer.edges.clone()] {
                let (ways, from, to) = follow::<W>(graph, layer, edge);
                let (earlier, later) = self.forward.split_at_mut(to);
                add_scaled(later, &earlier[from], ways);
            }
        }
        self.polynomials.clear();
        self.polynomials.extend(graph.paths.iter().map(|paths| paths.end.weights()));
        Ok(())
    }

    /// Returns the layouts of the whole frontier by their number of mines, from the fewest
    /// possible.
    pub fn multiply(&mut self, budget: &mut Budget) -> Result<&[W], Exhausted> {
        if self.polynomials.is_empty() {
            self.polynomials.push(0..1);
            self.forward.push(W::of(1.0));
        }
        for left in (0..self.polynomials.len() - 1).map(|pair| 2 * pair) {
            let (a, b) = (self.polynomials[left].clone(), self.polynomials[left + 1].clone());
            budget.spend(3 * a.len() * b.len() * W::COST / 4)?;
            let product = self.forward.len()..self.forward.len() + a.len() + b.len() - 1;
            self.forward.resize(product.end, W::default());
            let (factors, sums) = self.forward.split_at_mut(product.start);
            for (shift, &factor) in factors[a].iter().enumerate() {
                add_scaled(&mut sums[shift..], &factors[b.clone()], factor);
            }
            self.polynomials.push(product);
        }
        Ok(self.product())
    }

    /// Returns the polynomial that [`Self::multiply`] made.
    pub fn product(&self) -> &[W] {
        &self.forward[self.polynomials.last().cloned().unwrap_or_default()]
    }

    /// Propagates the weight of each total of the whole frontier back to each region's totals.
    pub fn weigh_product(&mut self, weights: &[W]) {
        refill(&mut self.backward, self.forward.len(), W::default());
        let Some((root, factors)) = self.polynomials.split_last() else { return };
        self.backward[root.clone()].copy_from_slice(weights);
        for (pair, product) in factors.rchunks_exact(2).zip(self.polynomials.iter().rev()) {
            let (earlier, weights) = self.backward.split_at_mut(product.start);
            for (own, other) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
                for (shift, weight) in earlier[own.clone()].iter_mut().enumerate() {
                    *weight = dot(&self.forward[other.clone()], &weights[shift..]);
                }
            }
        }
    }

    /// Weighs each region alone: every further mine multiplies a layout's weight by `odds`.
    pub fn weigh_apart(&mut self, graph: &Graph, odds: W) {
        refill(&mut self.backward, self.forward.len(), W::default());
        for paths in &graph.paths {
            self.backward[paths.end.weights()].iter_mut().fold(W::of(1.0), |power, weight| {
                *weight = power;
                power * odds
            });
        }
    }

    /// Fills in the risk of a cell in each box. The regions' totals must have been weighed.
    pub fn risks(&mut self, graph: &Graph, risks: &mut [f64]) {
        for layer in graph.layers.iter().rev() {
            let (mut mine, mut safe) = (W::default(), W::default());
            for edge in &graph.edges[layer.edges.clone()] {
                let (ways, from, to) = follow::<W>(graph, layer, edge);
                let (earlier, later) = self.backward.split_at_mut(to);
                let layouts = dot(&self.forward[from.clone()], later) * ways;
                add_scaled(&mut earlier[from], later, ways);
                mine += layouts * W::of(edge.mines.into());
                safe += layouts * W::of((layer.size - edge.mines).into());
            }
            risks[layer.cell_box] = risk(mine, safe);
        }
    }

    /// Draws one of the frontier's layouts that [`Self::product`] counts at `place`, and returns
    /// each box with its number of mines.
    pub fn draw(&self, graph: &Graph, place: usize, rng: &mut impl Rng) -> Vec<(usize, u8)> {
        let (mut layers, mut boxes) = (graph.layers.iter().rev(), Vec::new());
        let places = self.share_out(place, rng);
        for (paths, place) in graph.paths.iter().zip(places).rev() {
            // The place of a weight tells both a node and the mines on the way to it.
            let mut at = paths.end.weights().start + place;
            while at != paths.start.weights().start {
                let layer = layers.next().expect("a path has an edge in each of its layers");
                let ways_here = graph.edges[layer.edges.clone()].iter().filter_map(|edge| {
                    let (ways, mut from, to) = follow::<W>(graph, layer, edge);
                    let before = from.nth(at.checked_sub(to)?)?;
                    Some(((before, edge.mines), self.forward[before] * ways))
                });
                let (before, mines) = pick_weighted(ways_here, rng).expect("some path leads here");
                boxes.push((layer.cell_box, mines));
                at = before;
            }
        }
        boxes
    }

    /// Shares the mines of the product's term at `place` out among the factors, down to the
    /// regions. Returns the place of a term in each polynomial.
    fn share_out(&self, place: usize, rng: &mut impl Rng) -> Vec<usize> {
        let pairs = self.polynomials.len() / 2;
        let mut places = vec![place; self.polynomials.len()];
        for pair in (0..pairs).rev() {
            let [left, right] =
                [0, 1].map(|side| &self.forward[self.polynomials[2 * pair + side].clone()]);
            let sum = places[pairs + 1 + pair];
            let splits = left.iter().enumerate().filter_map(|(own, &weight)| {
                Some((own, weight * *right.get(sum.checked_sub(own)?)?))
            });
            places[2 * pair] = pick_weighted(splits, rng).expect("a product's term has factors");
            places[2 * pair + 1] = sum - places[2 * pair];
        }
        places
    }
}

/// Returns an edge's own weight, its first node's weights, and where those land among its second
/// node's.
fn follow<W: Weight>(graph: &Graph, layer: &Layer, edge: &Edge) -> (W, Range<usize>, usize) {
    let (from, to) = (&graph.nodes[edge.from as usize], &graph.nodes[edge.to as usize]);
    let shift = (from.min_mines + u32::from(edge.mines) - to.min_mines) as usize;
    let ways = WAYS[usize::from(layer.size)][usize::from(edge.mines)];
    (W::of(ways), from.weights(), to.weights().start + shift)
}

fn add_scaled<W: Weight>(sums: &mut [W], terms: &[W], factor: W) {
    sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum += term * factor);
}

pub fn dot<W: Weight>(a: &[W], b: &[W]) -> W {
    a.iter().zip(b).fold(W::default(), |sum, (&a, &b)| sum + a * b)
}
