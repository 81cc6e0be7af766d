//! `minewire match`, with the engine and some shell scripts as bots, and `minewire selfplay`.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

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

/// Runs a match that must fail with those words, and gives all that it printed.
#[track_caller]
fn refusal(bots: &[&str], options: &str, words: &str) -> String {
    let (status, output) = run(&arguments(bots, options), "");
    assert!(status == 1 && output.contains(words), "{output}");
    output
}

fn start_match(bots: &[&str], options: &str) -> Child {
    Command::new(BINARY).args(arguments(bots, options)).stdout(Stdio::null()).spawn().unwrap()
}

/// Whether the process whose id is in that file is running.
fn is_running(pid_file: &str) -> bool {
    let pid = fs::read_to_string(pid_file).unwrap_or_default();
    let state = run_program("ps", &["-o", "stat=", "-p", pid.trim()], "").stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

fn path_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).display().to_string()
}

fn lines_of(log: &str) -> Vec<Value> {
    let text = fs::read_to_string(log).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A bot that gives the engine's first reply, and then runs that script.
fn answering_once(script: &str) -> String {
    format!(r#"sh -c 'read -r line; echo "$line" | "$0"; read -r line; {script}' '{BINARY}'"#)
}

/// A shell command that opens the first covered cell of a 7 by 7 board, and needs no other program.
fn naive() -> String {
    let script = r#"while read -r line; do cells=${line#*[[]}; before=${cells%%#*}; n=${#before}
        cell="{\"row\":$((n / 10)),\"col\":$((n % 10 - 1)).0}"; echo "{\"cells\":[$cell,$cell],\"x\":1}"; done"#;
    format!("sh -c '{script}'")
}

#[test]
fn the_engine_as_a_bot_plays_as_selfplay_does_and_beats_a_naive_bot() {
    let options = format!("{BOARDS} --games 25 --seed 5 --start 3,2");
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
        (answering_once("exit 3"), "ended without a reply (exit status: 3)"),
        (answering_once("sleep 600 & kill $$"), "ended without a reply (signal: 15"),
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
        let found = report(&[&bot], &format!("{BOARDS} --games 2 --seed 1 --timeout 600"));
        let bot = &found["bots"][0];
        assert_eq!(
            [&bot["forfeits"], &bot["losses"], &bot["first_forfeit"]["seed"]],
            [2, 0, 1],
            "{bot}"
        );
        assert!(bot["first_forfeit"]["cause"].as_str().unwrap().contains(cause), "{bot}");
    }
    let options = format!("{BOARDS} --games 2 --seed 1");
    let text = run(&arguments(&[&answering_once("echo oops >&2")], &options), "").1;
    assert!(text.contains("losses: 0, forfeits: 2") && text.contains("stderr    oops"), "{text}");
}

#[test]
fn a_bot_that_cannot_start_or_never_answers_stops_the_match_and_is_not_logged() {
    refusal(&[BINARY, "no-such-bot"], "", "cannot start no-such-bot");
    let folder = tempdir().unwrap();
    let (script, log) = (path_in(&folder, "bot.sh"), path_in(&folder, "log"));
    let bots = [BINARY, &format!("sh {script}")];
    let options = |games| format!("{BOARDS} --seed 1 --games {games} --log {log}");
    for games in [1, 1_000_000] {
        let output = refusal(&bots, &options(games), &format!("bot 2 (sh {script}) has never"));
        assert_eq!(output.matches(&script).count(), 2, "the bot's stderr is shown once: {output}");
    }
    fs::write(&script, format!("exec '{BINARY}'")).unwrap();
    let mended = report(&bots, &options(3));
    assert_eq!((&mended["bots"][1]["forfeits"], mended.get("games_from_log")), (&json!(0), None));
}

#[test]
fn a_crash_before_a_bots_first_reply_is_a_forfeit_if_it_answers_later() {
    let folder = tempdir().unwrap();
    let bot = format!(r#"sh -c 'mkdir {} || exec "$0"' '{BINARY}'"#, path_in(&folder, "crashed"));
    let found = report(&[&bot], &format!("{BOARDS} --seed 1 --games 3 --threads 1"));
    assert_eq!([&found["games"], &found["bots"][0]["forfeits"]], [3, 1]);
}

#[test]
fn a_hang_ends_at_the_timeout_whoever_holds_the_pipes() {
    // The last request is larger than a pipe holds, and the last bot's child escapes the kill.
    let escaping = "sh -c 'timeout 600 sh -c \"while sleep 0.1; do echo >&2; done\"; true'";
    let cases = [
        ("sleep 600", BOARDS),
        ("timeout 600 sleep 600", BOARDS),
        (escaping, "-r 300 -c 300 -m 40000"),
    ];
    for (bot, boards) in cases {
        let options = format!("{boards} --seed 1 --games 1 --timeout 0.1");
        refusal(&[bot], &options, "has never answered: no reply within 100ms");
    }
}

#[test]
fn nothing_that_a_bot_starts_outlives_a_match_that_is_killed() {
    for wrapper in ["", "timeout 600"] {
        let folder = tempdir().unwrap();
        let pid = path_in(&folder, "pid");
        let bot = format!("{wrapper} sh -c 'read line; sleep 600 & echo $! > {pid}; wait'");
        let mut running = start_match(&[&bot], "--threads 1 --timeout 600");
        wait_until("the bot starts", || is_running(&pid));
        running.kill().unwrap();
        running.wait().unwrap();
        wait_until("the bot's child ends", || !is_running(&pid));
    }
}

#[test]
fn the_start_up_is_not_charged_to_the_moves() {
    let folder = tempdir().unwrap();
    let log = path_in(&folder, "log");
    let bot = format!(r#"sh -c 'sleep 0.2; exec "$0"' '{BINARY}'"#);
    let options = format!("{BOARDS} --seed 1 --games 2 --threads 1 --json --log {log}");
    let found = run_json(&arguments(&[&bot], &options), "").remove(0);
    let lines = lines_of(&log);
    let logged = |game: usize, field| lines[game]["results"][0][field].as_f64();
    assert!(logged(0, "startup_seconds") > Some(0.1) && logged(1, "startup_seconds").is_none());
    let sum = |field| logged(0, field).unwrap() + logged(1, field).unwrap();
    assert_eq!(found["bots"][0]["seconds_per_move"], sum("seconds") / (sum("moves") - 1.0));
}

#[test]
fn a_match_goes_on_from_a_log_that_was_cut_anywhere() {
    let folder = tempdir().unwrap();
    let log = path_in(&folder, "log");
    let options = format!("{BOARDS} --games 12 --log {log}");
    let whole = report(&[BINARY, &naive()], &options);
    let bytes = fs::read(&log).unwrap();
    for kept in [bytes.len(), bytes.len() - 1, bytes.len() - 2, bytes.len() / 2] {
        fs::write(&log, &bytes[..kept]).unwrap();
        let mut resumed = report(&[BINARY, &naive()], &options);
        let whole_lines = bytes[..kept].split(|&byte| byte == b'\n');
        let games = whole_lines.filter(|line| line.ends_with(b"}}")).count();
        assert_eq!(resumed.as_object_mut().unwrap().remove("games_from_log"), Some(json!(games)));
        assert_eq!(resumed, whole);
        assert_eq!(report(&[], &format!("--report {log}")), whole);
    }
    assert!(run(&arguments(&[BINARY, &naive()], &options), "").1.contains(" (12 from the log)"));
    fs::write(&log, "my notes").unwrap();
    assert_eq!(run(&arguments(&[BINARY], &options), "").0, 1);
    assert_eq!(fs::read_to_string(&log).unwrap(), "my notes");
}

#[test]
fn logs_merge_into_one_long_run_unless_they_overlap_or_differ() {
    let folder = tempdir().unwrap();
    let [a, b, c] = ["a", "b", "c"].map(|name| path_in(&folder, name));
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
        refusal(&bots, &options, words);
    }
}

#[test]
fn logs_of_different_bots_are_compared_on_the_seeds_that_they_share() {
    let folder = tempdir().unwrap();
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| path_in(&folder, name));
    report(&[BINARY], &format!("{BOARDS} --games 4 --seed 1 --log {a}"));
    report(&[BINARY], &format!("{BOARDS} --games 6 --seed 5 --log {b}"));
    report(&[&naive()], &format!("{BOARDS} --games 9 --seed 5 --log {c}"));
    report(&[&naive()], &format!("-r 7 -c 7 -m 8 --games 1 --seed 5 --log {d}"));
    let together = |other: &str| report(&[BINARY, other], &format!("{BOARDS} --games 6 --seed 5"));
    assert_eq!(report(&[], &format!("--report {a} {c} {b}")), together(&naive()));
    assert_eq!(report(&[], &format!("--report {b} --against {a} {b}")), together(BINARY));
    assert!(run(&arguments(&[], &format!("--report {a} {b} {c}")), "").1.contains("left out: 7"));
    refusal(&[], &format!("--report {a} {c}"), "no seed in common");
    refusal(&[], &format!("--report {b} {d}"), "played with mines 8, not 9");
}

#[test]
fn a_log_has_one_writer_at_a_time() {
    let folder = tempdir().unwrap();
    let (pid, log) = (path_in(&folder, "pid"), path_in(&folder, "log"));
    let bot = format!("sh -c 'echo $$ > {pid}; sleep 600'");
    let options = format!("--threads 1 --games 1 --timeout 600 --log {log}");
    let mut first = start_match(&[&bot], &options);
    wait_until("the bot starts", || is_running(&pid));
    let second = run(&arguments(&[BINARY], &options), "");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.0 == 1 && second.1.contains("another match is writing"), "{second:?}");
    assert_eq!(report(&[BINARY], &options)["games"], 1);
}

