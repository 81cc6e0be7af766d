//! `review` grades a move by what the player could see.

mod brute_force;
mod verdicts;

use serde_json::json;

use crate::support::*;

/// The grade and risk of the last of some moves, which must end the game.
fn last_grade(layout: &[&str], moves: &[(&str, Place)]) -> (String, f64) {
    let mut client = Client::with(json!({ "layout": layout }));
    moves.iter().for_each(|&(cmd, cell)| drop(client.at(cmd, cell)));
    let review = client.cmd("review");
    let last = items(&review["moves"]).last().unwrap();
    assert_eq!(client.cmd("state")["assisted"], false);
    (last["grade"].as_str().unwrap().into(), (last["risk"].as_f64().unwrap() * 1e6).round() / 1e6)
}

#[test]
fn a_loss_is_told_apart_as_luck_or_a_mistake() {
    assert_eq!(
        last_grade(&["*..", "..."], &[("open", (0, 2)), ("open", (0, 0))]),
        ("best_guess".into(), 0.5)
    );
    assert_eq!(
        last_grade(&["*....*."], &[("open", (0, 1)), ("open", (0, 0))]),
        ("worse_guess".into(), 0.5)
    );
    assert_eq!(
        last_grade(&["*..."], &[("open", (0, 1)), ("open", (0, 0))]),
        ("needless_guess".into(), 0.5)
    );
    assert_eq!(last_grade(&["*..."], &[("open", (0, 0))]), ("safe".into(), 0.25));
}

#[test]
fn a_chord_risks_every_cell_that_it_opens() {
    let moves = [("open", (1, 1)), ("flag", (0, 1)), ("chord", (1, 1))];
    assert_eq!(last_grade(&["*..", "...", "..."], &moves).1, 0.875);
    let moves = [("open", (0, 0)), ("open", (0, 2)), ("flag", (0, 3)), ("chord", (0, 2))];
    assert_eq!(last_grade(&[".*...*"], &moves), ("needless_guess".into(), 1.0));
}

#[test]
fn a_fifty_fifty_that_nothing_could_decide_is_bad_luck() {
    let mut client = Client::with(json!({ "seed": 211 }));
    client.at("open", (0, 0));
    assert_ne!(client.cmd("analyze")["safe_cells"], json!([]));
    client.at("open", (7, 0));
    assert_eq!(client.cmd("review")["moves"][1]["grade"], "best_guess");
}

#[test]
fn a_fifty_fifty_that_a_safe_cell_would_decide_is_needless() {
    let moves = [("open", (0, 0)), ("open", (0, 2))];
    assert_eq!(last_grade(&["..*.", "...."], &moves), ("best_guess".into(), 0.5));
    let moves = [("open", (0, 1)), ("open", (0, 0))];
    assert_eq!(last_grade(&["*...."], &moves), ("needless_guess".into(), 0.5));
}

#[test]
fn a_large_game_of_wild_guesses_is_graded_exactly() {
    let path = in_project("tests/fixtures/wild-50x50.save.json");
    let review = &run_json(&["review", path.to_str().unwrap(), "--json"], "")[0];
    let count = |grade| items(&review["moves"]).iter().filter(|mv| mv["grade"] == grade).count();
    assert_eq!(
        (&review["exact"], count("safe"), count("needless_guess")),
        (&json!(true), 680, 353)
    );
}

#[test]
fn following_hints_earns_only_good_grades_with_the_hints_risks() {
    for seed in 0..25 {
        let mut client = Client::with(json!({ "rows": 9, "cols": 12, "mines": 22, "seed": seed }));
        let mut hints = Vec::new();
        while client.cmd("state")["result"].is_null() {
            hints.push(client.cmd("hint"));
            client.at("open", place(hints.last().unwrap()));
        }
        let review = client.cmd("review");
        assert_eq!(items(&review["moves"]).len(), hints.len());
        for (graded, hint) in items(&review["moves"]).iter().zip(hints) {
            assert_eq!(graded["grade"], if hint["kind"] == "safe" { "safe" } else { "best_guess" });
            assert_eq!((place(graded), &graded["risk"]), (place(&hint), &hint["risk"]));
        }
    }
}

#[test]
fn a_review_with_no_budget_says_that_it_is_inexact() {
    let mut client = Client::with(json!({ "layout": ["*....*."] }));
    client.at("open", (0, 1));
    client.at("open", (0, 0));
    let review = client.ok(json!({ "cmd": "review", "budget": 0 }));
    assert_eq!((&review["exact"], &review["loss"]), (&json!(false), &json!(0.0)));
}

