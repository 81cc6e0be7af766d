//! `inspect` says what a file holds, and how it was read.

use std::fs;

use minewire::formats::{self, ErrorKind, ReadOptions};
use minewire::game::Guesses;
use serde_json::{Value, json};

use crate::replays::REPLAY;
use crate::support::*;

pub const TWO_GAMES: &[u8] = include_bytes!("../../fixtures/replays/two-games.evfs");

pub fn inspect(file: impl AsRef<[u8]>) -> Value {
    json!(formats::inspect(file.as_ref(), &ReadOptions::default()).unwrap())
}

#[test]
fn a_position_needs_no_total_and_is_offered_the_usual_one() {
    let board = vec!["#".repeat(9); 9];
    let expected = json!({
        "format": "position", "kind": "position", "rows": 9, "cols": 9, "board": board,
        "likely_mines": 10, "notes": [], "games": 1,
    });
    assert_eq!(inspect(board.join("\n")), expected);
    assert_eq!(inspect("...\n121")["board"], json!(["###", "121"]));
    let with_total = inspect(format!("9x9x12\n{}", board.join("\n")));
    assert_eq!([&with_total["mines"], &with_total["likely_mines"]], [&json!(12), &Value::Null]);
}

#[test]
fn each_kind_of_file_is_told_apart() {
    let begun = "Board:\n0*0\nEvents:\n0.0 lc (8 8)\n0.1 lr (8 8)\n";
    let won = format!("{begun}1.0 lc (40 8)\n1.1 lr (40 8)\n");
    let kinds =
        [".*.", "4x3:0,2,u401", "#1", begun, &won].map(|file| inspect(file)["kind"].clone());
    assert_eq!(kinds, ["layout", "layout", "position", "game", "finished"]);
}

#[test]
fn a_replay_gives_its_names_mode_and_date() {
    let dates = [
        ("1379586811", json!("2013-09-19T10:33:31+00:00")),
        ("2021-05-23T17:55:44", json!("2021-05-23T17:55:44")),
        ("2021-05-23T17:55:44Z", json!("2021-05-23T17:55:44+00:00")),
        ("4.6.2021.12:39:02:3390", json!("2021-06-04T12:39:02")),
        ("31.2.2021.12:39:02", Value::Null),
        ("4/6/2021 12:39:02", Value::Null),
    ];
    for (written, date) in dates {
        let header = format!("Player: Ann\nProgram: P 1\nMode: UPK\nTimestamp: {written}\n");
        let found = inspect(header + "Board:\n0*\nEvents:\n");
        assert_eq!([&found["player"], &found["program"], &found["mode"]], ["Ann", "P 1", "upk"]);
        assert_eq!(found["played_at"], date, "{written}");
    }
}

#[test]
fn a_set_holds_several_games() {
    let found = inspect(TWO_GAMES);
    assert_eq!([&found["format"], &found["games"]], [&json!("evfs"), &json!(2)]);
    assert_eq!(found["notes"], json!(["The file holds 2 games, and the first was read."]));
    let at = |index| formats::read(TWO_GAMES, &ReadOptions::default().with_index(index));
    assert!(at(1).unwrap().notes().is_empty());
    assert_eq!(at(2).unwrap_err().kind(), ErrorKind::NoSuchGame);
    let cut = formats::read(&TWO_GAMES[..200], &ReadOptions::default()).unwrap_err();
    assert!(cut.to_string().contains("EVFS replay: it is cut short in its last replay"), "{cut}");
}

#[test]
fn the_command_line_says_how_it_read() {
    let (status, output) = run(&["inspect", "-"], "Help\n...\n121");
    let expected = "Format    position\nHolds     a position\nRows      2\nColumns   3\n\
                    Mines     not given\nNote      '.' was read as a covered cell.\n\
                    Note      Line 1 was passed over: \"Help\".\n\n###\n121\n";
    assert_eq!((status, output.as_str()), (0, expected));
    assert_eq!(run_json(&["inspect", "-", "--json"], TWO_GAMES), [inspect(TWO_GAMES)]);
    let output = run_program(BINARY, &["convert", "-", "--to", "mine", "-m", "2"], "xxx\n121");
    assert_eq!(output.stdout, b"3x2x2\nHHH\n121\n");
    assert_eq!(output.stderr, b"minewire: standard input: 'x' was read as a covered cell.\n");
}

#[test]
fn a_folder_stands_for_every_game_of_its_replays() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("old");
    fs::create_dir(&inner).unwrap();
    fs::write(inner.join("set.EVFS"), TWO_GAMES).unwrap();
    for (name, text) in [("a.txt", REPLAY), ("b.txt", "Dear diary"), ("c.avf", "?!A")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = run_program(BINARY, &["review", folder.path().to_str().unwrap(), "--json"], "");
    let name = |line: &str| {
        let report: Value = serde_json::from_str(line).unwrap();
        report["file"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap().to_owned()
    };
    let names: Vec<_> = String::from_utf8(output.stdout).unwrap().lines().map(name).collect();
    assert_eq!(names, ["a.txt", "set.EVFS[0]", "set.EVFS[1]"]);
    let complaints = String::from_utf8(output.stderr).unwrap();
    assert!(complaints.contains("c.avf: line 1") && !complaints.contains("b.txt"), "{complaints}");
}

#[test]
fn a_board_file_gives_its_view_its_mines_and_its_rule() {
    let header =
        "# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 4\nmines: 1\ngame_mode: weak_no_guess\n";
    let (real, view) = ("[real]\n01*1\n", "[view]\n01UF\n");
    let both = format!("{header}{real}{view}");
    assert_eq!([&inspect(&both)["board"][0], &inspect(&both)["mode"]], ["01#F", "weak_no_guess"]);
    assert_eq!(inspect(format!("{header}{real}"))["kind"], "layout");
    let read = |file: &str| formats::read(file.as_bytes(), &ReadOptions::default());
    let game = read(&both).unwrap().into_game().unwrap();
    assert_eq!(game.layout().unwrap().solution(), ["01*1"]);
    assert_eq!(game.rules().guesses, Guesses::Strict);
    let faults = [
        ("01UF", "02UF", "line 9: the count at row 0, col 1 is not the one in [real]"),
        ("01UF", "01U", "line 9: this row has 3 cells, but line 3 says 4"),
        ("01UF\n", "01UF\nUUUU", "line 2: this says 1 rows, but 2 follow"),
        ("mines: 1", "mines: 2", "line 4: this is not the number of mines"),
        ("rows: 1", "", "no line \"rows:\""),
    ];
    for (from, to, words) in faults {
        let message = read(&both.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn json_that_holds_no_board_is_not_called_a_save() {
    let cases = [
        (r#"{"cells": 3}"#, "this JSON object has no board, layout, data or save"),
        (r#"{"layout": ["*.", "#, "JSON cannot be read: EOF"),
        (r#"{"layout": ["*."], "rows": 2}"#, "rows is not the 1 of its board"),
    ];
    for (file, words) in cases {
        assert_refused(&Client::frozen().import(file), "bad_data", words);
    }
}
