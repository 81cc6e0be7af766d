//! A replay keeps its mode, and Metasweeper's modes map to the guess rules and to no-guess boards.

use minewire::deal::{Dealing, Preset};
use minewire::formats::{self, Content, Format, ReadOptions};
use minewire::game::{Game, Guesses, Move, Rules, Status};
use minewire::replay::{Header, Mode};

use super::builders::{GAME, evf};

fn read(file: &[u8]) -> Content {
    formats::read(file, &ReadOptions::default()).unwrap()
}

fn game_in(file: &[u8]) -> Game {
    read(file).into_game().unwrap()
}

#[test]
fn a_cheat_stays_one_in_every_conversion() {
    let files: [&[u8]; 2] = [
        include_bytes!("../../fixtures/replays/mode-2.evf"),
        include_bytes!("../../fixtures/rawvf/mode-cheat.rawvf"),
    ];
    for file in files {
        for format in [Format::Evf, Format::Rawvf, Format::Save] {
            let game = game_in(&formats::write(&game_in(file), format).unwrap());
            assert_eq!(Header::of(&game).unwrap().mode, Some(Mode::Cheat), "{format}");
        }
    }
}

#[test]
fn each_rule_and_promise_is_written_as_its_mode_and_read_back() {
    let modes = [
        (Guesses::Chance, true, 5),
        (Guesses::Strict, true, 6),
        (Guesses::Strict, false, 7),
        (Guesses::Fair, false, 8),
        (Guesses::Kind, true, 9),
        (Guesses::Kind, false, 10),
        (Guesses::Chance, false, 0),
    ];
    for (guesses, no_guess, code) in modes {
        let dealing = if no_guess {
            Dealing::NoGuess
        } else {
            Dealing::Uniform(minewire::deal::FirstClick::Safe)
        };
        let recipe = Preset::Beginner.recipe(dealing).with_seed(3);
        let mut game = Game::new(recipe, Rules::default().with_guesses(guesses));
        for cell in [recipe.best_start()].into_iter().chain(game.size().cells().step_by(7)) {
            game.play(Move::open(cell)).ok();
        }
        assert_eq!(formats::write(&game, Format::Evf).unwrap()[9], code);
        for format in [Format::Evf, Format::Rawvf] {
            let copy = game_in(&formats::write(&game, format).unwrap());
            assert_eq!((copy.rules().guesses, copy.no_guess()), (guesses, no_guess), "{code}");
            assert_eq!((copy.layout(), copy.board()), (game.layout(), game.board()), "{code}");
        }
    }
}

#[test]
fn a_promise_that_the_board_does_not_keep_is_dropped_with_a_note() {
    assert!(game_in(&evf(4, 5, &GAME)).no_guess());
    let content = read(b"Mode: NG\nBoard:\n0*\n00\nEvents:\n0.0 lc (8 8)\n0.0 lr (8 8)\n");
    assert!(content.notes()[1].contains("read as an ordinary one"), "{:?}", content.notes());
    assert!(!content.into_game().unwrap().no_guess());
}

#[test]
fn the_mine_that_punishes_a_guess_is_not_counted() {
    let content = read(include_bytes!("../../fixtures/replays/mode-6-loss.evf"));
    assert!(content.notes()[0].starts_with("The file has 11 mines, of which one was added"));
    let converted = read(&content.convert(Format::Evf).unwrap());
    assert!(converted.notes().is_empty());
    for game in [content, converted].map(|content| content.into_game().unwrap()) {
        assert_eq!((game.mines(), game.status(), game.history().len()), (10, Status::Lost, 2));
        assert_eq!((game.rules().guesses, game.no_guess()), (Guesses::Strict, true));
    }
}
