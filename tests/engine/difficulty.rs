//! Rating a layout, dealing one of a level, puzzles, and the promise that a board needs no guess.

use std::collections::{BTreeMap, BTreeSet};

use minewire::Solver;
use minewire::board::{Cell, Layout, Position, Size};
use minewire::deal::{
    DealError, Dealing, Difficulty, FirstClick, Level, Preset, Recipe, RecipeError, Rounds,
    puzzles, rate,
};
use minewire::formats::{self, Format, ReadOptions};
use minewire::game::{Game, Move, PromiseError, Rules, Status};

use crate::support::*;

fn recipe((rows, cols, mines): (usize, usize, usize), dealing: impl Into<Dealing>) -> Recipe {
    Recipe::new(Size::new(rows, cols).unwrap(), mines, dealing).unwrap()
}

/// Each row of the table: its layout, start, difficulty and rounds.
fn table() -> impl Iterator<Item = (Layout, Cell, &'static str, Rounds)> {
    include_str!("../fixtures/levels.tsv").lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let [medium, hard, evil] = [1, 2, 3].map(|field| fields[field].parse().unwrap());
        let (row, col) = fields[4].split_once(',').unwrap();
        let layout = Layout::from_rows(&fields[5].split('/').collect::<Vec<_>>()).unwrap();
        let start = Cell::new(row.parse().unwrap(), col.parse().unwrap());
        (layout, start, fields[0], Rounds { medium, hard, evil })
    })
}

#[test]
fn every_row_of_the_table_holds() {
    assert_eq!(table().count(), 64);
    for (layout, start, difficulty, rounds) in table() {
        let rating = rate(&layout, start);
        assert_eq!(
            (&*rating.difficulty.to_string(), rating.rounds, rating.exact),
            (difficulty, rounds, true)
        );
    }
}

/// So many mines lie among these cells, which have one bit each.
type Clue = (u64, u32);

/// The cells that are a mine in some way of meeting the clues, and those that are safe in some way.
fn ways(clues: &[Clue], undecided: u64, mines: u64, safe: u64) -> (u64, u64) {
    let can_meet = |&(cells, need): &Clue| {
        ((cells & mines).count_ones()..=(cells & !safe).count_ones()).contains(&need)
    };
    if !clues.iter().all(can_meet) {
        return (0, 0);
    } else if undecided == 0 {
        return (mines, safe);
    }
    let cell = 1 << undecided.trailing_zeros();
    let with = ways(clues, undecided ^ cell, mines | cell, safe);
    let without = ways(clues, undecided ^ cell, mines, safe | cell);
    (with.0 | without.0, with.1 | without.1)
}

/// The cells that any `most` of the clues prove, together with those that are chosen already.
fn proved(clues: &[Clue], most: usize, chosen: &[Clue]) -> u64 {
    if most == 0 || most >= clues.len() {
        let chosen = [chosen, &clues[..most.min(clues.len())]].concat();
        let (mine, safe) = ways(&chosen, chosen.iter().fold(0, |all, clue| all | clue.0), 0, 0);
        return mine ^ safe;
    }
    proved(&clues[1..], most - 1, &[chosen, &clues[..1]].concat())
        | proved(&clues[1..], most, chosen)
}

/// The definition in docs/difficulty.md, word for word, for a board of at most 64 cells.
fn naive_rating(layout: &Layout, start: Cell) -> (Difficulty, Rounds) {
    let size = layout.size();
    let bit = |cell: Cell| 1u64 << (usize::from(cell.row) * size.cols() + usize::from(cell.col));
    let mines: u64 = layout.mine_cells().map(bit).sum();
    let mut unknown = size.cells().map(bit).sum::<u64>() ^ bit(start);
    let mut rounds = [0; 4];
    let mut is_stuck = false;
    while unknown & !mines != 0 && !is_stuck {
        let open = size.cells().filter(|&cell| bit(cell) & (unknown | mines) == 0);
        let sets = open.map(|cell| size.neighbours(cell).map(bit).sum::<u64>() & unknown);
        let sets: BTreeSet<_> = sets.chain([unknown]).filter(|&cells| cells != 0).collect();
        let clues: Vec<_> =
            sets.iter().map(|&cells| (cells, (cells & mines).count_ones())).collect();
        let mut levels =
            [1, 2, 3, usize::MAX].into_iter().map(|most| proved(&clues, most, &[])).enumerate();
        match levels.find(|&(_, cells)| cells != 0) {
            Some((level, cells)) => (rounds[level], unknown) = (rounds[level] + 1, unknown ^ cells),
            None => is_stuck = true,
        }
    }
    let highest = Level::ALL[rounds.iter().rposition(|&count| count > 0).unwrap_or(0)];
    let [_, medium, hard, evil] = rounds;
    (if is_stuck { Difficulty::Guess } else { highest.into() }, Rounds { medium, hard, evil })
}

