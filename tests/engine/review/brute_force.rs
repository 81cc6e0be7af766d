//! Every move of small games, graded against perfect play. It shares no code with the solver.

use std::collections::{BTreeMap, HashMap};

use minewire::board::{Cell, Layout, Size};
use minewire::game::{Game, Mark, Move, Rules};
use minewire::review::{Grade, GradedMove, review};
use proptest::prelude::*;

use crate::support::*;

/// A set of cells, one bit each in row order.
type Cells = u32;

/// A position, as the layouts that fit it.
struct Truth {
    size: Size,
    around: Vec<Cells>,
    covered: Cells,
    layouts: Vec<Cells>,
    known: HashMap<Vec<Cells>, usize>,
}

fn members(cells: Cells) -> impl Iterator<Item = usize> {
    (0..32).filter(move |bit| cells >> bit & 1 == 1)
}

impl Truth {
    fn of(game: &Game) -> Self {
        let (size, position) = (game.size(), game.position());
        let bit = |cell: Cell| 1 << (usize::from(cell.row) * size.cols() + usize::from(cell.col));
        let around: Vec<Cells> = size.cells().map(|c| size.neighbours(c).map(bit).sum()).collect();
        let covered: Cells = position.covered_cells().map(bit).sum();
        let fits = |&laid: &Cells| {
            let is_met = |(cell, near): (Cell, &Cells)| {
                position
                    .count(cell)
                    .is_none_or(|count| (laid & near).count_ones() == u32::from(count))
            };
            laid.count_ones() as usize == game.mines() && size.cells().zip(&around).all(is_met)
        };
        let subsets = std::iter::successors(Some(covered), |&s| (s > 0).then(|| (s - 1) & covered));
        let layouts = subsets.filter(fits).collect();
        Self { size, around, covered, layouts, known: HashMap::new() }
    }

    fn cell(&self, bit: usize) -> Cell {
        self.size.cells().nth(bit).unwrap()
    }

    /// The layouts that survive the opening of `cells`, grouped by what those show.
    fn outcomes(&self, layouts: &[Cells], cells: Cells) -> Vec<Vec<Cells>> {
        let mut groups = BTreeMap::<Vec<_>, Vec<_>>::new();
        for &laid in layouts.iter().filter(|&laid| laid & cells == 0) {
            let shown = members(cells).map(|bit| (laid & self.around[bit]).count_ones());
            groups.entry(shown.collect()).or_default().push(laid);
        }
        groups.into_values().collect()
    }

    fn wins_after(&mut self, layouts: &[Cells], cells: Cells) -> usize {
        self.outcomes(layouts, cells).iter().map(|group| self.wins(group)).sum()
    }

    fn wins(&mut self, layouts: &[Cells]) -> usize {
        if let Some(&wins) = self.known.get(layouts) {
            return wins;
        }
        let mut best = 1;
        for cell in members(self.covered).map(|bit| 1 << bit) {
            let outcomes = self.outcomes(layouts, cell);
            let survivors: usize = outcomes.iter().map(Vec::len).sum();
            if survivors > best && outcomes[0].len() < layouts.len() {
                best = best.max(self.wins_after(layouts, cell));
            }
        }
        self.known.insert(layouts.to_vec(), best);
        best
    }

    fn safe(&self) -> Cells {
        self.layouts.iter().fold(self.covered, |safe, laid| safe & !laid)
    }

    /// Whether `cells` lie in a set with no safe cell and a fixed number of mines, which touches no
    /// other cell but proved mines, and whose fillings do not depend on the rest.
    fn are_sealed(&self, cells: Cells) -> bool {
        let mines = self.layouts.iter().fold(self.covered, |mines, laid| mines & laid);
        let (live, unknown) = (self.covered & !mines, self.covered & !mines & !self.safe());
        let fillings = |part: Cells| {
            self.layouts.iter().map(|laid| laid & part).collect::<std::collections::BTreeSet<_>>()
        };
        let mut parts =
            std::iter::successors(Some(unknown), |&s| (s > 0).then(|| (s - 1) & unknown));
        parts.any(|part| {
            let total = |laid: &Cells| (laid & part).count_ones();
            cells & unknown & !part == 0
                && members(part).all(|bit| self.around[bit] & live & !part == 0)
                && self.layouts.iter().all(|laid| total(laid) == total(&self.layouts[0]))
                && fillings(part).len() * fillings(!part).len() == self.layouts.len()
        })
    }

