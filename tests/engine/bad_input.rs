//! Whatever a line holds, it gets one clear error, and the game goes on.

use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

#[test]
fn each_kind_of_bad_line_gets_one_short_error() {
    let nested = |open: &str, close: &str| {
        format!(r#"{{"cmd":"new","layout":{}1{}}}"#, open.repeat(200_000), close.repeat(200_000))
    };
    let many_fields: String = (0..50_000).map(|n| format!(r#""f{n}":0,"#)).collect();
    let cases: Vec<(Vec<u8>, _, _)> = vec![
        (b"{\"cmd\":\"sta\xffte\"}".into(), "bad_json", "UTF-8"),
        (utf16("\u{feff}{\"cmd\":\"state\"}", u16::to_le_bytes), "bad_json", "UTF-16"),
        (utf16("{\"cmd\":\"state\"}", u16::to_le_bytes), "bad_json", "UTF-16"),
        (utf16("{\"cmd\":\"state\"}", u16::to_be_bytes), "bad_json", "UTF-16"),
        ("[".repeat(200_000).into(), "bad_json", "JSON object"),
        (nested("[", "").into(), "bad_json", "not valid JSON"),
        (nested("[", "]").into(), "bad_request", "not an array"),
        (nested("{\"a\":", "}").into(), "bad_request", "not an object"),
        (
            format!(r#"{{"cmd":"new","seed":{}}}"#, "9".repeat(9000)).into(),
            "bad_request",
            "from 0 to",
        ),
        (br#"{"cmd":"new","rows":1e999}"#.into(), "too_large", "1024"),
        (br#"{"cmd":"open","row":-1e300,"col":0}"#.into(), "out_of_bounds", "-1e300"),
        (br#"{"cmd":"state","game":"\ud800"}"#.into(), "bad_request", "surrogate"),
        (format!(r#"{{"cmd":"{}"}}"#, "x".repeat(100_000)).into(), "unknown_command", "xxx..."),
        (
            format!(r#"{{"cmd":"state","{}":1}}"#, "é".repeat(100_000)).into(),
            "bad_request",
            "ééé...",
        ),
        (format!(r#"{{{many_fields}"cmd":"state"}}"#).into(), "bad_request", "f0"),
        (br#"{"cmd":"\u001b[2J\u009b"}"#.into(), "unknown_command", r"\u001b[2J\u009b"),
    ];
    let mut client = Client::with(json!({ "layout": ["*.."] }));
    for (line, code, words) in cases {
        let reply = client.send(line);
        assert_refused(&reply, code, words);
        assert!(reply.to_string().len() < 400);
    }
    assert_eq!(client.at("open", (0, 2))["status"], "won");
}

#[test]
fn lines_are_taken_as_other_systems_send_them() {
    let input = "\u{feff}{\"id\":1,\"cmd\":\"new\"}\r\n\r\n \t\n\u{feff}\n\u{feff}{\"id\":2,\"cmd\":\"st\\u0061te\"}\n{\"id\":3,\"c\\u006dd\":\"close\"}";
    let replies = run_json(&[], input);
    assert_eq!(
        replies.iter().map(|reply| (number(&reply["id"]), reply["ok"] == true)).collect::<Vec<_>>(),
        [(1, true), (2, true), (3, true)]
    );
}

#[test]
fn each_line_of_a_utf16_file_gets_one_reply() {
    let replies = run_json(
        &[],
        utf16("\u{feff}{\"cmd\":\"new\"}\r\n{\"cmd\":\"state\"}\r\n", u16::to_le_bytes),
    );
    assert_eq!(replies.len(), 2);
    replies.iter().for_each(|reply| assert_refused(reply, "bad_json", "UTF-16"));
}

#[test]
fn an_echoed_id_carries_no_bare_control_character() {
    let (_, output) =
        run(&[], "{\"id\":\"\u{9b}2J\u{7f}\\u001b\",\"cmd\":\"quit\"}\n{\"cmd\":\"hello\"}");
    assert_eq!(output, "{\"id\":\"\\u009b2J\\u007f\\u001b\",\"ok\":true,\"cmd\":\"quit\"}\n");
}

#[test]
fn a_refusal_quotes_a_number_as_it_was_written() {
    let mut client = Client::with(json!({}));
    let cases = [
        (r#"{"cmd":"new","seed":9007199254740993}"#, "bad_request", "not 9007199254740993"),
        (r#"{"cmd":"state","id":-9007199254740995}"#, "bad_request", "not -9007199254740995"),
        (r#"{"cmd":"open","row":9007199254740993,"col":0}"#, "out_of_bounds", "9007199254740993 "),
        (r#"{"cmd":"open","row":0,"col":-1e999}"#, "out_of_bounds", "col of over 308 digits"),
        (r#"{"cmd":"open","row":1.50,"col":0}"#, "bad_request", "not 1.50"),
    ];
    for (line, code, words) in cases {
        assert_refused(&client.send(line), code, words);
    }
}

#[test]
fn a_typo_gets_the_name_that_was_meant() {
    let mut client = Client::with(json!({}));
    let cases = [
        (json!({ "cmd": "open", "rwo": 1, "col": 1 }), "rwo", "did you mean \"row\"?"),
        (json!({ "cmd": "state", "gmae": "" }), "gmae", "did you mean \"game\"?"),
        (json!({ "cmd": "hello", "a`b": 1 }), "a`b", "use one of cmd, id"),
        (json!({ "cmd": "new", "preset": "Export" }), "preset", "did you mean \"expert\"?"),
        (json!({ "cmd": "new", "first_click": "x" }), "first_click", "one of safe, opening, any"),
        (
            json!({ "cmd": "new", "no_guess": "yes" }),
            "no_guess",
            r#"must be a boolean, not the string "yes""#,
        ),
        (json!({ "cmd": "open", "row": 1 }), "col", "\"col\" is missing"),
    ];
    for (request, field, words) in cases {
        let reply = client.ask(request);
        assert_refused(&reply, "bad_request", words);
        assert_eq!(reply["error"]["field"], field);
    }
}

#[test]
fn a_null_field_is_absent_even_if_the_command_has_no_such_field() {
    let mut client = Client::with(json!({ "layout": ["*.."] }));
    let nulls: String = (0..100).map(|n| format!(r#""f{n}":null,"#)).collect();
    let reply = client.send(format!(r#"{{{nulls}"cmd":"open","mark":null,"row":0,"col":2}}"#));
    assert_eq!(reply["status"], "won");
    let reply = client.ask(json!({ "cmd": "open", "row": null, "col": 0 }));
    assert_refused(&reply, "bad_request", "\"row\" is missing");
}

/// `original` with a few bytes changed, added or cut out.
pub fn damaged(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"0123456789-.,:x* \n\"{}[]"[..])];
    prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, prop::option::of(byte)), 1..4)
        .prop_map(move |edits| {
            edits.into_iter().fold(original.clone(), |mut bytes, (index, cut, added)| {
                let start = index.index(bytes.len() + 1);
                bytes.splice(start..(start + cut).min(bytes.len()), added);
                bytes
            })
        })
}

fn requests() -> impl Strategy<Value = Vec<u8>> {
    let transcripts = files_in(&in_project("protocol/transcripts"));
    let text: String =
        transcripts.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let requests = text
        .lines()
        .filter_map(|line| line.strip_prefix("> "))
        .filter(|line| !line.contains("no_guess"));
    prop::sample::select(requests.map(Vec::from).collect::<Vec<_>>()).prop_flat_map(damaged)
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_damaged_request_is_accepted_or_changes_nothing(line in requests()) {
        prop_assume!(!line.trim_ascii().is_empty() && line != [0]);
        let mut client = Client::with(json!({ "layout": ["*..", "...", "..*"] }));
        client.at("open", (0, 1));
        let before = client.cmd("save");
        if client.send(line)["ok"] == false {
            assert_eq!(client.cmd("save"), before);
        }
    }
}