#[test]
fn a_naive_rater_agrees_on_small_boards() {
    let mut seen = BTreeMap::<Difficulty, usize>::new();
    let mut compare = |layout: Layout, start| {
        let rating = rate(&layout, start);
        assert_eq!(
            (rating.difficulty, rating.rounds),
            naive_rating(&layout, start),
            "{:?}",
            layout.solution()
        );
        *seen.entry(rating.difficulty).or_default() += 1;
    };
    for board @ (rows, cols, _) in
        [(4, 5, 4), (4, 5, 6), (3, 7, 5), (2, 9, 4), (9, 2, 5), (1, 12, 3), (12, 1, 4), (4, 4, 7)]
    {
        for seed in 0..250 {
            let start = Cell::new((seed % rows) as u16, (seed / 7 % cols) as u16);
            let rule = if seed % 5 == 0 { FirstClick::Safe } else { FirstClick::Opening };
            compare(recipe(board, rule).with_seed(seed as u64).deal(start).unwrap(), start);
        }
    }
    // Hard and evil boards are rare, so some are searched for.
    for (seed, level) in (0..60).zip([Level::Hard, Level::Evil].into_iter().cycle()) {
        let wanted = recipe((5, 5, 6), Dealing::NoGuess).with_difficulty(level, 1).unwrap();
        compare(wanted.with_seed(seed).deal(Cell::new(1, 1)).unwrap(), Cell::new(1, 1));
    }
    assert!(seen.len() == 5 && seen.values().all(|&boards| boards >= 30), "{seen:?}");
}

#[test]
fn a_start_that_is_not_safe_is_a_guess() {
    let layout = Layout::from_rows(&["*.."]).unwrap();
    for start in [Cell::new(0, 0), Cell::new(1, 0)] {
        assert_eq!(rate(&layout, start).difficulty, Difficulty::Guess);
        assert_eq!(puzzles(&layout, start), []);
    }
}

