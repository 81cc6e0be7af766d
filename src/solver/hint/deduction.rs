//! What a few counts prove, and by which argument.

use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::{Ring, Site};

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
    /// One that has no premises and proves nothing yet.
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

    /// What `high` and `low` prove by [`Argument::Overlap`], if that holds and proves anything.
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

    /// Each cell that it proves, and whether that is a mine.
    pub fn conclusions(&self) -> impl Iterator<Item = (Site, bool)> {
        let mines = self.mines.iter().map(|&site| (site, true));
        mines.chain(self.safe.iter().map(|&site| (site, false)))
    }

    /// Takes its conclusions into `knowledge`, and returns the cells that were new.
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

/// The mines that some counts still need, added up.
pub fn need(knowledge: &Knowledge, counts: &[Site]) -> isize {
    counts.iter().map(|&count| isize::from(knowledge.need(count))).sum()
}

/// The covered cells that touch any of `counts`, in row order.
pub fn covered_around(knowledge: &Knowledge, counts: &[Site]) -> Vec<Site> {
    let around = counts.iter().flat_map(|&count| knowledge.sites().ring(count, Ring::MAX));
    let is_covered = |&site: &Site| !matches!(knowledge.state(site), State::Open | State::Border);
    let mut cells: Vec<_> = around.filter(is_covered).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The covered cells in that `state` that touch any of `counts`, in row order.
pub fn cells_around(knowledge: &Knowledge, counts: &[Site], state: State) -> Vec<Site> {
    let mut cells = covered_around(knowledge, counts);
    cells.retain(|&cell| knowledge.state(cell) == state);
    cells
}

/// The counts that share an unknown cell with `count`: itself too, and some more than once.
pub fn overlapping(knowledge: &Knowledge, count: Site) -> impl Iterator<Item = Site> {
    knowledge.unknown_around(count).flat_map(|cell| knowledge.around(cell, State::Open))
}

pub fn touch(knowledge: &Knowledge, a: Site, b: Site) -> bool {
    let (gap, stride) = (a.abs_diff(b), knowledge.sites().stride());
    gap == 1 || gap.abs_diff(stride) <= 1
}
