//! The unknown cells that touch a count, sorted into boxes and independent regions.
//!
//! A box is the cells that touch the very same counts. A region's boxes are put in an order that
//! leaves few counts unfinished at a time, since the cost of counting grows with that width.

use std::ops::Range;

use crate::solver::knowledge::{Knowledge, refill};
use crate::solver::sites::{AROUND, Ring, Site, bits, spread};

/// What the unfinished counts still need: four bits each, in the slot that the count was given.
pub type Needs = u128;

/// The most counts that can be unfinished at once.
const SLOTS: usize = 32;

/// A region that looks cheaper than this to count is not worth ordering in another way.
const CHEAP: f64 = 50_000.0;

/// One count that a box touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    /// Where its need is in [`Needs`].
    pub shift: u8,
    /// Its cells that come after this box.
    pub room: u8,
}

#[derive(Clone, Debug, Default)]
pub struct CellBox {
    /// The needs of the counts that begin with this box.
    pub begins: Needs,
    /// What one mine in this box takes from the needs.
    pub per_mine: Needs,
    touches: [Touch; 8],
    touched: u8,
    pub size: u8,
    first_cell: u32,
}

impl CellBox {
    pub fn touches(&self) -> &[Touch] {
        &self.touches[..self.touched.into()]
    }
}

#[derive(Clone, Debug)]
pub struct Region {
    pub boxes: Range<usize>,
    cells: Range<usize>,
    /// One of its counts.
    pub count: Site,
    /// A rough price for counting it; infinite if it is too wide for [`Needs`].
    pub cost: f64,
}

/// Which unfinished count is taken next.
#[derive(Clone, Copy)]
enum Order {
    FewestCellsLeft,
    ByRow,
    ByColumn,
}

/// What is noted about each site while the frontier is built. All zero between builds.
#[derive(Clone, Copy, Debug, Default)]
struct Note {
    /// For a cell not yet in a box: the counts that it touches.
    counts: Ring,
    /// For an unfinished count: its cells that are not yet in a box, and its slot.
    room: u8,
    slot: u8,
}

#[derive(Debug, Default)]
pub struct Frontier {
    pub regions: Vec<Region>,
    pub boxes: Vec<CellBox>,
    /// Each cell, in the order of the boxes, with the counts that it touches.
    cells: Vec<(Site, Ring)>,
    notes: Vec<Note>,
    unfinished: Vec<Site>,
    used_slots: u32,
    cost: f64,
}

impl Frontier {
    /// Builds the frontier of just these counts.
    pub fn build(&mut self, knowledge: &Knowledge, counts: &[Site]) {
        if self.notes.len() != knowledge.sites().len() {
            refill(&mut self.notes, knowledge.sites().len(), Note::default());
        }
        self.regions.clear();
        self.boxes.clear();
        self.cells.clear();
        for &count in counts {
            for direction in bits(knowledge.ring(count).into()) {
                self.notes[knowledge.sites().neighbour(count, direction)].counts |=
                    0x80 >> direction;
            }
        }
        for &count in counts {
            if knowledge
                .unknown_around(count)
                .next()
                .is_some_and(|cell| self.notes[cell].counts != 0)
            {
                let region = self.trace_cheaply(knowledge, count);
                self.regions.push(region);
            }
        }
    }

