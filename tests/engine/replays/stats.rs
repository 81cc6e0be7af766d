//! `stats`, against figures worked out by hand and a plain ZiNi.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;

use super::builders::every_file;
use super::imported;
use crate::support::*;

#[test]
fn a_replay_counts_its_wasted_clicks() {
    assert_eq!(
        imported(&every_file(false)[0].2).cmd("stats"),
        json!({
            "ok": true, "cmd": "stats", "bbbv": 2, "solved_bbbv": 2, "openings": 1, "islands": 1,
            "zini": 2, "human_zini": 2, "left": 2, "right": 3, "double": 2, "effective": 4,
            "seconds": 2.34, "bbbv_per_second": 2.0 / 2.34, "efficiency": 2.0 / 7.0,
            "correctness": 4.0 / 7.0, "throughput": 0.5, "estimated_seconds": 2.34,
        })
    );
}

#[test]
fn only_clicks_that_help_are_effective() {
    let mut client = Client::with(json!({ "layout": ["..*.*."] }));
    let moves = [("open", 0), ("chord", 0), ("flag", 2), ("flag", 2), ("flag", 2), ("flag", 3)];
    for (cmd, col) in moves.into_iter().chain([("open", 4)]) {
        client.at(cmd, (0, col));
    }
    let stats = client.cmd("stats");
    let fields = ["left", "right", "double", "effective", "bbbv", "solved_bbbv", "islands"];
    assert_eq!(fields.map(|field| number(&stats[field])), [2, 4, 1, 2, 3, 1, 2]);
}

#[test]
fn a_rate_that_would_divide_by_zero_is_left_out() {
    let stats = Client::with(json!({ "layout": ["*."] })).cmd("stats");
    let rates = ["bbbv_per_second", "efficiency", "correctness", "throughput", "estimated_seconds"];
    assert_eq!(rates.map(|rate| stats.get(rate)), [None; 5]);
}

/// ZiNi straight from its definition, with every gain worked out afresh for every click.
struct PlainZini {
    /// The cells are listed column by column.
    places: Vec<Place>,
    mines: BTreeSet<Place>,
    /// These cells are open or flagged.
    done: BTreeSet<Place>,
}

impl PlainZini {
    fn of(layout: &[String], human: bool) -> usize {
        let places: Vec<_> =
            all_places(layout[0].len(), layout.len()).map(|(c, r)| (r, c)).collect();
        let mines =
            places.iter().copied().filter(|&(r, c)| layout[r].as_bytes()[c] == b'*').collect();
        let mut board = Self { places, mines, done: BTreeSet::new() };
        let mut clicks = 0;
        while let Some(zero) = board.first_covered(|at| human && board.is_zero(at)) {
            clicks += board.open(zero);
        }
        while let Some(next) = board.first_covered(|at| board.is_zero(at) || board.is_lone(at)) {
            let safe = board.places.iter().copied().filter(|at| !board.mines.contains(at));
            let choices = safe.filter(|at| !human || board.done.contains(at));
            clicks += match choices.min_by_key(|&at| Reverse(board.gain(at))) {
                Some(best) if board.gain(best) >= 0 => board.chord(best),
                _ => board.open(next),
            };
        }
        clicks
    }

    fn first_covered(&self, test: impl Fn(Place) -> bool) -> Option<Place> {
        self.places.iter().copied().find(|&at| !self.done.contains(&at) && test(at))
    }

    fn square(&self, middle: Place) -> Vec<Place> {
        self.places.iter().copied().filter(|&at| at == middle || touch(at, middle)).collect()
    }

    fn is_zero(&self, at: Place) -> bool {
        self.square(at).iter().all(|near| !self.mines.contains(near))
    }

    fn is_lone(&self, at: Place) -> bool {
        !self.mines.contains(&at) && !self.square(at).into_iter().any(|near| self.is_zero(near))
    }

    /// The 3BV that a chord here would solve, less its clicks.
    fn gain(&self, at: Place) -> isize {
        let mut trial = Self {
            places: self.places.clone(),
            mines: self.mines.clone(),
            done: self.done.clone(),
        };
        let mut gain = -1 - isize::from(!self.done.contains(&at));
        for near in self.square(at) {
            if self.mines.contains(&near) {
                gain -= isize::from(!self.done.contains(&near));
            } else if self.is_zero(near) || self.is_lone(near) {
                gain += trial.open(near) as isize;
            }
        }
        gain
    }

    /// Opens a cell, and returns the number of clicks that this takes.
    fn open(&mut self, at: Place) -> usize {
        let is_new = self.done.insert(at);
        if is_new && self.is_zero(at) {
            self.square(at).into_iter().for_each(|near| _ = self.open(near));
        }
        is_new.into()
    }

    fn chord(&mut self, at: Place) -> usize {
        let mut clicks = self.open(at) + 1;
        for near in self.square(at) {
            clicks += self.open(near) * usize::from(self.mines.contains(&near));
        }
        clicks
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn zini_follows_its_definition(layout in layouts(7, 8)) {
        let stats = Client::with(json!({ "layout": layout })).cmd("stats");
        assert_eq!(
            [number(&stats["zini"]), number(&stats["human_zini"])],
            [false, true].map(|human| PlainZini::of(&layout, human))
        );
    }
}