    fn check(&mut self, graded: GradedMove, cells: Cells) {
        let layouts = self.layouts.clone();
        let (best, wins) = (self.wins(&layouts), self.wins_after(&layouts, cells));
        let survivors = layouts.iter().filter(|&laid| laid & cells == 0).count();
        let share = |count: usize| count as f64 / layouts.len() as f64;
        assert!(
            (graded.risk - (1.0 - share(survivors))).abs() < 1e-9 && graded.exact,
            "{graded:?}"
        );
        assert!((graded.loss() - share(best - wins)).abs() < 1e-9, "{wins} of {best}: {graded:?}");
        assert!(wins < best || !graded.mistake, "it lost nothing: {graded:?}");
        let is_noise = share(best - wins) <= 0.01 + 1e-9 && graded.grade != Grade::NeedlessGuess;
        assert!(wins == best || is_noise || graded.mistake, "it lost something: {graded:?}");
        let Some(guess) = graded.guess else { return assert_eq!(survivors, layouts.len()) };

        let is_needless = graded.grade == Grade::NeedlessGuess;
        let is_forced = self.safe() == 0 || survivors > 0 && self.are_sealed(cells);
        let is_fifty_fifty = 2 * survivors == layouts.len() && wins == best;
        assert!(is_needless != is_forced || !is_needless && is_fifty_fifty, "{graded:?}");
        let named = guess.best.unwrap().cell;
        let equals =
            members(self.covered).filter(|bit| self.wins_after(&layouts, 1 << bit) == best);
        let mut equals: Vec<_> = equals.collect();
        equals.retain(|bit| !is_needless || self.safe() >> bit & 1 == 1);
        let distance = |cell: Cell| {
            cell.row.abs_diff(graded.mv.cell.row).max(cell.col.abs_diff(graded.mv.cell.col))
        };
        let nearest = equals.iter().map(|&bit| distance(self.cell(bit))).min();
        assert!(equals.iter().any(|&bit| self.cell(bit) == named), "{graded:?}");
        assert_eq!(Some(distance(named)), nearest, "{graded:?}");
    }
}

/// Checks the grade of each open, and of a chord on each count, as the next move of `game`.
fn check_every_move(game: &Game, flags: Cells) {
    let mut truth = Truth::of(game);
    let last_grade = |game: &Game| *review(game).moves.last().unwrap();
    for (bit, cell) in game.size().cells().enumerate() {
        let mut next = game.clone();
        let Some(count) = game.position().count(cell) else {
            next.play(Move::open(cell)).unwrap();
            truth.check(last_grade(&next), 1 << bit);
            continue;
        };
        let mut opened = truth.around[bit] & truth.covered;
        let mut choices: Vec<_> = members(opened).collect();
        choices.sort_by_key(|bit| flags >> bit & 1);
        for &flag in &choices[..count.into()] {
            next.play(Move::mark(truth.cell(flag), Mark::Flag)).unwrap();
            opened &= !(1 << flag);
        }
        if opened != 0 {
            next.play(Move::chord(cell)).unwrap();
            truth.check(last_grade(&next), opened);
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_move_is_graded_as_perfect_play_would(rows in layouts(4, 7), opened: Cells, flags: Cells) {
        let layout = Layout::from_rows(&rows).unwrap();
        let mut game = Game::from_layout(layout.clone(), Rules::default());
        let cells = members(opened).filter_map(|bit| layout.size().cells().nth(bit));
        cells.filter(|&cell| !layout.is_mine(cell)).for_each(|cell| _ = game.play(Move::open(cell)));
        let covered = game.position().covered_cells().count();
        if !game.is_over() && game.start().is_some() && covered <= 15 && Truth::of(&game).layouts.len() <= 200 {
            check_every_move(&game, flags);
        }
    }
}
