//! Rough chances that a cell will end up in a fifty-fifty.
//!
//! A pair, or a 2 by 2 block, is one if its walls, the cells that could split it, are all mines.

use std::array::from_fn;

use wide::{CmpGe, f32x4};

use super::map::{Map, Tightness};
use crate::solver::knowledge::Knowledge;
use crate::solver::sites::{AROUND, CENTRE, Site, Window, bits, spread};

/// A pattern less likely than this is overlooked.
const NEGLIGIBLE: f32 = 3e-4;

/// A pattern, as bits of the window round its first cell. In octal, a bit reads as row and column.
struct Shape<const CELLS: usize, const WALLS: usize> {
    /// In order, going round.
    cells: [usize; CELLS],
    walls: [usize; WALLS],
    /// The cells but the first.
    others: Window,
    /// The walls and every second cell.
    mines: Window,
}

/// The first three walls of each are one side of its first cell.
const PAIRS: [Shape<2, 6>; 4] = [
    Shape::new([0o33, 0o43], [0o22, 0o23, 0o24, 0o52, 0o53, 0o54]),
    Shape::new([0o33, 0o23], [0o42, 0o43, 0o44, 0o12, 0o13, 0o14]),
    Shape::new([0o33, 0o34], [0o22, 0o32, 0o42, 0o25, 0o35, 0o45]),
    Shape::new([0o33, 0o32], [0o24, 0o34, 0o44, 0o21, 0o31, 0o41]),
];

const BLOCKS: [Shape<4, 4>; 4] = [
    Shape::new([0o33, 0o23, 0o22, 0o32], [0o44, 0o14, 0o11, 0o41]),
    Shape::new([0o33, 0o23, 0o24, 0o34], [0o42, 0o12, 0o15, 0o45]),
    Shape::new([0o33, 0o43, 0o42, 0o32], [0o24, 0o54, 0o51, 0o21]),
    Shape::new([0o33, 0o43, 0o44, 0o34], [0o22, 0o52, 0o55, 0o25]),
];

impl<const CELLS: usize, const WALLS: usize> Shape<CELLS, WALLS> {
    const fn new(cells: [usize; CELLS], walls: [usize; WALLS]) -> Self {
        let others = window_of(&cells, 1) & !(1 << CENTRE);
        Self { cells, walls, others, mines: window_of(&walls, 1) | window_of(&cells, 2) }
    }
}

