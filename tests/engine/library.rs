//! The library as a Rust program calls it, with no JSON.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use minewire::board::{Cell, Layout, Position};
use minewire::deal::{DealError, FirstClick, Preset};
use minewire::game::{Game, Mark, Move, MoveError, Rules, Status};
use minewire::players::{PlayError, Player, play};

use crate::support::*;

fn game_on(rows: &[&str]) -> Game {
    Game::from_layout(Layout::from_rows(rows).unwrap(), Rules::default())
}

#[test]
fn a_cell_off_the_board_is_an_error_and_never_another_cell() {
    let mut game = game_on(&["..", "*."]);
    let (cell, size) = (Cell::new(0, 2), game.size());
    for mv in [Move::open(cell), Move::chord(cell), Move::mark(cell, Mark::Flag)] {
        assert_eq!(game.play(mv), Err(MoveError::OffBoard { cell, size }));
    }
    assert_eq!((game.tile(cell), game.layout().unwrap().is_mine(cell)), (None, false));
    let (recipe, far) = (Preset::Beginner.recipe(FirstClick::Safe), Cell::new(0, 9));
    assert_eq!(recipe.deal(far), Err(DealError::OffBoard(far)));
}

/// Makes these choices, one a turn.
struct Scripted(Vec<Vec<(u16, u16)>>);

impl Player for Scripted {
    fn choose(&mut self, _: &Position) -> Vec<Cell> {
        self.0.remove(0).into_iter().map(|(row, col)| Cell::new(row, col)).collect()
    }
}

#[test]
fn the_loop_passes_over_flooded_cells_and_stops_at_a_bad_choice() {
    let outcome = |choices| play(&mut game_on(&[".*...*."]), &mut Scripted(choices));
    assert_eq!(outcome(vec![vec![(0, 3), (0, 4), (0, 6), (0, 1)]]), Ok(Status::Won));
    assert_eq!(outcome(vec![vec![(0, 3)], vec![(0, 1), (0, 6)]]), Ok(Status::Lost));
    assert_eq!(outcome(vec![vec![]]), Err(PlayError::NoChoice));
    assert_eq!(outcome(vec![vec![(0, 0)]]), Err(MoveError::AlreadyOpen(Cell::new(0, 0)).into()));
}

#[test]
fn an_engine_runs_on_the_clock_and_the_seeds_that_it_is_given() {
    let now = Arc::new(AtomicU64::new(5000));
    let clock = Arc::clone(&now);
    let mut engine = minewire::Engine::with_sources(move || clock.load(Ordering::Relaxed), || 77);
    engine.ask(r#"{"cmd":"new"}"#);
    engine.ask(r#"{"cmd":"open","row":0,"col":0}"#);
    now.store(5250, Ordering::Relaxed);
    let save = engine.ask(r#"{"cmd":"save"}"#).unwrap();
    assert!(save.contains(r#""seed":"77""#) && save.contains(r#""elapsed_ms":"250""#), "{save}");
}

#[test]
fn the_bare_library_needs_nothing_of_the_protocol_or_the_command_line() {
    let manifest = in_project("Cargo.toml");
    let tree = "tree --offline --no-default-features --edges normal --prefix none --manifest-path";
    let arguments: Vec<_> = tree.split(' ').chain(manifest.to_str()).collect();
    let output = String::from_utf8(run_program(env!("CARGO"), &arguments, "").stdout).unwrap();
    let used: Vec<_> = output.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(used.contains(&"rand"), "{output}");
    let heavy = "clap rayon indicatif tempfile walkdir shlex serde serde_json getrandom";
    assert_eq!(heavy.split(' ').find(|name| used.contains(name)), None);
}
