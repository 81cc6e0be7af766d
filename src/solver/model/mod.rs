//! The learned evaluation: a position's chance of a win, judged without searching it.
//!
//! docs/evaluation.md describes the net, and `training` makes its weights.

pub mod features;
mod map;
pub mod net;
mod patterns;
mod prospect;

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::budget::Budget;
use super::count::Wide;
use super::knowledge::Knowledge;
use super::sites::Site;
use features::{CellFeatures, Extractor};
use net::{Activations, CELL, Net, Row};

/// What it costs to measure one cell, or to sum up one area, and run the net on it.
const CELL_STEPS: usize = 30;
const AREA_STEPS: usize = 60;

const RECENT_CELLS: usize = 1024;

/// The net with its working memory. Every method but [`Self::look`] is about the last position.
#[derive(Debug)]
pub struct Model {
    net: Arc<Net>,
    pub extractor: Extractor,
    activations: Activations,
    /// What the net made of some recent cells, by their hash. In a search, nearly half recur.
    recent: Vec<Option<(CellFeatures, Row)>>,
}

impl Model {
    pub fn new(net: Arc<Net>) -> Self {
        Self {
            net,
            extractor: Extractor::default(),
            activations: Activations::default(),
            recent: Vec::new(),
        }
    }

    /// Extracts the features of a position. `knowledge` must hold all that `risks` prove.
    pub fn look(
        &mut self,
        knowledge: &Knowledge,
        risks: &[f64],
        layouts: Option<Wide>,
        budget: &mut Budget,
    ) {
        self.extractor.extract(knowledge, risks, layouts);
        let features = &self.extractor.features;
        budget.charge(
            risks.len() / 2 + CELL_STEPS * features.cells.len() + AREA_STEPS * features.areas.len(),
        );
    }

    /// Returns the chance of a win.
    pub fn value(&mut self) -> f64 {
        let Self { net, extractor, activations, recent } = self;
        recent.resize(RECENT_CELLS, None);
        net.value_with(&extractor.features, activations, |cell| {
            match &mut recent[FxBuildHasher.hash_one(cell) as usize % RECENT_CELLS] {
                Some((known, row)) if known == cell => *row,
                place => place.insert((*cell, net.read_cell(CELL, cell))).1,
            }
        })
    }

    /// Returns the safe cell that is likeliest to lead on, unless none could teach anything.
    pub fn best_safe_cell(&self) -> Option<Site> {
        let live =
            self.extractor.cells.iter().filter(|cell| cell.is_safe && cell.prospect.is_live());
        live.max_by(|a, b| a.prospect.progress().total_cmp(&b.prospect.progress()))
            .map(|cell| cell.site)
    }

    /// Lists up to `max` live cells that the policy head thinks likeliest to be the best guess.
    /// Each comes with its prior as a share of the first one's, which is at least `min_prior`.
    pub fn candidates(&self, max: usize, min_prior: f64) -> Vec<(Site, f64)> {
        let cells = self.extractor.cells.iter().zip(&self.extractor.features.cells);
        let mut scored: Vec<_> = cells
            .filter(|(cell, _)| !cell.is_safe && cell.prospect.is_live())
            .map(|(cell, features)| (cell.site, f64::from(self.net.policy(features))))
            .collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let shares = scored.iter().map(|&(site, score)| (site, libm::exp(score - scored[0].1)));
        shares.take(max).take_while(|&(_, share)| share >= min_prior).collect()
    }
}
