//! RAWVF: from mouse events to moves.

use std::fs;

use super::{clicks_of, imported, moves_of, times_of};
use crate::formats::variants;
use crate::support::*;

pub const REPLAY: &str = "RawVF_Version: Rev6\nPlayer: A: B\nWidth: 4\nHeight: 2\nMines: 2\nBoard:\n*000\n000*\nEvents:\n\
    -0.30 rc 1 1 (3 3)\n-0.2 rr 1 1 (3 3)\n0.000 start\n0.00 lc 1 2 (3 20)\n0.00 lr 1 2 (3 20) ()\nnumber1 1 2\n\
    0.29 mc (3 20)\n0.29 mr (3 20)\n1.00 mv (60 20)\n2.5009 lc (60 20) (l)\n2.5019 lr (60 20)\n2.6 boom\n";

/// A game on a 2 by 4 board with these settings and events.
fn played(settings: &str, events: &str) -> Client {
    let events: String = events.split(", ").map(|event| format!("1.0 {event}\n")).collect();
    imported(format!("Width: 4\nHeight: 2\n{settings}\nBoard:\n*000\n000*\nEvents:\n{events}"))
}

fn history(settings: &str, events: &str) -> String {
    moves_of(&mut played(settings, events))
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(in_project("tests/fixtures/rawvf").join(name)).unwrap()
}

#[test]
fn a_replay_keeps_its_own_times_however_it_was_saved() {
    for file in variants(REPLAY) {
        let mut client = Client::frozen();
        assert_eq!(strings(&client.import(file)["board"]), ["F1##", "11#@"]);
        assert_eq!(times_of(&mut client), [0, 0, 290, 2501]);
    }
}

#[test]
fn buttons_become_moves() {
    let begin = "lr (0 16), rc (0 0), rr (0 0)";
    let cases = [
        ("", "lc (0 16), rc (0 16), lr (0 16), rr (0 16)", ", chord (1, 0)"),
        ("", "lc (0 16), rc (0 16), rr (0 16), lr (32 0)", ", chord (1, 0)"),
        ("", "rc (48 16), lc (0 16), lr (0 16), rr (0 16)", ", flag (1, 3), chord (1, 0)"),
        ("", "sc (0 16), lr (0 16)", ", chord (1, 0)"),
        ("", "lc (0 0), lr (32 0)", ", open (0, 2)"),
        ("", "lc (16 0), lr (16 -1), lc (0 16), lr (0 16), lr (32 0)", ""),
        ("SuperClick: On", "lc (0 16), lr (0 16)", ", chord (1, 0)"),
        ("", "rc (0 0), rr (0 0)", ", none (0, 0)"),
        ("Marks: on", "rc (0 0), rr (0 0), rc (0 0)", ", question (0, 0), none (0, 0)"),
        ("", "mt, rc (0 0)", ", question (0, 0)"),
    ];
    for (settings, events, moves) in cases {
        assert_eq!(
            history(settings, &format!("{begin}, {events}")),
            format!("open (1, 0), flag (0, 0){moves}")
        );
    }
    assert_eq!(history("SquareSize: 64", "lr (130 63)"), "open (0, 2)");
}

#[test]
fn a_replay_that_cannot_be_trusted_is_told_why() {
    let cases = [
        ("Mines: 2", "Mines: 3", "line 5: this says \"Mines: 3\", but the board has 2 mines"),
        ("Width: 4", "Width: 99999999999", "line 3"),
        ("Height: 2", "Height: two", "line 4: \"two\" is not a whole number"),
        ("Mines: 2", "Lawnmower: On", "line 5: Lawnmower changes the rules"),
        ("000*", "00*", "line 8: row 1 has 3 cells"),
        ("*000\n000*\n", "", "no board"),
        ("0.29 mr (3 20)", "0.29 mr (3", "line 17"),
        ("0.29 mr", "0,29 mr", "line 17"),
        ("0.29 mr", "0.1 mr", "line 17: time runs backwards"),
        ("number1 1 2", "Board:", "line 15: the board changes"),
    ];
    for (from, to, words) in cases {
        assert_refused(&Client::frozen().import(REPLAY.replace(from, to)), "bad_data", words);
    }
}

