//! Deductions: what a few counts prove, by which argument, and whether that meets a proof's goal.

use crate::board::Cell;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::pairs::Pair;
use crate::solver::sites::{Ring, Site};
use crate::solver::view::View;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The count touches no more covered cells than it shows.
    Full,
    /// The count already touches all its mines.
    Satisfied,
    /// `high` needs so many more mines than `low` that its own cells are mines, and the cells that
    /// they share then satisfy `low`. The counts of one side have no cell in common.
    Overlap { high: Vec<Site>, low: Vec<Site> },
    /// A row of counts that players know by this name.
    Pattern(&'static str),
    /// Every way to meet the counts agrees.
    Cases,
    /// Every way to meet the counts with the mines that are left agrees.
    Total {
        /// Whether the counts have no cell in common, so that their needs simply add up.
        apart: bool,
        elsewhere: Elsewhere,
    },
    /// The whole position proves it, and the budget ran out before a smaller argument was found.
    WholeBoard,
}

/// What a total argument tells of the unknown cells that touch none of its counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Elsewhere {
    NoCells,
    Safe,
    Mines(usize),
    Undecided(usize),
}

#[derive(Clone, Debug)]
pub struct Deduction {
    pub argument: Argument,
    /// In row order, as are `mines` and `safe`.
    pub counts: Vec<Site>,
    /// The mines that earlier steps must prove.
    pub premises: Vec<Site>,
    /// The cells that earlier steps must prove safe.
    pub safe_premises: Vec<Site>,
    /// Both lists may include cells that are known already.
    pub mines: Vec<Site>,
    pub safe: Vec<Site>,
}

impl Deduction {
    /// Makes a deduction that has no premises and proves nothing yet.
    pub fn new(argument: Argument, counts: impl Into<Vec<Site>>) -> Self {
        let mut counts = counts.into();
        counts.sort_unstable();
        let (premises, safe_premises, mines, safe) = Default::default();
        Self { argument, counts, premises, safe_premises, mines, safe }
    }

    pub fn full(knowledge: &Knowledge, count: Site) -> Self {
        let covered = covered_around(knowledge, &[count]).into_iter();
        let (safe_premises, mines) = covered.partition(|&c| knowledge.state(c) == State::Safe);
        Self { safe_premises, mines, ..Self::new(Argument::Full, [count]) }
    }

    pub fn satisfied(knowledge: &Knowledge, count: Site) -> Self {
        let covered = covered_around(knowledge, &[count]).into_iter();
        let (premises, safe) = covered.partition(|&cell| knowledge.state(cell) == State::Mine);
        Self { premises, safe, ..Self::new(Argument::Satisfied, [count]) }
    }

    /// Returns what `high` and `low` prove by [`Argument::Overlap`], if they prove anything.
    pub fn overlap(knowledge: &Knowledge, high: &[Site], low: &[Site]) -> Option<Self> {
        let argument = Argument::Overlap { high: high.into(), low: low.into() };
        let mut deduction = Self::new(argument, [high, low].concat());
        for cell in covered_around(knowledge, &deduction.counts) {
            let touching =
                |side: &[Site]| side.iter().filter(|&&c| touch(knowledge, c, cell)).count();
            match (touching(high), touching(low), knowledge.state(cell)) {
                (1, 1, _) => {}
                (1, 0, State::Unknown | State::Mine) => deduction.mines.push(cell),
                (_, _, State::Mine) => deduction.premises.push(cell),
                (0, 1, _) => deduction.safe.push(cell),
                (_, _, State::Safe) => deduction.safe_premises.push(cell),
                _ => return None,
            }
        }
        let new_mines = deduction.new_mines(knowledge).count();
        let holds = need(knowledge, high) - need(knowledge, low) == new_mines as isize;
        (holds && new_mines + deduction.new_safe(knowledge).count() > 0).then_some(deduction)
    }

    /// Returns each cell that it proves, and whether that is a mine.
    pub fn conclusions(&self) -> impl Iterator<Item = (Site, bool)> {
        let mines = self.mines.iter().map(|&site| (site, true));
        mines.chain(self.safe.iter().map(|&site| (site, false)))
    }

    /// Records the conclusions in `knowledge`, and returns the cells that were new.
    pub fn apply(&self, knowledge: &mut Knowledge) -> Vec<Site> {
        let new_cells = self.new_mines(knowledge).chain(self.new_safe(knowledge)).collect();
        self.conclusions().for_each(|(site, is_mine)| knowledge.decide(site, is_mine));
        new_cells
    }

    pub fn new_safe(&self, knowledge: &Knowledge) -> impl Iterator<Item = Site> {
        self.safe.iter().copied().filter(|&cell| knowledge.state(cell) == State::Unknown)
    }

    pub fn new_mines(&self, knowledge: &Knowledge) -> impl Iterator<Item = Site> {
        self.mines.iter().copied().filter(|&mine| knowledge.state(mine) == State::Unknown)
    }
}

/// Returns the mines that some counts still need, added up.
pub fn need(knowledge: &Knowledge, counts: &[Site]) -> isize {
    counts.iter().map(|&count| isize::from(knowledge.need(count))).sum()
}

