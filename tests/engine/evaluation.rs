//! Win chances: against brute force, consistent with each other, and the same on every run.

use std::collections::{BTreeMap, HashMap, HashSet};

use minewire::board::Size;
use minewire::deal::{Dealing, FirstClick, Preset, Recipe};
use minewire::game::{Game, Move, Rules};
use minewire::players::{
    LuckMeter, Player, SolverPlayer, evaluate_start, evaluate_start_cells, play,
};
use minewire::solver::{Basis, Effort, Evaluation};
use minewire::{Cell, Position, Solver};
use proptest::prelude::*;
use sha1::{Digest, Sha1};

use crate::odds::{Small, as_place, small_positions};
use crate::support::*;

const EFFORTS: [Effort; 2] = [Effort::Fast, Effort::Deep];

/// The wins of the best play, found by trying everything.
struct Perfect {
    around: Vec<u32>,
    known: HashMap<Vec<u32>, usize>,
}

impl Perfect {
    fn wins(&mut self, layouts: &[u32]) -> usize {
        if let Some(&wins) = self.known.get(layouts) {
            return wins;
        }
        let wins = (0..self.around.len())
            .filter_map(|bit| self.wins_after(layouts, bit))
            .fold(1, usize::max);
        self.known.insert(layouts.into(), wins);
        wins
    }

    /// `None` if opening that cell would change nothing.
    fn wins_after(&mut self, layouts: &[u32], bit: usize) -> Option<usize> {
        let mut by_count = BTreeMap::<_, Vec<_>>::new();
        for &laid in layouts.iter().filter(|&laid| laid >> bit & 1 == 0) {
            by_count.entry((laid & self.around[bit]).count_ones()).or_default().push(laid);
        }
        by_count.values().map(|part| (part.len() < layouts.len()).then(|| self.wins(part))).sum()
    }
}

/// The share of layouts that perfect play wins from the position, and after each covered cell.
fn brute_force(small: &Small, layouts: &[u32]) -> (f64, Vec<f64>) {
    let around = small.covered().into_iter().map(|cell| small.around(cell)).collect();
    let mut perfect = Perfect { around, known: HashMap::new() };
    let wins = perfect.wins(layouts);
    let after =
        (0..small.covered().len()).map(|bit| perfect.wins_after(layouts, bit).unwrap_or(wins));
    let share = |wins: usize| wins as f64 / layouts.len() as f64;
    (share(wins), after.map(share).collect())
}

fn rate_all(solver: &mut Solver, position: &Position) -> Evaluation {
    solver.evaluate_cells(position, &Vec::from_iter(position.covered_cells())).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn searched_chances_are_those_of_perfect_play(small in small_positions(11)) {
        let layouts = small.layouts();
        prop_assume!(layouts.len() <= 130);
        let (position, cells) = brute_force(&small, &layouts);
        let evaluation = rate_all(&mut Solver::new(), &small.position());
        assert_eq!((evaluation.basis, evaluation.win_chance), (Basis::Search, position));
        assert_eq!(evaluation.moves.len(), cells.len());
        let truth = |cell| cells[small.covered().iter().position(|&other| other == as_place(cell)).unwrap()];
        for rated in evaluation.moves {
            assert!((rated.win_chance - truth(rated.cell)).abs() < 1e-12, "{rated:?}");
        }
        let hint = Solver::new().hint(&small.position()).unwrap();
        assert!(hint.is_none_or(|hint| truth(hint.cell) == position));
    }
}

