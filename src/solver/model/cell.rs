//! What the net is told about one cell.

use super::features::{CELL_FEATURES, CellFeatures};
use super::map::Map;
use super::patterns::{Finder, Patterns};
use super::prospect::Prospect;
use super::summary::Summary;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// A cell in play, measured.
#[derive(Clone, Copy, Debug)]
pub struct CellFacts {
    pub site: Site,
    pub risk: f32,
    pub is_safe: bool,
    pub prospect: Prospect,
    pub patterns: Patterns,
    /// The fewest unknown cells of any count that it touches; 0 if it touches none.
    pub tightest: u8,
    pub around: Neighbours,
}

/// How many neighbours of each kind a cell has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbours {
    /// A byte for each [`State`].
    by_state: u64,
    frontier: u8,
    /// The chance that no neighbour will ever show a count that it does not show now.
    unseen: f32,
}

impl Neighbours {
    fn of(knowledge: &Knowledge, map: &Map, site: Site) -> Self {
        let sites = knowledge.sites();
        let frontier = sites.around(&map.counts, site).map(|counts| u8::from(counts != 0));
        let mut around = Self { by_state: 0, frontier: frontier.iter().sum(), unseen: 1.0 };
        let states = sites.around(knowledge.states(), site);
        for (state, blocked) in states.into_iter().zip(sites.around(&map.blocked, site)) {
            around.by_state += 1 << (8 * state as u32);
            around.unseen *= if state == State::Open { 1.0 } else { blocked };
        }
        around
    }

    pub fn count(&self, state: State) -> f32 {
        self.by_state.to_le_bytes()[state as usize].into()
    }
}

impl CellFacts {
    pub fn of(knowledge: &Knowledge, map: &Map, site: Site) -> Self {
        let is_safe = knowledge.state(site) == State::Safe;
        let counts = knowledge.sites().ring(site, map.counts[site]);
        Self {
            site,
            risk: map.blocked[site],
            is_safe,
            prospect: Prospect::of(knowledge, map, site),
            patterns: if is_safe {
                Patterns::default()
            } else {
                Finder::new(knowledge, map, site).patterns()
            },
            tightest: counts.map(|count| knowledge.room(count)).min().unwrap_or(0),
            around: Neighbours::of(knowledge, map, site),
        }
    }

    pub fn is_corner(&self) -> bool {
        self.around.count(State::Border) > 3.0
    }

    /// Its features, each scaled to lie from 0 to 1. `area` sums up the area that it is in.
    pub fn features(&self, area: &Summary) -> CellFeatures {
        let Self { risk, prospect, patterns, around, .. } = *self;
        let live = f32::from(prospect.is_live());
        let inputs: [f32; CELL_FEATURES] = [
            risk,
            3.0 * risk,
            5.0 * (risk - area.lowest_risks[0]),
            4.0 * risk * (1.0 - risk),
            f32::from(self.is_safe),
            1.0 - live,
            f32::from(self.tightest > 0),
            f32::from(self.tightest == 2),
            f32::from(self.tightest == 3),
            f32::from(self.is_corner()),
            around.count(State::Border) / 3.0,
            around.count(State::Unknown) / 8.0,
            (around.count(State::Unknown) - f32::from(around.frontier)) / 8.0,
            around.count(State::Safe) / 3.0,
            around.count(State::Mine) / 5.0,
            around.unseen.sqrt(),
            prospect.unaccounted as f32 / 8.0,
            live * prospect.lowest,
            live * prospect.highest.sqrt(),
            prospect.lowest_in_pair,
            prospect.highest_in_pair,
            prospect.variance / 1.5,
            prospect.variance_in_pair / 1.5,
            patterns.shelter.sqrt(),
            patterns.pair,
            8.0 * patterns.pair,
            patterns.pair.sqrt(),
            patterns.block.sqrt(),
            area.stuck,
            area.safe_cells / 3.0,
            area.size(),
            2.0 * area.density(),
        ];
        CellFeatures::new(inputs)
    }
}
