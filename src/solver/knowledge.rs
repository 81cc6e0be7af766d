//! A position together with what has been proved about it, kept up to date cell by cell.

use super::sites::{Ring, Site, Sites};
use crate::board::{Cell, Position, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unknown,
    /// Proved safe, but not open.
    Safe,
    /// Proved to be a mine.
    Mine,
    Open,
    Border,
}

/// No layout meets the count at this site and the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict(pub Site);

#[derive(Debug)]
pub struct Knowledge {
    sites: Sites,
    states: Vec<State>,
    /// Each site's unknown neighbours.
    unknown: Vec<Ring>,
    /// Each site's count (0 until it is open) minus its neighbours that are proved mines.
    need: Vec<i8>,
    /// Every open site that has an unknown neighbour, and some that no longer have.
    counts: Vec<Site>,
    /// Counts that may decide their neighbours alone.
    pending: Vec<Site>,
    safe: Vec<Site>,
    unknown_cells: usize,
    mines_left: isize,
}

impl Default for Knowledge {
    fn default() -> Self {
        Self {
            sites: Sites::new(const { Size::new(1, 1).unwrap() }),
            states: Vec::new(),
            unknown: Vec::new(),
            need: Vec::new(),
            counts: Vec::new(),
            pending: Vec::new(),
            safe: Vec::new(),
            unknown_cells: 0,
            mines_left: 0,
        }
    }
}

/// Filling.
impl Knowledge {
    /// Forgets all, and takes in a position. Nothing is proved until [`Self::settle`].
    pub fn load(&mut self, position: &Position) {
        self.clear(position.size(), position.mines());
        for (row, counts) in (0..).zip(position.counts().rows()) {
            let first = self.sites.site(Cell::new(row, 0));
            let entries = self.states[first..].iter_mut().zip(&mut self.need[first..]);
            for ((state, need), count) in entries.zip(counts) {
                *state = if count.is_some() { State::Open } else { State::Unknown };
                *need = count.unwrap_or(0) as i8;
            }
        }
        self.find_unknown_neighbours();
        self.unknown_cells = self.states.iter().filter(|&&state| state == State::Unknown).count();
        self.find_counts();
        position.shown_mines().iter().for_each(|&mine| self.decide(self.sites.site(mine), true));
    }

    fn clear(&mut self, size: Size, mines: usize) {
        self.sites = Sites::new(size);
        refill(&mut self.states, self.sites.len(), State::Border);
        refill(&mut self.unknown, self.sites.len(), 0);
        refill(&mut self.need, self.sites.len(), 0);
        self.safe.clear();
        self.mines_left = mines.min(size.area() + 1) as isize;
    }

    fn find_unknown_neighbours(&mut self) {
        let span = self.sites.span();
        for direction in 0..8 {
            let neighbours = &self.states[self.sites.neighbour(span.start, direction)..];
            for (ring, &state) in self.unknown[span.clone()].iter_mut().zip(neighbours) {
                *ring |= if state == State::Unknown { 1 << direction } else { 0 };
            }
        }
    }

    fn find_counts(&mut self) {
        // Writing every site and advancing only past a count saves an unforeseeable branch.
        refill(&mut self.counts, self.sites.len(), 0);
        let mut found = 0;
        for (site, ((&state, &ring), &need)) in
            self.states.iter().zip(&self.unknown).zip(&self.need).enumerate()
        {
            self.counts[found] = site;
            found += usize::from((state == State::Open) & (ring | need as u8 != 0));
        }
        self.counts.truncate(found);
        self.pending.clone_from(&self.counts);
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy(&mut self, other: &Self) {
        self.states.clone_from(&other.states);
        self.unknown.clone_from(&other.unknown);
        self.need.clone_from(&other.need);
        self.counts.clone_from(&other.counts);
        self.pending.clone_from(&other.pending);
        self.safe.clone_from(&other.safe);
        self.sites = other.sites;
        (self.unknown_cells, self.mines_left) = (other.unknown_cells, other.mines_left);
    }
}

/// Learning.
impl Knowledge {
    /// Takes in the count of a site that is unknown or proved safe.
    #[inline]
    pub fn open(&mut self, site: Site, count: u8) {
        self.decide(site, false);
        self.states[site] = State::Open;
        self.adjust(site, count as i8);
        if self.unknown[site] != 0 {
            self.counts.push(site);
        }
    }

