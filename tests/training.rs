//! Tiny runs of `minewire-train`.
#![cfg(feature = "training")]

use std::path::PathBuf;
use std::process::{Command, Output};

fn train(arguments: &str, threads: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minewire-train"));
    command.current_dir(env!("CARGO_TARGET_TMPDIR")).env("RAYON_NUM_THREADS", threads);
    command.args(arguments.split(' ')).output().unwrap()
}

/// The cells of each row of the table that it prints.
fn table(arguments: &str) -> Vec<Vec<String>> {
    let output = train(arguments, "2");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let cells =
        |line: &str| line.trim_matches('|').split('|').map(|cell| cell.trim().into()).collect();
    text.lines().skip(2).map(cells).collect()
}

/// Reads "12.3 ±0.4".
fn with_margin(cell: &str) -> (f64, f64) {
    let (value, margin) = cell.split_once(" ±").unwrap();
    (value.parse().unwrap(), margin.parse().unwrap())
}

fn fit(file: &str, options: &str, threads: &str) -> Vec<u8> {
    assert!(train(&format!("fit --output {file} {options}"), threads).status.success());
    std::fs::read(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(file)).unwrap()
}

#[test]
fn a_few_games_teach_a_random_net_to_guess_better() {
    fit("random.bin", "--rounds 0", "1");
    fit("taught.bin", "--rounds 5 --games 12 --passes 60 --rate 0.01", "2");
    let plain = "late=none,early=none,endgame_layouts=0,candidates=2";
    let rows = table(&format!(
        "compare --board 8x8/14 --games 1000 weights=taught.bin,{plain} weights=random.bin,{plain}"
    ));
    let (gain, margin) = with_margin(&rows[1][4]);
    assert!(gain + margin < 0.0, "{rows:?}");
}

#[test]
fn the_weights_do_not_depend_on_the_threads() {
    let options = "--rounds 2 --games 6";
    assert!(fit("one.bin", options, "1") == fit("three.bin", options, "3"));
}

#[test]
#[cfg(feature = "cli")]
fn the_engine_as_a_program_plays_just_as_the_library_does() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minewire-train"));
    command.args(["compare", "--board", "8x8/14", "--games", "40", "default"]);
    let output = command.arg(concat!("program=", env!("CARGO_BIN_EXE_minewire"))).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.lines().last().unwrap().contains("| 0.000 ±"), "{text}");
}

#[test]
fn the_shipped_net_is_calibrated() {
    let rows = table("calibrate --board 10x10/20 --games 400 late=none,endgame_layouts=1000");
    let well_filled: Vec<_> =
        rows.iter().filter(|row| row[2].parse::<u32>().unwrap() >= 50).collect();
    assert!(well_filled.len() >= 4);
    for row in well_filled {
        let (difference, margin) = with_margin(&row[5]);
        assert!(difference.abs() < 2.0 + margin, "{row:?}");
    }
}

#[test]
fn rating_guesses_loses_less_than_taking_the_likeliest() {
    let rows = table(
        "regret --board 6x6/9 --games 400 --fewest-layouts 50 --most-layouts 1000 candidates=1 late=none",
    );
    assert!(with_margin(&rows[1][2]).0 < with_margin(&rows[0][2]).0, "{rows:?}");
}

#[test]
fn no_strategy_beats_the_reference_of_a_large_endgame() {
    let rows =
        table("regret --board 6x7/11 --games 60 --most-layouts 4000 --endgames default deep");
    assert!(rows[0][1].parse::<u32>().unwrap() >= 5, "{rows:?}");
    assert!(rows.iter().all(|row| with_margin(&row[2]).0 >= 0.0), "{rows:?}");
}

#[test]
fn rollouts_find_the_gain_that_paired_games_do() {
    let (weak, board) = ("candidates=1,late=none,endgame_layouts=0", "--board 3x4/3");
    let strong = "late=none,endgame_layouts=200";
    let paired =
        with_margin(&table(&format!("compare {board} --games 1500 {weak} {strong}"))[1][4]);
    let rolled = table(&format!("gain {board} --games 1500 --rollouts 4 {weak} {strong}"));
    let (gain, margin) = with_margin(&rolled[3][3]);
    assert!(gain > margin && (gain - paired.0).abs() < margin + paired.1, "{rolled:?} {paired:?}");
    assert_eq!(table(&format!("gain {board} --games 20 {weak} {weak}"))[3][2], "0.0000");
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, words) in [
        ("compare depth=3", "depth: there is no such setting"),
        ("compare weights=missing.bin", "missing.bin"),
        ("compare program=./missing --games 1", "cannot start ./missing"),
        ("compare program=false --board 8x8/30 --games 1", "seed 1000000000: it ended without"),
        ("compare default --board 3x3/9", "too many mines"),
        ("fit --games 0", "--games"),
    ] {
        let output = train(arguments, "1");
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(words), "{error}");
    }
}
