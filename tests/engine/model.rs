//! Random play against a naive model of the rules.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

/// The rules, written the slow and obvious way.
#[derive(Clone)]
struct Model {
    rows: usize,
    cols: usize,
    mines: BTreeSet<Place>,
    win_by_flags: bool,
    open: BTreeSet<Place>,
    marks: BTreeMap<Place, char>,
}

impl Model {
    fn new(layout: &[String], win_by_flags: bool) -> Self {
        let (rows, cols) = (layout.len(), layout[0].len());
        let mines =
            all_places(rows, cols).filter(|&(r, c)| layout[r].as_bytes()[c] == b'*').collect();
        Self { rows, cols, mines, win_by_flags, open: BTreeSet::new(), marks: BTreeMap::new() }
    }

    fn around(&self, cell: Place) -> Vec<Place> {
        all_places(self.rows, self.cols).filter(|&other| touch(cell, other)).collect()
    }

    fn count(&self, cell: Place) -> usize {
        self.mines.iter().filter(|&&mine| touch(cell, mine)).count()
    }

    fn flags(&self) -> BTreeSet<Place> {
        self.marks.iter().filter(|&(_, &mark)| mark == 'F').map(|(&cell, _)| cell).collect()
    }

    fn status(&self) -> &'static str {
        let cleared = self.open.len() + self.mines.len() == self.rows * self.cols;
        match () {
            () if self.open.is_empty() => "ready",
            () if !self.open.is_disjoint(&self.mines) => "lost",
            () if cleared || self.win_by_flags && self.flags() == self.mines => "won",
            () => "playing",
        }
    }

    fn reveal(&mut self, cell: Place) {
        if self.flags().contains(&cell) || !self.open.insert(cell) {
            return;
        }
        if !self.mines.contains(&cell) && self.count(cell) == 0 {
            self.around(cell).into_iter().for_each(|other| self.reveal(other));
        }
    }

    fn play(&mut self, request: &Value) -> Result<(), &'static str> {
        let cell = place(request);
        let flags = self.flags().iter().filter(|&&flag| touch(cell, flag)).count();
        match (request["cmd"].as_str().unwrap(), self.open.contains(&cell)) {
            _ if matches!(self.status(), "won" | "lost") => return Err("game_over"),
            _ if cell.0 >= self.rows || cell.1 >= self.cols => return Err("out_of_bounds"),
            ("chord", false) => return Err("not_open"),
            ("chord", _) if flags != self.count(cell) => return Err("flag_mismatch"),
            ("chord", _) => self.around(cell).into_iter().for_each(|other| self.reveal(other)),
            (_, true) => return Err("already_open"),
            ("open", _) if self.flags().contains(&cell) => return Err("flagged"),
            ("open", _) => self.reveal(cell),
            _ => self.mark(cell, request["mark"].as_str()),
        }
        Ok(())
    }

    fn mark(&mut self, cell: Place, mark: Option<&str>) {
        let toggled = if self.flags().contains(&cell) { "none" } else { "flag" };
        let symbol = match mark.unwrap_or(toggled) {
            "flag" => 'F',
            "question" => '?',
            _ => '#',
        };
        self.marks.insert(cell, symbol);
    }

    fn symbol(&self, cell: Place, status: &str) -> char {
        let mark = self.marks.get(&cell).copied().unwrap_or('#');
        match (status, self.mines.contains(&cell), self.open.contains(&cell)) {
            ("won", true, _) => 'F',
            ("won", false, _) | (_, false, true) => char::from(b'0' + self.count(cell) as u8),
            (_, true, true) => '@',
            ("lost", true, _) if mark != 'F' => '*',
            ("lost", false, _) if mark == 'F' => 'X',
            _ => mark,
        }
    }

    fn board(&self) -> Vec<String> {
        let status = self.status();
        (0..self.rows)
            .map(|row| (0..self.cols).map(|col| self.symbol((row, col), status)).collect())
            .collect()
    }
}

