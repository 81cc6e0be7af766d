//! Bringing in the mine total: what the frontier does not hold lies in the interior.

use rand::Rng;

use super::graph::Graph;
use super::tally::{Tally, dot};
use super::weight::{Binomials, Weight, Wide, pick_weighted, risk};
use crate::solver::budget::{Budget, Exhausted};

/// The unknown cells that touch no count, and the mines that they and the frontier share.
#[derive(Clone, Copy, Debug)]
pub struct Interior {
    pub cells: usize,
    pub mines_left: isize,
}

/// Counts whole layouts, in one kind of number.
#[derive(Debug, Default)]
pub struct Totals<W> {
    pub tally: Tally<W>,
    binomials: Binomials,
    /// For each total of the frontier, the ways to lay the rest of the mines.
    ways: Vec<W>,
}

impl<W: Weight> Totals<W> {
    /// Draws one of the counted layouts, and returns each box with its number of mines.
    pub fn draw(&self, graph: &Graph, rng: &mut impl Rng) -> Vec<(usize, u8)> {
        let totals = self.tally.product().iter().zip(&self.ways);
        let place =
            pick_weighted(totals.map(|(&frontier, &ways)| frontier * ways).enumerate(), rng);
        self.tally.draw(graph, place.expect("some layout fits"), rng)
    }
}

/// Lets the kind of number be chosen at run time.
pub trait CountLayouts {
    /// Returns the number of layouts of the whole board.
    fn layouts(
        &mut self,
        graph: &Graph,
        interior: Interior,
        budget: &mut Budget,
    ) -> Result<Wide, Exhausted>;

    /// Fills in each box's risk and returns the interior's. It is called after [`Self::layouts`].
    fn risks(&mut self, graph: &Graph, interior: Interior, boxes: &mut [f64]) -> f64;

    /// Lists each number of mines that the frontier can hold. It is called after [`Self::layouts`].
    fn frontier_totals(&self, graph: &Graph) -> Vec<isize>;
}

impl<W: Weight> CountLayouts for Totals<W> {
    fn layouts(
        &mut self,
        graph: &Graph,
        interior: Interior,
        budget: &mut Budget,
    ) -> Result<Wide, Exhausted> {
        self.tally.count_regions(graph, budget)?;
        let frontier = self.tally.multiply(budget)?;
        self.ways.clear();
        self.ways.extend(graph.mine_range().map(|mines| {
            W::from_wide(self.binomials.choose(interior.cells, interior.mines_left - mines))
        }));
        Ok(dot(frontier, &self.ways).to_wide())
    }

    fn risks(&mut self, graph: &Graph, interior: Interior, boxes: &mut [f64]) -> f64 {
        self.tally.weigh_product(&self.ways);
        self.tally.risks(graph, boxes);
        let (mut mine, mut safe) = (W::default(), W::default());
        for ((total, &frontier), &ways) in
            graph.mine_range().zip(self.tally.product()).zip(&self.ways)
        {
            let mines = (interior.mines_left - total).clamp(0, interior.cells as isize) as usize;
            mine += frontier * ways * W::of(mines as f64);
            safe += frontier * ways * W::of((interior.cells - mines) as f64);
        }
        risk(mine, safe)
    }

    fn frontier_totals(&self, graph: &Graph) -> Vec<isize> {
        let totals = graph.mine_range().zip(self.tally.product());
        totals.filter(|(_, layouts)| !layouts.is_zero()).map(|(total, _)| total).collect()
    }
}
