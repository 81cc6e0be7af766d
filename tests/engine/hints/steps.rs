//! The steps of a safe hint: each follows, none is spare, and a person can read them.

use minewire::deal::{Dealing, Preset};
use minewire::game::{Game, Move, Rules};
use minewire::solver::{Rule, Step};
use minewire::{Cell, Hint, Position, Solver};

use proptest::prelude::*;

use super::checker::*;
use crate::odds::small_positions;
use crate::support::seeded;

pub fn check(position: &Position, hint: &Hint) {
    check_sound(position, hint);
    check_no_spare_premise(position, hint);
    let uses_total = hint.steps.iter().any(|step| step.uses_total);
    // A total argument accounts for every proved mine, so that it starts from the mines left.
    assert!(uses_total || !has_spare_step(position, hint), "a spare step: {hint:?}");
}

fn checked_hint(rows: &[&str], mines: usize) -> Hint {
    let position = Position::from_rows(rows, mines).unwrap();
    let hint = Solver::new().hint(&position).unwrap().unwrap();
    check(&position, &hint);
    hint
}

fn texts(hint: &Hint) -> Vec<&str> {
    hint.steps.iter().map(|step| step.text.as_str()).collect()
}

#[test]
fn in_expert_games_every_step_follows_and_nearly_all_take_three_counts_or_fewer() {
    let (mut solver, mut sizes) = (Solver::new(), Vec::new());
    for seed in 0..30 {
        let recipe = Preset::Expert.recipe(Dealing::NoGuess).with_seed(seed);
        let mut game = Game::new(recipe, Rules::default());
        game.play(Move::open(recipe.best_start())).unwrap();
        while !game.is_over() {
            let hint = solver.hint(&game.position()).unwrap().unwrap();
            check(&game.position(), &hint);
            // Full counts are checked one at a time, however many a step holds.
            let size = |step: &Step| if step.rule == Rule::Full { 1 } else { step.counts.len() };
            sizes.extend(hint.steps.iter().map(size));
            game.play(Move::open(hint.cell)).unwrap();
        }
    }
    let large = sizes.iter().filter(|&&counts| counts > 3).count();
    assert!(0 < large && large * 100 <= sizes.len() * 3, "{large} of {}", sizes.len());
}

#[test]
fn known_patterns_are_named() {
    let cases: [(&[&str], _, _, _); 6] = [
        (&["####", "11##"], 3, "(the 1-1 pattern)", 2),
        (&["#####", "#123#"], 3, "(the 1-2 pattern)", 2),
        (&["###", "121"], 2, "A, B and C form the 1-2-1 pattern", 3),
        (&["#####", "#121#"], 2, "A, B and C form the 1-2-1 pattern", 3),
        (&["####", "1221"], 2, "A, B, C and D form the 1-2-2-1 pattern", 4),
        (&["#1", "#2", "#2", "#1"], 2, "A, B, C and D form the 1-2-2-1 pattern", 4),
    ];
    for (rows, mines, words, counts) in cases {
        let hint = checked_hint(rows, mines);
        assert_eq!((hint.steps.len(), hint.witnesses.len()), (1, counts), "{rows:?}");
        assert!(hint.steps[0].text.contains(words), "{rows:?}: {hint:?}");
    }
}

#[test]
fn a_mine_is_proved_before_it_is_used() {
    let hint = checked_hint(&["1#1#"], 1);
    let expected = [
        "A shows 1 and touches only 1 covered cell, so that is a mine.",
        "A already touches its 1 mine, so its other cell is safe.",
    ];
    assert_eq!(texts(&hint), expected);
    assert_eq!(hint.steps[0].mines, [Cell::new(0, 1)]);
}

#[test]
fn letters_follow_the_order_of_the_counts() {
    assert!(texts(&checked_hint(&["#####", "#123#"], 3))[0].starts_with("B needs 2 mines"));
    assert!(texts(&checked_hint(&["#####", "#321#"], 3))[0].starts_with("A needs 2 mines"));
}

#[test]
fn a_total_argument_says_how_many_mines_are_left_and_where() {
    let last = |rows, mines| checked_hint(rows, mines).steps.pop().unwrap().text;
    assert_eq!(last(&["1##"], 1), "No mine is left, so every other covered cell is safe.");
    assert_eq!(
        last(&["#1##"], 1),
        "1 mine is left, and A needs 1 mine, so every mine left is beside A, and the other cell \
         is safe."
    );
    assert_eq!(
        texts(&checked_hint(&["#1#1#"], 2))[0],
        "2 mines are left, and A needs 1 mine, which leaves 1, so the other cell is a mine."
    );
}

#[test]
fn a_total_argument_late_in_an_expert_game_rests_on_four_counts() {
    let rows = [
        "1112#201#100111001#212###1##20",
        "1#12#20111112#10012#12#323##30",
        "23221222102#3110001111111###20",
        "#2#102##212#20012210012234#310",
        "232102#4#1234222##3111##3#2100",
        "2#100223111###2#4#3#1123#33210",
        "#43211#1113353312121100112##10",
        "#3##21122#2#2#1000000011234310",
        "244#2112#22121100011112#3##100",
        "#3#211#211111011101#22#23#3211",
        "##210111012#112#10223#321111#2",
        "##22122212#322#2102#43#210012#",
        "#4#3#2##23#32#42103##32#222221",
        "#4#3234#22#22#3#113##444#2##10",
        "##212#322211112111#44###222221",
        "##102#21#1000000012#223210001#",
    ];
    let mut steps = checked_hint(&rows, 99).steps;
    let last = steps.pop().unwrap();
    assert!(steps.iter().all(|step| step.rule <= Rule::Overlap && !step.uses_total));
    assert_eq!(
        last.text,
        "5 mines are left, and A, B, C and D share no cell and need 5 more mines between them, so \
         every mine left is beside A, B, C or D, and the 3 other cells are safe."
    );
}

#[test]
fn a_total_argument_over_thousands_of_mines_takes_one_step_for_them_all() {
    let tile = ["111", "1#1", "111"].map(|row| row.repeat(100));
    let mut rows: Vec<_> = tile.iter().cycle().take(300).cloned().collect();
    // Three mines wall in the corner, which only the total can prove safe.
    for (row, start) in rows.iter_mut().zip(["##2", "##2", "221"]) {
        row.replace_range(..3, start);
    }
    let position = Position::from_rows(&rows, 10_002).unwrap();
    let mut hint = Solver::new().hint(&position).unwrap().unwrap();
    let last = hint.steps.pop().unwrap();
    assert_eq!((last.counts, last.uses_total, last.safe), (vec![], true, vec![Cell::new(0, 0)]));
    let steps: Vec<_> = hint.steps.iter().map(|step| (step.rule, step.mines.len())).collect();
    assert_eq!(steps, [(Rule::Full, 10_002)]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn steps_follow_whatever_the_budget(small in small_positions(13), budget in 0..3000_u64) {
        let mut solver = Solver::new();
        solver.set_budget(budget);
        if let Some(hint) = solver.hint(&small.position()).unwrap().filter(|hint| hint.risk == 0.0) {
            check_sound(&small.position(), &hint);
        }
    }
}
