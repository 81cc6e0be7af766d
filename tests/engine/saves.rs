//! `save` and `load`.

use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::bad_input::damaged;
use crate::model::moves;
use crate::support::*;

fn load(save: &Value) -> Value {
    json!({ "cmd": "load", "save": save })
}

/// The fields of `new` for each way to begin a game.
fn beginnings() -> impl Strategy<Value = Value> {
    let rule = prop::sample::select(&["safe", "opening", "any"][..]);
    let dealt = (rule, 0..10, prop::option::of(0..1u64 << 53)).prop_map(|(rule, mines, seed)| {
        json!({ "rows": 5, "cols": 6, "mines": mines, "seed": seed, "first_click": rule })
    });
    let no_guess = (0..99).prop_map(|seed| json!({ "seed": seed, "no_guess": true }));
    let laid = layouts(5, 6).prop_map(|layout| json!({ "layout": layout, "win_by_flags": true }));
    prop_oneof![dealt, no_guess, laid]
}

fn played_save() -> Value {
    let mut client = Client::stepping(250);
    client.ok(json!({ "cmd": "new", "seed": 3 }));
    client.at("flag", (8, 8));
    client.at("open", (0, 0));
    client.cmd("save")["save"].clone()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_loaded_game_goes_on_just_as_the_saved_one(mut new in beginnings(), before in moves(), restart: bool, after in moves()) {
        let (mut first, mut second) = (Client::stepping(7), Client::stepping(7));
        new["cmd"] = "new".into();
        first.ok(new);
        before.into_iter().chain(restart.then(|| json!({ "cmd": "restart" }))).for_each(|request| drop(first.ask(request)));
        first.cmd("pause");
        second.ok(load(&first.cmd("save")["save"]));
        let questions = ["state", "history", "save"].map(|cmd| json!({ "cmd": cmd }));
        for request in [&questions[..], &after, &questions, &[json!({ "cmd": "restart" })]].concat() {
            assert_eq!(first.ask(request.clone()), second.ask(request));
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_damaged_save_never_loads_as_another_game(text in damaged(played_save().to_string().into())) {
        let mut client = Client::with(json!({ "layout": ["*."] }));
        let before = client.cmd("save")["save"].clone();
        let reply = client.send([br#"{"cmd":"load","save":"#, &text[..], b"}"].concat());
        assert_eq!(client.cmd("save")["save"], if reply["ok"] == true { played_save() } else { before });
    }
}

#[test]
fn a_save_that_cannot_be_loaded_is_told_why() {
    let cases = [
        ("format", json!(3), "upgrade minewire"),
        ("format", json!(2), "not those of format 2"),
        ("format", json!("1"), "format must be an integer"),
        ("rows", json!(1_000_000), "rows is past the limit"),
        ("mines", json!(11), "layout does not have"),
        ("seed", json!("4"), "does not go with the seed"),
        ("layout", json!(""), "does not go with the seed"),
        ("moves", json!("!"), "moves is not base64"),
        ("moves", json!("AAAAAA=="), "move 2 cannot be made"),
        ("moves", json!("AH8Afw=="), "move 2 cannot be made"),
        ("moves", json!("AP9/"), "move 1 comes after"),
        ("moves", json!("/38A"), "move 1 is not a move on this board"),
        ("assisted", json!(true), "checksum"),
    ];
    for (field, value, words) in cases {
        let mut save = played_save();
        (save[field], save["elapsed_ms"]) = (value, "300".into());
        assert_refused(&Client::frozen().ask(load(&save)), "bad_data", words);
    }
}

#[test]
fn a_save_survives_sorted_keys_floats_and_escapes() {
    let mut save = played_save();
    save.sort_all_objects();
    (save["format"], save["rows"]) = (json!(1.0), json!(9.0));
    let mut client = Client::frozen();
    assert_eq!(client.send(load(&save).to_string().replace('=', r"\u003d"))["paused"], true);
    assert_eq!(client.cmd("save")["save"], played_save());
}

/// Each transcript in that folder loads a save that a release wrote. Never edit them.
#[test]
fn saves_of_every_released_format_load() {
    let folder = in_project("tests/fixtures/saves");
    assert!(
        files_in(&folder)
            .iter()
            .all(|path| fs::read_to_string(path).unwrap().contains(r#""cmd":"load""#))
    );
    let playing = fs::read_to_string(folder.join("format-1-playing.txt")).unwrap();
    let request = playing.lines().find_map(|line| line.strip_prefix("> ")).unwrap();
    // `transcript check` ignores times, so the clock is checked here.
    assert_eq!(Client::frozen().send(request)["elapsed_ms"], 822);
    let (status, output) = run(&["transcript", "check", folder.to_str().unwrap()], "");
    assert_eq!(status, 0, "{output}");
}
