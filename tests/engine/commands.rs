//! The subcommands, as a user would run them.

use serde_json::json;

use crate::replays::REPLAY;
use crate::support::*;

#[test]
fn analyze_draws_the_odds_and_the_best_move() {
    let drawing = "        0    1    2    3\n   0    1    *   [S]   S\n   1    1    1    2  50%\n   2    .    .    1  50%\n";
    let (status, output) = run(&["analyze", "-"], "4x3x2\n1FHH\n112H\n001H\n");
    let hint = "Best move: row 0, col 2, which is safe.\n  1. A is at row 1, col 0. A shows 1";
    let chances = "Win chance: 100.0% (exact, from a full search).\n  row  col    risk     win\n    0    2    0.0%  100.0%";
    assert!(status == 0 && output.starts_with(drawing), "{output}");
    assert!(output.contains(hint) && output.contains(chances), "{output}");
    assert_eq!(
        run(&["analyze", "-", "--mines", "2"], "1f##\n112?\n001#\n").1,
        output + "minewire: standard input: 'f' was read as a flag.\n"
    );
    let report = &run_json(&["analyze", "-", "--json"], "4x3:0,2,u401")[0];
    assert_eq!(
        (&report["probabilities"][2][3], &report["hint"]["kind"]),
        (&json!(0.5), &json!("safe"))
    );
}

#[test]
fn review_reads_a_save_bare_or_wrapped() {
    let mut client = Client::with(json!({ "layout": ["*.."] }));
    client.at("open", (0, 2));
    let reply = client.cmd("save");
    for file in
        [reply.to_string().into(), utf16(&format!("\u{feff}{:#}", reply["save"]), u16::to_le_bytes)]
    {
        let report = &run_json(&["review", "-", "--json"], file)[0];
        assert_eq!(
            [&report["status"], &report["bbbv"], &report["bbbv_per_second"]],
            [&json!("won"), &json!(1), &json!(null)]
        );
    }
}

#[test]
fn convert_writes_each_format() {
    let cases = [
        ("grid", ".*..\n....\n...*\n"),
        ("mbf", "\x04\x03\x00\x02\x01\x00\x03\x02"),
        ("mbf-hex", "04 03 00 02 01 00 03 02\n"),
        ("tatham", "4x3:0,2,mf81\n"),
        ("mine", "4x3x2\nHHHH\n112H\n001H\n"),
    ];
    for (format, expected) in cases {
        assert_eq!(run(&["convert", "-", "--to", format], "4x3:0,2,u401"), (0, expected.into()));
    }
    assert_eq!(
        run_json(&["convert", "-", "--to", "mbf", "--json"], "*."),
        [json!({ "format": "mbf", "data": "02 01 00 01 00 00" })]
    );
}

#[test]
fn generate_deals_the_protocols_boards() {
    let command = "generate --preset expert --no-guess --seed 7 --count 3 --start 4,20 --json";
    let boards = run_json(&words(command), "");
    assert_eq!(boards.len(), 3);
    for (seed, board) in (7..).zip(boards) {
        let mut client =
            Client::with(json!({ "preset": "expert", "no_guess": true, "seed": seed }));
        client.at("open", (4, 20));
        assert_eq!((&board["seed"], &board["data"]), (&json!(seed), &json!(client.export("grid"))));
    }
}

#[test]
fn selfplay_wins_every_no_guess_game() {
    let command = "selfplay -r 12 -c 12 -m 40 --no-guess --games 50 --seed 0 --json";
    let report = &run_json(&words(command), "")[0];
    assert_eq!(
        [&report["games"], &report["wins"], &report["interval"][1]],
        [&json!(50), &json!(50), &json!(1.0)]
    );
}

#[test]
fn an_error_is_named_with_status_2_for_arguments_and_1_for_files() {
    let cases: [(&[&str], _, _, _); 12] = [
        (&["--frobnicate"], "", 2, "Usage"),
        (&["selfplay", "-m", "81"], "", 2, "at most 80"),
        (&["selfplay", "--no-guess", "--first-click", "any"], "", 2, "opening"),
        (&["generate", "--start", "9,0"], "", 2, "off a 9x9 board"),
        (&["generate", "--to", "mine"], "", 2, "no layout"),
        (&["generate", "--to", "mbf", "--count", "2"], "", 2, "mbf-hex"),
        (&["--record", "no/such/folder"], "", 1, "cannot record"),
        (&["review", "no\x1bfile"], "", 1, r"no\u001bfile: "),
        (&["review", "-"], "{\"format\":1", 1, "standard input: the save is damaged"),
        (&["analyze", "-"], "1#", 1, "add --mines"),
        (&["analyze", "-"], REPLAY, 1, "game is over"),
        (&["convert", "-", "--to", "grid"], "2x1x1\nHH", 1, "this is a position"),
    ];
    for (arguments, input, expected, words) in cases {
        let (status, output) = run(arguments, input);
        assert!(status == expected && output.contains(words), "{arguments:?}: {status}, {output}");
    }
}

#[test]
fn selfplay_streams_labelled_positions_that_the_protocol_agrees_with() {
    let stream = |which, threads| {
        let board = "selfplay -r 4 -c 5 -m 4 --games 60 --seed 1 --start 2,3 --positions";
        run_json(&board.split(' ').chain([which, "--threads", threads]).collect::<Vec<_>>(), "")
    };
    let (all, guesses) = (stream("all", "1"), stream("guesses", "2"));
    let is_guess = |line: &&serde_json::Value| line["moves"][0]["risk"] != 0.0;
    assert_eq!(all.iter().filter(is_guess).cloned().collect::<Vec<_>>(), guesses);
    assert!(guesses.len() > 40 && all.len() > 2 * guesses.len());
    for line in guesses.iter().step_by(10) {
        let ask =
            |cmd| Client::frozen().ok(json!({ "cmd": cmd, "board": line["board"], "mines": 4 }));
        assert_eq!(
            (&ask("analyze")["probabilities"], &ask("evaluate")["moves"]),
            (&line["probabilities"], &line["moves"])
        );
        assert_ne!(strings(&line["board"])[2].as_bytes()[3], b'#');
    }
}
