//! Finding the fewest counts that prove something when no pair does, with the total if need be.

use rustc_hash::FxHashSet;

use super::deduction::{
    Argument, Deduction, Elsewhere, Goal, cells_around, covered_around, overlapping,
};
use crate::solver::budget::Budget;
use crate::solver::count::{Counter, Weight};
use crate::solver::knowledge::{Knowledge, State};
use crate::solver::sites::Site;

/// How many wanted cells, and how many others, have their smallest groups compared.
const COMPARED: usize = 12;

/// No further cell is compared once the earlier ones have cost this much.
const COMPARING_STEPS: u64 = 500_000;

/// The most counts that are tried one by one for whether a group can do without them.
const MAX_TRIED: usize = 256;

/// Whether a group may use the number of mines left.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Local,
    Total,
}

pub struct Groups<'a> {
    pub goal: Goal<'a>,
    pub knowledge: &'a Knowledge,
    pub counter: &'a mut Counter,
    pub budget: &'a mut Budget,
}

impl Groups<'_> {
    /// Returns the next step towards the goal, or `None` if the budget runs out before one is
    /// found.
    pub fn smallest(&mut self) -> Option<Deduction> {
        let mut found = self.local().or_else(|| self.by_total())?;
        if found.argument == Argument::Cases {
            self.drop_spare_premises(&mut found);
        }
        Some(found)
    }

    fn drop_spare_premises(&mut self, found: &mut Deduction) {
        let mut kept = [&found.premises[..], &found.safe_premises].concat();
        let is_mine = |site| self.knowledge.state(site) == State::Mine;
        let mut fewer = Knowledge::default();
        for place in (0..kept.len()).rev() {
            if self.budget.spend(self.knowledge.sites().len()).is_err() {
                break;
            }
            let spare = kept.remove(place);
            fewer.load(&self.goal.view.position);
            kept.iter().for_each(|&premise| fewer.decide(premise, is_mine(premise)));
            let (goal, counter, budget) = (self.goal, &mut *self.counter, &mut *self.budget);
            let mut without = Groups { goal, knowledge: &fewer, counter, budget };
            let proved = without.proved_by(&found.counts, Scope::Local);
            if !found.conclusions().all(|(cell, _)| proved.has(cell)) {
                kept.insert(place, spare);
            }
        }
        (found.premises, found.safe_premises) = kept.into_iter().partition(|&site| is_mine(site));
    }

    /// Returns the smallest group for a wanted cell, unless a smaller one proves a cell that it
    /// touches.
    fn local(&mut self) -> Option<Deduction> {
        let (goal, (wanted, mut others)) = (self.goal, self.provable(Scope::Local));
        let effort = |found: &Deduction| {
            let is_cases = found.argument == Argument::Cases;
            (found.counts.len(), is_cases, !goal.is_met_by(found), goal.distance(found))
        };
        let direct = self.groups_for(&wanted, Scope::Local).min_by_key(effort);
        if let Some(found) = &direct {
            let nearby = covered_around(self.knowledge, &found.counts);
            others.retain(|cell| nearby.binary_search(cell).is_ok());
        }
        direct.into_iter().chain(self.groups_for(&others, Scope::Local)).min_by_key(effort)
    }

    /// Counts whose needs simply add up are the easiest to follow, even if they miss the goal.
    fn by_total(&mut self) -> Option<Deduction> {
        if self.goal.view.is_cut() {
            return None;
        }
        let (goal, (wanted, others)) = (self.goal, self.provable(Scope::Total));
        let adds_up =
            |found: &Deduction| matches!(found.argument, Argument::Total { apart: true, .. });
        let mut found: Vec<_> = self.groups_for(&wanted, Scope::Total).collect();
        found.extend(self.groups_for(&others, Scope::Total).filter(adds_up));
        found.into_iter().min_by_key(|found| {
            (!adds_up(found), !goal.is_met_by(found), found.counts.len(), goal.distance(found))
        })
    }

    /// Returns the cells that all the counts prove: those that meet the goal, nearest first, and
    /// the rest.
    fn provable(&mut self, scope: Scope) -> (Vec<Site>, Vec<Site>) {
        let Proved { mines, safe } = self.proved_by(self.knowledge.counts(), scope);
        let is_wanted = |&site: &Site| self.goal.wants(site, mines.binary_search(&site).is_ok());
        let (mut wanted, others): (Vec<_>, _) =
            mines.iter().chain(&safe).copied().partition(is_wanted);
        wanted.sort_by_key(|&site| self.goal.remoteness(site));
        (wanted, others)
    }

    fn groups_for(&mut self, cells: &[Site], scope: Scope) -> impl Iterator<Item = Deduction> {
        let budget_before = self.budget.left();
        cells.iter().take(COMPARED).map_while(move |&cell| {
            if budget_before - self.budget.left() > COMPARING_STEPS {
                return None;
            }
            let (counts, proved) = self.smallest_group(cell, scope)?;
            Some(match scope {
                Scope::Local => local_deduction(self.knowledge, counts, proved),
                Scope::Total => total_deduction(self.knowledge, counts, proved),
            })
        })
    }

    /// Counts that prove `cell`, less each one that the proof can do without, farthest first.
    fn smallest_group(&mut self, cell: Site, scope: Scope) -> Option<(Vec<Site>, Proved)> {
        let (mut group, mut proved) = self.enough_counts(cell, scope)?;
        for place in (0..group.len().min(MAX_TRIED)).rev() {
            let count = group.remove(place);
            match self.proved_by(&group, scope) {
                still if still.has(cell) => proved = still,
                _ => group.insert(place, count),
            }
        }
        Some((group, proved))
    }

    /// Doubles the number of nearest counts until they prove `cell`. A proof by the total starts
    /// with all the counts.
    fn enough_counts(&mut self, cell: Site, scope: Scope) -> Option<(Vec<Site>, Proved)> {
        for limit in (2..).map(|power| 1 << power) {
            let counts = match scope {
                Scope::Local => linked_counts(self.knowledge, cell, limit),
                Scope::Total => self.knowledge.counts().to_vec(),
            };
            let proved = self.proved_by(&counts, scope);
            if proved.has(cell) {
                return Some((counts, proved));
            } else if counts.len() < limit || self.budget.left() == 0 {
                break;
            }
        }
        None
    }

    fn proved_by(&mut self, counts: &[Site], scope: Scope) -> Proved {
        let mut proved = Proved::default();
        if self.budget.left() > 0
            && self.counter.survey(self.knowledge, counts, self.budget).is_ok()
        {
            match scope {
                Scope::Local => self.counter.local_proofs(|site, mine| proved.add(site, mine)),
                Scope::Total => self.add_proved_by_total(&mut proved),
            }
        }
        proved.mines.sort_unstable();
        proved.safe.sort_unstable();
        proved
    }

    /// Adds the cells that the surveyed counts prove together with the total.
    fn add_proved_by_total(&mut self, proved: &mut Proved) {
        let Self { knowledge, counter, budget, .. } = self;
        if counter.layouts(knowledge, budget).is_ok_and(|layouts| !layouts.is_zero()) {
            counter.weigh(knowledge);
            let certain = |risk: &f64| matches!(risk, 0.0 | 1.0);
            let frontier = counter.frontier_risks().filter(|(_, risk)| certain(risk));
            frontier.for_each(|(site, risk)| proved.add(site, risk == 1.0));
            if let Some(risk) = counter.interior_risk(knowledge).filter(certain) {
                budget.charge(knowledge.sites().len());
                let frontier: FxHashSet<_> = counter.frontier_cells().collect();
                let interior = knowledge.unknown_sites().filter(|site| !frontier.contains(site));
                interior.for_each(|site| proved.add(site, risk == 1.0));
            }
        }
    }
}

