//! Splitting the cells that are still in play into areas, which only the mine total connects.

use std::ops::Range;

use super::map::Stretch;
use crate::solver::knowledge::Knowledge;
use crate::solver::sites::Site;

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
    /// The runs of each area. Cells share one if they touch each other, or the same count.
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
