//! Making a no-guess board by moving mines wherever logic sticks.
//!
//! Too few dense or large layouts need no guess for drawing to find one.

use super::dice::Dice;
use super::logic::{clear_from, clear_on};
use super::{GaveUp, Recipe, scatter};
use crate::board::{Cell, Layout};
use crate::solver::{Budget, Fact, Reasoner};

/// About a second and a half of work.
const STEPS: u64 = 120_000_000;

/// A single piece of reasoning gets no more than this, so that any player's solver can follow it.
const STEPS_A_PASS: u64 = 20_000_000;

pub fn deal(recipe: &Recipe, start: Cell, dice: &mut Dice) -> Result<Layout, GaveUp> {
    let layout = scatter(recipe, start, dice);
    let mut repair = Repair { layout, start, dice, reasoner: Reasoner::default() };
    let mut budget = Budget::new(STEPS);
    let _ = STEPS_A_PASS;
    while budget.left() > 0 {
        if repair.pass(&mut budget) == Some(0) {
            return Ok(repair.layout);
        }
    }
    Err(GaveUp)
}

struct Repair<'a> {
    layout: Layout,
    start: Cell,
    dice: &'a mut Dice,
    reasoner: Reasoner,
}

impl Repair<'_> {
    /// Plays from the start, mending as it goes. Returns the number of repairs if it got to the end.
    ///
    /// A repair can undo the reasoning that led up to it, so only a pass with none proves the board.
    fn pass(&mut self, budget: &mut Budget) -> Option<usize> {
        let size = self.layout.size();
        budget.charge(size.area());
        self.reasoner.begin(size, self.layout.mines());
        let mut cleared = clear_from(&mut self.reasoner, &self.layout, self.start, budget);
        let mut repairs = 0;
        while !cleared {
            budget.spend(100).map_err(|_| budget.charge(100)).ok()?;
            self.mend(budget)?;
            repairs += 1;
            cleared = clear_on(&mut self.reasoner, &self.layout, budget);
        }
        Some(repairs)
    }

    /// Fills or empties the unknown cells round one count. `None` if play must begin again.
    fn mend(&mut self, budget: &mut Budget) -> Option<()> {
        let (cells, fill) = self.choose_set(budget);
        let mut can_go_on = true;
        for &cell in &cells {
            if self.layout.is_mine(cell) == fill {
                continue;
            }
            let partner = self.choose_partner(&cells, fill, budget)?;
            can_go_on &= self.reasoner.fact(partner) == Fact::Unknown
                && self.reasoner.fact(cell) == Fact::Unknown;
            self.set_mine(cell, fill);
            self.set_mine(partner, !fill);
        }
        can_go_on.then_some(())
    }

    /// The cells to change, and whether they are to be mines.
    fn choose_set(&mut self, budget: &mut Budget) -> (Vec<Cell>, bool) {
        let size = self.layout.size();
        let counts: Vec<_> = self.reasoner.stuck_counts().collect();
        if counts.is_empty() {
            // Mines wall the rest off: breach the wall.
            budget.charge(size.area());
            let beside =
                |cell, fact| size.neighbours(cell).any(|other| self.reasoner.fact(other) == fact);
            let wall: Vec<_> = self
                .layout
                .mine_cells()
                .filter(|&cell| {
                    self.reasoner.fact(cell) == Fact::Mine
                        && beside(cell, Fact::Unknown)
                        && beside(cell, Fact::Open)
                })
                .collect();
            let wall = if wall.is_empty() { self.layout.mine_cells().collect() } else { wall };
            return (vec![wall[self.dice.below(wall.len())]], false);
        }
        let mut best: Option<(usize, Vec<Cell>, bool)> = None;
        for _ in 0..crate::solver::tune("TRIES", 3.0) as usize {
            let count = counts[self.dice.below(counts.len())];
            let cells: Vec<_> = size
                .neighbours(count)
                .filter(|&c| self.reasoner.fact(c) == Fact::Unknown)
                .collect();
            let mines = cells.iter().filter(|&&cell| self.layout.is_mine(cell)).count();
            let fill = self.dice.below(100) < crate::solver::tune("FILL", 30.0) as usize;
            let moved = if fill { cells.len() - mines } else { mines };
            if best.as_ref().is_none_or(|best| moved < best.0) {
                best = Some((moved, cells, fill));
            }
        }
        best.map(|(_, cells, fill)| (cells, fill)).unwrap()
    }

    /// A cell outside `set` to take a mine from (`mine`) or to move one to. Best is one that no
    /// reasoning has used yet.
    fn choose_partner(&mut self, set: &[Cell], mine: bool, budget: &mut Budget) -> Option<Cell> {
        let size = self.layout.size();
        let rank = |cell: Cell| {
            let usable = self.layout.is_mine(cell) == mine
                && cell.distance(self.start) > 1
                && !set.contains(&cell);
            let seen =
                || size.neighbours(cell).any(|other| self.reasoner.fact(other) == Fact::Open);
            usable.then(|| {
                if self.reasoner.fact(cell) == Fact::Unknown { usize::from(seen()) } else { 2 }
            })
        };
        for _ in 0..16 {
            let cell = size.nth(self.dice.below(size.area()))?;
            if rank(cell) == Some(0) {
                return Some(cell);
            }
        }
        budget.charge(size.area() / 2);
        let mut ranked: [Vec<Cell>; 3] = Default::default();
        size.cells()
            .for_each(|cell| rank(cell).into_iter().for_each(|rank| ranked[rank].push(cell)));
        if ranked[0].is_empty() && self.dice.below(100) < crate::solver::tune("SKIP", 50.0) as usize
        {
            ranked[1].clear();
        }
        let cells = ranked.iter().find(|cells| !cells.is_empty())?;
        Some(cells[self.dice.below(cells.len())])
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
