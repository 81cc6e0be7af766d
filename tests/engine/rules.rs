//! The worked example, and bugs that other Minesweepers have had.

use serde_json::{Value, json};

use crate::support::*;

fn worked_example() -> Client {
    Client::with(json!({ "layout": WORKED_EXAMPLE.lines().collect::<Vec<_>>() }))
}

/// Opens every safe cell of a dealt game, and returns its last state.
fn open_safe_cells(client: &mut Client) -> Value {
    for (row, line) in client.export("grid").lines().enumerate() {
        for (col, _) in line.match_indices('.') {
            client.ask(json!({ "cmd": "open", "row": row, "col": col }));
        }
    }
    client.cmd("state")
}

#[test]
fn the_worked_example_opens_as_drawn() {
    let mut client = worked_example();
    [(0, 0), (8, 0), (5, 5)].into_iter().for_each(|cell| drop(client.at("open", cell)));
    let expected =
        "1####1000 #####2000 #####1000 ####31000 ####20000 ####20000 ####10000 ###210000 1##100000";
    assert_eq!(client.board().join(" "), expected);
    assert_eq!(worked_example().at("open", (0, 4))["status"], "lost");
}

#[test]
fn oblong_and_thin_boards_have_right_counts_and_bounds() {
    for (rows, cols, mines) in [(10, 16, 30), (16, 10, 30), (1, 9, 2), (9, 1, 2), (1, 1, 0)] {
        let mut client =
            Client::with(json!({ "rows": rows, "cols": cols, "mines": mines, "seed": 4 }));
        for (row, col, field) in [(rows, 0, "row"), (0, cols, "col")] {
            assert_refused(
                &client.ask(json!({ "cmd": "open", "row": row, "col": col })),
                "out_of_bounds",
                field,
            );
        }
        client.at("open", (rows - 1, cols - 1));
        let board = strings(&open_safe_cells(&mut client)["board"]);
        let symbol = |(row, col): Place| board[row].as_bytes()[col];
        let flags: Vec<_> = all_places(rows, cols).filter(|&cell| symbol(cell) == b'F').collect();
        assert_eq!(flags.len(), mines);
        for cell in all_places(rows, cols).filter(|cell| !flags.contains(cell)) {
            assert_eq!(
                usize::from(symbol(cell) - b'0'),
                flags.iter().filter(|&&f| touch(cell, f)).count()
            );
        }
    }
}

#[test]
fn crowded_boards_are_dealt_or_refused_under_each_rule() {
    for (rule, max_mines) in [("safe", 24), ("opening", 16), ("any", 24)] {
        for mines in [16, 17, 24, 25] {
            let mut client = Client::frozen();
            let new = json!({ "cmd": "new", "rows": 5, "cols": 5, "mines": mines, "first_click": rule, "seed": 1 });
            if mines > max_mines {
                assert_refused(&client.ask(new), "bad_request", &format!("at most {max_mines}"));
                continue;
            }
            client.ok(new);
            assert!(client.at("open", (2, 2))["status"] != "lost" || rule == "any");
            assert_eq!(client.export("grid").matches('*').count(), mines);
        }
    }
}

#[test]
fn a_win_on_the_first_open_has_a_valid_result() {
    let mut client = Client::with(json!({ "rows": 2, "cols": 2, "mines": 3, "seed": 9 }));
    let result = json!({
        "solution": ["*3", "**"], "start": { "row": 0, "col": 1 }, "bbbv": 1, "solved_bbbv": 1,
        "clicks": 1, "assisted": false, "seed": 9,
    });
    assert_eq!(client.at("open", (0, 1))["result"], result);
}

