//! `minewire match`, with the engine and some shell scripts as bots.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const BOARDS: &str = "-r 7 -c 7 -m 9";

fn arguments<'a>(bots: &[&'a str], options: &'a str) -> Vec<&'a str> {
    let bots = bots.iter().flat_map(|&bot| ["--bot", bot]);
    ["match"].into_iter().chain(bots).chain(options.split_whitespace()).collect()
}

/// The report, without its times.
fn report(bots: &[&str], options: &str) -> Value {
    let output = run_program(BINARY, &arguments(bots, &format!("--json {options}")), "");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
    for bot in report["bots"].as_array_mut().unwrap() {
        assert!(bot["seconds_per_move"].take().is_f64());
    }
    report
}

fn wait_until(what: &str, done: impl Fn() -> bool) {
    let mut tries = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(20)));
    assert!(tries.any(|_| done()), "{what}");
}

/// A shell command that opens the first covered cell of a 7 by 7 board, and needs no other program.
fn naive() -> String {
    let script = r#"while read -r line; do cells=${line#*[[]}; before=${cells%%#*}; n=${#before}
        cell="{\"row\":$((n / 10)),\"col\":$((n % 10 - 1)).0}"; echo "{\"cells\":[$cell,$cell],\"x\":1}"; done"#;
    format!("sh -c '{script}'")
}

#[test]
fn the_engine_as_a_bot_plays_as_selfplay_does_and_beats_a_naive_bot() {
    let options = format!("{BOARDS} --games 60 --seed 5 --start 3,2");
    let found = report(&[BINARY, BINARY, &naive()], &options);
    let selfplay = format!("selfplay --json {options}");
    let own = run_json(&selfplay.split(' ').collect::<Vec<_>>(), "").remove(0);
    let [first, twin, naive] = items(&found["bots"]) else { panic!("{found}") };
    assert_eq!((&first["wins"], &first["interval"]), (&own["wins"], &own["interval"]));
    let adjusted = |report: &Value| report["adjusted_win_rate"].as_f64().unwrap();
    assert!((adjusted(first) - adjusted(&own)).abs() < 1e-9);
    assert_eq!((first.get("difference"), &first["needless_guesses_per_game"]), (None, &json!(0.0)));
    assert_eq!((&twin["difference"], &twin["significant"]), (&json!(0.0), &json!(false)));
    assert_eq!((&naive["forfeits"], &naive["significant"]), (&json!(0), &json!(true)));
    assert!(naive["difference_interval"][1].as_f64() < Some(-0.2), "{naive}");
    assert!(naive["needless_guesses_per_game"].as_f64() > Some(0.5), "{naive}");
}

