//! `copy`, and going back to the start of a game.

use serde_json::{Value, json};

use crate::support::*;

/// A snapshot without what a copy is meant to change.
fn shown(mut snapshot: Value) -> Value {
    for field in ["cmd", "assisted", "origin", "first_click", "result", "elapsed_ms"] {
        snapshot.as_object_mut().unwrap().remove(field);
    }
    snapshot
}

#[test]
fn a_copy_shows_the_game_as_it_stood_after_each_move() {
    let mut client = Client::stepping(10);
    let mut snapshots = vec![client.ok(json!({ "cmd": "new", "seed": 3 }))];
    for (cmd, cell) in [("flag", (8, 8)), ("open", (0, 0)), ("flag", (8, 7))] {
        client.at(cmd, cell);
        snapshots.push(client.cmd("state"));
    }
    let (layout, history) = (client.export("grid"), client.cmd("history")["moves"].clone());
    for (at, snapshot) in snapshots.into_iter().enumerate() {
        let copy = client.ok(json!({ "cmd": "copy", "to": "b", "at": at }));
        let time = at.checked_sub(1).map_or(json!(0), |last| history[last]["at_ms"].clone());
        assert_eq!((&copy["elapsed_ms"], &copy["assisted"]), (&time, &json!(true)));
        assert_eq!(shown(copy), shown(snapshot));

        let save = client.ok(json!({ "cmd": "save", "game": "b" }))["save"].clone();
        let mut other = Client::frozen();
        other.ok(json!({ "cmd": "load", "save": save }));
        assert_eq!(other.export("grid"), layout);
        assert_eq!(items(&other.cmd("history")["moves"]), &items(&history)[..at]);
    }
}

#[test]
fn only_a_copy_that_is_made_of_a_game_in_play_assists_it() {
    let mut client = Client::with(json!({ "layout": ["*.."] }));
    assert_refused(
        &client.ask(json!({ "cmd": "copy", "to": "b", "at": 1 })),
        "bad_request",
        "0 to 0",
    );
    client.at("open", (0, 0));
    assert_eq!(client.ok(json!({ "cmd": "copy", "to": "b" }))["result"]["assisted"], true);
    assert_eq!(client.cmd("state")["assisted"], false);

    client.cmd("restart");
    client.ok(json!({ "cmd": "copy", "to": "b" }));
    assert_eq!(client.cmd("state")["assisted"], true);
}

#[test]
fn a_no_guess_board_that_is_back_at_its_start_hints_that_start() {
    let copy = json!({ "cmd": "copy", "to": "", "at": 0 });
    let ways = [vec![json!({ "cmd": "restart" }), json!({ "cmd": "undo" })], vec![copy]];
    for (start, way) in [(3, 3), (12, 20)].into_iter().zip(ways) {
        let mut client = Client::with(json!({ "preset": "expert", "no_guess": true, "seed": 9 }));
        client.at("open", start);
        way.into_iter().for_each(|request| drop(client.ok(request)));
        let hint = client.cmd("hint");
        assert_eq!((place(&hint), &hint["kind"]), (start, &json!("safe")));
    }
}
