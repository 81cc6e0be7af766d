//! Boards as people paste them are read rightly, or refused with the cause.

use std::fs;
use std::path::Path;

use minewire::formats::{self, ErrorKind, Format, FormatError, ReadOptions};

use crate::support::*;

/// Reads a file and converts it to `format`, with slashes between the rows.
pub fn read_as(format: Format, file: &[u8], mines: Option<usize>) -> Result<String, FormatError> {
    let mut options = ReadOptions::default();
    options.mines = mines;
    let written = formats::read(file, &options)?.convert(format)?;
    Ok(String::from_utf8(written).unwrap().trim_end().replace('\n', "/"))
}

pub fn position(file: &str, mines: usize) -> Result<String, FormatError> {
    read_as(Format::Position, file.as_bytes(), Some(mines))
}

#[test]
fn each_sample_is_read_or_refused_as_its_row_says() {
    ["tests/fixtures/pasted", "tests/fixtures/pasted-more"]
        .map(in_project)
        .iter()
        .for_each(|folder| check_samples(folder));
}

fn check_samples(folder: &Path) {
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [name, given, must, kind, board, mines] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        let (file, given) = (fs::read(folder.join(name)).unwrap(), given.parse().ok());
        let format = if kind == "layout" { Format::Grid } else { Format::Position };
        match read_as(format, &file, given) {
            Ok(found) => assert!(must != "refuse" && found == board, "{name}: {found}"),
            Err(error) => {
                let names_the_cause =
                    error.line().is_some() || error.kind() == ErrorKind::MinesDiffer;
                assert!(must != "read" && names_the_cause, "{name}: {error}");
            }
        }
        if must == "read" && kind == "position" {
            assert!(read_as(Format::Mine, &file, given).unwrap().contains(&format!("x{mines}/")));
        }
    }
}

