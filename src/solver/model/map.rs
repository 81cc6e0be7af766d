//! A position laid out for quick questions about a cell's surroundings, and split into areas.

use std::array::from_fn;
use std::ops::Range;

use wide::u8x16;

use crate::solver::knowledge::{Knowledge, State, refill};
use crate::solver::sites::{Ring, Site, Sites, bits, ring_size};

/// How a site figures in the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has only interior cells round it, so that many others are just like it.
    Remote,
    RemoteOnEdge,
    /// Any other unknown cell, or a safe one that touches an unknown one.
    Measured,
    /// It has no bearing on the rest of the game.
    Settled,
}

/// Sites in a row that have the same role, which is not [`Role::Settled`].
#[derive(Clone, Debug)]
pub struct Stretch {
    pub sites: Range<Site>,
    pub role: Role,
}

/// A count beside a cell. The least is the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tightness(u16);

impl Tightness {
    /// For a cell that touches no count.
    pub const NONE: Self = Self(u16::MAX);

    /// A low need comes first, and then few unknown cells.
    fn new(need: i8, ring: Ring, direction: usize) -> Self {
        Self(u16::from_be_bytes([(need as u8) << 4 | ring_size(ring), direction as u8]))
    }

    /// Returns a key that orders counts by tightness alone, whatever their direction.
    pub fn rank(self) -> u8 {
        self.0.to_be_bytes()[0]
    }

    /// Returns the direction of the count from the cell.
    pub fn direction(self) -> Option<usize> {
        (self != Self::NONE).then(|| self.0.to_be_bytes()[1].into())
    }
}

#[derive(Debug, Default)]
pub struct Map {
    /// Each site's chance of never showing a count: its risk, or 1 off the board.
    pub blocked: Vec<f32>,
    /// The counts that each unknown cell touches. It is on the frontier if there are any.
    pub counts: Vec<Ring>,
    /// The tightest of them.
    pub tightest: Vec<Tightness>,
    /// The cells in play, in row order.
    pub stretches: Vec<Stretch>,
    roles: Vec<Role>,
    /// The number of cells that are proved, open or on the frontier, among a site and its neighbours.
    marks: Vec<u8>,
    scratch: Vec<u8>,
}

impl Map {
    pub fn draw(&mut self, knowledge: &Knowledge, risks: &[f64]) {
        self.find_blocked(knowledge.sites(), risks);
        self.find_counts(knowledge);
        self.find_marks(knowledge);
        let sites = knowledge.states().iter().zip(knowledge.rings()).zip(&self.marks);
        self.roles.clear();
        self.roles.extend(sites.map(|((&state, &ring), &marks)| role(state, ring, marks)));
        self.find_stretches();
    }

    fn find_blocked(&mut self, sites: &Sites, risks: &[f64]) {
        self.blocked.clear();
        self.blocked.extend(risks.iter().map(|&risk| risk as f32));
        self.blocked[..sites.span().start].fill(1.0);
        self.blocked[sites.span().end..].fill(1.0);
        self.blocked.iter_mut().step_by(sites.stride()).for_each(|border| *border = 1.0);
    }

    fn find_counts(&mut self, knowledge: &Knowledge) {
        refill(&mut self.counts, knowledge.sites().len(), 0);
        refill(&mut self.tightest, knowledge.sites().len(), Tightness::NONE);
        for &count in knowledge.counts() {
            let (need, ring) = (knowledge.need(count), knowledge.ring(count));
            for direction in bits(ring.into()) {
                let tightness = Tightness::new(need, ring, 7 - direction);
                let cell = knowledge.sites().neighbour(count, direction);
                self.counts[cell] |= 0x80 >> direction;
                self.tightest[cell] = self.tightest[cell].min(tightness);
            }
        }
    }

    /// Looks for changes of role, 16 sites at a time.
    fn find_stretches(&mut self) {
        self.roles.extend([Role::Settled; 16]);
        self.stretches.clear();
        let bytes = |roles: &[Role; 16]| u8x16::new(from_fn(|site| roles[site] as u8));
        let (before, after) = (self.roles.as_chunks().0, self.roles[1..].as_chunks().0);
        let mut start = 0;
        for (chunk, (before, after)) in before.iter().zip(after).enumerate() {
            let same = bytes(before).cmp_eq(bytes(after)).move_mask() as u16;
            for last in bits((!same).into()) {
                let (role, end) = (before[last], 16 * chunk + last + 1);
                if role != Role::Settled {
                    self.stretches.push(Stretch { sites: start..end, role });
                }
                start = end;
            }
        }
    }

