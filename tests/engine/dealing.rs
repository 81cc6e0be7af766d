//! Where the mines go: uniformly, as the reference says, and for no-guess boards solvably.

use std::collections::HashMap;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::support::*;

fn dealt(new: Value, start: Place) -> Client {
    let mut client = Client::with(new);
    client.at("open", start);
    client
}

#[test]
fn every_allowed_layout_is_equally_likely() {
    // The bounds are chi-squared's 99.99th percentiles for one less than that many layouts.
    for (rule, layouts, bound) in [("any", 28, 63.2), ("safe", 21, 52.4), ("opening", 6, 25.7)] {
        let mut seen = HashMap::<String, f64>::new();
        for seed in 0..300 * layouts {
            let new =
                json!({ "rows": 2, "cols": 4, "mines": 2, "first_click": rule, "seed": seed });
            *seen.entry(dealt(new, (0, 0)).export("grid")).or_default() += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|times| (times - 300.0).powi(2) / 300.0).sum();
        assert_eq!(seen.len(), layouts);
        assert!(chi_squared < bound, "{rule}: {chi_squared}");
    }
}

/// The steps under "Seeds" in protocol/README.md, word for word: one layout after another.
fn documented_layouts(
    seed: u64,
    (rows, cols, mines): (usize, usize, usize),
    start: Place,
) -> impl Iterator<Item = Vec<String>> {
    let mut words =
        ChaCha8Rng::from_seed(std::array::from_fn(|i| *seed.to_le_bytes().get(i).unwrap_or(&0)));
    std::iter::repeat_with(move || {
        let mut cells: Vec<_> =
            all_places(rows, cols).filter(|&cell| cell != start && !touch(cell, start)).collect();
        for i in 0..mines {
            let n = (cells.len() - i) as u64;
            let word = std::iter::repeat_with(|| u64::from(words.next_u32()))
                .find(|&word| word < (1 << 32) - (1 << 32) % n);
            cells.swap(i, i + (word.unwrap() % n) as usize);
        }
        let symbol = |cell| if cells[..mines].contains(&cell) { '*' } else { '.' };
        (0..rows).map(|row| (0..cols).map(|col| symbol((row, col))).collect()).collect()
    })
}

#[test]
fn a_seed_becomes_the_board_that_the_reference_describes() {
    for seed in [0, 1, 1 << 40, (1 << 53) - 1] {
        let mut client =
            dealt(json!({ "preset": "expert", "first_click": "opening", "seed": seed }), (5, 29));
        let expected = documented_layouts(seed, (16, 30, 99), (5, 29)).next().unwrap();
        assert_eq!(client.export("grid"), expected.join("\n") + "\n");
    }
}

#[test]
fn a_presets_no_guess_board_is_the_first_that_proofs_clear() {
    for (preset, board) in
        [("beginner", (9, 9, 10)), ("intermediate", (16, 16, 40)), ("expert", (16, 30, 99))]
    {
        for seed in 0..15 {
            let is_cleared = |layout: &Vec<String>| {
                dealt(json!({ "layout": layout }), (3, 3)).open_proved_cells() == "won"
            };
            let expected = documented_layouts(seed, board, (3, 3)).find(is_cleared).unwrap();
            let mut client =
                dealt(json!({ "preset": preset, "no_guess": true, "seed": seed }), (3, 3));
            assert_eq!(client.export("grid"), expected.join("\n") + "\n");
        }
    }
}

#[test]
fn repaired_no_guess_boards_are_cleared_by_proofs_alone() {
    let boards = [
        (16, 30, 130, 10),
        (16, 30, 170, 10),
        (16, 30, 200, 10),
        (100, 100, 2000, 1),
        (5, 5, 16, 20),
        (1, 30, 6, 10),
        (3, 3, 0, 1),
        (9, 9, 35, 30),
    ];
    for (rows, cols, mines, seeds) in boards {
        for seed in 0..seeds {
            let new = json!({ "rows": rows, "cols": cols, "mines": mines, "no_guess": true, "seed": seed });
            let mut client = dealt(new, (seed % rows, 7 * seed % cols));
            assert_eq!(client.export("grid").matches('*').count(), mines);
            assert_eq!(client.board()[seed % rows].as_bytes()[7 * seed % cols], b'0');
            assert_eq!(client.open_proved_cells(), "won", "{rows}x{cols}/{mines}, seed {seed}");
        }
    }
}
