//! Drawing layouts that fit a position, and the rules that spare or punish a guess.

use std::collections::HashMap;

use minewire::Solver;
use minewire::board::{Cell, Layout, Position, Size};
use minewire::deal::{Dealing, FirstClick, Preset, Recipe, fitting_layouts};
use minewire::game::{Action, Game, Guesses, Mark, Move, Rules, Status, Tile};
use minewire::review::{Grade, review};
use minewire::solver::SampleError;
use proptest::prelude::*;

use crate::difficulty::saved_and_loaded;
use crate::support::*;

const RULES: [Guesses; 3] = [Guesses::Fair, Guesses::Strict, Guesses::Kind];

type Mines = Vec<Cell>;

fn mines_of(layout: &Layout) -> Mines {
    layout.mine_cells().collect()
}

/// Every layout that fits, by trying each set of covered cells.
fn all_fitting(position: &Position) -> Vec<Mines> {
    let (size, covered) = (position.size(), position.covered_cells().collect::<Vec<_>>());
    let sets =
        (0..1u32 << covered.len()).filter(|set| set.count_ones() as usize == position.mines());
    let cells = |set: u32| {
        (0..).zip(&covered).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, &cell)| cell).collect()
    };
    let fits = |mines: &Mines| {
        let around = |cell| size.neighbours(cell).filter(|other| mines.contains(other)).count();
        size.cells()
            .all(|cell| position.count(cell).is_none_or(|count| around(cell) == usize::from(count)))
    };
    sets.map(cells).filter(fits).collect()
}

/// Checks that just the `expected` layouts are drawn, and that chi-squared is within five standard
/// deviations of what equal chances give.
#[track_caller]
fn assert_uniform(drawn: impl Iterator<Item = Mines>, expected: &[Mines]) {
    let mut seen: HashMap<_, _> = expected.iter().map(|mines| (mines, 0.0)).collect();
    drawn.for_each(|mines| *seen.get_mut(&mines).expect("a drawn layout fits") += 1.0);
    let (kinds, mean) = (seen.len() as f64, seen.values().sum::<f64>() / seen.len() as f64);
    let chi_squared: f64 = seen.values().map(|times| (times - mean).powi(2) / mean).sum();
    assert!(
        mean >= 10.0 && chi_squared < kinds + 5.0 * (2.0 * kinds).sqrt(),
        "{chi_squared} for {kinds} layouts, {mean} times each"
    );
}

#[test]
fn draws_are_uniform_over_the_layouts_that_fit() {
    let positions: [(&[&str], usize); 6] = [
        (&["###", "###"], 2),
        (&["1####", "#####", "####2"], 4),
        (&["#2#2##", "######", "1####1"], 4),
        (&["#1#1###1#1###1#1#"], 5),
        (&["##1#", "#3##", "##2#", "1###"], 4),
        (&["01#", "01#"], 1),
    ];
    for (rows, mines) in positions {
        let position = Position::from_rows(rows, mines).unwrap();
        let expected = all_fitting(&position);
        let drawn = fitting_layouts(&position, 1).unwrap().take(300 * expected.len());
        assert_uniform(drawn.map(|layout| mines_of(&layout)), &expected);
    }
}

#[test]
fn draws_on_a_large_board_fit_and_follow_the_odds() {
    // Past 1,000 unknown cells, layouts are counted in another kind of number.
    let recipe = Recipe::new(Size::new(40, 40).unwrap(), 330, FirstClick::Opening).unwrap();
    let mut game = Game::new(recipe, Rules::default());
    for cell in game.size().cells().skip(205).step_by(23) {
        if game.layout().is_none_or(|layout| !layout.is_mine(cell)) {
            _ = game.play(Move::open(cell));
        }
    }
    let position = game.position();
    let layouts: Vec<_> = fitting_layouts(&position, 2).unwrap().take(1000).collect();
    let analysis = Solver::new().analyze(&position).unwrap();
    assert!(analysis.is_exact() && position.covered_cells().count() > 1200);
    layouts.iter().for_each(|layout| assert_fits(layout, &position));
    for cell in position.covered_cells() {
        let share = layouts.iter().filter(|layout| layout.is_mine(cell)).count() as f64 / 1000.0;
        assert!((share - analysis.risk(cell)).abs() < 0.075, "{cell}");
    }
}

#[test]
fn a_position_that_nothing_fits_is_refused() {
    for (rows, mines) in [(["#3#"], 2), (["#1#"], 2), (["###"], 4)] {
        let position = Position::from_rows(&rows, mines).unwrap();
        assert_eq!(fitting_layouts(&position, 0).err(), Some(SampleError::Impossible));
    }
}

#[track_caller]
fn assert_fits(layout: &Layout, position: &Position) {
    assert_eq!(layout.mines(), position.mines());
    for cell in position.size().cells().filter(|&cell| position.count(cell).is_some()) {
        assert_eq!(layout.count(cell), position.count(cell), "{cell}");
    }
}

