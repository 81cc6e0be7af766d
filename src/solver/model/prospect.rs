//! What a cell's count would be likely to tell, judged as if the cells round it were independent.

use super::map::Map;
use crate::solver::knowledge::Knowledge;
use crate::solver::sites::{AROUND, CENTRE, Site, Window, bits, spread};

/// The chances of the counts that would settle a cell's neighbours outright.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// Its unknown neighbours, less those that whole counts account for. With none, the cell is
    /// dead: it can show only one count, and so would teach nothing.
    pub unaccounted: u32,
    /// The chance of its lowest count, which proves those all safe, and of its highest.
    pub lowest: f32,
    pub highest: f32,
    /// The best such chances when its count is compared with one that it overlaps.
    pub lowest_in_pair: f32,
    pub highest_in_pair: f32,
    /// The variance of its count, and the least variance of its difference from another.
    pub variance: f32,
    pub variance_in_pair: f32,
}

/// The chances that some cells are all safe and all mines, and the variance of their mines.
struct Extremes {
    safe: f32,
    mines: f32,
    variance: f32,
}

impl Prospect {
    pub fn of(knowledge: &Knowledge, map: &Map, site: Site) -> Self {
        let extremes = |cells| Extremes::of(knowledge, map, site, cells);
        let counts = overlapping_counts(knowledge, map, site);
        let cells_of = |bit: usize| {
            spread(knowledge.ring(knowledge.sites().in_window(site, bit)), bit as u32)
                & !(1 << CENTRE)
        };
        let own =
            bits(counts).map(cells_of).fold(spread(knowledge.ring(site), CENTRE), |own, cells| {
                if cells & !own == 0 { own & !cells } else { own }
            });
        let Extremes { safe: lowest, mines: highest, variance } = extremes(own);
        let unaccounted = own.count_ones();
        let mut prospect = Self {
            unaccounted,
            lowest,
            highest,
            variance,
            variance_in_pair: variance,
            ..Self::default()
        };
        for cells in bits(counts).map(cells_of).filter(|cells| (cells & own).count_ones() >= 2) {
            prospect.compare(extremes(own & !cells), extremes(cells & !own));
        }
        prospect
    }

    /// Compares this cell's count with an overlapping one. `own` is the cells that only this cell
    /// touches, and `other` those that only that count touches.
    fn compare(&mut self, own: Extremes, other: Extremes) {
        self.lowest_in_pair = self.lowest_in_pair.max(own.safe * other.mines);
        self.highest_in_pair = self.highest_in_pair.max(own.mines * other.safe);
        self.variance_in_pair = self.variance_in_pair.min(own.variance + other.variance);
    }

    pub fn is_live(&self) -> bool {
        self.unaccounted > 0
    }

    /// Returns a rough chance that its count proves some cell safe.
    pub fn progress(&self) -> f32 {
        let chance = self.lowest.max(self.lowest_in_pair) + self.highest_in_pair;
        if self.is_live() { chance.min(1.0) } else { 0.0 }
    }
}

impl Extremes {
    fn of(knowledge: &Knowledge, map: &Map, centre: Site, cells: Window) -> Self {
        let risks = bits(cells).map(|bit| map.blocked[knowledge.sites().in_window(centre, bit)]);
        risks.fold(Self { safe: 1.0, mines: 1.0, variance: 0.0 }, |all, risk| Self {
            safe: all.safe * (1.0 - risk),
            mines: all.mines * risk,
            variance: all.variance + risk * (1.0 - risk),
        })
    }
}

/// Returns the counts that share an unknown neighbour with `site`, in the window round it.
fn overlapping_counts(knowledge: &Knowledge, map: &Map, site: Site) -> Window {
    let counts = knowledge.sites().around(&map.counts, site);
    (0..8).fold(0, |all, direction| all | spread(counts[direction], AROUND[direction]))
}
