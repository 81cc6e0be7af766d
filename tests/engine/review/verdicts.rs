//! What a review says in words and in sums, so that no frontend has to.

use serde_json::{Value, json};

use crate::support::*;

fn review_after(new: Value, moves: &[(&str, Place)]) -> Value {
    let mut client = Client::with(new);
    moves.iter().for_each(|&(cmd, cell)| drop(client.at(cmd, cell)));
    client.cmd("review")
}

fn imported(path: std::path::PathBuf) -> Client {
    let mut client = Client::frozen();
    assert_eq!(client.import(std::fs::read(path).unwrap())["ok"], true);
    client
}

fn text(value: &Value) -> &str {
    value["text"].as_str().unwrap()
}

#[test]
fn each_kind_of_loss_has_its_cause() {
    let (open, flag, chord) = ("open", "flag", "chord");
    let cases: [(&[&str], &[_], _, _); 6] = [
        (&["*..."], &[(open, (0, 0))], "bad_luck", "first_open"),
        (&["*..", "..."], &[(open, (0, 2)), (open, (0, 0))], "bad_luck", "forced_guess"),
        (&["*....*."], &[(open, (0, 1)), (open, (0, 0))], "mistake", "worse_guess"),
        (&["*..."], &[(open, (0, 1)), (open, (0, 0))], "mistake", "needless_guess"),
        (&[".*.."], &[(open, (0, 0)), (open, (0, 1))], "mistake", "proved_mine"),
        (&["*..."], &[(open, (0, 1)), (flag, (0, 2)), (chord, (0, 1))], "mistake", "wrong_flag"),
    ];
    for (layout, moves, kind, cause) in cases {
        let review = review_after(json!({ "layout": layout }), moves);
        let verdict = &review["verdict"];
        assert_eq!([&verdict["kind"], &verdict["cause"]], [kind, cause], "{layout:?}");
        assert_eq!(number(&verdict["index"]), moves.len() - 1);
        assert!(text(verdict).contains(&format!("move {} ", moves.len())), "{verdict}");
        assert_eq!(number(&review["mistakes"]), usize::from(kind == "mistake"));
    }
}

#[test]
fn the_best_cell_of_a_sealed_corner_is_bad_luck() {
    let mut client = imported(in_project("tests/fixtures/review/sealed-zero-cost.json"));
    let review = client.cmd("review");
    let fatal = items(&review["moves"]).last().unwrap();
    assert_eq!([&review["verdict"]["kind"], &fatal["grade"]], ["bad_luck", "best_guess"]);
    assert_eq!((&fatal["mistake"], &fatal["loss"]), (&json!(false), &json!(0.0)));
    client.cmd("undo");
    assert_ne!(client.cmd("analyze")["safe_cells"], json!([]));
}

#[test]
fn a_proved_mine_comes_with_its_own_proof_and_the_safe_cell_beside_it() {
    let mut client = imported(in_project("tests/fixtures/review/proved-mine-loss.json"));
    let review = client.cmd("review");
    let (verdict, fatal) = (&review["verdict"], items(&review["moves"]).last().unwrap());
    assert_eq!(text(verdict), "Lost by a mistake: move 79 opened a proved mine.");
    let last_step = items(&verdict["steps"]).last().unwrap();
    assert!(places(&last_step["mines"]).contains(&place(fatal)), "{last_step}");
    assert!(touch(place(&fatal["best"]), place(fatal)), "{fatal}");
}

#[test]
fn a_win_after_an_undone_loss_is_not_by_logic_alone() {
    let mut client = Client::with(json!({ "layout": ["..*.."] }));
    client.at("open", (0, 0));
    client.at("open", (0, 2));
    client.cmd("undo");
    client.at("open", (0, 4));
    let review = client.cmd("review");
    assert!(text(&review["verdict"]).starts_with("Won with help"), "{review}");
    let clean = review_after(json!({ "layout": ["..*.."] }), &[("open", (0, 0)), ("open", (0, 4))]);
    assert_eq!(text(&clean["verdict"]), "Won by logic alone.");
}

#[test]
fn a_review_says_what_a_rule_did_and_whether_the_board_needed_a_guess() {
    let moves = [("open", (0, 2)), ("open", (0, 0))];
    let saved = review_after(json!({ "layout": ["*..", "..."], "guesses": "fair" }), &moves);
    assert_eq!([&saved["verdict"]["kind"], &saved["moves"][1]["ruling"]], ["won", "saved"]);
    assert!(saved["needs_guess"] == true && saved["luck_text"].is_null(), "{saved}");

    let moves = [("open", (0, 1)), ("open", (0, 2))];
    let punished = review_after(json!({ "layout": ["*..."], "guesses": "strict" }), &moves);
    assert_eq!(punished["moves"][1]["ruling"], "punished");
    assert!(text(&punished["verdict"]).contains("strict rule"), "{punished}");
    assert_eq!(
        (&punished["mistakes_cost"], &punished["needs_guess"]),
        (&json!(1.0), &json!(false))
    );
}

#[test]
fn the_longest_pause_is_named_with_the_pattern_that_was_there() {
    let mut client = Client::stepping(100);
    client.ok(json!({ "cmd": "new", "layout": [".*.*.", ".....", "....."] }));
    client.at("open", (2, 0));
    (0..20).for_each(|_| drop(client.cmd("state")));
    [2, 0, 4].into_iter().for_each(|col| drop(client.at("open", (0, col))));
    let review = client.ok(json!({ "cmd": "review", "curve": true }));
    let pause = &review["pauses"][0];
    assert_eq!((number(&pause["index"]), number(&pause["think_ms"])), (1, 2100));
    assert_eq!(text(pause), "2.1 s, with a 1-1 on the board");
    let cost = &review["logic_costs"][0];
    assert_eq!((&cost["pattern"], number(&cost["lost_ms"])), (&json!("1-1"), 2000));

    let curve = items(&review["curve"]);
    assert_eq!(curve[0]["win_chance"], review["start_chance"]);
    let end = curve.last().unwrap();
    assert_eq!((number(&end["index"]), &end["win_chance"]), (4, &json!(1.0)));
    assert!(end["pace"].as_f64() > curve[2]["pace"].as_f64(), "{curve:?}");
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn where_chances_are_small_noise_is_judged_in_proportion() {
    // The file's own rule made its guesses safe, so its moves are played again as a classic game.
    let mut recorded = imported(real_data("replays/evf4-lost.evf"));
    assert!(text(&recorded.cmd("review")["verdict"]).contains("should have made it safe"));
    let mut classic = Client::frozen();
    classic.import(recorded.export("grid"));
    for played in items(&recorded.cmd("history")["moves"]) {
        classic.at(played["cmd"].as_str().unwrap(), place(played));
    }
    let review = classic.cmd("review");
    let moves = items(&review["moves"]);
    let guess = moves.iter().find(|graded| graded["index"] == 24).unwrap();
    assert!(guess["mistake"] == true && guess["loss"].as_f64() < Some(0.01), "{guess}");
    let mistakes = moves.iter().filter(|graded| graded["mistake"] == true);
    let cost: f64 = mistakes.map(|graded| graded["loss"].as_f64().unwrap()).sum();
    assert_eq!(review["mistakes_cost"], cost);
}
