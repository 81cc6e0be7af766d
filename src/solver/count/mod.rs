//! Counting the layouts that fit a position, and from that the exact chance of a mine in each cell.

mod frontier;
mod graph;
mod tally;
mod total;
mod weight;

pub use weight::{Weight, Wide, pick_weighted};

use rand::Rng;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::budget::{Budget, Exhausted};
use super::knowledge::{Conflict, Knowledge, refill};
use super::sites::Site;
use frontier::Frontier;
use graph::{Graph, Unbuilt};
use total::{CountLayouts, Interior, Totals};
use weight::MAX_CELLS_FOR_F64;

const CELL_STEPS: usize = 10;

/// Working memory for counting, kept from one position to the next so that little is allocated.
///
/// [`Counter::survey`] comes first; then [`Counter::layouts`]; then [`Counter::weigh`].
#[derive(Debug, Default)]
pub struct Counter {
    frontier: Frontier,
    graph: Graph,
    small: Totals<f64>,
    large: Totals<Wide>,
    box_risks: Vec<f64>,
    interior_risk: f64,
}

impl Counter {
    /// Finds the ways to meet `counts`, in each region that the budget allows.
    pub fn survey(
        &mut self,
        knowledge: &Knowledge,
        counts: &[Site],
        budget: &mut Budget,
    ) -> Result<(), Conflict> {
        self.frontier.build(knowledge, counts);
        budget.charge(counts.len() + self.frontier.len() * CELL_STEPS);
        self.graph.clear();
        for (index, region) in
            self.frontier.regions.iter().enumerate().filter(|(_, r)| r.cost.is_finite())
        {
            let (all, boxes) = (&self.frontier.boxes, region.boxes.clone());
            // One hard region must leave something for the others.
            let built =
                budget.lend(budget.left() / 2, |share| self.graph.add(index, all, boxes, share));
            if built == Err(Unbuilt::NoWayToFill) {
                return Err(Conflict(region.count));
            }
        }
        Ok(())
    }

    /// Settles what single counts prove, and surveys all the rest.
    pub fn settle_and_survey(
        &mut self,
        knowledge: &mut Knowledge,
        budget: &mut Budget,
    ) -> Result<(), Conflict> {
        knowledge.settle()?;
        knowledge.tidy();
        self.survey(knowledge, knowledge.counts(), budget)
    }

    /// Returns whether the latest survey left out no region for being too costly or too wide.
    pub fn surveyed_every_region(&self) -> bool {
        self.graph.paths.len() == self.frontier.regions.len()
    }

    /// Reports each cell that the surveyed counts prove a mine (true) or safe, whatever the total.
    pub fn local_proofs(&mut self, mut report: impl FnMut(Site, bool)) {
        self.graph
            .proofs(|index, mine| self.frontier.cells_of_box(index).for_each(|c| report(c, mine)));
    }

    /// Returns whether the mine total could prove what the counts alone do not.
    pub fn total_may_prove(&self, knowledge: &Knowledge) -> bool {
        let (Interior { cells, mines_left }, range) =
            (self.interior(knowledge), self.graph.mine_range());
        mines_left <= *range.end() || mines_left - range.start() >= cells as isize
    }

    /// Returns the number of layouts of the whole board, if every region was surveyed.
    pub fn layouts(
        &mut self,
        knowledge: &Knowledge,
        budget: &mut Budget,
    ) -> Result<Wide, Exhausted> {
        if !self.surveyed_every_region() {
            return Err(Exhausted);
        }
        let interior = self.interior(knowledge);
        let (totals, graph, _) = self.totals(knowledge);
        totals.layouts(graph, interior, budget)
    }

    /// Works out every risk, once [`Self::layouts`] has found some layouts.
    pub fn weigh(&mut self, knowledge: &Knowledge) {
        refill(&mut self.box_risks, self.frontier.boxes.len(), 0.0);
        let interior = self.interior(knowledge);
        let (totals, graph, box_risks) = self.totals(knowledge);
        self.interior_risk = totals.risks(graph, interior, box_risks);
    }

