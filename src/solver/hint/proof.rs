//! Finding the simplest proof that some cell is safe.

use std::collections::BTreeSet;

use crate::board::{Cell, Position};
use crate::solver::budget::Budget;
use crate::solver::count::Counter;
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::pairs::Pair;
use crate::solver::sites::Site;

/// How many proofs of one kind are compared for the one with the fewest witnesses.
const COMPARED: usize = 64;
const COMPARED_GROUPS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// This count already touches all its mines.
    OneCount(Cell),
    /// `high` must put `shared` mines beside `low`, which needs no more.
    TwoCounts {
        high: Cell,
        low: Cell,
        shared: usize,
    },
    /// `high` needs so many more than `low` that its own cells are mines, which satisfy `third`.
    ThreeCounts {
        high: Cell,
        low: Cell,
        third: Cell,
    },
    Group,
    Total,
}

#[derive(Clone, Debug)]
pub struct Proof {
    pub cell: Cell,
    pub argument: Argument,
    /// Counts that are enough for the proof, in row order.
    pub witnesses: Vec<Cell>,
}

/// Finds proofs in a position, whose `knowledge` is settled and no more.
pub struct Prover<'a> {
    pub position: &'a Position,
    pub knowledge: &'a Knowledge,
}

impl Prover<'_> {
    /// The simplest proof for one of `safe`, the sites that are known to be safe.
    pub fn simplest(
        &self,
        safe: &[Site],
        counter: &mut Counter,
        budget: &mut Budget,
    ) -> Option<Proof> {
        let first = self.cell(*safe.first()?);
        let fewest = |proof: &Proof| proof.witnesses.len();
        let one_count = safe.iter().filter_map(|&site| self.by_one_count(self.cell(site)));
        (one_count.take(COMPARED).min_by_key(fewest))
            .or_else(|| self.by_two_counts().take(COMPARED).min_by_key(fewest))
            .or_else(|| self.by_three_counts().take(COMPARED).min_by_key(fewest))
            .or_else(|| self.by_group(counter, budget))
            .or_else(|| Some(self.by_counts(first, Argument::Total, self.knowledge.counts())))
    }

    fn by_one_count(&self, cell: Cell) -> Option<Proof> {
        let proofs = self.neighbours(cell).filter_map(|count| {
            let shown = self.position.counts()[count]?;
            let mines: Vec<_> = self.plain_mines(count).collect();
            (mines.len() == usize::from(shown))
                .then(|| self.proof(cell, Argument::OneCount(count), vec![count], mines))
        });
        proofs.min_by_key(|proof| proof.witnesses.len())
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.knowledge.counts().iter().flat_map(|&count| self.knowledge.pairs(count))
    }

    fn by_two_counts(&self) -> impl Iterator<Item = Proof> {
        self.pairs().filter_map(|pair| {
            let cell = self.cell(pair.safe_sites(self.knowledge).next()?);
            let (high, low) = (self.cell(pair.high), self.cell(pair.low));
            let mines: Vec<_> =
                self.plain_mines(low).filter(|mine| mine.distance(high) > 1).collect();
            let shared = usize::from(self.position.counts()[low]?) - mines.len();
            Some(self.proof(
                cell,
                Argument::TwoCounts { high, low, shared },
                vec![high, low],
                mines,
            ))
        })
    }

    fn by_three_counts(&self) -> impl Iterator<Item = Proof> {
        self.pairs().filter_map(|pair| {
            let mines: Vec<_> = pair.mine_sites(self.knowledge).collect();
            let mut thirds =
                mines.iter().flat_map(|&mine| self.knowledge.around(mine, State::Open));
            let (third, safe) =
                thirds.find_map(|third| Some((third, self.freed_by(&mines, third)?)))?;
            let counts = [pair.high, pair.low, third];
            let [high, low, third] = counts.map(|count| self.cell(count));
            Some(self.by_counts(
                self.cell(safe),
                Argument::ThreeCounts { high, low, third },
                &counts,
            ))
        })
    }

    /// Another of a count's unknown cells, if `mines` are all that it needs.
    fn freed_by(&self, mines: &[Site], count: Site) -> Option<Site> {
        let cells = || self.knowledge.unknown_around(count);
        let met =
            cells().filter(|cell| mines.contains(cell)).count() as i8 == self.knowledge.need(count);
        cells().find(|cell| met && !mines.contains(cell))
    }

    fn by_group(&self, counter: &mut Counter, budget: &mut Budget) -> Option<Proof> {
        let safe = self.safe_by(self.knowledge.counts(), counter, budget);
        let proofs = safe.into_iter().take(COMPARED_GROUPS).map(|site| {
            self.by_counts(
                self.cell(site),
                Argument::Group,
                &self.smallest_group(site, counter, budget),
            )
        });
        proofs.min_by_key(|proof| proof.witnesses.len())
    }

    /// Takes ever more of the nearest counts until they prove `site` safe, then drops each one
    /// that the proof can do without. With no budget left, it keeps them all.
    fn smallest_group(&self, site: Site, counter: &mut Counter, budget: &mut Budget) -> Vec<Site> {
        let mut group = self.knowledge.counts().to_vec();
        group.sort_by_cached_key(|&count| self.cell(count).distance(self.cell(site)));
        let mut proves = |counts: &[Site]| {
            budget.left() > 0 && self.safe_by(counts, counter, budget).contains(&site)
        };
        let mut sizes = (2..).map(|power| 1 << power).take_while(|&size| size < group.len());
        group.truncate(sizes.find(|&size| proves(&group[..size])).unwrap_or(group.len()));
        for place in (0..group.len().min(256)).rev() {
            let count = group.remove(place);
            if !proves(&group) {
                group.insert(place, count);
            }
        }
        group
    }

    fn safe_by(&self, counts: &[Site], counter: &mut Counter, budget: &mut Budget) -> Vec<Site> {
        let mut safe = Vec::new();
        if counter.survey(self.knowledge, counts, budget).is_ok() {
            counter.local_proofs(|site, mine| safe.extend((!mine).then_some(site)));
        }
        safe.sort_unstable();
        safe
    }

    /// A proof from these counts and the plain mines that it relies on: for the total, all of them.
    fn by_counts(&self, cell: Cell, argument: Argument, counts: &[Site]) -> Proof {
        let counts: Vec<_> = counts.iter().map(|&count| self.cell(count)).collect();
        let mines = match argument {
            Argument::Total => {
                self.position.size().cells().filter(|&c| self.is_plain_mine(c)).collect()
            }
            _ => counts.iter().flat_map(|&count| self.plain_mines(count)).collect(),
        };
        self.proof(cell, argument, counts, mines)
    }

    /// Adds to `counts` a witness for each of the plain `mines`.
    fn proof(&self, cell: Cell, argument: Argument, counts: Vec<Cell>, mines: Vec<Cell>) -> Proof {
        let mut witnesses = BTreeSet::from_iter(counts);
        for mine in mines {
            if !self.full_counts(mine).any(|count| witnesses.contains(&count)) {
                witnesses.extend(
                    self.full_counts(mine).max_by_key(|&count| self.position.counts()[count]),
                );
            }
        }
        Proof { cell, argument, witnesses: witnesses.into_iter().collect() }
    }

    /// The neighbours of a count that are mines for the plainest reason: a full count touches them.
    fn plain_mines(&self, count: Cell) -> impl Iterator<Item = Cell> {
        self.neighbours(count).filter(|&cell| self.is_plain_mine(cell))
    }

    fn is_plain_mine(&self, cell: Cell) -> bool {
        let state = self.knowledge.state(self.knowledge.sites().site(cell));
        state == State::Mine && self.full_counts(cell).next().is_some()
    }

    /// The counts beside a cell that have no more covered neighbours than they show.
    fn full_counts(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let counts = self.position.counts();
        self.neighbours(cell).filter(move |&count| {
            let covered =
                || self.neighbours(count).filter(|&other| counts[other].is_none()).count();
            counts[count].is_some_and(|shown| usize::from(shown) == covered())
        })
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.position.size().neighbours(cell)
    }

    fn cell(&self, site: Site) -> Cell {
        self.knowledge.sites().cell(site)
    }
}
