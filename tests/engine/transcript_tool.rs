//! `transcript check`, `transcript update` and `--record`, as a user would run them.

use std::fs;

use serde_json::json;
use tempfile::NamedTempFile;

use crate::support::*;

const NEW: &str = r#"> {"cmd":"new","layout":["*.."]}"#;

/// Runs `minewire transcript ARGUMENTS FILE`. Gives its status and output, and the file afterwards.
fn tool(arguments: &[&str], content: impl AsRef<[u8]>) -> (i32, String, Vec<u8>) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    let path = file.path().to_str().unwrap();
    let (status, output) = run(&[&["transcript"], arguments, &[path]].concat(), "");
    (status, output.replace(path, "FILE"), fs::read(path).unwrap())
}

#[test]
fn a_difference_is_shown_with_its_file_line_and_field() {
    let (status, output, _) =
        tool(&["check"], format!("# one\n{NEW}\n< {{\"mines\":1,\"board\":[\"##F\"]}}\n"));
    let expected = format!(
        "FILE:3: {NEW}\n  board[0]\n    expected \"##F\"\n    received \"###\"\n0 passed, 1 failed\n"
    );
    assert_eq!((status, output), (1, expected));
}

#[test]
fn only_what_a_release_may_change_is_passed_over() {
    let hint = json!({ "cmd": "hint", "board": ["##", "11"], "mines": 1 });
    let analyze = json!({ "cmd": "analyze", "board": ["#1#"], "mines": 1 });
    let hello = json!({ "cmd": "hello" });
    let refused = |field| json!({ "error": { "code": "bad_request", "field": field } });
    let cases = [
        (
            &hello,
            json!({ "version": "0.0.1", "commands": ["quit", "new"], "limits": { "rows": 99 } }),
            0,
        ),
        (&hello, json!({ "commands": ["dance"] }), 1),
        (&hello, json!({ "limits": { "rows": 9999 } }), 1),
        (&hello, json!({ "protocol": 2 }), 1),
        (&hello, json!({ "unheard_of": 1 }), 1),
        (&hint, json!({ "col": 1, "reason": "Because.", "kind": "guess" }), 0),
        (&hint, json!({ "kind": "safe" }), 1),
        (&analyze, json!({ "probabilities": [[0.5000000001, 0, 0.5]] }), 0),
        (&analyze, json!({ "probabilities": [[0.500001, 0, 0.5]] }), 1),
        (&analyze, json!({ "probabilities": [[0.4, 0, 0.6]], "exact": false }), 0),
        (
            &json!({ "cmd": "state" }),
            json!({ "error": { "code": "no_game", "message": "Old." } }),
            0,
        ),
        (&json!({ "cmd": "state" }), json!({ "error": { "code": "game_over" } }), 1),
        (&json!({ "cmd": "new" }), json!({ "elapsed_ms": 12 }), 0),
        (&json!({ "cmd": "export", "format": "rawvf" }), refused("format"), 0),
        (&json!({ "cmd": "export", "format": "grid" }), refused("format"), 1),
        (&json!({ "cmd": "hello", "row": null }), refused("row"), 0),
        (&json!({ "cmd": "new", "seed": 1 }), refused("seed"), 1),
    ];
    for (request, reply, status) in cases {
        let transcript = format!("> {request}\n< {reply}\n");
        assert_eq!(tool(&["check"], &transcript).0, status, "{transcript}");
        assert_eq!(tool(&["check", "--exact"], &transcript).0, 1, "{transcript}");
    }
}

#[test]
fn update_fills_in_and_rewrites_but_keeps_comments_omissions_and_encoding() {
    let quit = "> {\"cmd\":\"quit\"}";
    let kept = "> {\"cmd\":\"undo\"}\r\n<   { \"error\": {\"message\": \"mine\"} }\r\n";
    let before = format!("\u{feff}# é\r\n{NEW}\r\n< {{\"rows\":7,\"gone\":1}}\r\n\r\n{kept}{quit}");
    let after = format!(
        "\u{feff}# é\r\n{NEW}\r\n< {{\"rows\":1}}\r\n\r\n{kept}{quit}\r\n< {{\"ok\":true,\"cmd\":\"quit\"}}\r\n"
    );
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for encode in encodings {
        let (status, _, written) = tool(&["update"], encode(&before));
        assert_eq!((status, written), (0, encode(&after)));
        assert_eq!(tool(&["check"], encode(&after)).0, 0);
    }
}

#[test]
fn any_line_ending_will_do_and_only_the_first_differences_are_shown() {
    let request = json!({ "cmd": "new", "rows": 20, "cols": 1, "mines": 0, "seed": 1 });
    for end in ["\n", "\r\n", "\r"] {
        let transcript =
            format!("# a{end}> {request}{end}< {}{end}", json!({ "board": vec!["F"; 20] }));
        let (status, output, _) = tool(&["check"], transcript);
        assert!(
            status == 1 && output.contains("FILE:3") && output.contains("and 8 more"),
            "{output}"
        );
    }
}

