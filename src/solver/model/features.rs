//! Turning a position and its odds into the net's inputs.

use std::ops::Range;

use wide::u8x16;

use super::areas::{Areas, Run};
use super::cell::CellFacts;
use super::map::{Map, Role, Stretch};
use super::summary::Summary;
use crate::solver::count::Wide;
use crate::solver::knowledge::Knowledge;
use crate::solver::sites::{Site, bits};

pub const CELL_FEATURES: usize = 32;
pub const AREA_FEATURES: usize = 32;

/// A position as the net sees it.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub cells: Vec<CellFeatures>,
    pub areas: Vec<AreaFeatures>,
}

/// A byte a feature, so that the trainer can hold millions of positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellFeatures([u8; CELL_FEATURES]);

impl CellFeatures {
    /// Clamps each input to lie from 0 to 1.
    pub fn new(inputs: [f32; CELL_FEATURES]) -> Self {
        // Adding 2^23 rounds to a whole number, in the float's low bits. Unlike a cast, it vectorizes.
        let byte = |input: f32| (255.0 * input.clamp(0.0, 1.0) + 8_388_608.0).to_bits() as u8;
        Self(std::array::from_fn(|index| byte(inputs[index])))
    }

    /// The places of the inputs that are not 0, which is little more than half of them.
    pub fn nonzero(&self) -> impl Iterator<Item = usize> {
        let half = |half: usize| u8x16::new(self.0.as_chunks().0[half]);
        let zeros = |bytes: u8x16| bytes.cmp_eq(u8x16::splat(0)).move_mask() as u32;
        bits((!(zeros(half(0)) | zeros(half(1)) << 16)).into())
    }

    #[inline]
    pub fn inputs(&self) -> [f32; CELL_FEATURES] {
        std::array::from_fn(|index| f32::from(self.0[index]) * (1.0 / 255.0))
    }
}

#[derive(Clone, Debug)]
pub struct AreaFeatures {
    /// Its part of [`Features::cells`].
    pub cells: Range<usize>,
    pub inputs: [f32; AREA_FEATURES],
}

/// Working memory for finding features, and the last position's.
#[derive(Debug, Default)]
pub struct Extractor {
    pub features: Features,
    /// The cell behind each of [`Features::cells`].
    pub cells: Vec<CellFacts>,
    map: Map,
    areas: Areas,
    summaries: Vec<(Summary, Range<usize>)>,
}

impl Extractor {
    /// Finds the features of a position. `knowledge` must hold all that `risks` prove.
    pub fn extract(&mut self, knowledge: &Knowledge, risks: &[f64], layouts: Option<Wide>) {
        let Self { features, cells, map, areas, summaries } = self;
        map.draw(knowledge, risks);
        cells.clear();
        summaries.clear();
        for runs in areas.find(knowledge, &map.stretches) {
            let first = cells.len();
            let summary = measure((knowledge, risks), map, runs, cells);
            summaries.push((summary, first..cells.len()));
        }
        let board = summaries.iter().fold(Summary::new(), |board, (area, _)| board.merge(area));
        let log_layouts = layouts.map_or(board.unknown / 2.0, |layouts| layouts.ln() as f32);
        features.cells.clear();
        features.areas.clear();
        for (area, span) in summaries.iter() {
            features.cells.extend(cells[span.clone()].iter().map(|cell| cell.features(area)));
            let inputs = area.features(&board, log_layouts.max(0.0));
            features.areas.push(AreaFeatures { cells: span.clone(), inputs });
        }
    }

    /// Each unknown cell of the last position, with the measured cell that stands for it.
    pub fn stand_ins(&mut self, knowledge: &Knowledge) -> Vec<(Site, Site)> {
        let mut pairs = Vec::new();
        for runs in self.areas.find(knowledge, &self.map.stretches) {
            let mut firsts = [None; 2];
            for Stretch { sites, role } in stretches_of(runs, &self.map) {
                pairs.extend(sites.clone().map(|site| match role {
                    Role::Measured => (site, site),
                    &remote => (site, *firsts[remote as usize].get_or_insert(site)),
                }));
            }
        }
        pairs
    }
}

fn stretches_of<'a>(runs: &'a [Run], map: &'a Map) -> impl Iterator<Item = &'a Stretch> {
    runs.iter().flat_map(|run| &map.stretches[run.stretches.clone()])
}

/// Adds an area's cells to `cells`, but of the remote ones only the first of each kind.
fn measure(
    (knowledge, risks): (&Knowledge, &[f64]),
    map: &Map,
    runs: &[Run],
    cells: &mut Vec<CellFacts>,
) -> Summary {
    let (mut summary, mut remote, mut remote_site) = (Summary::new(), [0u32; 2], 0);
    for Stretch { sites, role } in stretches_of(runs, map) {
        let mut measured = sites.clone();
        if let Some(seen) = remote.get_mut(*role as usize) {
            measured.end = sites.start + usize::from(*seen == 0);
            (*seen, remote_site) = (*seen + sites.len() as u32, sites.start);
        }
        for site in measured {
            let cell = CellFacts::of(knowledge, map, site);
            summary.add(&cell, risks[site]);
            cells.push(cell);
        }
    }
    summary.add_remote(remote.map(|cells| cells.saturating_sub(1)), risks[remote_site]);
    summary
}
