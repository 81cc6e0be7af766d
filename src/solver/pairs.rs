//! What two overlapping counts prove together.

use super::knowledge::{Knowledge, State};
use super::sites::{CENTRE, Site, Window, bits, spread};

/// The 5 by 5 square round a window's centre: where a count can share a cell with the centre.
const NEARBY: Window = 0x3e3e_3e3e_3e00 & !(1 << CENTRE);

/// `high` needs so many more mines than `low` that its own cells are all mines, and the cells that
/// they share then satisfy `low`.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub high: Site,
    pub low: Site,
    /// The cells that only `high` touches, in the window round it.
    mines: Window,
    /// The cells that only `low` touches, in the same window.
    safe: Window,
}

impl Pair {
    pub fn mine_sites(&self, knowledge: &Knowledge) -> impl Iterator<Item = Site> {
        bits(self.mines).map(|bit| knowledge.sites().in_window(self.high, bit))
    }
}

impl Knowledge {
    /// Returns the pairs that prove something, with `high` as the count that needs more.
    pub fn pairs(&self, high: Site) -> impl Iterator<Item = Pair> {
        let own = spread(self.ring(high), CENTRE);
        bits(if own == 0 { 0 } else { NEARBY }).filter_map(move |bit| {
            let low = self.sites().in_window(high, bit);
            self.states().get(low).filter(|&&state| state == State::Open)?;
            let other = spread(self.ring(low), bit as u32);
            let (mines, safe) = (own & !other, other & !own);
            let proves = own & other != 0
                && mines | safe != 0
                && self.need(high) - self.need(low) == mines.count_ones() as i8;
            proves.then_some(Pair { high, low, mines, safe })
        })
    }

    /// Records what one sweep over the pairs proves, and tells whether there was anything.
    pub fn apply_pairs(&mut self) -> bool {
        let before = self.unknown_cells();
        for index in 0..self.counts().len() {
            let Some(pair) = self.pairs(self.counts()[index]).next() else { continue };
            for bit in bits(pair.mines | pair.safe) {
                self.decide(self.sites().in_window(pair.high, bit), pair.mines >> bit & 1 == 1);
            }
        }
        self.unknown_cells() < before
    }
}
