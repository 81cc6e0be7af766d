//! A position together with what has been proved about it, kept up to date cell by cell.

use wide::{CmpEq, CmpGt, CmpLt, i8x16};

use super::sites::{LANES, Ring, Site, Sites, ring_size, run, selected};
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

impl State {
    fn byte(self) -> i8 {
        self as i8
    }

    fn splat(self) -> i8x16 {
        i8x16::splat(self.byte())
    }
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
    /// Working memory for loading: all ones at each full count.
    full: Vec<i8>,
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
            full: Vec::new(),
        }
    }
}

/// Filling.
impl Knowledge {
    /// Forgets all, and takes in a position. Nothing is proved until [`Self::settle`].
    pub fn load(&mut self, position: &Position) {
        self.read(position);
        self.index();
    }

    /// Loads a position, and also proves the mines of every full count in one vectorized pass. That
    /// leaves little for [`Self::settle`], which is far slower for each mine.
    pub fn load_with_full_counts(&mut self, position: &Position) {
        self.read(position);
        self.prove_full_counts();
        self.index();
    }

    /// Fills in the states, and each open site's count as its need.
    fn read(&mut self, position: &Position) {
        self.sites = Sites::new(position.size());
        self.mines_left = position.mines().min(position.size().area() + 1) as isize;
        refill(&mut self.need, self.sites.len(), i8::MIN);
        for (row, bytes) in (0..).zip(position.bytes().rows()) {
            self.need[self.sites.site(Cell::new(row, 0))..][..bytes.len()].copy_from_slice(bytes);
        }
        self.states.resize(self.sites.len(), State::Border);
        for (state, need) in self.states.iter_mut().zip(&mut self.need) {
            let not_open = if *need == Position::COVERED { State::Unknown } else { State::Border };
            *state = if *need >= 0 { State::Open } else { not_open };
            *need = (*need).max(0);
        }
        for &mine in position.shown_mines() {
            self.states[self.sites.site(mine)] = State::Mine;
        }
    }

    // In these two, a comparison of vectors gives -1 in each lane where it holds.

    fn prove_full_counts(&mut self) {
        let Self { sites, states, need, full, .. } = self;
        refill(full, sites.len(), 0);
        for first in sites.runs() {
            let (count, around) =
                (run(need, first, i8::from), sites.around_run(states, first, State::byte));
            let spare = around.iter().fold(count, |left, it| left + it.cmp_lt(State::Open.splat()));
            let is_full = count.cmp_gt(i8x16::ZERO) & spare.cmp_eq(i8x16::ZERO);
            full[first..][..LANES].copy_from_slice(is_full.as_array_ref());
        }
        for first in sites.runs() {
            let around = sites.around_run(full, first, i8::from);
            let is_beside_full = around.iter().fold(i8x16::ZERO, |any, &is_full| any | is_full);
            let is_unknown = run(states, first, State::byte).cmp_eq(State::Unknown.splat());
            selected(first, is_beside_full & is_unknown)
                .for_each(|site| states[site] = State::Mine);
        }
    }

    /// Works out all else from the states and the counts.
    fn index(&mut self) {
        let Self { sites, states, unknown, need, counts, .. } = self;
        refill(unknown, sites.len(), 0);
        counts.clear();
        for first in sites.runs() {
            let (mut rings, mut needs) = (i8x16::ZERO, run(need, first, i8::from));
            for (direction, neighbours) in
                sites.around_run(states, first, State::byte).into_iter().enumerate()
            {
                rings |= neighbours.cmp_eq(State::Unknown.splat()) & i8x16::splat(1 << direction);
                needs += neighbours.cmp_eq(State::Mine.splat());
            }
            unknown[first..][..LANES].copy_from_slice(&rings.to_array().map(i8::cast_unsigned));
            need[first..][..LANES].copy_from_slice(needs.as_array_ref());
            let is_open = run(states, first, State::byte).cmp_eq(State::Open.splat());
            counts.extend(selected(first, is_open & !(rings | needs).cmp_eq(i8x16::ZERO)));
        }
        self.pending.clone_from(&self.counts);
        self.safe.clear();
        self.unknown_cells = self.number_of(State::Unknown);
        self.mines_left -= self.number_of(State::Mine) as isize;
    }

