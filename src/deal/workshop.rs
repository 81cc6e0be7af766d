//! Changing a layout until logic clears it at the wanted level.
//!
//! Too few dense or large layouts need no guess for rejection sampling to find one.

use super::level::{Level, Rounds};
use super::logic::{self, clear_in_rounds, up_to};
use super::rng::SeededRng;
use crate::board::{Cell, Layout};
use crate::solver::{Budget, Fact, Reasoner};

/// At worst about two seconds of work.
const STEPS: u64 = 110_000_000;

/// What repairing and searching share, with one budget for both.
pub struct Workshop {
    pub layout: Layout,
    pub start: Cell,
    /// The highest level of logic that play may use.
    pub level: Level,
    pub rng: SeededRng,
    pub reasoner: Reasoner,
    pub budget: Budget,
}

impl Workshop {
    pub fn new(layout: Layout, start: Cell, level: Level, rng: SeededRng) -> Self {
        Self {
            layout,
            start,
            level,
            rng,
            reasoner: Reasoner::default(),
            budget: Budget::new(STEPS),
        }
    }

    /// Begins to play the layout again from its start.
    pub fn begin(&mut self) {
        self.budget.charge(100 + self.layout.size().area());
        logic::begin(&mut self.reasoner, &self.layout, self.start);
    }

    /// Plays on as far as the level allows, and tells whether that clears the board.
    pub fn clear(&mut self) -> bool {
        logic::clear(&mut self.reasoner, &self.layout, self.level, &mut self.budget)
    }
}

// Repair: moving mines wherever logic gets stuck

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
    /// Repairs the layout until logic up to the level clears it. It returns false if the budget
    /// runs out.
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

    /// Draws a few sets of unknown cells round a count, and returns the repair that moves the
    /// fewest mines.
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

    /// Picks a cell to swap with. It prefers one that no count has seen yet and no reasoning has
    /// used.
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

// Hill climbing: moving one mine at a time, until the board has enough rounds of its level

/// A climb is abandoned after this many moves without a gain.
const PATIENCE: usize = 1500;

/// The share of moves, in percent, that are made beside a round that is too easy.
const AIMED_MOVES: usize = 75;

/// How a layout plays.
#[derive(Default)]
struct Trial {
    rounds: Rounds,
    /// One of the cells proved in each round below the wanted level.
    easy_spots: Vec<Cell>,
}

impl Workshop {
    /// Climbs from a layout that is within the level to one that has `min_rounds` of it. It
    /// returns false if the climb stalls or the budget runs out.
    pub fn climb(&mut self, min_rounds: u32) -> bool {
        let Some(mut best) = self.play() else { return false };
        let mut idle = 0;
        while best.rounds.of(self.level) < min_rounds {
            idle += 1;
            if idle > PATIENCE || self.budget.left() == 0 {
                return false;
            }
            let Some(swap) = self.choose_swap(&best.easy_spots) else { continue };
            self.flip(swap);
            match self.play().filter(|trial| self.score(trial) >= self.score(&best)) {
                Some(trial) => {
                    if trial.rounds.of(self.level) > best.rounds.of(self.level) {
                        idle = 0;
                    }
                    best = trial;
                }
                None => self.flip(swap),
            }
        }
        true
    }

    /// Rounds of the wanted level count first. Those of lower levels are steps towards it.
    fn score(&self, trial: &Trial) -> (u32, u32) {
        let Rounds { medium, hard, .. } = trial.rounds;
        (trial.rounds.of(self.level), medium + 2 * hard)
    }

    /// Plays the layout. It returns `None` unless logic within the level clears it inside the
    /// budget.
    fn play(&mut self) -> Option<Trial> {
        self.begin();
        let Self { layout, level, reasoner, rng, budget, .. } = self;
        let (mut trial, refusals) = (Trial::default(), budget.refusals());
        let is_cleared =
            clear_in_rounds(reasoner, layout, up_to(*level), budget, |needed, reasoner| {
                trial.rounds.add(needed);
                if needed < *level {
                    let place = rng.below(reasoner.found_cells().count());
                    trial.easy_spots.extend(reasoner.found_cells().nth(place));
                }
            });
        (is_cleared && budget.refusals() == refusals).then_some(trial)
    }

    /// Picks a mine and a safe cell, both clear of the start.
    fn choose_swap(&mut self, spots: &[Cell]) -> Option<[Cell; 2]> {
        self.budget.charge(10);
        let spot = self.rng.pick(spots).filter(|_| self.rng.below(100) < AIMED_MOVES);
        let first = self.movable_cell(spot, None)?;
        let spot = spot.filter(|_| self.rng.below(2) == 0);
        Some([first, self.movable_cell(spot, Some(!self.layout.is_mine(first)))?])
    }

    /// Picks a cell near `spot`, or else anywhere. If `mine` is given, it says which kind of cell.
    fn movable_cell(&mut self, spot: Option<Cell>, mine: Option<bool>) -> Option<Cell> {
        let size = self.layout.size();
        let mut any_cell = || match spot {
            Some(Cell { row, col }) => {
                let mut near = |at: u16| i64::from(at) + self.rng.below(5) as i64 - 2;
                size.cell(near(row), near(col))
            }
            None => size.nth(self.rng.below(size.area())),
        };
        (0..64).filter_map(|_| any_cell()).find(|&cell| {
            cell.distance(self.start) > 1
                && mine.is_none_or(|mine| self.layout.is_mine(cell) == mine)
        })
    }

    fn flip(&mut self, cells: [Cell; 2]) {
        cells.into_iter().for_each(|cell| self.layout.set_mine(cell, !self.layout.is_mine(cell)));
    }
}
