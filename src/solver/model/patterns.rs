//! Rough chances that a cell will end up in a fifty-fifty.
//!
//! A pair, or a 2 by 2 block, is one if its walls, the cells that could split it, are all mines.

use super::map::Map;
use crate::solver::knowledge::Knowledge;
use crate::solver::sites::Site;

/// A pattern less likely than this is overlooked.
const NEGLIGIBLE: f32 = 3e-4;

/// For each side of a cell, the direction to it and its three neighbours. Opposites are paired.
const SIDES: [(usize, [usize; 3]); 4] =
    [(1, [0, 1, 2]), (6, [5, 6, 7]), (3, [0, 3, 5]), (4, [2, 4, 7])];

/// The blocks that hold a cell. Going round one: the direction to each other cell, and from that to its wall.
const BLOCKS: [[(usize, usize); 3]; 4] = [
    [(1, 2), (0, 0), (3, 5)],
    [(1, 0), (2, 2), (4, 7)],
    [(6, 7), (5, 5), (3, 0)],
    [(6, 5), (7, 7), (4, 2)],
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Patterns {
    /// The best chance that three neighbours on one side are walls.
    pub shelter: f32,
    pub pair: f32,
    pub block: f32,
}

pub struct Finder<'a> {
    pub knowledge: &'a Knowledge,
    pub map: &'a Map,
}

impl Finder<'_> {
    /// The patterns that an unknown cell may be part of.
    pub fn at(&self, site: Site) -> Patterns {
        let shelters = SIDES.map(|(_, side)| self.all_blocked(&self.side(site, side)));
        let sheltered = (0..4).filter(|&side| shelters[side] > NEGLIGIBLE);
        Patterns {
            shelter: shelters
                .into_iter()
                .fold(0.0, |best, shelter| if shelter > best { shelter } else { best }),
            pair: sheltered.map(|side| self.pair(site, side)).sum(),
            block: BLOCKS.iter().map(|block| self.block(site, block)).sum(),
        }
    }

    /// The chance of the pair that has its walls on that side of `site`, and on the other.
    fn pair(&self, site: Site, side: usize) -> f32 {
        let (behind, (ahead, beyond)) = (SIDES[side].1, SIDES[side ^ 1]);
        if self.knowledge.ring(site) >> ahead & 1 == 0 {
            return 0.0;
        }
        let other = self.step(site, ahead);
        self.chance(
            [site, other],
            [self.side(site, behind), self.side(other, beyond)].as_flattened(),
        )
    }

    #[inline]
    fn block(&self, site: Site, [a, b, c]: &[(usize, usize); 3]) -> f32 {
        let (others, wall) = (1 << a.0 | 1 << b.0 | 1 << c.0, self.step(site, 7 - b.0));
        if (self.knowledge.ring(site) & others != others) | (self.map.blocked[wall] == 0.0) {
            return 0.0;
        }
        let cells = [site, self.step(site, a.0), self.step(site, b.0), self.step(site, c.0)];
        self.chance(
            cells,
            &[wall, self.step(cells[1], a.1), self.step(cells[2], b.1), self.step(cells[3], c.1)],
        )
    }

    fn side(&self, site: Site, [a, b, c]: [usize; 3]) -> [Site; 3] {
        [self.step(site, a), self.step(site, b), self.step(site, c)]
    }

    fn step(&self, site: Site, direction: usize) -> Site {
        self.knowledge.sites().neighbour(site, direction)
    }

    fn all_blocked(&self, walls: &[Site]) -> f32 {
        walls.iter().map(|&wall| self.map.blocked[wall]).product()
    }

    /// The chance that the walls are mines, and so is every second one of `cells`, either way round.
    #[inline]
    fn chance<const N: usize>(&self, cells: [Site; N], walls: &[Site]) -> f32 {
        let risk = |cell: Site| self.map.blocked[cell];
        let alone: f32 =
            cells.chunks_exact(2).map(|two| risk(two[0]) * (1.0 - risk(two[1]))).product();
        let independent = self.all_blocked(walls) * alone;
        if independent < NEGLIGIBLE {
            return 0.0;
        }
        let most = cells.iter().map(|&cell| risk(cell).min(1.0 - risk(cell))).fold(0.5, f32::min);
        2.0 * (independent * self.lift(&cells, walls)).min(most)
    }

    /// How much likelier the tightest count makes the pattern than if its cells were independent.
    #[inline(never)]
    fn lift(&self, cells: &[Site], walls: &[Site]) -> f32 {
        let Self { knowledge, map } = self;
        let counts = cells.iter().flat_map(|&cell| knowledge.sites().ring(cell, map.counts[cell]));
        let tightest =
            counts.min_by_key(|&count| (knowledge.need(count), knowledge.ring(count).count_ones()));
        tightest.map_or(1.0, |count| self.lift_by(count, cells, walls))
    }

    /// By Bayes: the chance of meeting the count with the pattern, over the chance without it.
    fn lift_by(&self, count: Site, cells: &[Site], walls: &[Site]) -> f32 {
        let (mut others, mut all) = (MineOdds::NONE, MineOdds::NONE);
        let need = self.knowledge.need(count).clamp(0, 7) as usize;
        let mut laid = 0;
        for site in self.knowledge.unknown_around(count) {
            all.add(self.map.blocked[site]);
            match cells.iter().position(|&cell| cell == site) {
                Some(place) => laid += usize::from(place % 2 == 0),
                None if walls.contains(&site) => laid += 1,
                None => others.add(self.map.blocked[site]),
            }
        }
        need.checked_sub(laid).map_or(0.0, |rest| others.0[rest] / all.0[need].max(NEGLIGIBLE))
    }
}

/// The chance of each number of mines, up to 7, among some independent cells.
struct MineOdds([f32; 8]);

impl MineOdds {
    const NONE: Self = Self([1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    fn add(&mut self, risk: f32) {
        let fewer = |mines: usize| if mines == 0 { 0.0 } else { self.0[mines - 1] };
        self.0 = std::array::from_fn(|mines| self.0[mines] * (1.0 - risk) + fewer(mines) * risk);
    }
}
