//! `hint`: its proofs hold by their witnesses alone, and its endgames are played perfectly.

mod checker;
mod steps;

use std::collections::{BTreeMap, HashMap};

use minewire::Solver;
use proptest::prelude::*;
use serde_json::json;

use crate::odds::{Small, as_place, small_positions};
use crate::support::*;

/// The wins of the best play, found by trying everything.
struct Perfect {
    around: Vec<u32>,
    known: HashMap<Vec<u32>, usize>,
}

impl Perfect {
    fn wins(&mut self, layouts: &[u32]) -> usize {
        if let Some(&wins) = self.known.get(layouts) {
            return wins;
        }
        let wins = (0..self.around.len())
            .filter_map(|bit| self.wins_after(layouts, bit))
            .max()
            .unwrap_or(1);
        self.known.insert(layouts.into(), wins);
        wins
    }

    /// `None` if opening that cell would change nothing.
    fn wins_after(&mut self, layouts: &[u32], bit: usize) -> Option<usize> {
        let mut by_count = BTreeMap::<_, Vec<_>>::new();
        for &laid in layouts.iter().filter(|&laid| laid >> bit & 1 == 0) {
            by_count.entry((laid & self.around[bit]).count_ones()).or_default().push(laid);
        }
        by_count.values().map(|part| (part.len() < layouts.len()).then(|| self.wins(part))).sum()
    }
}

fn check_proof(small: &Small, bit: usize, witnesses: &[Place], uses_total: bool) {
    assert!(witnesses.is_sorted() && witnesses.iter().all(|&cell| small.count(cell).is_some()));
    let fillings = small.fillings(witnesses.iter().copied());
    let mut allowed =
        fillings.iter().filter(|laid| !uses_total || laid.count_ones() as usize == small.mines);
    assert!(allowed.all(|laid| laid >> bit & 1 == 0), "the witnesses do not prove it");
}

fn check_guess(small: &Small, bit: usize) {
    let around = small.covered().into_iter().map(|cell| small.around(cell)).collect();
    let (mut perfect, layouts) = (Perfect { around, known: HashMap::new() }, small.layouts());
    assert_eq!(perfect.wins_after(&layouts, bit), Some(perfect.wins(&layouts)));
}

/// Opens the hinted cell, as it is in one of the layouts.
fn opened(small: &Small, (row, col): Place, layout: u32) -> Small {
    let mut rows = small.rows.clone();
    rows[row]
        .replace_range(col..=col, &(layout & small.around((row, col))).count_ones().to_string());
    Small { rows, mines: small.mines }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn hints_are_proved_by_their_witnesses_or_are_the_best_guess(mut small in small_positions(13)) {
        let mut solver = Solver::new();
        while let Some(hint) = solver.hint(&small.position()).unwrap() {
            let bit = small.covered().iter().position(|&cell| cell == as_place(hint.cell)).unwrap();
            let witnesses: Vec<_> = hint.witnesses.iter().copied().map(as_place).collect();
            let (safe, mined): (Vec<_>, Vec<_>) = small.layouts().into_iter().partition(|laid| laid >> bit & 1 == 0);
            assert!((hint.risk - mined.len() as f64 / (safe.len() + mined.len()) as f64).abs() < 1e-12);
            if hint.risk == 0.0 {
                check_proof(&small, bit, &witnesses, hint.reason.contains("total") || witnesses.is_empty());
                steps::check(&small.position(), &hint);
            } else if safe.len() + mined.len() <= 60 {
                check_guess(&small, bit);
            }
            small = opened(&small, as_place(hint.cell), safe[safe.len() / 2]);
        }
        assert_eq!(small.covered().len(), small.mines);
    }
}

#[test]
fn the_simplest_proof_comes_first() {
    // The right end can be settled by one count, and the left only by two.
    let reply =
        Client::frozen().ok(json!({ "cmd": "hint", "board": ["#######", "11####0"], "mines": 2 }));
    assert_eq!((place(&reply), places(&reply["witnesses"])), ((0, 5), vec![(1, 6)]));
}

#[test]
fn a_ready_game_is_hinted_the_best_start_for_its_rule() {
    let cases = [
        ("expert", "safe", (0, 0), "safe"),
        ("expert", "opening", (3, 3), "safe"),
        ("beginner", "opening", (2, 2), "safe"),
        ("beginner", "any", (0, 0), "guess"),
    ];
    for (preset, rule, start, kind) in cases {
        let hint = Client::with(json!({ "preset": preset, "first_click": rule })).cmd("hint");
        assert_eq!((place(&hint), &hint["kind"]), (start, &json!(kind)));
    }
}

#[test]
fn selfplay_wins_just_the_games_that_a_client_following_hints_wins() {
    let wins_by_hints = |seed: &u64| {
        let mut client = Client::with(json!({ "preset": "expert", "seed": seed }));
        while matches!(client.open_proved_cells().as_str(), Some("ready" | "playing")) {
            let cell = place(&client.cmd("hint"));
            client.at("open", cell);
        }
        client.cmd("state")["status"] == "won"
    };
    for first in [0, 10, 20] {
        let expected = (first..first + 10).filter(wins_by_hints).count();
        for threads in ["1", "3"] {
            let arguments = [
                "selfplay",
                "--preset",
                "expert",
                "--games",
                "10",
                "--seed",
                &first.to_string(),
                "--threads",
                threads,
                "--json",
            ];
            assert_eq!(run_json(&arguments, "")[0]["wins"], expected);
        }
    }
}