    /// Returns the number of cells.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cells_of_box(&self, index: usize) -> impl Iterator<Item = Site> {
        let CellBox { first_cell, size, .. } = self.boxes[index];
        self.cells[first_cell as usize..][..size.into()].iter().map(|&(cell, _)| cell)
    }

    pub fn cells_of(&self, region: &Region) -> impl Iterator<Item = Site> {
        self.cells[region.cells.clone()].iter().map(|&(cell, _)| cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = Site> {
        self.cells.iter().map(|&(cell, _)| cell)
    }

    /// Traces a region greedily; if that looks costly, as on a lattice, tries sweeping it instead.
    fn trace_cheaply(&mut self, knowledge: &Knowledge, seed: Site) -> Region {
        let mut region = self.trace(knowledge, seed, Order::FewestCellsLeft);
        if region.cost <= CHEAP {
            return region;
        }
        let mut best = (region.cost, seed, Order::FewestCellsLeft);
        for order in [Order::ByRow, Order::ByColumn] {
            let cells = self.cells[region.cells.clone()].iter();
            let counts = cells.flat_map(|&(cell, counts)| knowledge.sites().ring(cell, counts));
            let seed =
                counts.min_by_key(|&count| self.rank(knowledge, count, order)).unwrap_or(seed);
            region = self.retrace(knowledge, &region, seed, order);
            if region.cost < best.0 {
                best = (region.cost, seed, order);
            }
        }
        if best.0 < region.cost { self.retrace(knowledge, &region, best.1, best.2) } else { region }
    }

    fn retrace(
        &mut self,
        knowledge: &Knowledge,
        last: &Region,
        seed: Site,
        order: Order,
    ) -> Region {
        for (cell, counts) in self.cells.drain(last.cells.clone()) {
            self.notes[cell].counts = counts;
        }
        self.boxes.truncate(last.boxes.start);
        self.trace(knowledge, seed, order)
    }

    fn trace(&mut self, knowledge: &Knowledge, seed: Site, order: Order) -> Region {
        let (first_box, first_cell) = (self.boxes.len(), self.cells.len());
        (self.cost, self.used_slots) = (0.0, 0);
        let mut next = Some(seed);
        while let Some(count) = next {
            self.finish(knowledge, count);
            next = self.next_count(knowledge, order);
        }
        let (boxes, cells) = (first_box..self.boxes.len(), first_cell..self.cells.len());
        Region { boxes, cells, count: seed, cost: self.cost }
    }

    fn next_count(&mut self, knowledge: &Knowledge, order: Order) -> Option<Site> {
        let is_unfinished = |notes: &[Note], count: Site| notes[count].room > 0;
        if self.cost.is_infinite() {
            return std::iter::from_fn(|| self.unfinished.pop())
                .find(|&c| is_unfinished(&self.notes, c));
        }
        self.unfinished.retain(|&count| is_unfinished(&self.notes, count));
        self.cost += 3u64.pow(self.unfinished.len() as u32) as f64;
        self.unfinished.iter().copied().min_by_key(|&count| self.rank(knowledge, count, order))
    }

    fn rank(&self, knowledge: &Knowledge, count: Site, order: Order) -> usize {
        match order {
            Order::FewestCellsLeft => self.notes[count].room.into(),
            Order::ByRow => count,
            Order::ByColumn => count % knowledge.sites().stride() * knowledge.sites().len() + count,
        }
    }

    /// Puts the rest of a count's cells into boxes.
    fn finish(&mut self, knowledge: &Knowledge, count: Site) {
        let mut rest = [(0, 0); 8];
        let mut waiting = 0;
        for direction in bits(knowledge.ring(count).into()) {
            let cell = knowledge.sites().neighbour(count, direction);
            let counts = self.notes[cell].counts;
            rest[direction] = (cell, spread(counts, AROUND[direction]));
            waiting |= u64::from(counts != 0) << direction;
        }
        while let Some(first) = bits(waiting).next() {
            let first_cell = self.cells.len();
            for direction in bits(waiting).filter(|&other| rest[other].1 == rest[first].1) {
                let cell = rest[direction].0;
                self.cells.push((cell, std::mem::take(&mut self.notes[cell].counts)));
                waiting &= !(1 << direction);
            }
            self.add_box(knowledge, first_cell);
        }
    }

    /// Makes a box of the cells from `first_cell` on.
    fn add_box(&mut self, knowledge: &Knowledge, first_cell: usize) {
        let size = (self.cells.len() - first_cell) as u8;
        let mut cell_box = CellBox { size, first_cell: first_cell as u32, ..CellBox::default() };
        let (cell, counts) = self.cells[first_cell];
        let mut freed = 0;
        for count in knowledge.sites().ring(cell, counts) {
            if self.notes[count].room == 0 {
                cell_box.begins |= self.begin(knowledge, count);
            }
            let Note { room, slot, .. } = &mut self.notes[count];
            *room -= size;
            freed |= u32::from(*room == 0) << *slot;
            cell_box.per_mine |= 1 << (4 * *slot);
            cell_box.touches[usize::from(cell_box.touched)] =
                Touch { shift: 4 * *slot, room: *room };
            cell_box.touched += 1;
        }
        self.used_slots &= !freed;
        self.boxes.push(cell_box);
    }

    /// Gives a count a slot, and returns its need in that slot.
    fn begin(&mut self, knowledge: &Knowledge, count: Site) -> Needs {
        if self.used_slots == u32::MAX {
            self.cost = f64::INFINITY;
        }
        let slot = (self.used_slots.trailing_ones() as usize % SLOTS) as u8;
        self.used_slots |= 1 << slot;
        self.notes[count] = Note { counts: 0, room: knowledge.room(count), slot };
        self.unfinished.push(count);
        (knowledge.need(count) as Needs) << (4 * slot)
    }
}