    /// Changes the count of an open site, as when a mine beside it is moved.
    pub fn adjust(&mut self, site: Site, change: i8) {
        self.need[site] += change;
        self.pending.push(site);
    }

    /// Takes it as proved that a site is a mine, or is safe. A site already decided stays as it is.
    pub fn decide(&mut self, site: Site, mine: bool) {
        if self.states[site] != State::Unknown {
            return;
        }
        self.states[site] = if mine { State::Mine } else { State::Safe };
        self.unknown_cells -= 1;
        self.mines_left -= isize::from(mine);
        if !mine {
            self.safe.push(site);
        }
        let mut counts = 0;
        for direction in 0..8 {
            let neighbour = self.sites.neighbour(site, direction);
            self.unknown[neighbour] &= !(0x80 >> direction);
            self.need[neighbour] -= i8::from(mine);
            counts |= Ring::from(self.states[neighbour] == State::Open) << direction;
        }
        self.pending.extend(self.sites.ring(site, counts));
    }

    /// Proves all that single counts prove, one after another.
    #[inline(always)]
    pub fn settle(&mut self) -> Result<(), Conflict> {
        while let Some(count) = self.pending.pop() {
            let (ring, need) = (self.unknown[count], self.need[count]);
            let room = ring.count_ones() as i8;
            if !(0..=room).contains(&need) {
                return Err(Conflict(count));
            }
            if (ring != 0) & ((need == 0) | (need == room)) {
                self.sites.ring(count, ring).for_each(|site| self.decide(site, need > 0));
            }
        }
        Ok(())
    }

    /// Drops the counts that have no unknown neighbour left.
    pub fn tidy(&mut self) {
        self.counts.retain(|&count| self.unknown[count] != 0);
    }

    /// A site that is proved safe and not open, if there is one.
    pub fn peek_safe(&mut self) -> Option<Site> {
        while self.safe.pop_if(|site| self.states[*site] != State::Safe).is_some() {}
        self.safe.last().copied()
    }
}

/// Reading.
impl Knowledge {
    pub fn sites(&self) -> &Sites {
        &self.sites
    }

    pub fn states(&self) -> &[State] {
        &self.states
    }

    pub fn rings(&self) -> &[Ring] {
        &self.unknown
    }

    pub fn state(&self, site: Site) -> State {
        self.states[site]
    }

    /// Which of a site's neighbours are unknown.
    pub fn ring(&self, site: Site) -> Ring {
        self.unknown[site]
    }

    pub fn unknown_around(&self, site: Site) -> impl Iterator<Item = Site> + use<> {
        self.sites.ring(site, self.unknown[site])
    }

    /// The neighbours of a site that are in that state.
    pub fn around(&self, site: Site, state: State) -> impl Iterator<Item = Site> {
        self.sites.ring(site, Ring::MAX).filter(move |&neighbour| self.states[neighbour] == state)
    }

    pub fn touches_a_count(&self, site: Site) -> bool {
        self.around(site, State::Open).next().is_some()
    }

    /// The mines that an open site still needs. For any other, minus the proved mines beside it.
    pub fn need(&self, site: Site) -> i8 {
        self.need[site]
    }

    /// The open sites that have an unknown neighbour; before [`Self::tidy`], some others too.
    pub fn counts(&self) -> &[Site] {
        &self.counts
    }

    /// The sites that are proved safe and not yet open.
    pub fn safe(&self) -> impl Iterator<Item = Site> {
        self.safe.iter().copied().filter(|&site| self.states[site] == State::Safe)
    }

    /// Every unknown site, in row order.
    pub fn unknown_sites(&self) -> impl Iterator<Item = Site> {
        self.sites.span().filter(|&site| self.states[site] == State::Unknown)
    }

    pub fn unknown_cells(&self) -> usize {
        self.unknown_cells
    }

    /// The mines among the unknown cells. It is negative if more are proved than the board has.
    pub fn mines_left(&self) -> isize {
        self.mines_left
    }
}

/// Makes a list `length` copies of `value`, in the memory that it already has.
pub fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    list.clear();
    list.resize(length, value);
}