/// Returns the covered cells that touch any of `counts`, in row order.
pub fn covered_around(knowledge: &Knowledge, counts: &[Site]) -> Vec<Site> {
    let around = counts.iter().flat_map(|&count| knowledge.sites().ring(count, Ring::MAX));
    let is_covered = |&site: &Site| !matches!(knowledge.state(site), State::Open | State::Border);
    let mut cells: Vec<_> = around.filter(is_covered).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Returns the covered cells in that `state` that touch any of `counts`, in row order.
pub fn cells_around(knowledge: &Knowledge, counts: &[Site], state: State) -> Vec<Site> {
    let mut cells = covered_around(knowledge, counts);
    cells.retain(|&cell| knowledge.state(cell) == state);
    cells
}

/// Returns the counts that share an unknown cell with `count`: itself too, and some more than once.
pub fn overlapping(knowledge: &Knowledge, count: Site) -> impl Iterator<Item = Site> {
    knowledge.unknown_around(count).flat_map(|cell| knowledge.around(cell, State::Open))
}

pub fn touch(knowledge: &Knowledge, a: Site, b: Site) -> bool {
    let (gap, stride) = (a.abs_diff(b), knowledge.sites().stride());
    gap == 1 || gap.abs_diff(stride) <= 1
}

// The patterns 1-2-1 and 1-2-2-1, which a player takes in as one step

const PATTERNS: [(&str, &[i8]); 2] = [("1-2-1", &[1, 2, 1]), ("1-2-2-1", &[1, 2, 2, 1])];

/// Returns the pattern that begins with `pair`, unless it touches a cell that is proved safe, or a
/// proved mine that the pair does not need.
pub fn extend_to_pattern(knowledge: &Knowledge, pair: Pair) -> Option<Deduction> {
    let (name, counts) =
        PATTERNS.iter().find_map(|&(name, needs)| Some((name, line(knowledge, pair, needs)?)))?;
    let mines = mines_of(knowledge, pair, &counts)?;
    let premises = cells_around(knowledge, &counts, State::Mine);
    if premises != Deduction::overlap(knowledge, &[pair.high], &[pair.low])?.premises
        || !cells_around(knowledge, &counts, State::Safe).is_empty()
    {
        return None;
    }
    let mut safe = covered_around(knowledge, &counts);
    safe.retain(|cell| !mines.contains(cell) && !premises.contains(cell));
    Some(Deduction { premises, mines, safe, ..Deduction::new(Argument::Pattern(name), counts) })
}

/// Returns the mines that the pairs at the two ends of `counts` prove, if they satisfy all the
/// counts.
fn mines_of(knowledge: &Knowledge, pair: Pair, counts: &[Site]) -> Option<Vec<Site>> {
    let &[high, low] = counts.last_chunk()?;
    let mirror = knowledge.pairs(high).find(|mirror| mirror.low == low)?;
    let mut mines = Vec::from_iter(pair.mine_sites(knowledge).chain(mirror.mine_sites(knowledge)));
    mines.sort_unstable();
    mines.dedup();
    let beside = |count| mines.iter().filter(|&&mine| touch(knowledge, count, mine)).count() as i8;
    counts.iter().all(|&count| beside(count) == knowledge.need(count)).then_some(mines)
}

/// Returns the row or column of counts that begins with `pair`, if they need just these numbers of
/// mines.
fn line(knowledge: &Knowledge, Pair { high, low, .. }: Pair, needs: &[i8]) -> Option<Vec<Site>> {
    if ![1, knowledge.sites().stride()].contains(&high.abs_diff(low)) {
        return None;
    }
    let step = high as isize - low as isize;
    // Only an open cell needs a mine, so the line stops at the border.
    let sites = (0..).map(|place| low.wrapping_add_signed(place * step));
    sites.zip(needs).map(|(site, &need)| (knowledge.need(site) == need).then_some(site)).collect()
}

// The goal of a proof

#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub view: &'a View<'a>,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Any safe cell that the player sees, and if possible one close to `near`.
    SafeCell { near: Option<Cell> },
    /// This very site, whether it is safe or a mine.
    Site(Site),
}

impl Goal<'_> {
    pub fn wants(self, site: Site, is_mine: bool) -> bool {
        match self.target {
            Target::SafeCell { .. } => !is_mine && self.view.cell(site).is_some(),
            Target::Site(wanted) => site == wanted,
        }
    }

    pub fn near(self) -> Option<Cell> {
        match self.target {
            Target::SafeCell { near } => near,
            Target::Site(_) => None,
        }
    }

    /// Returns a key that sorts wanted sites nearest first. With nothing to be near, all are alike.
    pub fn remoteness(self, site: Site) -> Option<(u16, u16, Cell)> {
        self.near().and_then(|near| Some(self.view.cell(site)?.remoteness(near)))
    }

    /// Returns the nearest wanted site that a deduction proves, and whether it is a mine.
    pub fn reached_by(self, deduction: &Deduction) -> Option<(Site, bool)> {
        let wanted = deduction.conclusions().filter(|&(site, is_mine)| self.wants(site, is_mine));
        wanted.min_by_key(|&(site, _)| self.remoteness(site))
    }

    pub fn is_met_by(self, deduction: &Deduction) -> bool {
        deduction.conclusions().any(|(site, is_mine)| self.wants(site, is_mine))
    }

    /// Returns the remoteness of the site that a deduction reaches.
    pub fn distance(self, deduction: &Deduction) -> Option<(u16, u16, Cell)> {
        self.remoteness(self.reached_by(deduction)?.0)
    }
}