#[test]
fn the_largest_board_with_one_mine_opens_in_one_move() {
    let mut engine = minewire::Engine::new();
    engine.ask(r#"{"cmd":"new","rows":1024,"cols":1024,"mines":1,"seed":1}"#);
    let reply = engine.ask(r#"{"cmd":"open","row":0,"col":0}"#).unwrap();
    assert!(reply.contains(r#""status":"won""#));
    assert_eq!(reply.matches(r#""cell":"#).count(), 1024 * 1024);
}

#[test]
fn a_flag_on_a_zero_survives_a_flood_and_can_be_opened_later() {
    let mut client = Client::with(json!({ "layout": ["*...", "....", "...."] }));
    client.at("flag", (2, 3));
    assert_eq!(client.at("open", (0, 3))["status"], "playing");
    assert_eq!(client.board(), ["#100", "1100", "000F"]);
    client.at("flag", (2, 3));
    assert_eq!(client.at("open", (2, 3))["status"], "won");
}

#[test]
fn a_flag_set_before_the_deal_survives_it() {
    let mut client = Client::with(json!({ "rows": 1, "cols": 4, "mines": 0 }));
    client.at("flag", (0, 2));
    client.at("open", (0, 0));
    assert_eq!(client.board(), ["00F#"]);
}

#[test]
fn flags_alone_win_only_when_asked_to() {
    for (win_by_flags, status) in [(Value::Null, "playing"), (true.into(), "won")] {
        let mut client = Client::with(json!({ "layout": [".*."], "win_by_flags": win_by_flags }));
        client.at("open", (0, 0));
        assert_eq!(client.at("flag", (0, 1))["status"], status);
    }
}

#[test]
fn a_chord_over_a_wrong_flag_loses_and_shows_why() {
    let mut client = Client::with(json!({ "layout": ["*...*"] }));
    client.at("open", (0, 1));
    client.at("flag", (0, 2));
    assert_eq!(client.at("chord", (0, 1))["status"], "lost");
    assert_eq!(client.board(), ["@1X#*"]);
}

#[test]
fn the_clock_runs_only_during_play() {
    let mut client = Client::stepping(100);
    client.ok(json!({ "cmd": "new", "layout": [".*.*"] }));
    let steps = [
        ("flag", Some(3), 0),
        ("state", None, 0),
        ("open", Some(0), 0),
        ("state", None, 100),
        ("pause", None, 200),
        ("state", None, 200),
        ("resume", None, 200),
        ("pause", None, 300),
        ("flag", Some(3), 300),
        ("open", Some(1), 400),
        ("state", None, 400),
        ("undo", None, 400),
        ("open", Some(2), 500),
        ("resume", None, 500),
        ("state", None, 500),
        ("restart", None, 0),
    ];
    for (cmd, col, elapsed) in steps {
        let reply = match col {
            Some(col) => client.at(cmd, (0, col)),
            None => client.cmd(cmd),
        };
        assert_eq!(reply["elapsed_ms"], elapsed, "after {cmd}");
    }
}

#[test]
fn two_interleaved_games_with_one_seed_get_one_board() {
    let mut client = Client::frozen();
    let requests = [
        json!({ "cmd": "new", "preset": "expert", "seed": 5 }),
        json!({ "cmd": "open", "row": 8, "col": 8 }),
        json!({ "cmd": "export", "format": "grid" }),
    ];
    for mut request in requests {
        let replies = ["a", "b"].map(|game| {
            request["game"] = game.into();
            client.ok(request.clone())
        });
        assert_eq!(replies[0], replies[1]);
    }
}

#[test]
fn a_drawn_seed_is_told_only_at_the_end_and_deals_the_same_board() {
    let mut client = Client::with(json!({ "preset": "expert" }));
    let replies = [client.at("open", (0, 0)), client.cmd("state"), client.cmd("history")];
    assert!(replies.iter().all(|reply| !reply.to_string().contains("seed")));
    let seed = open_safe_cells(&mut client)["result"]["seed"].clone();
    let mut again = Client::with(json!({ "preset": "expert", "seed": seed }));
    again.at("open", (0, 0));
    assert_eq!(again.export("grid"), client.export("grid"));
}

#[test]
fn a_brief_reply_leaves_out_only_the_end_of_a_game() {
    let ended = |col| {
        let open = json!({ "cmd": "open", "row": 0, "col": col, "brief": true });
        let reply = Client::with(json!({ "layout": ["*.*"] })).ok(open);
        (reply.get("result").is_some(), items(&reply["changed"]).len())
    };
    assert_eq!([ended(0), ended(1)], [(false, 0), (false, 3)]);
}
