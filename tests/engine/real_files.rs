//! Real players' games and files.

use std::fs;
use std::path::Path;

use minewire::formats::{self, Format, ReadOptions};
use serde_json::{Value, json};

use crate::support::*;

fn table(path: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_games_end_as_they_were_recorded() {
    let path = real_data("games.jsonl");
    for line in fs::read_to_string(path).unwrap().lines() {
        let game: Value = serde_json::from_str(line).unwrap();
        let new = json!({ "cmd": "new", "layout": game["layout"] });
        let requests = [&[new], items(&game["moves"]), &[json!({ "cmd": "state" })]].concat();
        let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
        let end = run_json(&[], input).pop().unwrap();
        assert_eq!(
            [&end["status"], &end["safe_left"], &end["result"]["bbbv"]],
            [&game["status"], &game["safe_left"], &game["bbbv"]]
        );
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_replays_give_their_status_3bv_and_time() {
    let folder = real_data("rawvf");
    let expected = table(&folder.join("expected.tsv"));
    assert_eq!(expected.len() + 1, files_in(&folder).len());
    for row in expected {
        let path = folder.join(&row[0]);
        let output = run_program(BINARY, &["review", path.to_str().unwrap(), "--json"], "");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (&report["status"], report["bbbv"].to_string()),
            (&json!(row[1]), row[2].clone()),
            "{}",
            row[0]
        );
        assert!(
            row[3].is_empty() || report["seconds"] == row[3].parse::<f64>().unwrap(),
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_binary_replays_give_every_figure_of_other_programs() {
    let folder = real_data("replays");
    let expected = table(&folder.join("expected.tsv"));
    assert_eq!(expected.len() + 2, files_in(&folder).len());
    for mut row in expected {
        // The table has Flop Player's two doubles, where ms-toollib leaves out the one before the start.
        if row[0] == "avf-chord-before-start.avf" {
            row[10] = "1".into();
        }
        let mut client = Client::frozen();
        let (snapshot, stats) =
            (client.import(fs::read(folder.join(&row[0])).unwrap()), client.cmd("stats"));
        let fields =
            "rows cols mines bbbv solved_bbbv elapsed_ms left right double openings islands";
        let figures =
            fields.split(' ').map(|field| stats.get(field).unwrap_or(&snapshot[field]).to_string());
        assert_eq!(snapshot["status"], row[1], "{}", row[0]);
        assert_eq!(figures.collect::<Vec<_>>(), row[2..13], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_replays_keep_their_outcome_when_they_are_converted() {
    let outcome = |file: &[u8]| {
        let game = formats::read(file, &ReadOptions::default()).unwrap().into_game().unwrap();
        let stats = game.stats().unwrap();
        (game.status(), game.elapsed_ms(), game.position(), [stats.left, stats.right, stats.double])
    };
    for path in ["replays", "rawvf"].map(|folder| files_in(&real_data(folder))).concat() {
        if path.extension().is_some_and(|extension| extension != "tsv" && extension != "txt") {
            let file = fs::read(&path).unwrap();
            let content = formats::read(&file, &ReadOptions::default()).unwrap();
            let saved =
                formats::read(&content.convert(Format::Save).unwrap(), &ReadOptions::default());
            for format in [Format::Rawvf, Format::Evf] {
                let converted = content.convert(format).unwrap();
                assert_eq!(outcome(&converted), outcome(&file), "{path:?}");
                assert!(saved.as_ref().unwrap().convert(format).unwrap() == converted, "{path:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_mbf_files_hold_the_mines_that_their_bytes_name() {
    let folder = real_data("mbf");
    for path in files_in(&folder) {
        let bytes = fs::read(path.with_extension("mbf")).unwrap();
        let mut client = Client::frozen();
        let snapshot = client.import(fs::read(path).unwrap());
        assert_eq!(
            [&snapshot["cols"], &snapshot["rows"], &snapshot["mines"]].map(number),
            [bytes[0].into(), bytes[1].into(), bytes.len() / 2 - 2]
        );
        let grid: Vec<Vec<u8>> = client.export("grid").lines().map(Vec::from).collect();
        assert!(
            bytes[4..].chunks(2).all(|xy| grid[usize::from(xy[1])][usize::from(xy[0])] == b'*')
        );
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_positions_read_whole_and_come_out_exact() {
    let folder = real_data("mine");
    for path in files_in(&folder) {
        let text = fs::read_to_string(path).unwrap();
        assert_eq!(
            run(&["convert", "-", "--to", "mine"], &text),
            (0, text.replace('?', "H").trim_end().to_owned() + "\n")
        );
        assert_eq!(run_json(&["analyze", "-", "--json"], &text)[0]["exact"], true);
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn real_game_ids_unmask_and_mask_again() {
    let path = real_data("tatham/ids.tsv");
    for row in table(&path) {
        for id in [&row[0], &row[2]] {
            let mut client = Client::frozen();
            assert_eq!(client.import(id)["mines"].to_string(), row[1]);
            assert_eq!(client.export("tatham"), row[0]);
        }
    }
}

#[test]
#[ignore = "needs MINEWIRE_TEST_DATA"]
fn a_real_early_mvf_that_is_cut_is_the_whole_game_or_is_refused() {
    let file = fs::read(real_data("replays/mvf-early.mvf")).unwrap();
    let moves = |file| {
        let game = formats::read(file, &ReadOptions::default()).ok()?.into_game().ok()?;
        Some(game.history().to_vec())
    };
    let whole = moves(&file).unwrap();
    for length in (300..file.len()).filter(|length| length % 13 == 0 || length + 300 > file.len()) {
        assert!(moves(&file[..length]).is_none_or(|found| found == whole), "cut at {length}");
    }
}