#[test]
fn a_dealt_board_has_its_level_and_its_rounds() {
    let boards = [(9, 9, 10), (16, 16, 40), (16, 30, 99), (20, 30, 130), (8, 8, 10), (30, 30, 160)];
    for (board, level) in
        boards.into_iter().flat_map(|board| Level::ALL.map(|level| (board, level)))
    {
        let plain = recipe(board, Dealing::NoGuess);
        let min_rounds = level.usual_rounds(plain.size(), plain.mines());
        for seed in 0..3 {
            let start = Cell::new(3 * seed, 2 * seed);
            let wanted = plain.with_difficulty(level, min_rounds).unwrap().with_seed(seed.into());
            let layout = wanted.deal(start).unwrap();
            let rating = rate(&layout, start);
            assert_eq!(
                (rating.difficulty, layout.mines(), layout.count(start)),
                (level.into(), board.2, Some(0))
            );
            assert!(level == Level::Easy || rating.rounds.of(level) >= min_rounds, "{wanted:?}");
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_says_what_to_change() {
    let deal = |board, level, min_rounds| {
        let wanted = recipe(board, Dealing::NoGuess).with_difficulty(level, min_rounds).unwrap();
        wanted.deal(wanted.best_start()).unwrap_err()
    };
    let error = deal((5, 5, 5), Level::Evil, 3);
    assert_eq!(error, DealError::LevelNotFound { level: Level::Evil, min_rounds: 3 });
    assert!(
        error.to_string().starts_with("no board with 3 evil rounds was found: try fewer rounds")
    );

    let beginner = Preset::Beginner.recipe(FirstClick::Safe);
    assert_eq!(beginner.with_difficulty(Level::Easy, 2), Err(RecipeError::EasyHasNoRounds));
    assert_eq!(beginner.with_difficulty(Level::Hard, 0), Err(RecipeError::NoRounds));
    let crowded = recipe((4, 4, 12), FirstClick::Safe).with_difficulty(Level::Easy, 1);
    assert!(matches!(crowded, Err(RecipeError::TooManyMines { most: 7, .. })));
}

#[test]
fn each_round_is_a_puzzle_with_its_whole_answer() {
    for (layout, start, _, rounds) in table() {
        let puzzles = puzzles(&layout, start);
        for level in Level::ALL {
            let of_level = puzzles.iter().filter(|puzzle| puzzle.difficulty == level);
            assert_eq!(of_level.count(), rounds.of(level) as usize);
        }
        for puzzle in puzzles {
            let position = Position::from_rows(&puzzle.board, puzzle.mines).unwrap();
            let analysis = Solver::new().analyze(&position).unwrap();
            let is_flag = |cell: &Cell| {
                puzzle.board[usize::from(cell.row)].as_bytes()[usize::from(cell.col)] == b'F'
            };
            let mut mines: Vec<_> = position.covered_cells().filter(is_flag).collect();
            mines.extend(&puzzle.mine_cells);
            mines.sort();
            assert_eq!(
                (&puzzle.safe_cells[..], &mines[..]),
                (analysis.safe_cells(), analysis.mine_cells())
            );
            assert!(puzzle.safe_cells.len() + puzzle.mine_cells.len() > 0);
        }
    }
}

pub fn saved_and_loaded(game: &Game) -> Game {
    let save = formats::write(game, Format::Save).unwrap();
    formats::read(&save, &ReadOptions::default()).unwrap().into_game().unwrap()
}

#[test]
fn a_promise_is_checked_and_survives_a_save_a_copy_and_a_restart() {
    for (layout, start, difficulty, _) in table() {
        let mut game = Game::from_layout(layout, Rules::default());
        let promised = game.promise_no_guess(start);
        if difficulty == "guess" {
            assert_eq!((promised, game.no_guess()), (Err(PromiseError::NeedsGuess(start)), false));
            continue;
        }
        game.play(Move::open(start)).unwrap();
        for mut game in [saved_and_loaded(&game), game.after(0).unwrap(), game] {
            game.restart();
            assert_eq!((game.no_guess(), game.start()), (true, Some(start)));
            assert_eq!(game.level().unwrap().to_string(), difficulty);
        }
    }
}

#[test]
fn a_level_survives_a_save_before_the_deal_and_after_a_restart() {
    let wanted =
        Preset::Intermediate.recipe(Dealing::NoGuess).with_difficulty(Level::Hard, 2).unwrap();
    let mut game = saved_and_loaded(&Game::new(wanted.with_seed(5), Rules::default()));
    assert_eq!((game.recipe(), game.rate()), (Some(&wanted.with_seed(5)), None));
    game.play(Move::open(Cell::new(8, 8))).unwrap();
    game = saved_and_loaded(&game);
    game.restart();
    game = saved_and_loaded(&game);
    assert_eq!((game.level(), game.status()), (Some(Level::Hard), Status::Playing));
    assert!(game.rate().unwrap().rounds.hard >= 2);
}

#[test]
fn generate_and_rate_agree_on_the_command_line() {
    let flags = "generate --preset intermediate --difficulty evil --min-rounds 2 --seed 4";
    let report = &run_json(&words(&format!("{flags} --json --puzzles")), "")[0];
    let lines = run_json(&words(&format!("{flags} --puzzles")), "");
    let grid = run(&words(flags), "").1;
    let rated = &run_json(&words("rate - --json --puzzles"), &grid)[0];
    for field in ["start", "difficulty", "rounds", "exact", "puzzles"] {
        assert_eq!(report[field], rated[field], "{field}");
    }
    assert_eq!(
        (&report["difficulty"], lines.len()),
        (&"evil".into(), items(&report["puzzles"]).len())
    );
    assert_eq!(
        (&lines[0]["seed"], &lines[0]["board"]),
        (&4.into(), &report["puzzles"][0]["board"])
    );
}

#[test]
fn rate_speaks_of_each_file_and_asks_for_a_start() {
    let layout = ".*.*.\n.....\n.....\n";
    assert_eq!(
        run(&words("rate - --start 2,0"), layout),
        (0, "Medium from row 2, col 0: 1 medium round.\n".into())
    );
    for (flags, cause) in
        [("rate -", "add --start ROW,COL"), ("rate - --start 3,0", "is off a 3x5 board")]
    {
        let (status, output) = run(&words(flags), layout);
        assert!(status == 1 && output.contains(cause), "{output}");
    }
    let (status, output) = run(&words("rate no-such-file 4x3:0,2,u401"), "");
    assert!(
        status == 1 && output.starts_with("4x3:0,2,u401: ") && output.contains("no-such-file"),
        "{output}"
    );
}

#[test]
fn a_generated_json_line_is_read_back_as_a_no_guess_board() {
    let (_, line) = run(&words("generate --no-guess --json --seed 1"), "");
    assert_eq!(Client::frozen().import(line)["no_guess"], true);
}