#[test]
fn a_searched_start_allows_for_the_first_click_rule() {
    let blank = Small { rows: vec!["####".into(); 2], mines: 2 };
    for (bit, (row, col)) in blank.covered().into_iter().enumerate() {
        let (own, around) = (1 << bit, blank.around((row, col)));
        for (rule, kept_clear) in
            [(FirstClick::Any, 0), (FirstClick::Safe, own), (FirstClick::Opening, own | around)]
        {
            let layouts: Vec<_> =
                blank.layouts().into_iter().filter(|laid| laid & kept_clear == 0).collect();
            let game = Game::new(
                Recipe::new(Size::new(2, 4).unwrap(), 2, rule).unwrap(),
                Rules::default(),
            );
            let found = evaluate_start_cells(
                &mut Solver::new(),
                &game,
                &[Cell::new(row as u16, col as u16)],
            );
            // A start that beats the engine's own is capped, and then the numbers are not called exact.
            let wanted = brute_force(&blank, &layouts).1[bit];
            assert!((found.moves[0].win_chance - wanted.min(found.win_chance)).abs() < 1e-12);
            assert_eq!(found.basis == Basis::Search, wanted < found.win_chance + 1e-12);
        }
    }
}

#[test]
fn a_start_has_about_the_chance_that_self_play_measures() {
    let rates = [
        (Preset::Beginner, 0.918, 0.972),
        (Preset::Intermediate, 0.782, 0.891),
        (Preset::Expert, 0.411, 0.542),
    ];
    for (preset, safe, opening) in rates {
        for (dealing, rate) in [
            (FirstClick::Safe.into(), safe),
            (FirstClick::Opening.into(), opening),
            (Dealing::NoGuess, 1.0),
        ] {
            let recipe = preset.recipe(dealing);
            let start = evaluate_start(&mut Solver::new(), &Game::new(recipe, Rules::default()), 3);
            assert!((start.win_chance - rate).abs() < 0.012, "{recipe:?} has {}", start.win_chance);
            assert_eq!((start.moves.len(), start.moves[0].cell), (3, recipe.best_start()));
        }
    }
}

/// Plays as the engine does, and keeps the position at each guess and at a few safe moves.
struct Recorder {
    engine: SolverPlayer,
    positions: Vec<Position>,
    moves: usize,
}

impl Player for Recorder {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        self.moves += 1;
        if self.moves.is_multiple_of(150)
            || Solver::new().analyze(position).unwrap().safe_cells().is_empty()
        {
            self.positions.push(position.clone());
        }
        self.engine.begin(position);
        self.engine.choose(position)
    }
}

fn expert_positions(games: u64) -> Vec<Position> {
    let mut recorder = Recorder { engine: SolverPlayer::new(), positions: Vec::new(), moves: 0 };
    for seed in 0..games {
        let recipe = Preset::Expert.recipe(FirstClick::Safe).with_seed(seed);
        play(&mut Game::new(recipe, Rules::default()), &mut recorder).unwrap();
    }
    recorder.positions
}

#[test]
fn the_top_moves_are_the_best_of_all_and_begin_with_the_hint() {
    let mut solver = Solver::new();
    for position in expert_positions(8) {
        let (top, all) = (solver.evaluate(&position, 5).unwrap(), rate_all(&mut solver, &position));
        let hint = solver.hint(&position).unwrap().unwrap();
        assert_eq!((top.moves[0].cell, top.moves[0].win_chance), (hint.cell, top.win_chance));
        assert_eq!(hint.win_chance, (hint.risk > 0.0).then_some(top.win_chance));
        assert_ne!(all.basis, Basis::Rough);
        for (listed, ranked) in top.moves.iter().zip(&all.moves) {
            assert!(listed.win_chance == ranked.win_chance && all.moves.contains(listed));
        }
        for rated in &all.moves {
            assert!(
                (0.0..=top.win_chance.min(1.0 - rated.risk + 1e-12)).contains(&rated.win_chance)
            );
            assert!(rated.risk > 0.0 || rated.win_chance == top.win_chance);
        }
        let middling = all.moves[all.moves.len() / 3];
        assert_eq!(
            Solver::new().evaluate_cells(&position, &[middling.cell]).unwrap().moves,
            [middling]
        );
    }
}

#[test]
fn finding_a_long_proof_for_the_first_move_leaves_the_chance_as_it_is() {
    let mut rows = ["#########"; 9];
    (rows[0], rows[1]) = ("01#######", "12#######");
    let position = Position::from_rows(&rows, 10).unwrap();
    let mut solver = Solver::new();
    let steps = solver.hint(&position).unwrap().unwrap().steps;
    assert!(steps.iter().any(|step| step.counts.len() > 2));
    let unlisted = solver.evaluate(&position, 0).unwrap();
    assert_eq!(solver.evaluate(&position, 1).unwrap().win_chance, unlisted.win_chance);
}

