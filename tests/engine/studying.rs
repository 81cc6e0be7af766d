//! `minewire review` and `minewire analyze --move`, as a player studies a game.

use std::fs;

use serde_json::json;

use crate::replays::REPLAY;
use crate::support::*;

/// A save of a game that was lost at its third move, while row 0, col 3 was proved safe.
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
        status == 0 && output.starts_with("Lost by bad luck: move 4 was a fifty-fifty"),
        "{output}"
    );
    let figures =
        ["That move was at row 1, col 3.", "status  lost", "3BV     6, solved: 3", "3BV/s   1.200"];
    assert_has_lines(&output, &figures);
    assert!(output.contains("time    2.501 s") && !output.contains("  open  "), "{output}");
    let output = run(&["review", "-", "--all"], REPLAY).1;
    assert_has_lines(&output, &["    4  open      1    3   50.0%  best guess        0.0"]);
}

#[test]
fn a_mistake_comes_with_its_cost_and_the_better_move() {
    let lines = [
        "Lost by a mistake: move 3 was a needless guess, with a risk of 50.0%, while a",
        "That move was at row 0, col 0. Better was row 0, col 3 (proved safe).",
        "    3  open      0    0   50.0%  needless guess   50.0  row 0, col 3 (proved safe)",
        "1 mistake gave away 50.0% of the win chance.",
        r#""minewire analyze --move 2" shows the position before move 3."#,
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
        &[
            "games: 2; files that could not be read: 1",
            "1x4/1             1      0      0.0%         0        1       -",
            "2x4/2             1      0      0.0%         1        0   1.200",
        ],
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

#[test]
fn review_takes_every_replay_in_a_folder_and_sums_the_cost_of_each_logic() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("2019")).unwrap();
    let mut client = Client::frozen();
    client.import(needless_loss());
    let mistake = client.export("rawvf");
    let files = [
        ("a.rawvf", &*mistake),
        ("2019/b.RAWVF", &*mistake),
        ("2019/cut.rawvf", &REPLAY[..40]),
        ("notes.txt", "These are my games."),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let (status, output) = run(&["review", folder.path().to_str().unwrap()], "");
    assert!(status == 1 && output.contains("cut.rawvf: ") && !output.contains("notes.txt"));
    let costs = "a proof by the mines left           0           0.0         2";
    assert_has_lines(&output, &["games: 2; files that could not be read: 1", costs]);
}

#[test]
fn analyze_proves_only_what_holds_beyond_a_cut() {
    let board = "###\n11#\n";
    let report = |line| run_json(&words(line), board).remove(0);
    assert_eq!(places(&report("analyze - --json --mines 1")["safe_cells"]), [(0, 2), (1, 2)]);
    let cut = report("analyze - --json --cut left");
    assert_eq!((&cut["safe_cells"], &cut["cut"]), (&json!([]), &json!(["left"])));
    assert!(cut["exact"] == false && cut["win_chance"].is_null(), "{cut}");
    let output = run(&words("analyze - --cut right,bottom"), board).1;
    assert!(output.contains("cut at: bottom, right") && !output.contains("Win chance"), "{output}");
}
