//! `review` grades a move by what the player could see.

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
    assert_eq!(client.ok(json!({ "cmd": "review", "budget": 0 }))["exact"], false);
}
