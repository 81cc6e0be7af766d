//! Making a no-guess board by moving mines wherever logic sticks.
//!
//! Too few dense or large layouts need no guess for drawing alone to find one.

use super::workshop::Workshop;
use crate::board::Cell;
use crate::solver::Fact;

/// Each repair is the smallest of this many.
const OFFERS: usize = 3;

/// The share of offers, in percent, that fill a set with mines rather than empty it.
const FILLS: usize = 30;

/// One more repair is made at a time for each this many counts that are stuck.
const COUNTS_PER_REPAIR: usize = 150;

/// Cells that are all to be mines, or all to be safe.
struct Repair {
    cells: Vec<Cell>,
    mines: bool,
}

impl Workshop {
    /// Repairs the layout until logic up to the level clears it. False if the budget runs out.
    pub fn repair(&mut self) -> bool {
        while self.budget.left() > 0 {
            if self.pass() {
                return true;
            }
        }
        false
    }

    /// Plays from the start, repairing as it goes, and tells whether no repair was needed.
    ///
    /// A repair can undo the reasoning that led up to it, so only such a pass proves the board.
    fn pass(&mut self) -> bool {
        self.begin();
        if self.clear() {
            return true;
        }
        while self.budget.left() > 0 && self.unstick() && !self.clear() {}
        false
    }

    /// Makes some repairs, and tells whether play can go on from where it stuck.
    fn unstick(&mut self) -> bool {
        let counts: Vec<_> = self.reasoner.stuck_counts().collect();
        (0..=counts.len() / COUNTS_PER_REPAIR).all(|_| {
            self.budget.charge(300);
            let repair =
                if counts.is_empty() { self.breach() } else { self.smallest_offer(&counts) };
            repair.is_some_and(|repair| self.make(&repair))
        })
    }

    /// Of a few sets of unknown cells round a count, the one that takes the fewest moves.
    fn smallest_offer(&mut self, counts: &[Cell]) -> Option<Repair> {
        let offers = (0..OFFERS).filter_map(|_| {
            let around = self.layout.size().neighbours(self.rng.pick(counts)?);
            let cells = around.filter(|&cell| self.reasoner.fact(cell) == Fact::Unknown).collect();
            Some(Repair { cells, mines: self.rng.below(100) < FILLS })
        });
        offers.min_by_key(|repair| {
            repair.cells.iter().filter(|&&cell| self.layout.is_mine(cell) != repair.mines).count()
        })
    }

    /// When mines wall the unknown cells off, one of the wall has to go.
    fn breach(&mut self) -> Option<Repair> {
        self.budget.charge(2 * self.layout.size().area());
        let is_wall =
            |&mine: &Cell| self.touches(mine, Fact::Open) && self.reasoner.fact(mine) == Fact::Mine;
        let wall: Vec<_> = self.layout.mine_cells().filter(is_wall).collect();
        let thin: Vec<_> =
            wall.iter().copied().filter(|&mine| self.touches(mine, Fact::Unknown)).collect();
        let mine = self.rng.pick(&thin).or_else(|| self.rng.pick(&wall))?;
        Some(Repair { cells: vec![mine], mines: false })
    }

    /// Swaps each cell that is wrong with one elsewhere. Tells whether only unknown cells changed.
    fn make(&mut self, repair: &Repair) -> bool {
        let mut unseen = true;
        for &cell in &repair.cells {
            if self.layout.is_mine(cell) != repair.mines {
                let Some(partner) = self.partner(repair) else { return false };
                unseen &=
                    [cell, partner].iter().all(|&cell| self.reasoner.fact(cell) == Fact::Unknown);
                self.set_mine(cell, repair.mines);
                self.set_mine(partner, !repair.mines);
            }
        }
        unseen
    }

    /// A cell to swap with. Best is one that no count has seen yet, and no reasoning has used.
    fn partner(&mut self, repair: &Repair) -> Option<Cell> {
        let size = self.layout.size();
        for _ in 0..32 {
            let cell = size.nth(self.rng.below(size.area()))?;
            if self.can_swap(cell, repair) && self.is_unseen(cell) {
                return Some(cell);
            }
        }
        self.budget.charge(2 * size.area());
        let all: Vec<_> = size.cells().filter(|&cell| self.can_swap(cell, repair)).collect();
        let unknown: Vec<_> =
            all.iter().copied().filter(|&cell| self.reasoner.fact(cell) == Fact::Unknown).collect();
        let unseen: Vec<_> = unknown.iter().copied().filter(|&cell| self.is_unseen(cell)).collect();
        // Swapping only among the last unknown cells could go round in circles.
        let fallback = if self.rng.below(2) == 0 && !unknown.is_empty() { &unknown } else { &all };
        self.rng.pick(&unseen).or_else(|| self.rng.pick(fallback))
    }

    fn can_swap(&self, cell: Cell, repair: &Repair) -> bool {
        self.layout.is_mine(cell) == repair.mines
            && cell.distance(self.start) > 1
            && !repair.cells.contains(&cell)
    }

    fn is_unseen(&self, cell: Cell) -> bool {
        self.reasoner.fact(cell) == Fact::Unknown && !self.touches(cell, Fact::Open)
    }

    fn touches(&self, cell: Cell, fact: Fact) -> bool {
        self.layout.size().neighbours(cell).any(|other| self.reasoner.fact(other) == fact)
    }

    fn set_mine(&mut self, cell: Cell, mine: bool) {
        self.layout.set_mine(cell, mine);
        for neighbour in self.layout.size().neighbours(cell) {
            if self.reasoner.fact(neighbour) == Fact::Open {
                self.reasoner.recount(neighbour, if mine { 1 } else { -1 });
            }
        }
    }
}