#[test]
fn a_grade_that_a_budget_changed_is_never_called_exact() {
    let mut client =
        Client::with(json!({ "preset": "expert", "seed": 17, "first_click": "opening" }));
    client.at("open", (3, 3));
    client.at("open", (5, 1));
    let whole = client.cmd("review");
    assert_eq!(whole["exact"], true);
    let exact = [0, 100, 1000, 10_000, 100_000, 1_000_000, 100_000_000].map(|budget| {
        let review = client.ok(json!({ "cmd": "review", "budget": budget }));
        let [guess, truth] = [&review, &whole].map(|review| &review["moves"][1]);
        assert_eq!(guess["exact"], review["exact"]);
        assert!(guess["exact"] == false || guess["grade"] == truth["grade"], "{budget}: {guess}");
        guess["exact"] == true
    });
    assert!(!exact[0] && exact[6]);
}

#[test]
fn each_guess_is_priced_as_evaluate_prices_it_unless_it_needs_a_deep_look() {
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let mut grades = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let mut client = Client::with(json!({ "preset": "intermediate", "seed": seed }));
        let start_chance = client.cmd("evaluate")["win_chance"].clone();
        let mut cells = all_places(16, 16).cycle().step_by(37);
        while client.cmd("state")["result"].is_null() {
            let (row, col) = cells.next().unwrap();
            client.ask(json!({ "cmd": "open", "row": row, "col": col }));
        }
        let review = client.cmd("review");
        for guess in items(&review["moves"]).iter().filter(|mv| mv["grade"] != "safe") {
            client.ok(json!({ "cmd": "copy", "to": "b", "at": guess["index"] }));
            let cell = json!({ "row": guess["row"], "col": guess["col"] });
            let best = client.ok(json!({ "cmd": "evaluate", "game": "b" }))["moves"][0].clone();
            let played = client.ok(json!({ "cmd": "evaluate", "game": "b", "cells": [cell] }));
            let (best, played) = (&best["win_chance"], &played["moves"][0]["win_chance"]);
            assert_eq!(&guess["best"]["win_chance"], best);
            let loss = number(best) - number(played);
            if guess["grade"] == "needless_guess" || loss < 0.01_f64.min(number(best) / 10.0) {
                assert_eq!(&guess["win_chance"], played);
            } else {
                assert!((number(&guess["loss"]) - loss).abs() < 0.05, "{guess}: {loss}");
            }
            grades.insert(guess["grade"].to_string());
        }
        assert_eq!(review["start_chance"], start_chance);
    }
    assert!(grades.len() > 1, "{grades:?}");
}

#[test]
fn a_replay_has_the_luck_of_the_game_that_it_records() {
    let mut played = Client::with(json!({ "seed": 211 }));
    played.at("open", (0, 0));
    played.at("open", (7, 0));
    let mut replay = Client::frozen();
    replay.import(played.export("rawvf"));
    let [own, recorded] = [played, replay].map(|mut client| client.cmd("review")["luck"].as_f64());
    assert!((own.unwrap() - recorded.unwrap()).abs() < 1e-12, "{own:?}, {recorded:?}");

    let mut unlucky = Client::with(json!({ "layout": ["*."] }));
    unlucky.at("open", (0, 0));
    assert_eq!(unlucky.cmd("review")["start_chance"], 0.5);
}

#[test]
fn on_a_no_guess_board_a_guess_costs_its_risk_and_clean_play_has_no_luck() {
    let mut client = Client::with(json!({ "preset": "expert", "no_guess": true, "seed": 9 }));
    client.at("open", (3, 3));
    assert_eq!(client.cmd("evaluate")["win_chance"], 1.0);
    client.ok(json!({ "cmd": "copy", "to": "wild" }));
    client.open_proved_cells();
    let review = client.cmd("review");
    assert_eq!([&review["start_chance"], &review["loss"], &review["luck"]], [1.0, 0.0, 0.0]);

    let (row, col) = client
        .export("grid")
        .lines()
        .enumerate()
        .last()
        .map(|(row, text)| (row, text.find('*').unwrap()))
        .unwrap();
    client.ok(json!({ "cmd": "open", "game": "wild", "row": row, "col": col }));
    let guess = &client.ok(json!({ "cmd": "review", "game": "wild" }))["moves"][1];
    assert!((guess["loss"].as_f64().unwrap() - guess["risk"].as_f64().unwrap()).abs() < 1e-12);
}
