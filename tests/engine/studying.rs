//! `minewire review` and `minewire analyze --move`, as a player studies a game.

use std::fs;

use serde_json::json;

use crate::replays::REPLAY;
use crate::support::*;

/// A save of a game that was lost at move 2, while row 0, col 3 was proved safe.
fn needless_loss() -> String {
    let mut client = Client::with(json!({ "layout": ["*..."] }));
    for (cmd, cell) in [("open", (0, 1)), ("flag", (0, 2)), ("open", (0, 0))] {
        client.at(cmd, cell);
    }
    client.cmd("save").to_string()
}

#[track_caller]
fn assert_has_lines(output: &str, lines: &[&str]) {
    for line in lines {
        assert!(output.lines().any(|found| found == *line), "no {line:?} in\n{output}");
    }
}

#[test]
fn review_leads_with_the_verdict_and_all_lists_every_move() {
    let (status, output) = run(&["review", "-"], REPLAY);
    assert!(
        status == 0 && output.starts_with("Lost by bad luck: move 3, at row 1, col 3"),
        "{output}"
    );
    let figures = ["status  lost", "3BV     6, solved: 3", "3BV/s   1.200"];
    assert_has_lines(&output, &figures);
    assert!(output.contains("time    2.501 s") && !output.contains("  open  "), "{output}");
    let output = run(&["review", "-", "--all"], REPLAY).1;
    assert_has_lines(&output, &["    3  open      1    3   50.0%  best guess        0.0"]);
}

#[test]
fn a_mistake_comes_with_its_cost_and_the_better_move() {
    let lines = [
        "Lost by a mistake: move 2, at row 0, col 0, was a needless guess, with a risk of 50.0%.",
        "    2  open      0    0   50.0%  needless guess   50.0  row 0, col 3 (proved safe)",
        "skill   guesses gave away 50.0 points",
    ];
    assert_has_lines(&run(&["review", "-"], needless_loss()).1, &lines);
}

#[test]
fn review_gives_many_files_a_line_each_and_goes_on_past_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [("a", REPLAY), ("bad", "*.\n*"), ("c", &needless_loss())].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    let (status, output) = run(&["review", &paths[0], &paths[1], &paths[2]], "");
    let line_of = |path: &str| output.lines().find(|line| line.contains(path)).unwrap();
    assert_eq!(status, 1);
    assert!(
        line_of(&paths[0]).starts_with("bad luck") && line_of(&paths[2]).starts_with("mistake")
    );
    assert!(line_of(&paths[1]).starts_with("minewire: "), "{output}");
    assert_has_lines(
        &output,
        &["games   2; files that could not be read: 1", "lost    2, by a mistake: 1"],
    );

    let reports = run_json(&["review", "--json", &paths[0], &paths[2]], "");
    assert_eq!(
        (&reports[1]["file"], &reports[0]["stats"]["double"]),
        (&json!(paths[2]), &json!(1))
    );
}

#[test]
fn analyze_looks_into_a_finished_game() {
    let at =
        |moves| run_json(&["analyze", "-", "--json", "--move", moves], needless_loss()).remove(0);
    assert_eq!((&at("0")["board"], &at("2")["board"]), (&json!(["####"]), &json!(["#1F#"])));
    assert_eq!(place(&at("2")["moves"][0]), (0, 3));
    let (status, output) = run(&["analyze", "-", "--move", "3"], needless_loss());
    assert!(status == 1 && output.contains("from 0 to 2"), "{output}");
}

#[test]
fn what_analyze_and_review_write_as_json_is_read_back() {
    let reviewed = run(&["review", "-", "--json"], needless_loss()).1;
    assert_eq!(run(&["review", "-", "--json"], &reviewed).1, reviewed);
    let analyzed = run(&["analyze", "-", "--json", "--move", "2"], &reviewed).1;
    assert_eq!(run(&["analyze", "-", "--json"], &analyzed).1, analyzed);
    assert_eq!(run(&["convert", "-", "--to", "mine"], &analyzed).1, "4x1x1\nH1FH\n");
}

#[test]
fn the_analysis_of_expert_fits_100_columns() {
    let id =
        run(&["generate", "--preset", "expert", "--no-guess", "--seed", "1", "--to", "tatham"], "")
            .1;
    let (status, output) = run(&["analyze", id.trim()], "");
    assert!(status == 0 && output.contains("[S]"), "{output}");
    assert_eq!(output.lines().find(|line| line.chars().count() > 100), None);
}
