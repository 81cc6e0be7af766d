//! Checking a hint's steps by trying every way to meet their counts. It shares no code with the
//! solver.

use std::collections::{BTreeMap, BTreeSet};

use minewire::solver::Step;
use minewire::{Cell, Hint, Position};

/// Whether each cell that has been proved or assumed is a mine.
type Facts = BTreeMap<Cell, bool>;

/// What one step may rely on.
#[derive(Clone, Copy)]
struct Premises<'a> {
    position: &'a Position,
    counts: &'a [Cell],
    uses_total: bool,
}

impl Premises<'_> {
    fn prove(self, facts: &Facts, claims: &Facts) -> bool {
        // All cells that touch no count are alike, so one stands for the others.
        let mut kinds = BTreeSet::new();
        let touched = |cell| self.counts.iter().filter(move |&&count| touch(count, cell));
        let distinct = claims
            .iter()
            .filter(|&(&cell, &mine)| kinds.insert((Vec::from_iter(touched(cell)), mine)));
        distinct.into_iter().all(|(&cell, &mine)| {
            let mut assumed = facts.clone();
            assumed.insert(cell, !mine);
            !self.can_be_met(&mut assumed)
        })
    }

    fn can_be_met(self, facts: &mut Facts) -> bool {
        let mut next = None;
        for &count in self.counts {
            let around = self.position.size().neighbours(count);
            let (fits, open) =
                self.tally(around, self.position.count(count).unwrap().into(), facts);
            if !fits {
                return false;
            }
            next = next.or(open);
        }
        let Some(cell) = next else {
            let cells = self.position.size().cells();
            return !self.uses_total || self.tally(cells, self.position.mines(), facts).0;
        };
        let met = [false, true].into_iter().any(|mine| {
            facts.insert(cell, mine);
            self.can_be_met(facts)
        });
        facts.remove(&cell);
        met
    }

    /// Whether `cells` can still hold just `mines`, and the first of them that is undecided.
    fn tally(
        self,
        cells: impl Iterator<Item = Cell>,
        mines: usize,
        facts: &Facts,
    ) -> (bool, Option<Cell>) {
        let covered = cells.filter(|&cell| self.position.count(cell).is_none());
        let (decided, undecided): (Vec<_>, Vec<_>) =
            covered.partition(|cell| facts.contains_key(cell));
        let laid = decided.iter().filter(|cell| facts[cell]).count();
        ((laid..=laid + undecided.len()).contains(&mines), undecided.first().copied())
    }
}

fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1
}

fn steps<'a>(position: &'a Position, steps: &'a [Step]) -> Vec<(Premises<'a>, Facts)> {
    let steps = steps.iter().map(|step| {
        let mines = step.mines.iter().map(|&cell| (cell, true));
        let claims = mines.chain(step.safe.iter().map(|&cell| (cell, false))).collect();
        (Premises { position, counts: &step.counts, uses_total: step.uses_total }, claims)
    });
    steps.collect()
}

/// Every step follows from its own counts, the earlier steps and any shown mines.
pub fn check_steps(position: &Position, proof: &[Step]) {
    let mut facts: Facts = position.shown_mines().iter().map(|&mine| (mine, true)).collect();
    for (premises, claims) in steps(position, proof) {
        let is_new = |cell: &Cell| position.count(*cell).is_none() && !facts.contains_key(cell);
        assert!(!claims.is_empty() && claims.keys().all(is_new), "nothing new: {proof:?}");
        assert!(premises.prove(&facts, &claims), "a step does not follow: {proof:?}");
        facts.extend(claims);
    }
}

/// The steps follow, and the last proves the hint.
pub fn check_sound(position: &Position, hint: &Hint) {
    check_steps(position, &hint.steps);
    assert!(hint.steps.last().unwrap().safe.contains(&hint.cell));
    let counts: BTreeSet<_> = hint.steps.iter().flat_map(|step| step.counts.clone()).collect();
    assert_eq!(hint.witnesses, Vec::from_iter(counts));
}

/// No step can do without one of its counts or its use of the total.
pub fn check_no_spare_premise(position: &Position, hint: &Hint) {
    let mut facts = Facts::new();
    for (premises, claims) in steps(position, &hint.steps) {
        for spare in 0..premises.counts.len() {
            let counts = &[&premises.counts[..spare], &premises.counts[spare + 1..]].concat();
            assert!(
                !Premises { counts, ..premises }.prove(&facts, &claims),
                "spare count: {hint:?}"
            );
        }
        let local = Premises { uses_total: false, ..premises };
        assert!(!premises.uses_total || !local.prove(&facts, &claims), "spare total: {hint:?}");
        facts.extend(claims);
    }
}

/// Without any one of the earlier steps, some later one does not follow.
pub fn has_spare_step(position: &Position, hint: &Hint) -> bool {
    let steps = steps(position, &hint.steps);
    (0..steps.len() - 1).any(|spare| {
        let mut facts = Facts::new();
        steps.iter().enumerate().filter(|&(index, _)| index != spare).all(
            |(_, (premises, claims))| {
                let follows = premises.prove(&facts, claims);
                facts.extend(claims);
                follows
            },
        )
    })
}
