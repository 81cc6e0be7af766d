//! `analyze` against brute force, and on positions that strain it.

use minewire::{Cell, Impossible, Position, Solver};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// A small position, and the slow and obvious way to reason about it.
#[derive(Clone, Debug)]
pub struct Small {
    pub rows: Vec<String>,
    pub mines: usize,
}

impl Small {
    pub fn position(&self) -> Position {
        Position::from_rows(&self.rows, self.mines).unwrap()
    }

    pub fn cells(&self) -> impl Iterator<Item = Place> + Clone {
        all_places(self.rows.len(), self.rows[0].len())
    }

    pub fn count(&self, (row, col): Place) -> Option<u32> {
        char::from(self.rows[row].as_bytes()[col]).to_digit(10)
    }

    pub fn covered(&self) -> Vec<Place> {
        self.cells().filter(|&cell| self.count(cell).is_none()).collect()
    }

    /// The covered cells that touch `cell`, one bit each.
    pub fn around(&self, cell: Place) -> u32 {
        (0..)
            .zip(self.covered())
            .filter(|&(_, other)| touch(cell, other))
            .map(|(bit, _)| 1 << bit)
            .sum()
    }

    /// Every way to lay any number of mines that meets those of `counts` that are open.
    pub fn fillings(&self, counts: impl Iterator<Item = Place>) -> Vec<u32> {
        let rules: Vec<_> =
            counts.filter_map(|cell| Some((self.around(cell), self.count(cell)?))).collect();
        let fits =
            |laid: &u32| rules.iter().all(|&(around, count)| (laid & around).count_ones() == count);
        (0..1 << self.covered().len()).filter(fits).collect()
    }

    pub fn layouts(&self) -> Vec<u32> {
        self.fillings(self.cells())
            .into_iter()
            .filter(|laid| laid.count_ones() as usize == self.mines)
            .collect()
    }
}

/// Positions from true layouts, with some of the safe cells open.
pub fn small_positions(most_covered: usize) -> impl Strategy<Value = Small> {
    (layouts(5, 6), prop::collection::vec(prop::bool::weighted(0.55), 30)).prop_filter_map(
        "too many covered cells",
        move |(layout, open)| {
            let (rows, cols) = (layout.len(), layout[0].len());
            let mines: Vec<_> =
                all_places(rows, cols).filter(|&(r, c)| layout[r].as_bytes()[c] == b'*').collect();
            let symbol = |cell: Place| match mines.iter().filter(|&&mine| touch(cell, mine)).count()
            {
                count if open[cell.0 * 6 + cell.1] && !mines.contains(&cell) => {
                    char::from(b'0' + count as u8)
                }
                _ => '#',
            };
            let rows =
                (0..rows).map(|row| (0..cols).map(|col| symbol((row, col))).collect()).collect();
            Some(Small { rows, mines: mines.len() })
                .filter(|small| small.covered().len() <= most_covered)
        },
    )
}

pub fn as_place(cell: Cell) -> Place {
    (cell.row.into(), cell.col.into())
}

fn as_places(cells: &[Cell]) -> Vec<Place> {
    cells.iter().copied().map(as_place).collect()
}

fn check_against_brute_force(small: &Small) {
    let layouts = small.layouts();
    let analysis = Solver::new().analyze(&small.position());
    assert_eq!(analysis.is_ok(), !layouts.is_empty());
    let Ok(analysis) = analysis else { return };
    let rows: Vec<_> = analysis.probabilities().collect();
    let share = |bit: usize| {
        layouts.iter().filter(|&laid| laid >> bit & 1 == 1).count() as f64 / layouts.len() as f64
    };
    let risk = |cell| small.covered().iter().position(|&other| other == cell).map_or(0.0, share);
    assert!(
        analysis.is_exact()
            && small.cells().all(|cell| (rows[cell.0][cell.1] - risk(cell)).abs() < 1e-12)
    );
    let with_risk = |wanted| {
        small.covered().into_iter().filter(|&cell| risk(cell) == wanted).collect::<Vec<_>>()
    };
    assert_eq!(as_places(analysis.safe_cells()), with_risk(0.0));
    assert_eq!(as_places(analysis.mine_cells()), with_risk(1.0));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn odds_and_proofs_equal_brute_force(small in small_positions(15)) {
        check_against_brute_force(&small);
    }

    #[test]
    fn a_wrong_count_is_refused_unless_some_layout_fits(mut small in small_positions(12), row in 0..5usize, col in 0..6usize, count in 0..5u8) {
        let (row, col) = (row % small.rows.len(), col % small.rows[0].len());
        small.rows[row].replace_range(col..=col, &count.to_string());
        check_against_brute_force(&small);
    }

    #[test]
    fn a_wrong_total_is_told_the_totals_that_fit(mut small in small_positions(12), mines in 0..14usize) {
        small.mines = mines;
        check_against_brute_force(&small);
        if let Err(error) = Solver::new().analyze(&small.position()) {
            let Impossible::Total { fitting } = error else { panic!("{error}") };
            let mut totals: Vec<_> = small.fillings(small.cells()).iter().map(|laid| laid.count_ones() as usize).collect();
            totals.sort_unstable();
            totals.dedup();
            assert_eq!(fitting.into_iter().flat_map(|(first, last)| first..=last).collect::<Vec<_>>(), totals);
        }
    }

    #[test]
    fn on_a_short_budget_the_lists_hold_only_proofs(small in small_positions(30), budget in 0..1500u64) {
        let mut solver = Solver::new();
        let exact = solver.analyze(&small.position()).unwrap();
        solver.set_budget(budget);
        let hurried = solver.analyze(&small.position()).unwrap();
        assert!(hurried.safe_cells().iter().all(|cell| exact.safe_cells().contains(cell)));
        assert!(hurried.mine_cells().iter().all(|cell| exact.mine_cells().contains(cell)));
        assert!(hurried.probabilities().flatten().all(|risk| (0.0..=1.0).contains(risk)));
        if let Some(hint) = solver.hint(&small.position()).unwrap() {
            assert!(hint.risk > 0.0 || exact.safe_cells().contains(&hint.cell));
        }
    }
}