    fn number_of(&self, wanted: State) -> usize {
        // A sum of bytes vectorizes far better than a sum of words.
        let in_chunk =
            |states: &[State]| states.iter().map(|&state| u8::from(state == wanted)).sum::<u8>();
        self.states.chunks(224).map(|states| usize::from(in_chunk(states))).sum()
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
    /// Records the count of a site that was unknown or proved safe.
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

    /// Records that a site is a mine, or is safe. A site that is already decided stays as it is.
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
        let (stride, mut counts) = (self.sites.stride(), 0);
        let rows = [(site - stride, [0, 1, 2]), (site, [3, 8, 4]), (site + stride, [5, 6, 7])];
        for (middle, directions) in rows {
            let three = middle - 1..middle + 2;
            let (states, unknown) = (&self.states[three.clone()], &mut self.unknown[three.clone()]);
            let need = &mut self.need[three];
            for (at, direction) in directions.into_iter().enumerate().filter(|&(_, it)| it < 8) {
                unknown[at] &= !(0x80 >> direction);
                need[at] -= i8::from(mine);
                counts |= Ring::from(states[at] == State::Open) << direction;
            }
        }
        self.pending.extend(self.sites.ring(site, counts));
    }

    /// Proves all that single counts prove, one after another.
    #[inline(always)]
    pub fn settle(&mut self) -> Result<(), Conflict> {
        while let Some(count) = self.pending.pop() {
            let (ring, need) = (self.unknown[count], self.need[count]);
            let room = ring_size(ring) as i8;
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

    /// Returns a site that is proved safe and not open, if there is one.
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

    /// Returns which of a site's neighbours are unknown.
    pub fn ring(&self, site: Site) -> Ring {
        self.unknown[site]
    }

    /// Returns the number of a site's unknown neighbours.
    pub fn room(&self, site: Site) -> u8 {
        ring_size(self.unknown[site])
    }

    pub fn unknown_around(&self, site: Site) -> impl Iterator<Item = Site> + use<> {
        self.sites.ring(site, self.unknown[site])
    }

    /// Returns the neighbours of a site that are in that state.
    pub fn around(&self, site: Site, state: State) -> impl Iterator<Item = Site> {
        self.sites.ring(site, Ring::MAX).filter(move |&neighbour| self.states[neighbour] == state)
    }

    pub fn touches_a_count(&self, site: Site) -> bool {
        self.around(site, State::Open).next().is_some()
    }

    /// Returns the mines that an open site still needs. For any other site it is minus the number
    /// of proved mines beside it.
    pub fn need(&self, site: Site) -> i8 {
        self.need[site]
    }

    /// Returns the open sites that have an unknown neighbour. Before [`Self::tidy`] it includes
    /// some others.
    pub fn counts(&self) -> &[Site] {
        &self.counts
    }

    /// Returns the sites that are proved safe and not yet open.
    pub fn safe(&self) -> impl Iterator<Item = Site> {
        self.safe.iter().copied().filter(|&site| self.states[site] == State::Safe)
    }

    /// Returns every unknown site, in row order.
    pub fn unknown_sites(&self) -> impl Iterator<Item = Site> {
        self.sites_in(State::Unknown)
    }

    /// Returns every site in that state, in row order.
    pub fn sites_in(&self, state: State) -> impl Iterator<Item = Site> {
        let matches = move |first| run(&self.states, first, State::byte).cmp_eq(state.splat());
        self.sites.runs().flat_map(move |first| selected(first, matches(first)))
    }

    pub fn unknown_cells(&self) -> usize {
        self.unknown_cells
    }

    /// Returns the mines among the unknown cells. It is negative if more are proved than the board
    /// has.
    pub fn mines_left(&self) -> isize {
        self.mines_left
    }
}

/// Makes a list `length` copies of `value`, in the memory that it already has.
pub fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    list.clear();
    list.resize(length, value);
}