#[test]
fn every_kind_of_misbehaviour_is_a_forfeit_with_its_cause() {
    let answering = |reply: &str| format!("sh -c 'while read x; do echo \"$0\"; done' '{reply}'");
    let cases = [
        ("sh -c 'echo oops >&2; exit 3'".into(), "ended without a reply"),
        ("sleep 600".into(), "no reply within 1s"),
        ("cat /dev/zero".into(), "longer than"),
        (answering("{\"row\":6,\"col\":6}\nmore"), "more"),
        (answering("\x1b[2J"), r"\u001b[2J"),
        (answering("[1,2]"), "no object"),
        (answering(r#"{"row":1.5,"col":0}"#), "no object"),
        (answering(r#"{"cells":[]}"#), "no object"),
        (answering(r#"{"row":0,"col":7}"#), "off a 7x7 board"),
        (answering(r#"{"row":0,"col":0}"#), "already open"),
    ];
    for (bot, cause) in cases {
        let found = report(&[&bot], &format!("{BOARDS} --games 2 --seed 1 --timeout 1"));
        let bot = &found["bots"][0];
        assert_eq!(
            [&bot["forfeits"], &bot["losses"], &bot["first_forfeit"]["seed"]],
            [2, 0, 1],
            "{bot}"
        );
        assert!(bot["first_forfeit"]["cause"].as_str().unwrap().contains(cause), "{bot}");
    }
    let text = run(&arguments(&["sh -c 'echo oops >&2'"], "--games 3"), "").1;
    assert!(text.contains("losses: 0, forfeits: 3") && text.contains("stderr    oops"), "{text}");
}

#[test]
fn a_bot_that_cannot_start_stops_the_match() {
    let (status, output) = run(&arguments(&[BINARY, "no-such-bot"], ""), "");
    assert!(status == 1 && output.contains("cannot start no-such-bot"), "{output}");
}

#[test]
fn nothing_that_a_bot_starts_outlives_a_match_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pid");
    let bot = format!("sh -c 'sleep 600 & echo $! > {}; wait'", path.display());
    let mut command = Command::new(BINARY);
    command.args(arguments(&[&bot], "--threads 1 --timeout 600")).stdout(Stdio::null());
    let mut running = command.spawn().unwrap();
    let is_running = || {
        let pid = fs::read_to_string(&path).unwrap_or_default();
        let state = run_program("ps", &["-o", "stat=", "-p", pid.trim()], "").stdout;
        state.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    wait_until("the bot starts", is_running);
    running.kill().unwrap();
    running.wait().unwrap();
    wait_until("the bot's child ends", || !is_running());
}

fn log_in(folder: &Path, name: &str) -> String {
    folder.join(name).display().to_string()
}

#[test]
fn a_match_goes_on_from_a_log_that_was_cut_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let log = log_in(folder.path(), "log");
    let options = format!("{BOARDS} --games 12 --log {log}");
    let whole = report(&[BINARY, &naive()], &options);
    let bytes = fs::read(&log).unwrap();
    for kept in [bytes.len(), bytes.len() - 1, bytes.len() - 2, bytes.len() / 2] {
        fs::write(&log, &bytes[..kept]).unwrap();
        assert_eq!(report(&[BINARY, &naive()], &options), whole);
        assert_eq!(report(&[], &format!("--report {log}")), whole);
    }
    fs::write(&log, "my notes").unwrap();
    assert_eq!(run(&arguments(&[BINARY], &options), "").0, 1);
    assert_eq!(fs::read_to_string(&log).unwrap(), "my notes");
}

#[test]
fn logs_merge_into_one_long_run_unless_they_overlap_or_differ() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b, c] = ["a", "b", "c"].map(|name| log_in(folder.path(), name));
    let bots = [BINARY, &naive()];
    report(&bots, &format!("{BOARDS} --games 7 --seed 10 --log {a}"));
    report(&bots, &format!("{BOARDS} --games 5 --seed 17 --log {b}"));
    report(&bots, &format!("{BOARDS} --games 1 --seed 30 --log {c} --start 1,1"));
    let whole = report(&bots, &format!("{BOARDS} --games 12 --seed 10 --threads 1"));
    assert_eq!(report(&[], &format!("--report {b} {a}")), whole);
    let refusals = [
        (vec![], format!("--report {a} {b} {a}"), "counted already"),
        (vec![], format!("--report {a} {c}"), "c:1: this game was played with start"),
        (vec![BINARY], format!("{BOARDS} --log {a}"), "played with bots"),
        (bots.into(), format!("{BOARDS} --log {a} --seed 100"), "not among"),
    ];
    for (bots, options, words) in refusals {
        let (status, output) = run(&arguments(&bots, &options), "");
        assert!(status == 1 && output.contains(words), "{output}");
    }
}

#[test]
fn a_log_of_format_1_still_opens() {
    let found = report(
        &[],
        &format!("--report {}", in_project("tests/fixtures/match-log-1.jsonl").display()),
    );
    assert_eq!(
        [&found["games"], &found["bots"][0]["wins"], &found["bots"][1]["forfeits"]],
        [3, 2, 3]
    );
}

#[test]
fn the_costliest_games_are_kept_for_review() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, log) = (folder.path().join("kept"), log_in(folder.path(), "log"));
    let options =
        |games| format!("{BOARDS} --seed 1 --games {games} --log {log} --keep {}", kept.display());
    report(&[&naive()], &options(8));
    let worst = &report(&[&naive()], &options(20))["bots"][0]["costliest_seed"];
    assert!(kept.join(format!("bot1-seed{worst}.json")).exists());

    let sorted = |mut losses: Vec<f64>| {
        losses.sort_by(|a, b| b.total_cmp(a));
        losses
    };
    let loss_of =
        |line| serde_json::from_str::<Value>(line).unwrap()["results"][0]["loss"].as_f64();
    let logged = sorted(fs::read_to_string(&log).unwrap().lines().filter_map(loss_of).collect());
    let review = |path: &std::path::PathBuf| {
        run_json(&["review", "--json", path.to_str().unwrap()], "")[0]["loss"].as_f64()
    };
    assert_eq!(sorted(files_in(&kept).iter().filter_map(review).collect()), logged[..5]);
}
