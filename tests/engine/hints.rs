//! `hint`: its risks are true, and its proofs hold by their witnesses alone.

mod checker;
mod explain;
mod steps;

use minewire::Solver;
use proptest::prelude::*;
use serde_json::json;

use crate::odds::{Small, as_place, small_positions};
use crate::support::*;

fn check_proof(small: &Small, bit: usize, witnesses: &[Place], uses_total: bool) {
    assert!(witnesses.is_sorted() && witnesses.iter().all(|&cell| small.count(cell).is_some()));
    let fillings = small.fillings(witnesses.iter().copied());
    let mut allowed =
        fillings.iter().filter(|laid| !uses_total || laid.count_ones() as usize == small.mines);
    assert!(allowed.all(|laid| laid >> bit & 1 == 0), "the witnesses do not prove it");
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
    fn a_hint_has_its_true_risk_and_a_safe_one_is_proved_by_its_witnesses(mut small in small_positions(13)) {
        let mut solver = Solver::new();
        while let Some(hint) = solver.hint(&small.position()).unwrap() {
            let bit = small.covered().iter().position(|&cell| cell == as_place(hint.cell)).unwrap();
            let witnesses: Vec<_> = hint.witnesses.iter().copied().map(as_place).collect();
            let (safe, mined): (Vec<_>, Vec<_>) = small.layouts().into_iter().partition(|laid| laid >> bit & 1 == 0);
            assert!((hint.risk - mined.len() as f64 / (safe.len() + mined.len()) as f64).abs() < 1e-12);
            if hint.risk == 0.0 {
                check_proof(&small, bit, &witnesses, hint.reason.contains("total") || witnesses.is_empty());
                steps::check(&small.position(), &hint);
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
            let command = format!(
                "selfplay --preset expert --games 10 --seed {first} --threads {threads} --json"
            );
            assert_eq!(run_json(&words(&command), "")[0]["wins"], expected);
        }
    }
}