#[test]
fn a_small_budget_gives_the_same_numbers_or_rough_ones() {
    let (mut solver, mut rough) = (Solver::new(), 0);
    for position in expert_positions(3) {
        let full = Solver::new().evaluate(&position, 3).unwrap();
        for steps in [0, 300, 10_000, 300_000] {
            solver.set_budget(steps);
            let found = solver.evaluate(&position, 3).unwrap();
            assert!(found.basis == Basis::Rough || found == full);
            assert!(
                found
                    .moves
                    .iter()
                    .all(|rated| (0.0..=found.win_chance).contains(&rated.win_chance))
            );
            assert_eq!(found.moves[0].cell, solver.hint(&position).unwrap().unwrap().cell);
            rough += usize::from(found.basis == Basis::Rough);
        }
    }
    assert!(rough > 0);
}

fn first_position(rows: usize, cols: usize, mines: usize) -> Position {
    let recipe = Recipe::new(Size::new(rows, cols).unwrap(), mines, FirstClick::Safe).unwrap();
    let mut game = Game::new(recipe.with_seed(1), Rules::default());
    game.play(Move::open(Cell::new(0, 0))).unwrap();
    game.position()
}

#[test]
fn a_board_outside_the_measured_range_is_rough() {
    let cases = [
        ((40, 40, 400), Basis::Model),
        ((41, 40, 300), Basis::Rough),
        ((16, 16, 70), Basis::Rough),
        ((1, 200, 30), Basis::Rough),
    ];
    for ((rows, cols, mines), basis) in cases {
        let evaluation = Solver::new().evaluate(&first_position(rows, cols, mines), 2).unwrap();
        assert_eq!((evaluation.basis, evaluation.exact, evaluation.moves.len()), (basis, true, 2));
    }
}

#[test]
fn a_fifty_fifty_loses_nothing_while_safe_cells_remain() {
    // Two mines in the third column wall in the top left pair.
    let rows = ["###2", "13#2", "0111", "0000", "####"].map(|start| format!("{start:#<20}"));
    let position = Position::from_rows(&rows, 12).unwrap();
    let evaluation = Solver::new().evaluate_cells(&position, &[Cell::new(0, 1)]).unwrap();
    assert_eq!((evaluation.basis, evaluation.moves[0].risk), (Basis::Model, 0.5));
    assert!(
        evaluation.moves[0].win_chance == evaluation.win_chance && evaluation.win_chance <= 0.5
    );
}

#[test]
fn cells_that_cannot_be_opened_are_left_out() {
    let position = Position::from_rows(&["1#", "##"], 1).unwrap();
    let cells =
        [Cell::new(0, 0), Cell::new(1, 1), Cell::new(0, 2), Cell::new(900, 0), Cell::new(1, 1)];
    let moves = Solver::new().evaluate_cells(&position, &cells).unwrap().moves;
    assert_eq!(Vec::from_iter(moves.iter().map(|rated| rated.cell)), [Cell::new(1, 1)]);
}

/// Returns a fixed set of expert guesses, from all phases of a game.
fn fixed_guesses() -> impl Iterator<Item = Position> {
    let lines = include_str!("../fixtures/signature-positions.txt").lines();
    lines.map(|line| Position::from_rows(&Vec::from_iter(line.split('/')), 99).unwrap())
}

/// One hash of the best moves and their win chances over a fixed set of positions. Every platform
/// must give it, and it changes only when the engine's play does.
#[test]
fn the_signature_of_play_is_pinned() {
    let (mut solver, mut hash) = (Solver::new(), Sha1::new());
    for (position, effort) in fixed_guesses().flat_map(|it| EFFORTS.map(|e| (it.clone(), e))) {
        solver.set_effort(effort);
        for rated in solver.evaluate(&position, 3).unwrap().moves {
            hash.update(format!("{} {:?}\n", rated.cell, rated.win_chance));
        }
    }
    assert_eq!(hex::encode(&hash.finalize()[..4]), "85fa5923");
}