#[test]
fn update_warns_of_a_board_that_will_differ() {
    assert!(tool(&["update"], "\n> {\"cmd\":\"new\"}").1.contains("FILE:2: warning"));
    assert!(!tool(&["update"], NEW).1.contains("warning"));
}

#[test]
fn what_is_no_transcript_is_an_error_and_is_left_alone() {
    let cases: [(&[u8], _); 6] = [
        (b"# nothing\n", "no transcript"),
        (b"> {}\nhello\x1b[2J\n", r#"FILE:2: a line begins with ">", "<" or "#),
        (b"< {}\n", "FILE:1: this reply has no request"),
        (b"> {}\n< {oops\n", "FILE:2: this reply is not JSON"),
        (b"> {}\n# caf\xe9\n", "FILE:2: this is not UTF-8"),
        (b"> {\"cmd\":\"quit\"}\n> {}\n", "FILE:2: the engine has quit"),
    ];
    for (content, words) in cases {
        let (status, output, after) = tool(&["update"], content);
        assert_eq!((status, &after[..]), (1, content));
        assert!(output.contains(words) && !output.contains('\x1b'), "{output}");
    }
    let empty = tempfile::tempdir().unwrap();
    assert_eq!(run(&["transcript", "check", empty.path().to_str().unwrap()], "").0, 1);
}

#[test]
#[cfg(unix)]
fn another_program_can_be_checked() {
    let transcript = format!("{NEW}\n< {{\"ok\":true}}\n");
    let cases = [
        (&*format!("'{BINARY}' --clock-step 5"), "60", 0, "1 passed"),
        ("cat", "60", 1, "received nothing"),
        ("true", "60", 1, "FILE:1: the engine ended"),
        ("echo hello", "60", 1, "not a JSON object: \"hello\""),
        ("sleep 600", "0.1", 1, "FILE:1: no reply within 100ms"),
        ("no-such-engine", "60", 1, "cannot start no-such-engine"),
    ];
    for (engine, timeout, expected, words) in cases {
        let (status, output, _) =
            tool(&["check", "--engine", engine, "--timeout", timeout], &transcript);
        assert!(status == expected && output.contains(words), "{engine}: {output}");
    }
}

#[test]
fn a_recording_passes_the_check_though_its_boards_were_random() {
    let file = NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let random_save = Client::with(json!({})).cmd("save")["save"].clone();
    let requests = [
        json!({ "cmd": "new", "preset": "expert", "seed": null }),
        json!({ "cmd": "open", "row": 3, "col": 3 }),
        json!({ "cmd": "state" }),
        json!({ "cmd": "copy", "to": "b" }),
        json!({ "cmd": "state", "game": "b" }),
        json!({ "cmd": "stats" }),
        json!({ "cmd": "export", "format": "rawvf" }),
        json!({ "cmd": "save" }),
        json!({ "cmd": "load", "save": random_save }),
        json!({ "cmd": "state" }),
    ];
    let input =
        [requests.map(|request| format!("{request}\r\n\n")).concat().as_bytes(), b"\xff\n{oops"]
            .concat();
    let replies = run_json(&["--record", path, "--clock-step", "5"], input);
    assert_eq!((replies.len(), &replies[0]["origin"]), (12, &json!("random")));
    assert_eq!(run(&["transcript", "check", path], ""), (0, "1 passed, 0 failed\n".into()));
    assert_eq!(fs::read_to_string(path).unwrap().matches("\n< ").count(), 11);
}

#[test]
fn update_warns_of_mines_that_hold_for_one_release_only() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt");
    let requests = [
        r#"{"cmd":"new","seed":1,"difficulty":"hard"}"#,
        r#"{"cmd":"new","seed":1,"difficulty":"hard","min_rounds":2}"#,
        r#"{"cmd":"generate","seed":1,"rows":7,"cols":7,"mines":8,"no_guess":true}"#,
        r#"{"cmd":"new","seed":1,"guesses":"fair"}"#,
        r#"{"cmd":"generate"}"#,
    ];
    std::fs::write(&path, requests.map(|request| format!("> {request}\n")).concat()).unwrap();
    let (_, output) = run(&["transcript", "update", path.to_str().unwrap()], "");
    let warnings: Vec<_> = output.lines().filter(|line| line.contains("warning")).collect();
    let expected =
        [(2, "its seed holds"), (3, "its seed holds"), (4, "move mines"), (5, "no seed")];
    assert_eq!(warnings.len(), expected.len(), "{output}");
    for (warning, (line, words)) in warnings.iter().zip(expected) {
        assert!(
            warning.contains(&format!(".txt:{line}: ")) && warning.contains(words),
            "{warning}"
        );
    }
}

#[test]
fn a_recorded_generate_keeps_the_seed_that_it_drew() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recorded.txt");
    let path = path.to_str().unwrap();
    assert_eq!(run(&["--record", path], r#"{"cmd":"generate","difficulty":"medium"}"#).0, 0);
    assert_eq!(
        run(&["transcript", "check", "--exact", path], ""),
        (0, "1 passed, 0 failed\n".into())
    );
}