/// Moves on a small board or just off it, and now and then an undo.
pub fn moves() -> impl Strategy<Value = Vec<Value>> {
    let cmd = prop::sample::select(&["open", "open", "flag", "flag", "chord", "chord", "undo"][..]);
    let mark =
        prop::sample::select(&[None, None, Some("flag"), Some("question"), Some("none")][..]);
    let request = (cmd, 0..5, 0..6, mark).prop_map(|(cmd, row, col, mark)| match cmd {
        "undo" => json!({ "cmd": cmd }),
        "flag" => json!({ "cmd": cmd, "row": row, "col": col, "mark": mark }),
        _ => json!({ "cmd": cmd, "row": row, "col": col }),
    });
    prop::collection::vec(request, 0..80)
}

/// Plays on the last of `past`, which keeps one model for each move that changed the board.
fn expect(past: &mut Vec<Model>, request: &Value) -> Result<(), &'static str> {
    if request["cmd"] == "undo" {
        return (past.len() > 1).then(|| past.truncate(past.len() - 1)).ok_or("nothing_to_undo");
    }
    let mut next = past.last().unwrap().clone();
    next.play(request)?;
    if next.board() != past.last().unwrap().board() {
        past.push(next);
    }
    Ok(())
}

fn check_changes(before: &[String], after: &[String], changed: &Value) {
    let symbol = |board: &[String], (row, col): Place| board[row][col..=col].to_owned();
    let cells = all_places(before.len(), before[0].len());
    let differences = cells.filter(|&cell| symbol(before, cell) != symbol(after, cell));
    let expected = differences
        .map(|cell| json!({ "row": cell.0, "col": cell.1, "cell": symbol(after, cell) }));
    assert_eq!(*changed, Value::from_iter(expected));
}

fn check_state(model: &Model, state: &Value) {
    let board = model.board();
    let tally =
        |symbols: &str| board.concat().chars().filter(|&c| symbols.contains(c)).count() as i64;
    let mines = model.mines.len() as i64;
    assert_eq!(strings(&state["board"]), board);
    assert_eq!(state["status"], model.status());
    assert_eq!(state["mines_left"], mines - tally("FX"));
    assert_eq!(state["safe_left"], (model.rows * model.cols) as i64 - mines - tally("012345678"));
    assert_eq!(state["result"].is_object(), matches!(model.status(), "won" | "lost"));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_engine_agrees_with_the_model(layout in layouts(5, 6), win_by_flags: bool, moves in moves()) {
        let mut client = Client::with(json!({ "layout": layout, "win_by_flags": win_by_flags }));
        let mut past = vec![Model::new(&layout, win_by_flags)];
        for request in moves {
            let (board, save) = (client.board(), client.cmd("save"));
            let reply = client.ask(request.clone());
            assert_eq!(reply["error"]["code"].as_str(), expect(&mut past, &request).err());
            check_state(past.last().unwrap(), &client.cmd("state"));
            if reply["ok"] == true {
                check_changes(&board, &client.board(), &reply["changed"]);
            } else {
                assert_eq!(client.cmd("save"), save);
            }
        }
    }

    #[test]
    fn a_dealt_game_is_as_if_undone_moves_had_never_been_sent(seed in 0..1000, mines in 0..12, moves in moves()) {
        let new = json!({ "rows": 5, "cols": 6, "mines": mines, "seed": seed, "win_by_flags": true });
        let (mut client, mut replay) = (Client::with(new.clone()), Client::with(new));
        moves.into_iter().for_each(|request| drop(client.ask(request)));
        for mut request in items(&client.cmd("history")["moves"]).to_vec() {
            request.as_object_mut().unwrap().remove("at_ms");
            replay.ok(request);
        }
        assert_eq!(client.board(), replay.board());
        assert_eq!(client.cmd("state")["status"], replay.cmd("state")["status"]);
    }
}