#[test]
fn a_large_board_with_an_easy_frontier_is_exact() {
    let mut rows = vec!["#".repeat(1024); 1024];
    rows[0].replace_range(0..3, "1#1");
    let (cells, mines) = (1024.0 * 1024.0 - 8.0, 200_000.0);
    let analysis = Solver::new().analyze(&Position::from_rows(&rows, 200_000).unwrap()).unwrap();
    // Two layouts of the frontier share one mine; three have two, each `odds` times as likely.
    let odds = (mines - 1.0) / (cells - mines + 2.0);
    let shared = analysis.probabilities().next().unwrap()[1];
    assert!(analysis.is_exact() && (shared - 1.0 / (2.0 + 3.0 * odds)).abs() < 1e-12, "{shared}");
}

/// Counts at every other cell of every other row: as wide as a frontier can be.
fn lattice(side: usize) -> Vec<String> {
    let symbol = |row: usize, col: usize| if row % 2 == 1 && col % 2 == 1 { '3' } else { '#' };
    (0..side).map(|row| (0..side).map(|col| symbol(row, col)).collect()).collect()
}

#[test]
fn a_position_too_hard_to_count_gets_estimates_that_meet_its_counts() {
    for side in [31, 101] {
        let request = json!({ "cmd": "analyze", "board": lattice(side), "mines": side * side * 9 / 32, "budget": 2_000_000 });
        let reply = Client::frozen().ok(request);
        let around = all_places(side, side).filter(|&cell| touch(cell, (5, 5)));
        let expected: f64 =
            around.map(|(row, col)| reply["probabilities"][row][col].as_f64().unwrap()).sum();
        assert!(reply["exact"] == false && (expected - 3.0).abs() < 0.01, "{expected}");
        assert_eq!([&reply["safe_cells"], &reply["mine_cells"]], [&json!([]); 2]);
    }
}

#[test]
fn an_answer_does_not_depend_on_earlier_questions() {
    let mut used = Client::frozen();
    for seed in 0..40 {
        let mut game = Client::with(
            json!({ "preset": if seed % 2 == 0 { "expert" } else { "intermediate" }, "seed": seed }),
        );
        game.at("open", (0, 0));
        game.open_proved_cells();
        for (cmd, budget) in [("analyze", 600), ("hint", 30_000), ("hint", 1u64 << 40)] {
            let request = json!({ "cmd": cmd, "data": game.export("mine"), "budget": budget });
            assert_eq!(used.ask(request.clone()), Client::frozen().ask(request));
        }
    }
}

#[test]
fn an_estimate_never_looks_like_a_certainty() {
    let lines = include_str!("../fixtures/estimate-budget1000.jsonl").lines();
    let [hint, exact] = [0, 1].map(|n| Client::frozen().send(lines.clone().nth(n).unwrap()));
    let (row, col) = place(&hint);
    let [estimated, true_risk] = [&hint["risk"], &exact["probabilities"][row][col]];
    assert_eq!(hint["exact"], false);
    assert!((estimated.as_f64().unwrap() - true_risk.as_f64().unwrap()).abs() < 0.1, "{hint}");

    let mut request: serde_json::Value = serde_json::from_str(lines.last().unwrap()).unwrap();
    for budget in [0, 300, 1000] {
        request["budget"] = budget.into();
        let reply = Client::frozen().ok(request.clone());
        let risks = items(&reply["probabilities"]).iter().flat_map(items);
        let mut risks = risks.map(|risk| risk.as_f64().unwrap());
        assert!(risks.all(|risk| risk == 0.0 || risk == 1.0 || (0.05..=0.95).contains(&risk)));
    }
}
