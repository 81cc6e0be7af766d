//! The solver plays whole games: every proved move, and `hint`'s guesses.

use super::start::best_start;
use crate::board::{Grid, Layout, Position};
use crate::deal::{GaveUp, Recipe, clear_from, deal};
use crate::solver::{Budget, Fact, MAX_BUDGET, Reasoner, Solver};

#[derive(Default)]
pub struct Player {
    reasoner: Reasoner,
    solver: Solver,
}

impl Player {
    /// Plays the board that the protocol deals for `recipe`, and tells whether it won.
    ///
    /// Panics if a proof turns out wrong: that is a bug, and must not pass for a lost game.
    pub fn wins(&mut self, recipe: &Recipe) -> Result<bool, GaveUp> {
        let mut cell = best_start(recipe.size(), recipe.first_click());
        let layout = deal(recipe, cell)?;
        self.reasoner.begin(recipe.size(), recipe.mines());
        while !layout.is_mine(cell) {
            let cleared =
                clear_from(&mut self.reasoner, &layout, cell, &mut Budget::new(MAX_BUDGET));
            let position = self.position(&layout);
            if cleared {
                return Ok(true);
            }
            let hint = self.solver.hint(&position).expect("the true layout fits its own position");
            let Some(hint) = hint else { return Ok(true) };
            assert!(hint.risk > 0.0 || !layout.is_mine(hint.cell), "a safe hint is no mine");
            cell = hint.cell;
        }
        Ok(false)
    }

    /// What the player now sees. On the way, it checks the mines that have been proved.
    fn position(&self, layout: &Layout) -> Position {
        let counts = layout.size().cells().map(|cell| {
            let fact = self.reasoner.fact(cell);
            assert!(fact != Fact::Mine || layout.is_mine(cell), "a proved mine is a mine");
            layout.count(cell).filter(|_| fact == Fact::Open)
        });
        Position::new(Grid::from_values(layout.size(), counts.collect()), layout.mines())
    }
}

/// Wilson's 95% interval for the share of games won.
pub fn confidence_interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (wins, games) = (wins as f64, games as f64);
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|offset| ((wins + Z * Z / 2.0 + offset) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |interval: [f64; 2]| interval.map(|end| (end * 1e4).round());
        assert_eq!(rounded(confidence_interval(50, 100)), [4038.0, 5962.0]);
        assert_eq!(rounded(confidence_interval(0, 10)), [0.0, 2775.0]);
    }
}