#[test]
fn a_log_must_be_a_regular_file_of_its_own() {
    let folder = tempdir().unwrap();
    for path in ["/dev/stdout", "/dev/zero", &path_in(&folder, "")] {
        refusal(&[BINARY], &format!("--log {path}"), "needs a regular file");
    }
    refusal(&[], "--report /dev/zero", "/dev/zero:1: this is no game of a match");
    let mut redirected = Command::new(BINARY);
    redirected.args(arguments(&[BINARY], "--games 1 --log /dev/stdout"));
    let output = redirected.stdout(fs::File::create(path_in(&folder, "out")).unwrap()).output();
    assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains("of its own"));
}

#[test]
fn a_log_that_two_runs_wrote_counts_each_seed_once() {
    let folder = tempdir().unwrap();
    let log = path_in(&folder, "log");
    fs::copy(in_project("tests/fixtures/match-log-1-two-runs.jsonl"), &log).unwrap();
    let found = report(&[], &format!("--report {log}"));
    assert_eq!([&found["games"], &found["bots"][0]["wins"]], [6, 2]);
    let (status, output) =
        run(&arguments(&["python3 s.py"], &format!("--games 6 --log {log}")), "");
    assert!(status == 0 && output.contains("(6 from the log)"), "{output}");
    assert!(output.contains("repeats passed over: 6"), "{output}");
}

