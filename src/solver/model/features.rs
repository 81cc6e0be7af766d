//! The net's inputs: the features of each cell in play, and of each area that those cells form.

use std::ops::Range;

use wide::u8x16;

use super::map::{Areas, Map, Role, Run, Stretch};
use super::patterns::{Finder, Patterns};
use super::prospect::Prospect;
use crate::solver::count::Wide;
use crate::solver::knowledge::{Knowledge, State};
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

    /// Returns the places of the inputs that are not 0, which is little more than half of them.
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
            let summary = measure(knowledge, risks, map, runs, cells);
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

    /// Returns each unknown cell of the last position, with the measured cell that stands for it.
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
    knowledge: &Knowledge,
    risks: &[f64],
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

// The features of a cell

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

    /// Returns the cell's features, each scaled to lie from 0 to 1. `area` sums up the area that it
    /// is in.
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

// The features of an area

/// Totals over the cells of an area, or of the whole board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub unknown: f32,
    frontier: f32,
    /// The cells with only interior round them, and those of them on the board's edge.
    remote: f32,
    remote_on_edge: f32,
    corners: f32,
    mines: f64,
    variance: f32,
    /// The safe cells that are live, and a rough chance that none of them proves another.
    pub safe_cells: f32,
    pub stuck: f32,
    /// The lowest risks of live unknown cells, in order; 1 where there are too few.
    pub lowest_risks: [f32; 4],
    /// The best rough chance that a guess is safe and proves another cell safe.
    best_progress: f32,
    /// The expected number of fifty-fifties.
    fifty_fifties: f32,
}

impl Summary {
    pub fn new() -> Self {
        Self { stuck: 1.0, lowest_risks: [1.0; 4], ..Self::default() }
    }

    /// Counts in an unknown cell or a safe one. `risk` is more precise than the cell's own.
    pub fn add(&mut self, cell: &CellFacts, risk: f64) {
        if cell.is_safe {
            self.safe_cells += f32::from(cell.prospect.is_live());
            self.stuck *= 1.0 - cell.prospect.progress();
            return;
        }
        self.add_unknown(1, risk);
        self.frontier += f32::from(cell.tightest > 0);
        self.corners += f32::from(cell.is_corner() && cell.tightest == 0);
        self.fifty_fifties += cell.patterns.pair / 2.0 + cell.patterns.block / 4.0;
        self.best_progress = self.best_progress.max((1.0 - cell.risk) * cell.prospect.progress());
        if cell.prospect.is_live() {
            self.offer(cell.risk);
        }
    }

    /// Counts in remote cells that are not measured one by one.
    pub fn add_remote(&mut self, [inside, on_edge]: [u32; 2], risk: f64) {
        self.add_unknown(inside + on_edge, risk);
        self.remote += (inside + on_edge) as f32;
        self.remote_on_edge += on_edge as f32;
    }

    fn add_unknown(&mut self, cells: u32, risk: f64) {
        self.unknown += cells as f32;
        self.mines += f64::from(cells) * risk;
        self.variance += cells as f32 * (risk * (1.0 - risk)) as f32;
    }

    fn offer(&mut self, mut risk: f32) {
        for slot in &mut self.lowest_risks {
            (*slot, risk) = if risk < *slot { (risk, *slot) } else { (*slot, risk) };
        }
    }

    /// Adds the totals that matter to other areas.
    pub fn merge(mut self, area: &Self) -> Self {
        self.unknown += area.unknown;
        self.frontier += area.frontier;
        self.safe_cells += area.safe_cells;
        self
    }

    pub fn density(&self) -> f32 {
        self.mines as f32 / self.unknown.max(1.0)
    }

    /// Returns the number of unknown cells, on a scale from 0 to 1.
    pub fn size(&self) -> f32 {
        saturate(self.unknown, 30.0)
    }

    fn interior(&self) -> f32 {
        self.unknown - self.frontier
    }

    /// Returns the area's features, given the `board` that it is part of and the log of that
    /// board's layouts.
    pub fn features(&self, board: &Self, log_layouts: f32) -> [f32; AREA_FEATURES] {
        let [first, second, third, fourth] = self.lowest_risks.map(|risk| 3.0 * risk.min(0.6));
        let (density, elsewhere) = (4.0 * self.density(), board.unknown - self.unknown);
        // The hazard of ground that is yet to be cleared grows steeply with its density.
        let hazard = (density * density) * (density * density);
        let spare_mines = (self.mines - libm::round(self.mines)).abs() as f32;
        [
            first,
            second,
            third,
            fourth,
            first.sqrt(),
            self.stuck,
            self.stuck * first,
            self.best_progress,
            f32::from(self.safe_cells > 0.0),
            saturate(self.safe_cells, 3.0),
            2.0 * self.fifty_fifties.min(3.0),
            self.corners / 2.0,
            density,
            hazard.min(4.0) * self.corners / 2.0,
            log(hazard * self.remote / 100.0),
            log(hazard * self.remote_on_edge / 30.0),
            saturate(self.unknown, 4.0),
            self.size(),
            log(self.unknown) / 4.0,
            saturate(self.interior(), 5.0),
            saturate(self.remote, 20.0),
            log(self.frontier) / 3.0,
            log(self.variance) / 3.0,
            saturate(self.mines as f32, 3.0),
            f32::from(spare_mines < 1e-9),
            2.0 * spare_mines,
            saturate(elsewhere, 4.0),
            saturate(elsewhere, 40.0),
            saturate(board.interior(), 3.0),
            saturate(board.interior(), 30.0),
            f32::from(board.safe_cells > self.safe_cells),
            2.0 * saturate(log_layouts, 10.0),
        ]
    }
}

/// Rises from 0 towards 1, and is a half at `middle`.
fn saturate(amount: f32, middle: f32) -> f32 {
    amount / (amount + middle)
}

fn log(amount: f32) -> f32 {
    libm::logf(1.0 + amount)
}