fn game_on(rows: &[impl AsRef<str>], guesses: Guesses) -> Game {
    Game::from_layout(Layout::from_rows(rows).unwrap(), Rules::default().with_guesses(guesses))
}

/// The cells that a move would open, apart from floods.
fn targets(game: &Game, mv: Move) -> Vec<Cell> {
    let can_open =
        |&cell: &Cell| matches!(game.tile(cell), Some(Tile::Covered(Mark::None | Mark::Question)));
    match mv.action {
        Action::Open => vec![mv.cell],
        Action::Chord => game.size().neighbours(mv.cell).filter(can_open).collect(),
        _ => Vec::new(),
    }
}

/// A move on the covered cell or the count that `pick` chooses.
fn some_move(game: &Game, kind: u8, pick: usize) -> Option<Move> {
    let position = game.position();
    let is_wanted = |&cell: &Cell| match kind {
        0..=2 => position.count(cell) > Some(0),
        3..=6 => {
            game.layout().is_some_and(|layout| !layout.is_mine(cell))
                && position.count(cell).is_none()
        }
        _ => position.count(cell).is_none(),
    };
    let cells: Vec<_> = game.size().cells().filter(is_wanted).collect();
    let cell = *cells.get(pick % cells.len().max(1))?;
    Some(match kind {
        0..=2 => Move::chord(cell),
        7..=10 => Move::mark(cell, Mark::Flag),
        11 => Move::mark(cell, Mark::None),
        _ => Move::open(cell),
    })
}

/// Generates steps, each a kind and a choice of cell. Kinds below 15 are moves for [`some_move`],
/// and the others are saves, restarts and undos.
fn steps(kinds: u8) -> impl Strategy<Value = Vec<(u8, usize)>> {
    prop::collection::vec((0..kinds, 0..1000usize), 0..50)
}