#[test]
fn each_whole_message_is_read_or_refused_as_its_heading_says() {
    let messages = include_str!("../../fixtures/pasted-messages.txt").split("\n=== ").skip(1);
    let mut faults = Vec::new();
    for (heading, message) in messages.map(|text| text.split_once('\n').unwrap()) {
        let found = position(message, 5).map_err(|error| error.to_string());
        let is_right = match heading.split_once(": ").unwrap().1 {
            "PLAIN" => found.as_deref() == Ok("001##/002##/122##/#####/#####"),
            "FLAGGED" => found.as_deref() == Ok("001F#/002##/122F#/#####/#####"),
            expected => match expected.strip_prefix("refused ") {
                Some(words) => found.as_ref().is_err_and(|error| error.contains(words)),
                None => found.as_deref() == Ok(expected),
            },
        };
        faults.extend((!is_right).then(|| format!("{heading}: {found:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_position_is_read_in_each_style() {
    let cases = [
        ("xXx\n121", 2, "###/121"),
        ("...\n121", 2, "###/121"),
        ("H;h;H\n1;2;1", 2, "###/121"),
        ("\"#\", \"#\", \"#\",\n\"1\", \"2\", \"1\",", 2, "###/121"),
        ("###\n    121", 2, "###/121"),
        ("#  #  #\n1 2 1", 2, "###/121"),
        ("2024-12-25\n\nHelp me\n=======\n###\n121\nthanks\n\n:)", 2, "###/121"),
        ("Is it 1\nor 2?\n```text\n###\n121\n```\nor 3", 2, "###/121"),
        ("4x3:0,2,u401\n###\n121", 2, "###/121"),
        ("!#?\n121", 2, "F#?/121"),
        ("1x2x1\n11211", 2, "1#2#1/11211"),
        ("--1.\n--1.", 3, "##10/##10"),
        ("..1 1..\n..1 1..", 2, "##101##/##101##"),
        ("# 1   1 #\n# 1   1 #", 2, "#101#/#101#"),
        ("    #1 1#\n    #1 1#", 2, "#101#/#101#"),
        ("#1\n11\n1111\n#11#", 3, "#100/1100/1111/#11#"),
        (",1,#,\n,1,#,", 1, "01#/01#"),
        // A total that no layout fits does not change the cells.
        (",1,#,\n,1,#,", 5, "01#/01#"),
        ("\t1\t#\n\t1\t1\n\t\t", 1, "01#/011/000"),
        ("3x2x2\n. . .\n1 2 1", 2, "###/121"),
        (",,\nMy board,,\n,,\n#,#,#\n1,2,1\nThe end,,", 2, "###/121"),
        ("A,B,C\n#,#,#\n1,2,1", 2, "###/121"),
        ("Board\n\"\"\n#\t1\t0", 1, "#10"),
        ("■■■\n121", 2, "###/121"),
        ("> ###\n> 121", 2, "###/121"),
        ("```###\n121```", 2, "###/121"),
        ("<pre>\n###\n121\n</pre>", 2, "###/121"),
        ("[ ][ ][ ]\n[1][2][1]", 2, "###/121"),
        ("Row 0: # # #\nRow 1: 1 2 1\nRow 2: 0 0 0", 2, "###/121/000"),
        ("board = [['#', '#', '#'], ['1', '2', '1']]", 2, "###/121"),
        ("array([[ 9.,  9.,  9.],\n       [ 1.,  2.,  1.]], dtype=float32)", 2, "###/121"),
        ("[\n  [\n    9,\n    9\n  ],\n  [\n    1,\n    1\n  ]\n]", 1, "##/11"),
        ("[[ 9 10  9]\n [ 1  2  1]]", 2, "###/121"),
        ("9,0;9,0\n1,0;1,0", 1, "##/11"),
        ("\\#\\#\\#\n121", 2, "###/121"),
        (":triangular_flag_on_post: :blue_square:\n:one: :one:", 1, "F#/11"),
        ("  a b c\n2 # # #\n1 1 2 1\n  a b c", 2, "###/121"),
        (",0,1,2\n0,#,#,#\n1,1,2,1", 2, "###/121"),
        ("012\n01#\n012", 1, "012/01#/012"),
        ("--\n11\n00\n00\n00", 1, "##/11/00/00/00"),
        ("0#\n##", 1, "0#/##"),
    ];
    for (file, mines, board) in cases {
        assert_eq!(position(file, mines).as_deref(), Ok(board), "{file:?}");
    }
}

#[test]
fn where_two_readings_fit_or_none_the_line_and_the_remedy_are_named() {
    let cases = [
        ("F1.\n11.\n...", "line 1: '.' could be a zero or a covered cell: write 0 for a zero"),
        ("  1F1.", "line 1: '.' could be a zero or a covered cell"),
        ("#.#\n121", "line 1: '.' at row 0, col 1 would be a zero, but it touches a covered cell"),
        ("## #\n1111", "line 1: the gap at row 0, col 2 would be a zero, but it touches a covered"),
        (" 1#\n 1#", "line 1: the spaces before the rows could be zeros: remove them, or write"),
        ("#1 \n#1 ", "line 1: the spaces after the rows could be zeros"),
        ("##\n11\n  \n", "line 3: the spaces on this line could be zeros"),
        ("#P#\n111", "line 1: 'P' is no cell: use # for a covered cell"),
        ("▲▲▲\n111", "line 1: '▲' is no cell"),
        ("#ABC#\n#121#\n#####", "line 1: 'A' is no cell"),
        ("#121#\n#####\n\n#ABC#", "line 4: 'A' is no cell"),
        ("abcba\n11111", "line 1: 'a' is no cell"),
        ("A B C\n1 1 1\n# # #", "line 1: \"A B C\" could be column labels or cells"),
        ("##\n11\n--", "line 3: \"--\" could be a rule or a row"),
        ("0 1 2 3 4\n# # #\n1 1 1", "line 1: these labels do not number the 3 columns"),
        ("[[1,9],[1,1]]\n[[1,9],[1,1]]", "line 2: a second board"),
        ("#1\n11\n====\n#1\n11", "line 4: a second board"),
        ("#1\n11\n\n11", "line 4: the spaces above this line could be zeros"),
        ("###\n111\n#9#", "line 3: '9' is no cell"),
        ("###\n111 <- here", "line 2: \"111 <- here\" could be a row"),
        ("Board: ###\n111", "line 1: \"Board: ###\" could be a row"),
        ("##\n11\nor this\n11\n##", "line 3: \"or this\" is no row, so a second board"),
        ("##\n11\n\n11\n##\n##", "line 4: a second board"),
        ("#,##\n1,1,1", "line 1: \"##\" is more than one cell"),
        ("0,1,#\n0,1", "line 2: row 1 has 2 cells"),
        ("3x3x1\n###\n111", "line 1: this says 3 columns and 3 rows, but the board has 3 and 2"),
        ("NaN,1,#\n0,1,1", "line 1: \"NaN,1,#\" could be a row"),
        ("# 1 0\n1 1 null", "line 2: \"1 1 null\" could be a row"),
        ("#abc##\n111000", "line 1: 'a' is no cell"),
        (
            "```\n{\"format\":1}\n```",
            "line 2: JSON is read only from a file that holds nothing else",
        ),
        ("Dear all", "line 1: \"Dear all\" is no row of a board"),
    ];
    let faults = cases.iter().filter_map(|(file, words)| {
        let message = position(file, 1).map_err(|error| error.to_string());
        (!message.as_ref().is_err_and(|m| m.contains(words))).then_some((file, message))
    });
    assert_eq!(faults.collect::<Vec<_>>(), []);
}

#[test]
fn stars_dots_and_counts_are_a_layout_to_play_but_need_a_total_to_analyse() {
    let file = b"*1.\n11.\n...";
    let content = formats::read(file, &ReadOptions::default()).unwrap();
    assert_eq!(content.position().unwrap_err().kind(), ErrorKind::MinesMissing);
    assert_eq!(content.convert(Format::Grid).unwrap(), b"*..\n...\n...\n");
    assert_eq!(read_as(Format::Position, file, Some(2)).unwrap(), "F1#/11#/###");
    let as_grid = formats::read(file, &ReadOptions::default().with_format(Format::Grid)).unwrap();
    assert_eq!(as_grid.position().unwrap().covered_cells().count(), 9);
}

#[test]
fn a_game_id_is_found_wherever_it_is() {
    let files = [
        "Game ID: 4x3:0,2,u401",
        "Try this (4x3:0,2,mf81), at 12:30.",
        "9x9: a hard one\nhttps://example.org/mines.html#4x3%3A0%2C2%2Cu401",
        "[4x3:0,2,u401](https://example.org/mines.html#4x3:0,2,u401)\n4x3:0,2,u401\n...",
        "```\n4x3:0,2,u4\n01\n```\nadded",
        "4x3: 0, 2, U401",
    ];
    for file in files {
        assert_eq!(position(file, 2).as_deref(), Ok("####/112#/001#"), "{file:?}");
    }
    let save = fs::read_to_string(in_project("tests/fixtures/pasted/mines.sav")).unwrap();
    let refused = [
        ("https://example.org/mines.html#9x9n10%23123", "random seed"),
        ("See 4x3:0,2,u40 a note", "takes 3 hex digits, but there are 2"),
        (&save.replace(":5:Mines", ":3:Net"), "a save of \"net\""),
    ];
    for (file, words) in refused {
        assert_refused(&Client::frozen().import(file), "bad_data", words);
    }
}

#[test]
fn every_choice_and_every_line_left_out_has_a_note() {
    let cases: [(_, &[_]); 10] = [
        // A spreadsheet's empty last row is a row of zeros, and the user is told so.
        ("#,#,#\n1,2,1\n,,", &["Each gap was read as a zero."]),
        ("3x2x2\n#F?\n121", &[]),
        ("\n.*.\n...\n\n", &[]),
        (
            "Help\n```\nxxx\n121\n```",
            &[
                "Lines 2 and 5 were passed over as a rule or markup.",
                "'x' was read as a covered cell.",
                "Line 1 was passed over: \"Help\".",
            ],
        ),
        ("0 0 1 * *\n0 0 1 * *", &["'*' was read as a covered cell."]),
        ("2 3 2\n###\n121", &["Line 1 was taken as the size and total."]),
        (
            "  a b c\n1|# # #|\n2|1 2 1|",
            &[
                "Line 1 was taken as column labels.",
                "The 1 to 2 beside the rows were taken as row labels.",
                "The bars at the sides were taken as a frame.",
            ],
        ),
        (
            "F##\n121\nMines left: 1",
            &["The total of 2 mines was taken from line 3: \"Mines left: 1\"."],
        ),
        (
            "Mine\n3x2x2\nHHH\n121\n\u{202e}Bye",
            &["Line 1 was passed over: \"Mine\".", "Line 5 was passed over: \"\\u202eBye\"."],
        ),
        ("4x3:0,2,u4\n01\nthanks", &["Line 3 was passed over: \"thanks\"."]),
    ];
    for (file, notes) in cases {
        assert_eq!(super::inspect::inspect(file)["notes"], serde_json::json!(notes), "{file:?}");
    }
}

#[test]
fn a_total_is_taken_only_from_a_line_that_surely_gives_it() {
    let cases = [
        ("3x2, 2 mines\n###\n121", Some(2)),
        ("{'rows': 2, 'cols': 3, 'mines': 2,\n'board': ['###', '121']}", Some(2)),
        ("Mines: 2\n###\n121", Some(2)),
        ("Mines: 1\nF##\n121", None),
        ("30x16, 99 mines\n###\n121", None),
        ("I think 2 mines are here\n###\n121", None),
    ];
    for (file, total) in cases {
        assert_eq!(super::inspect::inspect(file)["mines"].as_u64(), total, "{file:?}");
    }
}
