//! RAWVF: from mouse events to moves.

use serde_json::Value;

use crate::formats::variants;
use crate::support::*;

pub const REPLAY: &str = "RawVF_Version: Rev6\nPlayer: A: B\nWidth: 4\nHeight: 2\nMines: 2\nBoard:\n*000\n000*\nEvents:\n\
    -0.30 rc 1 1 (3 3)\n-0.2 rr 1 1 (3 3)\n0.000 start\n0.00 lc 1 2 (3 20)\n0.00 lr 1 2 (3 20) ()\nnumber1 1 2\n\
    0.29 mc (3 20)\n0.29 mr (3 20)\n1.00 mv (60 20)\n2.5009 lc (60 20) (l)\n2.5019 lr (60 20)\n2.6 boom\n";

/// The history of a game on a 2 by 4 board with these settings and events, in short.
fn history(settings: &str, events: &str) -> String {
    let events: String = events.split(", ").map(|event| format!("1.0 {event}\n")).collect();
    let mut client = Client::frozen();
    let reply = client
        .import(format!("Width: 4\nHeight: 2\n{settings}\nBoard:\n*000\n000*\nEvents:\n{events}"));
    assert_eq!(reply["ok"], true, "{reply}");
    let describe = |mv: &Value| {
        format!("{} {:?}", mv.get("mark").unwrap_or(&mv["cmd"]).as_str().unwrap(), place(mv))
    };
    items(&client.cmd("history")["moves"]).iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_replay_keeps_its_own_times_however_it_was_saved() {
    for file in variants(REPLAY) {
        let mut client = Client::frozen();
        assert_eq!(strings(&client.import(file)["board"]), ["F1##", "11#@"]);
        let times: Vec<_> =
            items(&client.cmd("history")["moves"]).iter().map(|mv| number(&mv["at_ms"])).collect();
        assert_eq!(times, [0, 0, 290, 2501]);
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
