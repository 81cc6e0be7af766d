//! Files go out and come back the same, however people save them, and wrong ones are told why.

mod inspect;
mod links;
mod one_reader;
mod pasted;
mod styles;

use proptest::prelude::*;
use serde_json::json;

use crate::bad_input::damaged;
use crate::replays::REPLAY;
use crate::support::*;

const GRID: &str = ".*..\n....\n...*\n";
const SAMPLES: [&str; 7] = [
    GRID,
    "1*10\n1121\n001*\n",
    "3 4\n.*..\n....\n...*\n0 0\n",
    "04 03 00 02 01 00 03 02\n",
    "4x3:0,2,mf81\n",
    "4x3n2a:0,2,401\n",
    "4x3x2\n1FHH\n112H\n001?\n",
];

fn grid_of(file: impl AsRef<[u8]>) -> String {
    let mut client = Client::frozen();
    let reply = client.import(&file);
    assert_eq!(reply["ok"], true, "{:?}: {reply}", String::from_utf8_lossy(file.as_ref()));
    client.export("grid")
}

/// The text as various people and programs would save it.
pub fn variants(text: &str) -> Vec<Vec<u8>> {
    let each_line =
        |change: fn(&str) -> String| text.lines().map(change).collect::<String>().into();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.to_uppercase().into(),
        text.to_lowercase().into(),
        format!("\n \n{}\n\n", text.replacen('\n', "\n\n", 1)).into(),
        format!("My best board, 25 December\n\n{text}").into(),
        [b"Caf\xe9 de Flore\n", text.as_bytes()].concat(),
        each_line(|line| format!("{line} \t\n")),
        each_line(|line| format!("    {line}\n\n")),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.into(),
    ]
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    for file in SAMPLES.into_iter().flat_map(variants) {
        assert_eq!(grid_of(file), GRID);
    }
    let others = [
        ". * . .\n. . . .\n.\t.\t.\t*",
        "4 x 3 x 2\n1 F H H\n1 1 2 H\n0 0 1 m\nA note.",
        "0403000201000302",
        "04 03 00 02\n03 02\n01 00",
        "4x3:u4\n01",
        "2024-12-25\n#1\n----------\n.*..\n....\n...*\n\n9x9",
        "4x3\n04 03 00 02 01 00 03 02\nSee you",
        "4x3x2\n.*..\n....\n...*",
        "-*--\n----\n---*",
        "Puzzle\n.*..\n....\n...*",
        "\x04\x03\x00\x02\x01\x00\x03\x02",
    ];
    others.into_iter().for_each(|file| assert_eq!(grid_of(file), GRID));
}

#[test]
fn a_position_that_leaves_no_choice_is_a_layout_whatever_its_flags_say() {
    assert_eq!(grid_of("3x2x2\nHFH\n121"), "*.*\n...\n");
}

#[test]
fn a_wrong_or_ambiguous_file_is_told_the_cause_and_the_line() {
    let cases: [(&[u8], _); 30] = [
        (b"", "empty"),
        (b"\n.*..\n...\n", "line 3: row 1 has 3 cells"),
        (b".*x.\n....\n", "if 'x' is a mine, write it as *"),
        (b"xxxx\n.*..\n", "if 'x' is a mine, write it as *"),
        (b"1*20\n1110\n", "line 1: row 0, col 2 says 2"),
        (b".*..\n....\n\n..*", "line 4: row 2 has 3 cells"),
        (b"4x3x1\n.*..\n....\n...*", "line 1: this is not the number of mines below it"),
        (b".\0*\0\n\0", "If it is text, save it as UTF-8"),
        (b"**\n**", "at least one must be safe"),
        (b"*.\n..\n\n.*\n..\n", "line 4: a second board"),
        (b" 1*1\n 111\n", "line 1: the spaces before the rows could be zeros"),
        (b"3 4\n.*..\n....\n", "line 1: this says 4 columns and 3 rows, but the board has 4 and 2"),
        (b"1 3\n.*.\n1 3\n*..\n0 0\n", "line 3: a second board"),
        (b"04 03 00 03 01 00 03 02", "says 3 mines"),
        (b"04 03 00 01 04 00", "mine 1, at x 4 and y 0, is off"),
        (b"04 03 00 02 01 00 01 00", "listed twice"),
        (b"04 03 00 01\n01 0", "line 2: \"0\" is not hex"),
        (b"\x04\x03\x00\x02\x01\x00", "as MBF: its header says 2 mines"),
        (b"*rmv\x00\x01\x00\x00", "RMV replay"),
        (b"\x34\x00\x01\x02\x03\x05[0|1.1]RealTime: 3 Minesweeper Arbiter", "AVF replay"),
        (b"{\"format\":1}", "missing field `rows`"),
        (b"9x9#12345", "random seed"),
        (b"9x9:r10,u,0abc", "click once"),
        (b"4x3:u40", "takes 3 hex digits, but there are 2"),
        (b"4x3:4,0,u401", "a cell on the board"),
        (b"4x3:1,0,u401", "first click is on a mine"),
        (b"4x3:u401\n4x3:u402", "line 2: a second game ID"),
        (b"4x3x2\nHHHH\nHHHHH\nHHHH", "line 3: this row has 5 cells, but line 1 says 4"),
        (b"4x2x2\nHHHH\nHHHH\nHHHH", "line 1: this says 2 rows, but 3 follow"),
        (b"2x1x1\nHZ", "line 2: row 0, col 1 is 'Z'"),
    ];
    for (file, words) in cases {
        assert_refused(&Client::frozen().import(file), "bad_data", words);
    }
}

#[test]
fn a_claimed_size_is_checked_before_it_is_believed() {
    for file in [
        "99999999999x99999999999999999999999x1\nH",
        "1025x1:u0",
        &".".repeat(1025),
        &".\n".repeat(5000),
    ] {
        assert_refused(&Client::frozen().import(file), "too_large", "1024");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_layout_format_comes_back_the_same(layout in layouts(34, 34), row in 0..34usize, col in 0..34usize) {
        let mut client = Client::with(json!({ "layout": layout }));
        client.at("open", (row % layout.len(), col % layout[0].len()));
        let mbf = hex::decode(client.export("mbf").replace(' ', "")).unwrap();
        for file in [client.export("grid").into(), client.export("mbf").into(), client.export("tatham").into(), client.export("zini").into(), mbf] {
            assert_eq!(grid_of(file), layout.join("\n") + "\n");
        }
        if client.cmd("state")["status"] != "lost" {
            assert_eq!(strings(&Client::frozen().import(client.export("tatham"))["board"]), client.board());
        }
    }

    #[test]
    fn a_position_comes_back_the_same(layout in layouts(5, 6), moves in crate::model::moves()) {
        let mut client = Client::with(json!({ "layout": layout }));
        for request in moves {
            client.ask(request);
            let from_file = json!({ "cmd": "analyze", "data": client.export("mine") });
            if client.cmd("state")["result"].is_null() {
                assert_eq!(client.ok(from_file), client.cmd("analyze"));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn a_damaged_file_is_read_or_refused(file in prop::sample::select([&SAMPLES[..], &[REPLAY]].concat()).prop_flat_map(|text| damaged(text.into()))) {
        let reply = Client::frozen().import(file);
        assert!(reply["ok"] == true || matches!(reply["error"]["code"].as_str(), Some("bad_data" | "too_large")));
    }
}