    fn find_marks(&mut self, knowledge: &Knowledge) {
        let mark = |(&state, &counts)| {
            u8::from((counts != 0) | ((state != State::Unknown) & (state != State::Border)))
        };
        self.marks.clear();
        self.marks.extend(knowledge.states().iter().zip(&self.counts).map(mark));
        for step in [1, knowledge.sites().stride()] {
            self.scratch.clone_from(&self.marks);
            let beside = self.scratch.iter().zip(&self.scratch[2 * step..]);
            self.marks[step..]
                .iter_mut()
                .zip(beside)
                .for_each(|(marks, (before, after))| *marks += before + after);
        }
    }
}

fn role(state: State, ring: Ring, marks: u8) -> Role {
    let is_remote = (state == State::Unknown) & (marks == 0);
    // The rings along the four edges. A corner is one of a kind, and so is measured.
    let is_on_edge = (ring == 0b0001_1111)
        | (ring == 0b1111_1000)
        | (ring == 0b0110_1011)
        | (ring == 0b1101_0110);
    if is_remote & (ring == Ring::MAX) {
        Role::Remote
    } else if is_remote & is_on_edge {
        Role::RemoteOnEdge
    } else if (state == State::Unknown) | ((state == State::Safe) & (ring != 0)) {
        Role::Measured
    } else {
        Role::Settled
    }
}

// Areas: the sets of cells in play that only the mine total connects

/// Cells in play that lie side by side in one row.
#[derive(Clone, Debug)]
pub struct Run {
    sites: Range<Site>,
    /// Its places among the map's stretches.
    pub stretches: Range<usize>,
    /// An earlier run of the same area, or itself. In the end, the area's first.
    leader: usize,
}

#[derive(Debug, Default)]
pub struct Areas {
    runs: Vec<Run>,
    /// For each site in play, its run.
    run_at: Vec<u32>,
}

impl Areas {
    /// Returns the runs of each area. Cells share one if they touch each other, or the same count.
    pub fn find(
        &mut self,
        knowledge: &Knowledge,
        stretches: &[Stretch],
    ) -> impl Iterator<Item = &[Run]> + use<'_> {
        self.run_at.resize(knowledge.sites().len(), 0);
        self.find_runs(stretches);
        self.join_rows(knowledge.sites().stride());
        for &count in knowledge.counts() {
            knowledge.unknown_around(count).reduce(|first, other| {
                self.join(self.run_at[first] as usize, self.run_at[other] as usize);
                first
            });
        }
        for run in 0..self.runs.len() {
            self.runs[run].leader = self.leader(run);
        }
        self.runs.sort_by_key(|run| run.leader);
        self.runs.chunk_by(|a, b| a.leader == b.leader)
    }

    fn find_runs(&mut self, stretches: &[Stretch]) {
        self.runs.clear();
        let mut first = 0;
        for run in stretches.chunk_by(|left, right| left.sites.end == right.sites.start) {
            let sites = run[0].sites.start..run[run.len() - 1].sites.end;
            let (leader, end) = (self.runs.len(), first + run.len());
            self.run_at[sites.clone()].fill(leader as u32);
            self.runs.push(Run { sites, stretches: first..end, leader });
            first = end;
        }
    }

    /// Joins each run to those that it touches in the row above.
    fn join_rows(&mut self, stride: usize) {
        let mut first = 0;
        for run in 0..self.runs.len() {
            let Range { start, end } = self.runs[run].sites;
            while self.runs[first].sites.end + stride < start {
                first += 1;
            }
            for above in first..run {
                if self.runs[above].sites.start + stride > end {
                    break;
                }
                self.join(above, run);
            }
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.runs[a.max(b)].leader = a.min(b);
    }

    fn leader(&mut self, mut run: usize) -> usize {
        while self.runs[run].leader != run {
            self.runs[run].leader = self.runs[self.runs[run].leader].leader;
            run = self.runs[run].leader;
        }
        run
    }
}
