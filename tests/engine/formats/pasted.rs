//! Boards as people paste them are read rightly, or refused with the cause.

use std::fs;

use minewire::formats::{self, ErrorKind, Format, FormatError, ReadOptions};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

/// The board in a format, with its rows joined by slashes.
fn read_as(format: Format, file: &[u8], mines: Option<usize>) -> Result<String, FormatError> {
    let mut options = ReadOptions::default();
    options.mines = mines;
    let written = formats::read(file, &options)?.convert(format)?;
    Ok(String::from_utf8(written).unwrap().trim_end().replace('\n', "/"))
}

fn position(file: &str, mines: usize) -> Result<String, FormatError> {
    read_as(Format::Position, file.as_bytes(), Some(mines))
}

#[test]
fn each_sample_is_read_or_refused_as_its_row_says() {
    let folder = in_project("tests/fixtures/pasted");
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
fn a_position_is_read_in_each_style() {
    let cases = [
        ("xXx\n121", 2, "###/121"),
        ("...\n121", 2, "###/121"),
        ("H;h;H\n1;2;1", 2, "###/121"),
        ("\"#\", \"#\", \"#\",\n\"1\", \"2\", \"1\",", 2, "###/121"),
        ("###\n    121", 2, "###/121"),
        ("#  #  #\n1 2 1", 2, "###/121"),
        ("2024-12-25\n\nHelp me\n=======\n###\n121\nthanks\n\n:)", 2, "###/121"),
        ("Is it 1\n2\n```text\n###\n121\n```\n3", 2, "###/121"),
        ("4x3:0,2,u401\n###\n121", 2, "###/121"),
        ("!#?\n121", 2, "F#?/121"),
        ("1x2x1\n11211", 2, "1#2#1/11211"),
        ("--1.\n--1.", 3, "##10/##10"),
        ("..1 1..\n..1 1..", 2, "##101##/##101##"),
        ("# 1   1 #\n# 1   1 #", 2, "#101#/#101#"),
        ("    #1 1#\n    #1 1#", 2, "#101#/#101#"),
        ("#1\n11\n1111\n#11#", 3, "#100/1100/1111/#11#"),
        (",1,#,\n,1,#,", 1, "01#/01#"),
        ("\t1\t#\n\t1\t1\n\t\t", 1, "01#/011/000"),
        ("3x2x2\n. . .\n1 2 1", 2, "###/121"),
        (",,\nMy board,,\n,,\n#,#,#\n1,2,1\nThe end,,", 2, "###/121"),
        ("A,B,C\n#,#,#\n1,2,1", 2, "###/121"),
        ("Board\n\"\"\n#\t1\t0", 1, "#10"),
        ("2 2\n* *\n. .", 3, "22/FF/##"),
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
        ("■■■\n111", "line 1: '■' is no cell"),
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
        ("#abc##\n111000", "line 1: \"#abc##\" could be a row"),
        (
            "```\n{\"format\":1}\n```",
            "line 2: JSON is read only from a file that holds nothing else",
        ),
        ("Dear all", "line 1: \"Dear all\" is no row of a board"),
    ];
    for (file, words) in cases {
        let message = position(file, 1).map_err(|error| error.to_string());
        assert!(message.as_ref().is_err_and(|m| m.contains(words)), "{file:?}: {message:?}");
    }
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

/// One way to draw a position.
#[derive(Clone, Debug)]
struct Style {
    covered: &'static str,
    zero: &'static str,
    flag: &'static str,
    separator: &'static str,
    indent: &'static str,
    above_and_below: (&'static str, &'static str),
}

fn styles() -> impl Strategy<Value = Style> {
    use prop::sample::select;
    let frames =
        [("", ""), ("Stuck here\n", "\nAny ideas?"), ("Look:\n\n```\n", "\n```\n\n10 left")];
    let parts = (
        select(&["#", "?", "x", "H", ".", "-"][..]),
        select(&["0", ".", "-", " "][..]),
        select(&["F", "*", "!"][..]),
        select(&["", " ", ",", ", ", ";", "\t"][..]),
        select(&["", "", "    "][..]),
        select(frames.to_vec()),
    );
    let style = |(covered, zero, flag, separator, indent, above_and_below)| Style {
        covered,
        zero,
        flag,
        separator,
        indent,
        above_and_below,
    };
    parts.prop_map(style).prop_filter("one character has one meaning", |s| s.covered != s.zero)
}

impl Style {
    fn draw(&self, board: &[String]) -> String {
        let cell = |symbol: char| match symbol {
            '#' => self.covered.into(),
            'F' => self.flag.into(),
            '0' if self.zero == " " && !matches!(self.separator, "" | " ") => String::new(),
            '0' => self.zero.into(),
            count => count.to_string(),
        };
        let row = |row: &String| {
            self.indent.to_owned() + &row.chars().map(cell).collect::<Vec<_>>().join(self.separator)
        };
        let (above, below) = self.above_and_below;
        format!("{above}{}{below}", board.iter().map(row).collect::<Vec<_>>().join("\n"))
    }

    /// Whether a second reading may fit: of dots as covered cells, or of spaces as zeros.
    fn may_be_ambiguous(&self, board: &[String]) -> bool {
        let is_spaced = matches!(self.separator, "" | " " | "\t");
        let shows_a_zero = self.zero != " " && board.concat().contains('0');
        let has_spaces = !self.indent.is_empty() || self.zero == " " && self.separator != "\t";
        matches!(self.covered, "." | "-") || is_spaced && has_spaces && !shows_a_zero
    }
}

/// A game in play on that layout, with a safe open or a true flag on each of those cells.
fn play(layout: &[String], cells: &[prop::sample::Index]) -> Vec<String> {
    let mut client = Client::with(json!({ "layout": layout }));
    let places: Vec<_> = all_places(layout.len(), layout[0].len()).collect();
    for &(row, col) in cells.iter().map(|index| index.get(&places)) {
        let cmd = if layout[row].as_bytes()[col] == b'*' { "flag" } else { "open" };
        if client.ask(json!({ "cmd": cmd, "row": row, "col": col }))["status"] == "won" {
            client.cmd("undo");
        }
    }
    client.board()
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 3000, ..seeded(3000) })]

    #[test]
    fn a_real_position_in_any_style_is_read_rightly_or_refused(layout in layouts(8, 9), cells in prop::collection::vec(any::<prop::sample::Index>(), 1..12), style in styles()) {
        let (board, mines) = (play(&layout, &cells), layout.concat().matches('*').count());
        // With no count, a position drawn in stars and dots is a layout.
        prop_assume!(board.concat().contains(|symbol| matches!(symbol, '1'..='8')));
        // In one column, an empty cell is an empty line, which nobody could see.
        prop_assume!(board[0].len() > 1 || style.zero != " ");
        let text = style.draw(&board);
        match position(&text, mines) {
            Ok(found) => assert_eq!(found, board.join("/"), "{text:?}"),
            Err(error) => {
                assert!(style.may_be_ambiguous(&board) && error.line().is_some(), "{text:?}: {error}");
            }
        }
    }
}
