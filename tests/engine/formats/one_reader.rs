//! Every subcommand and request reads the same files, and whatever a subcommand writes.

use serde_json::{Value, json};

use crate::replays::{REPLAY, built_replays};
use crate::support::*;

const ID: &str = "4x3:0,2,mf81";
const AS_MINE: &str = "4x3x2\nHHHH\n112H\n001H\n";

fn output(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<u8> {
    let output = run_program(BINARY, arguments, input);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn to(format: &str, file: impl AsRef<[u8]>) -> String {
    String::from_utf8(output(&["convert", "-", "--to", format], file)).unwrap()
}

fn save_reply() -> Value {
    let mut client = Client::frozen();
    client.import(ID);
    client.cmd("save")
}

#[test]
fn what_convert_writes_is_read_back() {
    for json in [&[][..], &["--json"]] {
        let written = |format| output(&[&["convert", ID, "--to", format], json].concat(), "");
        for format in ["tatham", "mine", "position", "rawvf", "evf", "save"] {
            assert_eq!(to("mine", written(format)), AS_MINE, "{format}");
        }
        for format in ["grid", "mbf", "mbf-hex", "zini"] {
            assert_eq!(to("tatham", written(format)), "4x3:mf81\n", "{format}");
        }
    }
}

#[test]
fn what_generate_writes_is_read_back_with_its_start_if_it_holds_one() {
    let generate = |format, json: &[&str]| {
        let arguments = ["generate", "--seed", "5", "--no-guess", "--start", "2,6", "--to", format];
        output(&[&arguments, json].concat(), "")
    };
    let id = String::from_utf8(generate("tatham", &[])).unwrap();
    for format in ["grid", "mbf", "mbf-hex", "tatham", "rawvf", "evf", "save"] {
        assert_eq!(to("tatham", generate(format, &["--json"])), id, "{format}");
        assert_eq!(to("grid", generate(format, &[])), to("grid", &id), "{format}");
    }
    let (status, message) = run(&["review", "-"], generate("grid", &["--json", "--count", "2"]));
    assert!(status == 1 && message.contains("several JSON objects"), "{message}");
}

#[test]
fn the_engines_replies_are_read_as_files() {
    let mut client = Client::frozen();
    let snapshot = client.import(ID);
    let exported = client.ok(json!({ "cmd": "export", "format": "evf" }));
    let wrapped = json!({ "ranked": true, "save": save_reply()["save"] });
    for file in [snapshot, exported, wrapped, save_reply(), save_reply()["save"].clone()] {
        assert_eq!(to("mine", format!("{file:#}")), AS_MINE, "{file}");
    }
}

#[test]
fn a_board_in_json_must_be_a_list_of_rows() {
    for board in [json!([1, 1]), json!("#1,11")] {
        let file = json!({ "board": board, "mines": 1 }).to_string();
        let (status, message) = run(&["analyze", "-"], file);
        assert!(status == 1 && message.contains("one string or list for each row"), "{message}");
    }
    assert_eq!(to("mine", r#"{"board":["\u00231","11"],"mines":1}"#), "2x2x1\nH1\n11\n");
}

#[test]
fn import_takes_a_save_as_load_does() {
    let reply = save_reply();
    let mut loaded = Client::frozen().ok(json!({ "cmd": "load", "save": reply["save"] }));
    loaded["cmd"] = "import".into();
    for data in [reply.to_string(), reply["save"].to_string()] {
        let import = json!({ "cmd": "import", "data": data, "win_by_flags": true });
        assert_eq!(Client::frozen().ok(import), loaded);
    }
}

#[test]
fn a_board_id_stands_in_for_a_file() {
    for subcommand in ["analyze", "review"] {
        let report = &run_json(&[subcommand, ID, "--json"], "")[0];
        assert_eq!([&report["rows"], &report["cols"], &report["mines"]], [3, 4, 2]);
    }
    let (status, message) = run(&["analyze", "4x3:u40"], "");
    assert!(status == 1 && message.contains("4x3:u40: line 1: this size takes 3"), "{message}");
}

#[test]
fn a_named_format_is_obeyed() {
    let built = built_replays(false);
    let binary = |name| built.iter().find(|file| file.0 == name).unwrap().2.clone();
    let files = [
        ("grid", b".*..\n....\n...*".to_vec()),
        ("mbf", b"\x04\x03\x00\x02\x01\x00\x03\x02".into()),
        ("tatham", ID.into()),
        ("mine", "3x2x2\nHMH\n121".into()),
        ("position", "3x2x2\n###\n121".into()),
        ("rawvf", REPLAY.into()),
        ("avf", binary("avf")),
        ("rmv", binary("rmv 2")),
        ("evf", binary("evf 4")),
        ("mvf", binary("mvf 2007")),
        ("save", save_reply().to_string().into()),
    ];
    for (format, file) in &files {
        for (named, _) in &files {
            let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, file);
            let import =
                json!({ "cmd": "import", "data": data, "encoding": "base64", "format": named });
            assert_eq!(Client::frozen().ask(import)["ok"], named == format, "{format} as {named}");
        }
    }
    assert_eq!(run(&["analyze", "-", "--from", "mine", "--mines", "2"], "###\n121").0, 1);
    assert_eq!(run(&["review", "-", "--from", "grid"], save_reply().to_string()).0, 1);
}

#[test]
fn a_total_that_is_missing_or_wrong_names_the_field_mines() {
    let import = |data, mines: Option<u8>| {
        Client::frozen().ask(json!({ "cmd": "import", "data": data, "mines": mines }))
    };
    assert_eq!(import("###\n121", Some(2))["ok"], true);
    assert_eq!(import(ID, Some(2))["ok"], true);
    for (reply, code) in [
        (import("###\n121", None), "bad_data"),
        (import(ID, Some(3)), "bad_request"),
        (import("#1", Some(3)), "bad_request"),
    ] {
        assert_eq!([&reply["error"]["code"], &reply["error"]["field"]], [code, "mines"]);
    }
}
