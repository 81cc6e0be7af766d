//! AVF, RMV, EVF and MVF, on files that the tests build.

use minewire::formats::{self, Format, ReadOptions};
use minewire::replay::Input;
use proptest::prelude::*;

use super::builders::{GAME, LAYOUT, every_file, evf, rmv};
use super::{clicks_of, imported, moves_of, times_of};
use crate::bad_input::damaged;
use crate::support::*;

fn file_named(wanted: &str) -> Vec<u8> {
    every_file(false).into_iter().find(|&(name, ..)| name == wanted).unwrap().2
}

#[test]
fn every_version_of_every_format_plays_the_same_game() {
    for marks in [false, true] {
        for (name, format, file) in every_file(marks) {
            let mut client = imported(&file);
            let lifted = if marks && format != Format::Evf { "question" } else { "none" };
            assert_eq!(
                moves_of(&mut client),
                format!("open (3, 4), flag (0, 2), {lifted} (0, 2), flag (0, 0), chord (1, 0)"),
                "{name}"
            );
            assert_eq!(times_of(&mut client), [0, 200, 300, 500, 2340], "{name}");
            assert_eq!(clicks_of(&mut client), [2, 3, 2], "{name}");
            assert_eq!(client.cmd("state")["status"], "won", "{name}");
            assert_eq!(client.export("grid"), LAYOUT, "{name}");
        }
    }
}

#[test]
fn the_format_and_the_player_are_told() {
    for (name, format, file) in every_file(false) {
        let content = formats::read(&file, &ReadOptions::default()).unwrap();
        let player = if name.ends_with("no name") { "" } else { "Anonymous" };
        assert_eq!(content.format(), format, "{name}");
        assert_eq!(content.replay().unwrap().header.player, player, "{name}");
    }
}

#[test]
fn rmv_has_early_flags_and_small_moves() {
    for version in [1, 2] {
        let mut client = imported(rmv(version, false, &[(7, 1)]));
        assert!(moves_of(&mut client).starts_with("flag (7, 1), open (3, 4)"));
        assert_eq!(clicks_of(&mut client), [2, 4, 2]);
    }
    let content = formats::read(&file_named("rmv 2"), &ReadOptions::default()).unwrap();
    let moves = content.replay().unwrap().events.iter().filter(|event| event.input == Input::Move);
    let moves: Vec<_> = moves.map(|event| (event.at_ms, event.x, event.y)).collect();
    assert_eq!(moves, [(100, 51, 22), (105, 58, 19)]);
}

#[test]
fn evf_has_codes_for_early_flags_both_buttons_and_toggles() {
    let flag_and_open = [(0, 8, 0, 0), (40, 10, 3, 4), (90, 10, 3, 4)];
    let chords: [&[_]; 4] = [
        &[(190, 9, 1, 0), (290, 3, 1, 0)],
        &[(100, 2, 1, 0), (190, 9, 1, 0), (290, 11, 1, 0)],
        &[(100, 11, 1, 0), (190, 9, 1, 0), (290, 10, 1, 0)],
        &[(190, 12, 1, 0), (290, 12, 1, 0)],
    ];
    for (version, chord) in [3, 4].into_iter().flat_map(|version| chords.map(|c| (version, c))) {
        let mut client = imported(evf(version, 0, &[&flag_and_open, chord].concat()));
        assert_eq!(moves_of(&mut client), "flag (0, 0), open (3, 4), chord (1, 0)");
        assert_eq!((times_of(&mut client), clicks_of(&mut client)), (vec![0, 0, 200], [1, 1, 1]));
    }
}

#[test]
fn a_file_cut_anywhere_is_the_whole_game_or_is_refused_with_its_format() {
    for (name, format, file) in every_file(false) {
        let whole = moves_of(&mut imported(&file));
        // A few bytes tell no format; and the board that begins an early MVF is an MBF file.
        for length in (8..file.len()).filter(|&length| !name.contains("early") || length != 24) {
            let mut client = Client::frozen();
            let reply = client.import(&file[..length]);
            if reply["ok"] == true {
                assert_eq!(moves_of(&mut client), whole, "{name} cut at {length}");
            } else if !name.ends_with("modified") {
                assert_refused(&reply, "bad_data", &format!("as an {format} replay: it"));
            }
        }
    }
}

#[test]
fn a_damaged_file_is_told_the_cause() {
    let cases: [(_, usize, &[u8], _); 15] = [
        ("avf", 6, &[9], "AVF replay: mine 1, at x 0 and y 8, is off a board 8 wide and 8 high"),
        ("avf", 9, &[1], "mine 2, at x 0 and y 0, is listed twice"),
        ("avf", 102, &[2], "an event has the unknown code 2"),
        ("avf", 128, &[9], "time runs backwards at its event 5"),
        ("avf custom", 8, &[255, 255], "mine 11"),
        ("rmv 1", 5, &[3], "RMV replay: it has version 3, not 1 or 2"),
        ("rmv 1", 22, &[255; 4], "cut short in its events"),
        ("rmv 2", 92, &[11], "mode 11 changes the rules"),
        ("rmv 2", 96, &[0], "its cells are 0 pixels wide"),
        ("evf 4", 3, &[0], "EVF replay: the board is empty"),
        ("evf 4", 3, &[255, 255], "cut short in its layout"),
        ("evf 3", 6, &[11], "does not hold the 11 mines"),
        ("mvf 2007", 27, b"9", "MVF replay: it is of no known release"),
        ("mvf 2007", 120, &[255; 3], "cut short in its samples"),
        ("mvf early", 26, &[200], "it is cut short or damaged"),
    ];
    for (name, at, bytes, words) in cases {
        let mut file = file_named(name);
        file[at..at + bytes.len()].copy_from_slice(bytes);
        let message = Client::frozen().import(file)["error"]["message"].to_string();
        assert!(message.contains(words), "{name}: no {words:?} in {message}");
    }
    assert_refused(&Client::frozen().import(evf(4, 11, &GAME)), "bad_data", "changes the rules");
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_file_with_any_damage_is_read_or_refused(file in prop::sample::select(every_file(true)).prop_flat_map(|(_, _, file)| damaged(file))) {
        let reply = Client::frozen().import(file);
        assert!(reply["ok"] == true || reply["error"]["code"] == "bad_data", "{reply}");
    }
}