#[test]
fn a_click_counts_even_if_it_does_nothing() {
    let cases = [
        ("lc (0 16), lr (0 16)", [2, 0, 0]),
        ("lc (0 -1), lr (0 -1)", [2, 0, 0]),
        ("rc (0 16), rr (0 16)", [1, 1, 0]),
        ("rc (99 0), rr (99 0)", [1, 1, 0]),
        ("rc (0 16), lc (0 16), rr (0 16), lr (0 16)", [1, 0, 1]),
        ("lc (0 0), rc (0 0), lr (0 0), rr (0 0)", [1, 0, 1]),
        ("mc (99 0), mr (99 0)", [1, 0, 1]),
        ("lc (0 0), lr (0 0), lc (16 0), lr (16 0)", [2, 0, 0]),
    ];
    for (events, clicks) in cases {
        assert_eq!(clicks_of(&mut played("", &format!("lr (0 16), {events}"))), clicks, "{events}");
    }
}

#[test]
fn time_may_step_back_a_little_but_the_clock_never_does() {
    assert_eq!(clicks_of(&mut imported(fixture("time-steps-back.rawvf"))), [1, 0, 1]);
    let mut client = imported(REPLAY.replace("2.5009 lc", "0.28 lc").replace("2.5019", "0.28"));
    assert_eq!(times_of(&mut client), [0, 0, 290, 290]);
}

#[test]
fn a_second_game_is_refused_and_not_dropped() {
    let refuse = |file, words| assert_refused(&Client::frozen().import(file), "bad_data", words);
    refuse(fixture("two-games.rawvf"), "line 16: a second game begins here");
    refuse(format!("{REPLAY}Description:\n{REPLAY}").into(), "line 22: a second game begins here");
}

#[test]
fn no_direction_character_reaches_a_terminal() {
    let (status, output) = run(&["review", "-"], fixture("bidi.rawvf"));
    assert!(
        status == 1 && output.contains(r#"line 1: "\u202e8" is not a whole number"#),
        "{output}"
    );
    for c in "\u{61c}\u{200e}\u{200f}\u{2028}\u{202a}\u{202d}\u{2066}\u{2069}\u{9b}".chars() {
        let reply = Client::frozen().import(REPLAY.replace("Width: 4", &format!("Width: 4{c}4")));
        assert_refused(&reply, "bad_data", &format!("4\\u{:04x}4", u32::from(c)));
    }
}

#[test]
fn clicks_count_from_the_last_time_that_the_board_was_untouched() {
    assert_eq!(clicks_of(&mut imported(fixture("clicks-before-start.rawvf"))), [2, 0, 0]);
    let (flag, other, dead) =
        ("rc (0 0), rr (0 0)", "rc (16 0), rr (16 0)", "mc (0 16), mr (0 16)");
    let cases = [
        (format!("{dead}, {flag}"), [1, 1, 0]),
        (format!("{flag}, {dead}"), [1, 1, 1]),
        (format!("{flag}, {other}, {other}"), [1, 3, 0]),
        (format!("{other}, {other}, {flag}"), [1, 1, 0]),
    ];
    for (events, clicks) in cases {
        let mut client = played("", &format!("{events}, lc (0 16), lr (0 16)"));
        assert_eq!(clicks_of(&mut client), clicks, "{events}");
    }
    let through_a_question_mark = format!("{flag}, {flag}, {flag}, lc (0 16), lr (0 16)");
    assert_eq!(clicks_of(&mut played("Marks: On\n", &through_a_question_mark)), [1, 3, 0]);
}

#[test]
fn a_replay_cut_in_a_line_is_refused_and_one_that_stops_has_a_note() {
    let events =
        REPLAY.find("-0.30").unwrap()..REPLAY.find("2.5019").unwrap() + "2.5019 lr (60 20".len();
    for length in events {
        let (text, reply) = (&REPLAY[..length], Client::frozen().import(&REPLAY[..length]));
        if text.ends_with('\n') || text.ends_with(')') {
            assert_eq!(reply["notes"][0], "The replay stops before the game is won or lost.");
        } else if !text.lines().last().unwrap().contains(')') {
            assert_refused(&reply, "bad_data", &format!("line {}:", text.lines().count()));
        }
    }
    let reply = Client::frozen().import(REPLAY.replace("mv (60 20)", "mv (60"));
    assert_eq!(reply["notes"][0], "Line 18 was passed over as unreadable.");
}