#[test]
fn a_deep_look_keeps_to_its_budget_and_agrees_with_its_own_hint() {
    let (mut solver, mut differing) = (Solver::new(), 0);
    solver.set_effort(Effort::Deep);
    for position in expert_positions(8).into_iter().chain(fixed_guesses().step_by(3)) {
        let (deep, hint) =
            (solver.evaluate(&position, 3).unwrap(), solver.hint(&position).unwrap());
        let fast = Solver::new().evaluate(&position, 3).unwrap();
        assert_eq!((deep.basis, deep.moves[0].cell), (fast.basis, hint.unwrap().cell));
        assert!((deep.win_chance - fast.win_chance).abs() < 0.1);
        differing += usize::from(deep != fast);
    }
    assert!(differing > 0);
}

/// Opens the first covered cell that is not a proved mine, with no care for safer ones.
struct Careless;

impl Player for Careless {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        let analysis = Solver::new().analyze(position).unwrap();
        position
            .covered_cells()
            .filter(|cell| !analysis.mine_cells().contains(cell))
            .take(2)
            .collect()
    }
}

/// Opens the first covered cell, even if it is a proved mine.
struct Blind;

impl Player for Blind {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        position.covered_cells().take(1).collect()
    }
}

/// One seed for each layout that the recipe can deal.
fn a_seed_for_every_layout(recipe: Recipe, layouts: usize) -> Vec<u64> {
    let mut seen = HashSet::new();
    let is_new = |&seed: &u64| {
        seen.insert(recipe.with_seed(seed).deal(recipe.best_start()).unwrap().solution())
    };
    (0..).filter(is_new).take(layouts).collect()
}

/// Over all layouts, each played once, the luck cancels exactly. The larger boards are judged by
/// the net, and the smaller ones are searched.
#[test]
fn luck_has_a_mean_of_zero_for_any_player() {
    let cases = [
        ((3, 4, 3), FirstClick::Any, 220),
        ((3, 4, 3), FirstClick::Safe, 165),
        ((4, 5, 2), FirstClick::Opening, 55),
        ((3, 23, 1), FirstClick::Safe, 68),
        ((1, 80, 1), FirstClick::Any, 80),
        ((1, 68, 2), FirstClick::Any, 2278),
    ];
    for ((rows, cols, mines), rule, layouts) in cases {
        let recipe = Recipe::new(Size::new(rows, cols).unwrap(), mines, rule).unwrap();
        let seeds = a_seed_for_every_layout(recipe, layouts);
        let mut meter = LuckMeter::new();
        for player in [&mut SolverPlayer::new() as &mut dyn Player, &mut Careless, &mut Blind] {
            let game = |&seed| Game::new(recipe.with_seed(seed), Rules::default());
            let luck: Vec<_> = seeds
                .iter()
                .map(|seed| meter.play(&mut game(seed), player).unwrap().luck)
                .collect();
            assert!(luck.iter().sum::<f64>().abs() < 1e-9, "{recipe:?}");
            assert!(luck.iter().any(|luck| *luck != 0.0), "{recipe:?}");
        }
    }
}

#[test]
fn selfplay_reports_a_narrower_adjusted_rate_whatever_the_threads() {
    let report = |threads| {
        let command = format!("selfplay --games 300 --seed 0 --threads {threads} --json");
        run_json(&words(&command), "").remove(0)
    };
    let (one, three) = (report("1"), report("3"));
    assert_eq!(one["adjusted_interval"], three["adjusted_interval"]);
    let [low, high] = [0, 1].map(|end| one["adjusted_interval"][end].as_f64().unwrap());
    let plain_width = one["interval"][1].as_f64().unwrap() - one["interval"][0].as_f64().unwrap();
    assert!((low..high).contains(&0.917) && high - low < plain_width);
    assert!((low..high).contains(&one["adjusted_win_rate"].as_f64().unwrap()));
}