/// Returns the window with every `step`th of `bits`.
const fn window_of(bits: &[usize], step: usize) -> Window {
    let (mut window, mut place) = (0, 0);
    while place < bits.len() {
        window |= 1 << bits[place];
        place += step;
    }
    window
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Patterns {
    /// The best chance that three neighbours on one side are walls.
    pub shelter: f32,
    pub pair: f32,
    pub block: f32,
}

/// Finds the patterns that an unknown cell may be part of.
pub struct Finder<'a> {
    knowledge: &'a Knowledge,
    map: &'a Map,
    site: Site,
    /// The five by five entries of [`Map::blocked`] round it.
    rows: [&'a [f32; 5]; 5],
}

impl<'a> Finder<'a> {
    pub fn new(knowledge: &'a Knowledge, map: &'a Map, site: Site) -> Self {
        let row = |row: usize| {
            let first = knowledge.sites().in_window(site, 0o11 + 8 * row);
            map.blocked.get(first..).and_then(<[f32]>::first_chunk).unwrap_or(&[1.0; 5])
        };
        Self { knowledge, map, site, rows: from_fn(row) }
    }

    pub fn patterns(&self) -> Patterns {
        let wall = |place: usize| self.in_each(&PAIRS, |shape| shape.walls[place]);
        let shelters = (wall(0) * wall(1) * wall(2)).to_array();
        Patterns {
            shelter: shelters.into_iter().fold(0.0, |a, b| if b > a { b } else { a }),
            pair: self.total(&PAIRS),
            block: self.total(&BLOCKS),
        }
    }

    fn blocked(&self, bit: usize) -> f32 {
        self.rows[bit / 8 - 1][bit % 8 - 1]
    }

    /// Gathers, for each of four shapes, the chance that one of its sites is a mine or off the
    /// board.
    #[inline(always)]
    fn in_each<S>(&self, shapes: &[S; 4], bit: impl Fn(&S) -> usize) -> f32x4 {
        f32x4::new(from_fn(|shape| self.blocked(bit(&shapes[shape]))))
    }

    /// Returns the sum of their chances: that the walls are mines, and so is every second cell.
    #[inline(always)]
    fn total<const C: usize, const W: usize>(&self, shapes: &[Shape<C, W>; 4]) -> f32 {
        let wall = |place: usize| self.in_each(shapes, |shape| shape.walls[place]);
        let cell = |place: usize| self.in_each(shapes, |shape| shape.cells[place]);
        let walls = (0..W).fold(f32x4::ONE, |all, place| all * wall(place));
        let cells = (0..C / 2).map(|two| cell(2 * two) * (1.0 - cell(2 * two + 1)));
        let independent = walls * cells.fold(f32x4::ONE, |all, two| all * two);
        let unknown = spread(self.knowledge.ring(self.site), CENTRE);
        let fits = |shape: usize| u64::from(shapes[shape].others & !unknown == 0) << shape;
        let likely = independent.cmp_ge(f32x4::splat(NEGLIGIBLE)).move_mask() as u64;
        let chance = |shape| self.chance(&shapes[shape], independent.to_array()[shape]);
        bits(likely & (0..4).map(fits).sum::<u64>()).map(chance).sum()
    }

    /// Returns the chance of a pattern either way round, from that of one way if its cells were
    /// independent.
    fn chance<const C: usize, const W: usize>(&self, shape: &Shape<C, W>, independent: f32) -> f32 {
        let (mut most, mut tightest) = (0.5, (Tightness::NONE, 0));
        for &bit in &shape.cells {
            let cell = self.site_at(bit);
            let (risk, count) = (self.map.blocked[cell], self.map.tightest[cell]);
            most = lesser(most, lesser(risk, 1.0 - risk));
            tightest = if count.rank() < tightest.0.rank() { (count, bit) } else { tightest };
        }
        let count =
            tightest.0.direction().map(|way| tightest.1 + AROUND[way] as usize - CENTRE as usize);
        let lift = count.map_or(1.0, |count| self.lift(count, shape.mines, shape.others));
        2.0 * lesser(independent * lift, most)
    }

    /// Returns the factor by which the count at `bit` makes a pattern likelier than if its cells
    /// were independent. By Bayes' rule, that is the chance of meeting the count with the pattern
    /// over the chance without it.
    fn lift(&self, bit: usize, mines: Window, others: Window) -> f32 {
        let count = self.site_at(bit);
        let cells = spread(self.knowledge.ring(count), bit as u32);
        let (mut free, mut all) = (MineOdds::NONE, MineOdds::NONE);
        for bit in bits(cells) {
            let risk = self.map.blocked[self.site_at(bit)];
            all.add(risk);
            free.add(if (mines | others) >> bit & 1 == 0 { risk } else { 0.0 });
        }
        let need = self.knowledge.need(count).clamp(0, 7) as usize;
        let rest = need.checked_sub((cells & mines).count_ones() as usize);
        rest.map_or(0.0, |rest| free.0[rest] / all.0[need].max(NEGLIGIBLE))
    }

    fn site_at(&self, bit: usize) -> Site {
        self.knowledge.sites().in_window(self.site, bit)
    }
}

/// Returns the lesser number. This is quicker than [`f32::min`], which allows for NaN.
fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The chance of each number of mines, up to 7, among some independent cells.
struct MineOdds([f32; 8]);

impl MineOdds {
    const NONE: Self = Self([1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    fn add(&mut self, risk: f32) {
        let fewer = |mines: usize| if mines == 0 { 0.0 } else { self.0[mines - 1] };
        self.0 = from_fn(|mines| self.0[mines] * (1.0 - risk) + fewer(mines) * risk);
    }
}