/// Returns up to `limit` of the counts that are linked to `cell` through unknown cells, nearest
/// first.
fn linked_counts(knowledge: &Knowledge, cell: Site, limit: usize) -> Vec<Site> {
    let mut counts: Vec<_> = knowledge.around(cell, State::Open).collect();
    let mut seen: FxHashSet<_> = counts.iter().copied().collect();
    let mut next = 0;
    while next < counts.len() && counts.len() < limit {
        counts.extend(overlapping(knowledge, counts[next]).filter(|&count| seen.insert(count)));
        next += 1;
    }
    counts
}

// The simplest argument for what a group proves

/// The most counts that a person could follow as an overlap.
const MAX_IN_OVERLAP: usize = 8;

/// The cells that some counts prove, in row order.
#[derive(Default)]
pub struct Proved {
    pub mines: Vec<Site>,
    pub safe: Vec<Site>,
}

impl Proved {
    pub fn add(&mut self, site: Site, mine: bool) {
        if mine { &mut self.mines } else { &mut self.safe }.push(site);
    }

    pub fn has(&self, site: Site) -> bool {
        self.mines.binary_search(&site).is_ok() || self.safe.binary_search(&site).is_ok()
    }
}

/// Returns an overlap if there is one, even if it proves less than `proved`: the rest is another
/// step.
pub fn local_deduction(knowledge: &Knowledge, counts: Vec<Site>, proved: Proved) -> Deduction {
    let overlap = sides(knowledge, &counts).and_then(|[one, other]| {
        Deduction::overlap(knowledge, &one, &other)
            .or_else(|| Deduction::overlap(knowledge, &other, &one))
    });
    overlap.unwrap_or_else(|| Deduction {
        premises: cells_around(knowledge, &counts, State::Mine),
        safe_premises: cells_around(knowledge, &counts, State::Safe),
        mines: proved.mines,
        safe: proved.safe,
        ..Deduction::new(Argument::Cases, counts)
    })
}