    /// Draws a layout uniformly, and adds its mines on the frontier to `mines`. [`Self::layouts`]
    /// must have found at least one.
    pub fn draw_frontier(&self, knowledge: &Knowledge, rng: &mut impl Rng, mines: &mut Vec<Site>) {
        let boxes = match fits_f64(knowledge) {
            true => self.small.draw(&self.graph, rng),
            false => self.large.draw(&self.graph, rng),
        };
        for (index, count) in boxes {
            let mut cells: SmallVec<[Site; 8]> = self.frontier.cells_of_box(index).collect();
            mines.extend_from_slice(cells.partial_shuffle(rng, count.into()).0);
        }
    }

    /// Reports the risks in each surveyed region as if it were alone on a board whose other cells
    /// have the risk `density`. This serves when [`Self::layouts`] is too costly.
    pub fn weigh_apart(
        &mut self,
        density: f64,
        budget: &mut Budget,
        mut report: impl FnMut(Site, f64),
    ) {
        let tally = &mut self.large.tally;
        if tally.count_regions(&self.graph, budget).is_ok() {
            refill(&mut self.box_risks, self.frontier.boxes.len(), 0.0);
            tally.weigh_apart(
                &self.graph,
                Wide::of(1.0 / (1.0 - density)) / Wide::of(1.0 / density),
            );
            tally.risks(&self.graph, &mut self.box_risks);
            for index in self.graph.layers.iter().map(|layer| layer.cell_box) {
                self.frontier
                    .cells_of_box(index)
                    .for_each(|cell| report(cell, self.box_risks[index]));
            }
        }
    }

    /// Returns each frontier cell with its risk, which is 0 or 1 only if that is proved.
    pub fn frontier_risks(&self) -> impl Iterator<Item = (Site, f64)> {
        let boxes = self.box_risks.iter().enumerate();
        boxes.flat_map(|(index, &risk)| {
            self.frontier.cells_of_box(index).map(move |cell| (cell, risk))
        })
    }

    /// Returns the risk of the unknown cells that touch no count, if there are any.
    pub fn interior_risk(&self, knowledge: &Knowledge) -> Option<f64> {
        (self.interior(knowledge).cells > 0).then_some(self.interior_risk)
    }

    pub fn frontier_cells(&self) -> impl Iterator<Item = Site> {
        self.frontier.cells()
    }

    /// Returns the cells and the mines of each region that holds as many in every layout.
    pub fn regions_of_fixed_total(&self) -> impl Iterator<Item = (Vec<Site>, usize)> {
        self.graph.paths.iter().filter(|paths| paths.end.min_mines == paths.end.max_mines).map(
            |paths| {
                let cells = self.frontier.cells_of(&self.frontier.regions[paths.region]);
                (cells.collect(), paths.end.max_mines as usize)
            },
        )
    }

    /// Returns the spans of `mines_left` that some layout would fit, after [`Self::layouts`] has
    /// found none.
    pub fn fitting_totals(&mut self, knowledge: &Knowledge) -> Vec<(isize, isize)> {
        let cells = self.interior(knowledge).cells as isize;
        let (totals, graph, _) = self.totals(knowledge);
        let mut spans: Vec<(isize, isize)> = Vec::new();
        for total in totals.frontier_totals(graph) {
            match spans.last_mut() {
                Some((_, end)) if total <= *end + 1 => *end = total + cells,
                _ => spans.push((total, total + cells)),
            }
        }
        spans
    }

    fn interior(&self, knowledge: &Knowledge) -> Interior {
        let cells = knowledge.unknown_cells() - self.frontier.len();
        Interior { cells, mines_left: knowledge.mines_left() }
    }

    fn totals(&mut self, knowledge: &Knowledge) -> (&mut dyn CountLayouts, &Graph, &mut [f64]) {
        let small = fits_f64(knowledge);
        (if small { &mut self.small } else { &mut self.large }, &self.graph, &mut self.box_risks)
    }
}

fn fits_f64(knowledge: &Knowledge) -> bool {
    knowledge.unknown_cells() <= MAX_CELLS_FOR_F64
}