#[test]
fn a_log_of_format_2_still_opens_and_a_newer_one_is_refused() {
    let (folder, path) = (tempdir().unwrap(), in_project("tests/fixtures/match-log-2.jsonl"));
    let found = report(&[], &format!("--report {}", path.display()));
    assert_eq!([&found["difficulty"], &found["guesses"]], ["medium", "strict"]);
    assert_eq!([&found["games"], &found["bots"][0]["wins"]], [2, 2]);
    let newer = fs::read_to_string(path).unwrap().replace(r#""format":2"#, r#""format":3"#);
    fs::write(path_in(&folder, "log"), newer).unwrap();
    refusal(&[], &format!("--report {}", path_in(&folder, "log")), "format 3, which is too new");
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
    let folder = tempdir().unwrap();
    let (kept, log) = (folder.path().join("kept"), path_in(&folder, "log"));
    let options =
        |games| format!("{BOARDS} --seed 1 --games {games} --log {log} --keep {}", kept.display());
    report(&[&naive()], &options(8));
    let worst = &report(&[&naive()], &options(20))["bots"][0]["costliest_seed"];
    assert!(kept.join(format!("bot1-seed{worst}.json")).exists());

    let sorted = |mut losses: Vec<f64>| {
        losses.sort_by(|a, b| b.total_cmp(a));
        losses
    };
    let loss_of = |line: &Value| line["results"][0]["loss"].as_f64();
    let logged = sorted(lines_of(&log).iter().filter_map(loss_of).collect());
    // Several files are reviewed with the fast effort, as a match's games are.
    let files = files_in(&kept);
    let paths = files.iter().map(|path| path.to_str().unwrap());
    let reviews = run_json(&Vec::from_iter(["review", "--json"].into_iter().chain(paths)), "");
    let reviewed = reviews.iter().filter_map(|review| review["loss"].as_f64());
    assert_eq!(sorted(reviewed.collect()), logged[..5]);

    let saves = || -> Vec<_> {
        files_in(&kept).into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect()
    };
    let expected = saves();
    let from_report = format!("--report {log} --keep {}", kept.display());
    for (bots, options) in [(&[&*naive()][..], options(20)), (&[], from_report)] {
        fs::remove_dir_all(&kept).unwrap();
        report(bots, &options);
        assert_eq!(saves(), expected, "a finished log keeps the same games");
    }
}

#[test]
fn a_game_that_its_log_cannot_rebuild_is_named_and_not_kept() {
    let folder = tempdir().unwrap();
    let (log, kept) = (path_in(&folder, "log"), path_in(&folder, "kept"));
    let old = fs::read_to_string(in_project("tests/fixtures/match-log-1.jsonl")).unwrap();
    let misfit = old.replace(r#""moves":"#, r#""opens":[0,0],"moves":"#);
    for (text, cause) in
        [(old, "the log does not hold its moves"), (misfit, "its moves do not fit")]
    {
        fs::write(&log, text).unwrap();
        let (status, output) = run(&["match", "--report", &log, "--keep", &kept], "");
        assert!(status == 0 && output.contains(&format!("bot1-seed2.json: {cause}")), "{output}");
        assert_eq!(fs::read_dir(&kept).unwrap().count(), 0);
    }
}

#[test]
fn selfplay_wins_every_game_under_each_rule_for_guesses() {
    let boards = [
        ("-r 4 -c 4 -m 8 --first-click any", 200),
        ("-r 9 -c 9 -m 22", 10),
        ("--preset expert", 6),
    ];
    for (board, games) in boards {
        for rule in ["chance", "fair", "strict", "kind"] {
            let command =
                format!("selfplay {board} --games {games} --seed 1 --guesses {rule} --json");
            let found = run_json(&words(&command), "").remove(0);
            let rates = [&found["win_rate"], &found["adjusted_win_rate"]];
            assert_eq!(found["guesses"], rule);
            assert_eq!(rates == [1.0, 1.0], rule != "chance", "{command}: {found}");
        }
    }
}

#[test]
fn a_rule_for_guesses_decides_a_bots_games_and_is_logged_and_kept() {
    let folder = tempdir().unwrap();
    let (log, kept) = (path_in(&folder, "log"), path_in(&folder, "kept"));
    let options = format!("{BOARDS} --games 10 --seed 1 --log {log}");
    let found = report(&[BINARY, &naive()], &format!("{options} --guesses strict --keep {kept}"));
    let [engine, naive_bot] = items(&found["bots"]) else { panic!("{found}") };
    assert_eq!([&engine["win_rate"], &engine["adjusted_win_rate"]], [1.0, 1.0]);
    assert!(naive_bot["needless_guesses_per_game"].as_f64() > Some(0.0), "{naive_bot}");
    for line in lines_of(&log) {
        let result = &line["results"][1];
        assert_eq!((&line["format"], &result["luck"]), (&json!(2), &json!(0.0)));
        assert!(result["needless_guesses"] == 0 || result["won"] == false, "{line}");
    }
    let saves = files_in(kept.as_ref());
    assert_eq!(saves.len(), 10);
    assert!(saves.iter().all(|save| fs::read_to_string(save).unwrap().contains("strict")));
    assert_eq!(report(&[], &format!("--report {log}")), found);
    refusal(&[BINARY, &naive()], &options, r#"played with guesses "strict", not "chance""#);
}

#[test]
fn a_match_is_played_on_boards_of_a_difficulty() {
    let folder = tempdir().unwrap();
    let (log, kept) = (path_in(&folder, "log"), path_in(&folder, "kept"));
    let options = format!("--preset intermediate --games 2 --seed 1 --log {log}");
    let level = "--difficulty medium --min-rounds auto";
    let found = report(&[BINARY], &format!("{options} {level} --keep {kept}"));
    assert_eq!((&found["difficulty"], &found["min_rounds"]), (&json!("medium"), &json!(2)));
    assert_eq!([&found["bots"][0]["wins"], &lines_of(&log)[0]["format"]], [2, 2]);
    for save in files_in(kept.as_ref()) {
        let rating = run_json(&["rate", "--json", save.to_str().unwrap()], "").remove(0);
        assert!(rating["difficulty"] == "medium" && number(&rating["rounds"]["medium"]) >= 2);
    }
    let text = run(&["match", "--report", &log], "").1;
    assert!(text.contains("40 mines, at least 2 medium rounds,"), "{text}");
    refusal(&[BINARY], &format!("{options} --no-guess"), r#"with difficulty "medium", not null"#);
}

#[test]
fn selfplays_positions_tell_the_move_and_the_mines() {
    let lines =
        run_json(&words(&format!("selfplay {BOARDS} --games 6 --seed 1 --positions all")), "");
    let games: Vec<_> = lines.chunk_by(|a, b| a["seed"] == b["seed"]).collect();
    assert_eq!(games.len(), 6);
    for game in games {
        let mut client = Client::with(json!({ "layout": game[0]["layout"] }));
        client.at("open", (0, 0));
        for line in game {
            assert_eq!(client.board(), strings(&line["board"]));
            client.at("open", place(&line["played"]));
        }
        let ending = if game[0]["won"] == true { "won" } else { "lost" };
        assert_eq!(client.cmd("state")["status"], ending);
    }
}
