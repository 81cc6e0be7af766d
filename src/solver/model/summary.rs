//! What the net is told about one area as a whole.

use super::cell::CellFacts;
use super::features::AREA_FEATURES;

/// Totals over the cells of an area, or of the whole board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub unknown: f32,
    frontier: f32,
    /// The cells with only interior round them, and those of them on the board's edge.
    remote: f32,
    remote_on_edge: f32,
    corners: f32,
    mines: f64,
    variance: f32,
    /// The safe cells that are live, and a rough chance that none of them proves another.
    pub safe_cells: f32,
    pub stuck: f32,
    /// The lowest risks of live unknown cells, in order; 1 where there are too few.
    pub lowest_risks: [f32; 4],
    /// The best rough chance that a guess is safe and proves another cell safe.
    best_progress: f32,
    /// The expected number of fifty-fifties.
    fifty_fifties: f32,
}

impl Summary {
    pub fn new() -> Self {
        Self { stuck: 1.0, lowest_risks: [1.0; 4], ..Self::default() }
    }

    /// Counts in an unknown cell or a safe one. `risk` is more precise than the cell's own.
    pub fn add(&mut self, cell: &CellFacts, risk: f64) {
        if cell.is_safe {
            self.safe_cells += f32::from(cell.prospect.is_live());
            self.stuck *= 1.0 - cell.prospect.progress();
            return;
        }
        self.add_unknown(1, risk);
        self.frontier += f32::from(cell.tightest > 0);
        self.corners += f32::from(cell.is_corner() && cell.tightest == 0);
        self.fifty_fifties += cell.patterns.pair / 2.0 + cell.patterns.block / 4.0;
        self.best_progress = self.best_progress.max((1.0 - cell.risk) * cell.prospect.progress());
        if cell.prospect.is_live() {
            self.offer(cell.risk);
        }
    }

    /// Counts in remote cells that are not measured one by one.
    pub fn add_remote(&mut self, [inside, on_edge]: [u32; 2], risk: f64) {
        self.add_unknown(inside + on_edge, risk);
        self.remote += (inside + on_edge) as f32;
        self.remote_on_edge += on_edge as f32;
    }

    fn add_unknown(&mut self, cells: u32, risk: f64) {
        self.unknown += cells as f32;
        self.mines += f64::from(cells) * risk;
        self.variance += cells as f32 * (risk * (1.0 - risk)) as f32;
    }

    fn offer(&mut self, mut risk: f32) {
        for slot in &mut self.lowest_risks {
            (*slot, risk) = if risk < *slot { (risk, *slot) } else { (*slot, risk) };
        }
    }

    /// Adds the totals that matter to other areas.
    pub fn merge(mut self, area: &Self) -> Self {
        self.unknown += area.unknown;
        self.frontier += area.frontier;
        self.safe_cells += area.safe_cells;
        self
    }

    pub fn density(&self) -> f32 {
        self.mines as f32 / self.unknown.max(1.0)
    }

    /// Its number of unknown cells, on a scale from 0 to 1.
    pub fn size(&self) -> f32 {
        saturate(self.unknown, 30.0)
    }

    fn interior(&self) -> f32 {
        self.unknown - self.frontier
    }

    /// Its features, given the `board` that it is part of and the log of that board's layouts.
    pub fn features(&self, board: &Self, log_layouts: f32) -> [f32; AREA_FEATURES] {
        let [first, second, third, fourth] = self.lowest_risks.map(|risk| 3.0 * risk.min(0.6));
        let (density, elsewhere) = (4.0 * self.density(), board.unknown - self.unknown);
        // The hazard of ground that is yet to be cleared grows steeply with its density.
        let hazard = (density * density) * (density * density);
        let spare_mines = (self.mines - libm::round(self.mines)).abs() as f32;
        [
            first,
            second,
            third,
            fourth,
            first.sqrt(),
            self.stuck,
            self.stuck * first,
            self.best_progress,
            f32::from(self.safe_cells > 0.0),
            saturate(self.safe_cells, 3.0),
            2.0 * self.fifty_fifties.min(3.0),
            self.corners / 2.0,
            density,
            hazard.min(4.0) * self.corners / 2.0,
            log(hazard * self.remote / 100.0),
            log(hazard * self.remote_on_edge / 30.0),
            saturate(self.unknown, 4.0),
            self.size(),
            log(self.unknown) / 4.0,
            saturate(self.interior(), 5.0),
            saturate(self.remote, 20.0),
            log(self.frontier) / 3.0,
            log(self.variance) / 3.0,
            saturate(self.mines as f32, 3.0),
            f32::from(spare_mines < 1e-9),
            2.0 * spare_mines,
            saturate(elsewhere, 4.0),
            saturate(elsewhere, 40.0),
            saturate(board.interior(), 3.0),
            saturate(board.interior(), 30.0),
            f32::from(board.safe_cells > self.safe_cells),
            2.0 * saturate(log_layouts, 10.0),
        ]
    }
}

/// Rises from 0 towards 1, and is a half at `middle`.
fn saturate(amount: f32, middle: f32) -> f32 {
    amount / (amount + middle)
}

fn log(amount: f32) -> f32 {
    libm::logf(1.0 + amount)
}