/// Whether `review` calls the last move of a game a needless guess.
fn ends_in_needless_guess(game: &Game) -> bool {
    let last = review(game).moves.pop().filter(|graded| graded.index + 1 == game.history().len());
    last.is_some_and(|graded| graded.grade == Grade::NeedlessGuess)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_guess_has_the_promised_outcome(rows in layouts(3, 5), guesses in prop::sample::select(&RULES[..]), steps in steps(15)) {
        let mut game = game_on(&rows, guesses);
        for (kind, pick) in steps {
            let Some(mv) = some_move(&game, kind, pick) else { continue };
            let (before, cells) = (game.clone(), targets(&game, mv));
            if game.play(mv).is_err() || cells.is_empty() {
                continue;
            }
            let (position, hits) = (before.position(), |mines: &Mines| cells.iter().any(|cell| mines.contains(cell)));
            let fitting = all_fitting(&position);
            let has_safe_cell = position.covered_cells().any(|cell| fitting.iter().all(|mines| !mines.contains(&cell)));
            let by_chance = hits(&mines_of(before.layout().unwrap()));
            let must_lose = match guesses {
                _ if fitting.iter().all(|mines| hits(mines) == by_chance) => by_chance,
                _ if !has_safe_cell || !ends_in_needless_guess(&game) => false,
                Guesses::Fair => by_chance,
                _ => guesses == Guesses::Strict,
            };
            prop_assert_eq!(game.status() == Status::Lost, must_lose);
            prop_assert!(fitting.contains(&mines_of(game.layout().unwrap())));
            prop_assert_eq!(game.layout() == before.layout(), must_lose == by_chance);
            if must_lose {
                game.undo();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_count_changes_through_play_undo_restarts_and_saves(
        seed in 0..1000u64,
        dealing in prop::sample::select(vec![FirstClick::Any.into(), FirstClick::Safe.into(), Dealing::NoGuess]),
        guesses in prop::sample::select(&RULES[..]),
        steps in steps(18),
    ) {
        let recipe = Recipe::new(Size::new(6, 7).unwrap(), 9, dealing).unwrap().with_seed(seed);
        let mut game = Game::new(recipe, Rules::default().with_guesses(guesses));
        let mut twin = game.clone();
        for (kind, pick) in steps {
            let before = game.clone();
            match (kind, some_move(&game, kind, pick)) {
                (15, _) => twin = saved_and_loaded(&twin),
                (16, _) if pick < 200 => [&mut game, &mut twin].into_iter().for_each(Game::restart),
                _ if kind > 15 || game.is_over() => {
                    prop_assert_eq!(game.undo(), twin.undo());
                    prop_assert!(game.layout().is_none() || game.layout() == before.layout());
                }
                (_, None) => {}
                (_, Some(mv)) => {
                    let outcome = game.play(mv);
                    prop_assert_eq!(&outcome, &twin.play(mv));
                    game.layout().inspect(|layout| assert_fits(layout, &before.position()));
                    if guesses == Guesses::Strict && outcome.is_ok() && before.status() == Status::Playing {
                        let is_certain_loss = review(&game).moves.last().is_some_and(|graded| graded.risk == 1.0);
                        prop_assert_eq!(game.status() == Status::Lost, is_certain_loss || ends_in_needless_guess(&game));
                    }
                }
            }
            prop_assert_eq!((game.layout(), game.board(), game.rules()), (twin.layout(), twin.board(), twin.rules()));
        }
    }
}

#[test]
fn a_guess_that_is_unavoidable_is_safe_though_other_cells_are() {
    // Nothing can ever decide between the two cells on the left, and the total proves the right safe.
    for (guesses, row) in
        [Guesses::Fair, Guesses::Strict].into_iter().flat_map(|rule| [(rule, 0), (rule, 1)])
    {
        let mut game = game_on(&["*...*.", "....*."], guesses);
        game.play(Move::open(Cell::new(0, 2))).unwrap();
        assert_eq!(Solver::new().analyze(&game.position()).unwrap().safe_cells().len(), 2);
        game.play(Move::open(Cell::new(row, 0))).unwrap();
        assert_eq!(game.status(), Status::Playing);
    }
}

/// On many seeds, opens the corner and then makes `moves`. For each game in which the corner shows
/// 1 and the last move drew a new layout, gives the mines beside the corner and the game.
fn redraws_at_a_corner(guesses: Guesses, moves: &[Move]) -> impl Iterator<Item = (Mines, Game)> {
    let recipe = Recipe::new(Size::new(2, 12).unwrap(), 5, FirstClick::Safe).unwrap();
    (0..12_000).filter_map(move |seed| {
        let (corner, (&last, earlier)) = (Cell::new(0, 0), moves.split_last()?);
        let mut game = Game::new(recipe.with_seed(seed), Rules::default().with_guesses(guesses));
        game.play(Move::open(corner)).ok().filter(|_| game.tile(corner) == Some(Tile::Open(1)))?;
        earlier.iter().try_for_each(|&mv| game.play(mv).map(drop)).ok()?;
        let before = game.layout()?.clone();
        game.play(last).ok()?;
        let layout = game.layout().filter(|&layout| *layout != before)?;
        Some((layout.mine_cells().filter(|cell| cell.col < 2).collect(), game))
    })
}

#[test]
fn a_redraw_is_uniform_among_the_layouts_with_the_promised_outcome() {
    let [right, below, across] = [(0, 1), (1, 0), (1, 1)].map(|(row, col)| Cell::new(row, col));
    let moves = [Move::open(across)];
    let spared = redraws_at_a_corner(Guesses::Fair, &moves).map(|(mines, _)| mines);
    assert_uniform(spared, &[vec![right], vec![below]]);

    // A 0 at the far end proves cells safe, which flags keep shut. The chord is then needless.
    let flags = [(1, 0), (0, 10), (1, 10), (1, 11)]
        .map(|(row, col)| Move::mark(Cell::new(row, col), Mark::Flag));
    let moves =
        [&flags[..], &[Move::open(Cell::new(0, 11)), Move::chord(Cell::new(0, 0))]].concat();
    let punished = redraws_at_a_corner(Guesses::Strict, &moves)
        .filter(|(_, game)| game.status() == Status::Lost);
    assert_uniform(punished.map(|(mines, _)| mines), &[vec![right], vec![across]]);
}

#[test]
fn flags_that_did_not_win_rule_a_layout_out() {
    let rules = Rules::default().with_win_by_flags(true).with_guesses(Guesses::Kind);
    let mut game = Game::from_layout(Layout::from_rows(&["*.."]).unwrap(), rules);
    let [left, middle, right] = [0, 1, 2].map(|col| Cell::new(0, col));
    for mv in [
        Move::open(middle),
        Move::mark(right, Mark::Flag),
        Move::mark(right, Mark::None),
        Move::open(left),
    ] {
        game.play(mv).unwrap();
    }
    assert_eq!(saved_and_loaded(&game).board(), ["@1#"]);
}

#[test]
fn the_solver_wins_every_game_under_each_rule() {
    let mut solver = Solver::new();
    for (guesses, seed) in RULES.into_iter().flat_map(|rule| (0..12).map(move |seed| (rule, seed)))
    {
        let recipe = Preset::Expert.recipe(FirstClick::Any).with_seed(seed);
        let mut game = Game::new(recipe, Rules::default().with_guesses(guesses));
        while !game.is_over() {
            let position = game.position();
            let mut cells = solver.analyze(&position).unwrap().safe_cells().to_vec();
            if cells.is_empty() {
                cells.push(solver.hint(&position).unwrap().unwrap().cell);
            }
            cells.into_iter().for_each(|cell| _ = game.play(Move::open(cell)));
        }
        assert_eq!(game.status(), Status::Won, "{guesses:?}, seed {seed}");
    }
}