/// Parts a small group in two, with each count opposite to one that it overlaps.
fn sides(knowledge: &Knowledge, counts: &[Site]) -> Option<[Vec<Site>; 2]> {
    let (&first, rest) = counts.split_first().filter(|_| counts.len() <= MAX_IN_OVERLAP)?;
    let (mut sides, mut rest) = ([vec![first], Vec::new()], rest.to_vec());
    while !rest.is_empty() {
        let (index, side) = rest.iter().enumerate().find_map(|(index, &count)| {
            let meets = |side: &Vec<_>| overlapping(knowledge, count).any(|c| side.contains(&c));
            Some((index, sides.iter().position(meets)?))
        })?;
        sides[1 - side].push(rest.remove(index));
    }
    sides.iter_mut().for_each(|side| side.sort_unstable());
    Some(sides)
}

/// Makes a deduction from the total. Its premises are all the mines proved so far, so that "mines
/// left" is what a player would count.
pub fn total_deduction(knowledge: &Knowledge, counts: Vec<Site>, proved: Proved) -> Deduction {
    let beside = cells_around(knowledge, &counts, State::Unknown);
    let touches: u32 = counts.iter().map(|&count| u32::from(knowledge.room(count))).sum();
    let others = knowledge.unknown_cells() - beside.len();
    let reaches = |cells: &[Site]| cells.iter().any(|cell| beside.binary_search(cell).is_err());
    let elsewhere = match others {
        0 => Elsewhere::NoCells,
        _ if reaches(&proved.safe) => Elsewhere::Safe,
        _ if reaches(&proved.mines) => Elsewhere::Mines(others),
        _ => Elsewhere::Undecided(others),
    };
    let argument = Argument::Total { apart: touches as usize == beside.len(), elsewhere };
    let all_in = |state| knowledge.sites().span().filter(move |&s| knowledge.state(s) == state);
    let Proved { mut mines, mut safe } = proved;
    let mut safe_premises: Vec<_> = all_in(State::Safe).collect();
    if elsewhere == Elsewhere::Safe {
        // Whatever else follows would be a second deduction.
        mines.clear();
        safe.append(&mut safe_premises);
        safe_premises = cells_around(knowledge, &counts, State::Safe);
        safe.retain(|cell| beside.binary_search(cell).is_err() && !safe_premises.contains(cell));
        safe.sort_unstable();
    }
    let premises = all_in(State::Mine).collect();
    Deduction { premises, safe_premises, mines, safe, ..Deduction::new(argument, counts) }
}
