//! `inspect` says what a file holds, and how it was read.

use minewire::formats::{self, ErrorKind, ReadOptions};
use serde_json::{Value, json};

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
