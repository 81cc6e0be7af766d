//! The bound on work. It counts steps, not time, so an answer is the same on every machine.

/// The default and largest budget. A step is about 10 ns and at most 4 bytes.
pub const MAX_BUDGET: u64 = 150_000_000;

/// What it costs to set up a position for the solver, for each of its cells.
pub const SETUP_STEPS_PER_CELL: usize = 4;

/// The budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

#[derive(Debug)]
pub struct Budget {
    left: u64,
    /// How often work has been refused, here or from a share of it.
    refusals: u64,
}

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self { left: steps, refusals: 0 }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Returns how often work has been refused. An answer that was found without a refusal is
    /// exact.
    pub fn refusals(&self) -> u64 {
        self.refusals
    }

    /// Pays for work that is about to be done, or refuses and keeps its steps.
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.refusals += u64::from(steps as u64 > self.left);
        self.left = self.left.checked_sub(steps as u64).ok_or(Exhausted)?;
        Ok(())
    }

    /// Notes that some work was left undone because no budget would pay for it.
    pub fn refuse(&mut self) {
        self.refusals += 1;
    }

    /// Refuses as [`Self::spend`] would, but takes nothing: for memory that is used over and over.
    pub fn check(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.spend(steps).map(|()| self.left += steps as u64)
    }

    /// Pays for work that is done whatever the budget.
    pub fn charge(&mut self, steps: usize) {
        self.left = self.left.saturating_sub(steps as u64);
    }

    /// Lends at most `steps` to one piece of work.
    pub fn lend<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let lent = steps.min(self.left);
        let mut share = Self::new(lent);
        let outcome = work(&mut share);
        self.left -= lent - share.left;
        self.refusals += share.refusals;
        outcome
    }

    /// Lends up to half of what is left to work that never gets more than `limit`. Reaching that
    /// limit is not this budget's refusal.
    pub fn attempt<T>(&mut self, limit: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (steps, refusals) = (limit.min(self.left / 2), self.refusals);
        let outcome = self.lend(steps, work);
        if steps == limit {
            self.refusals = refusals;
        }
        outcome
    }
}
