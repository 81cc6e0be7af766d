//! A game that is written as RAWVF or EVF reads back as the same game.

use minewire::formats::{self, Format, ReadOptions};
use minewire::replay::{Mode, mouse_path};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::builders::{GAME, every_file, evf};
use super::{REPLAY, clicks_of, imported, moves_of, times_of};
use crate::model::moves;
use crate::support::*;

/// A new client with what `export` gives, passed straight to `import`.
fn reimported(client: &mut Client, format: &str) -> Client {
    let reply = client.ok(json!({ "cmd": "export", "format": format }));
    let mut copy = Client::frozen();
    copy.ok(json!({ "cmd": "import", "data": reply["data"], "encoding": reply["encoding"] }));
    copy
}

fn converted(file: &[u8], format: Format) -> Vec<u8> {
    formats::read(file, &ReadOptions::default()).unwrap().convert(format).unwrap()
}

/// Each open and chord, timed from the first.
fn opens(client: &mut Client) -> Vec<(Value, Place, usize)> {
    let history = client.cmd("history");
    let opens = items(&history["moves"]).iter().filter(|mv| mv["cmd"] != "flag");
    let start = opens.clone().next().map_or(0, |first| number(&first["at_ms"]));
    opens.map(|mv| (mv["cmd"].clone(), place(mv), number(&mv["at_ms"]) - start)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_game_comes_back_with_its_board_and_times(layout in layouts(5, 6), moves in moves(), step in prop::sample::select(&[0, 7, 300, 70_000][..])) {
        let mut client = Client::stepping(step);
        client.ok(json!({ "cmd": "new", "layout": layout }));
        moves.into_iter().for_each(|request| drop(client.ask(request)));
        let (board, played) = (client.board().join("/"), opens(&mut client));
        for (format, question_mark) in [("rawvf", "?"), ("evf", "#")] {
            let mut copy = reimported(&mut client, format);
            assert_eq!(copy.board().join("/"), board.replace('?', question_mark));
            assert_eq!(opens(&mut copy), played);
        }
    }
}

#[test]
fn a_win_by_flags_is_written_as_a_win() {
    let mut client = Client::with(json!({ "layout": [".*."], "win_by_flags": true }));
    client.at("open", (0, 0));
    assert_eq!(client.at("flag", (0, 1))["status"], "won");
    for format in ["rawvf", "evf"] {
        let mut copy = reimported(&mut client, format);
        assert_eq!(moves_of(&mut copy), "open (0, 0), flag (0, 1), open (0, 2)");
    }
}

#[test]
fn a_conversion_keeps_the_player_the_pointer_and_the_wasted_clicks() {
    let summary = |file: &[u8]| {
        let content = formats::read(file, &ReadOptions::default()).unwrap();
        let (replay, client) = (content.replay().unwrap(), &mut imported(file));
        let path = mouse_path(&content.clone().into_game().unwrap()).unwrap();
        let cells = path.iter().filter(|point| point.at_ms == 100);
        let path: Vec<_> = cells.map(|point| (point.x as u8, point.y as u8)).collect();
        // EVF always has a mode, and has no local times. RAWVF always has cells of 16 pixels.
        let mut header = replay.header.clone();
        header.mode.get_or_insert(Mode::Classic);
        header.cell_size = 0;
        let date = header.played_at.take().map(|date| date.seconds);
        (header, date, path, moves_of(client), times_of(client), clicks_of(client))
    };
    for (name, _, file) in every_file(false) {
        for format in [Format::Rawvf, Format::Evf] {
            assert_eq!(summary(&converted(&file, format)), summary(&file), "{name} as {format}");
            let saved = converted(&file, Format::Save);
            assert_eq!(
                converted(&saved, format),
                converted(&file, format),
                "{name} through a save"
            );
        }
    }
}

#[test]
fn evf_leaves_question_marks_out() {
    let mut client = imported(converted(&every_file(true)[0].2, Format::Evf));
    assert_eq!(
        moves_of(&mut client),
        "open (3, 4), flag (0, 2), none (0, 2), flag (0, 0), chord (1, 0)"
    );
}

#[test]
fn events_that_rawvf_would_read_otherwise_keep_their_meaning() {
    let release_with_no_press = [(0, 3, 0, 0)];
    let early_flag_twice = [(0, 8, 7, 7), (0, 8, 7, 7)];
    for start in [&release_with_no_press[..], &early_flag_twice] {
        let file = evf(3, 0, &[start, &GAME].concat());
        let (mut original, mut copy) = (imported(&file), imported(converted(&file, Format::Rawvf)));
        assert_eq!(original.cmd("state")["status"], "won");
        let distinct = moves_of(&mut original).replacen("(7, 7), flag ", "", 1);
        assert_eq!(moves_of(&mut copy), distinct);
    }
}

#[test]
fn a_press_that_is_timed_late_does_not_shorten_the_game() {
    let late = REPLAY.replace("0.00 lc", "0.01 lc");
    assert_eq!(times_of(&mut imported(converted(late.as_bytes(), Format::Evf))), [0, 0, 290, 2501]);
}

#[test]
fn a_name_cannot_add_a_line_or_steer_a_terminal() {
    let mut file = every_file(false).swap_remove(2).2;
    let at = file.windows(9).position(|name| name == b"Anonymous").unwrap();
    file[at..at + 9].copy_from_slice("a\n0\n\u{202e}\x1bz".as_bytes());
    let text = String::from_utf8(converted(&file, Format::Rawvf)).unwrap();
    assert!(text.contains("\nPlayer: a\\u000a0\\u000a\\u202e\\u001bz\n"), "{text}");
}

#[test]
fn what_evf_cannot_hold_is_too_large() {
    let export = json!({ "cmd": "export", "format": "evf" });
    let mut wide = Client::with(json!({ "layout": [".".repeat(256)] }));
    assert_refused(&wide.ask(export.clone()), "too_large", "255 rows and columns: use rawvf");
    let mut slow = Client::stepping(1 << 32);
    slow.ok(json!({ "cmd": "new", "layout": [".*."] }));
    slow.at("open", (0, 0));
    slow.at("open", (0, 2));
    assert_refused(&slow.ask(export), "too_large", "49 days");
    assert_eq!(times_of(&mut reimported(&mut slow, "rawvf")), [0, 1 << 32]);
}

#[test]
fn wasted_clicks_are_exported_after_shift_clicks_and_after_more_play() {
    let wasted = "1.0 sc (20 20)\n1.0 lr (20 20)\n1.0 lc (3 20)\n1.0 lr (3 20)\n1.0 rc (3 20)\n1.0 rr (3 20)\n";
    let file = REPLAY.replace("1.00 mv", &format!("{wasted}1.00 mv"));
    let mut client = imported(&file);
    for undoes in [false, true] {
        if undoes {
            client.cmd("undo");
        }
        let clicks = clicks_of(&mut client);
        assert_eq!(clicks, [3 - usize::from(undoes), 2, 2]);
        for format in ["rawvf", "evf"] {
            assert_eq!(clicks_of(&mut reimported(&mut client, format)), clicks, "{format}");
        }
    }
}

#[test]
fn rawvf_is_written_with_cells_of_16_pixels() {
    let file = b"SquareSize: 64\nBoard:\n0*0\nEvents:\n0.0 lc (191 63)\n0.0 lr (128 -1)\n";
    let text = String::from_utf8(converted(file, Format::Rawvf)).unwrap();
    assert!(text.contains("SquareSize: 16\n") && text.contains("(47 15)\n"), "{text}");
    assert!(text.ends_with("(32 -1)\n"), "{text}");
}

#[test]
fn a_converted_evf_says_so_and_keeps_the_bytes_of_its_names() {
    let file = [b"Player: J\xf6rg \xb2\xe2\nProgram: P\n", REPLAY.as_bytes()].concat();
    let evf = converted(&file, Format::Evf);
    let names = b"P\0minewire\0\0J\xf6rg \xb2\xe2\0";
    assert!(evf[1] & 8 != 0 && evf[34..].starts_with(names), "{evf:?}");
    assert_eq!(converted(&evf, Format::Evf), evf);
    assert_eq!(converted(b".*", Format::Evf)[1] & 8, 0);
}

#[test]
fn the_mouse_path_is_in_cells_and_ends_with_the_replays_moves() {
    let mut game =
        formats::read(REPLAY.as_bytes(), &ReadOptions::default()).unwrap().into_game().unwrap();
    let path =
        |game: &_| Some(mouse_path(game)?.iter().map(|p| (p.at_ms, p.x, p.y)).collect::<Vec<_>>());
    let whole = [
        (0, 0.18, 1.25),
        (290, 0.18, 1.25),
        (1000, 3.75, 1.25),
        (2500, 3.75, 1.25),
        (2501, 3.75, 1.25),
    ];
    assert_eq!(path(&game).unwrap(), whole);
    game.undo();
    assert_eq!(path(&game).unwrap(), whole[..2]);
    game.restart();
    assert_eq!(path(&game), None);
}

#[test]
fn a_save_of_the_first_packed_form_keeps_its_replay() {
    let save = include_bytes!("../../fixtures/replays/packed-1.save.json");
    let file = format!("Program: P\nMode: upk\nTimestamp: 1379586811\n{REPLAY}");
    assert_eq!(converted(save, Format::Rawvf), converted(file.as_bytes(), Format::Rawvf));
}
