//! What commands work on: the table of open games with their clocks, and the limits over them all.

use rustc_hash::FxHashMap;

use super::error::{Code, Error, Result};
use super::limits::LIMITS;
use super::snapshot::Snapshot;
use crate::formats::text::quote;
use crate::game::{Game, Millis};
use crate::solver::Solver;

/// This is all the state that a command can use.
pub struct Context<'a> {
    pub games: &'a mut Games,
    pub solver: &'a mut Solver,
    pub draw_seed: &'a mut dyn FnMut() -> u64,
    /// Sends the replies that are waiting. A command calls it before work that may take long.
    pub flush: &'a mut dyn FnMut(),
}

impl Context<'_> {
    /// Stores a game under that name, and returns its snapshot.
    pub fn begin(&mut self, name: &str, game: Game) -> Result<Snapshot> {
        let snapshot = Snapshot::of(&game);
        self.games.insert(name, game).map(|()| snapshot)
    }

    /// Marks a game as assisted, unless it is over.
    pub fn mark_assisted(&mut self, name: &str) -> Result<()> {
        self.games.update(name, |game| {
            game.assist();
            Ok(())
        })
    }
}

pub struct Games {
    /// Each game, with the time up to which its clock has been advanced.
    by_name: FxHashMap<String, (Game, Millis)>,
    cells: usize,
    moves: usize,
    time: Time,
}

impl Games {
    pub fn new(time: Time) -> Self {
        Self { by_name: FxHashMap::default(), cells: 0, moves: 0, time }
    }

    pub fn begin_request(&mut self) {
        self.time.begin_request();
    }

    pub fn get(&mut self, name: &str) -> Result<&Game> {
        self.update(name, |_| Ok(()))?;
        Ok(&self.by_name[name].0)
    }

    pub fn seed_of(&self, name: &str) -> Option<u64> {
        Some(self.by_name.get(name)?.0.recipe()?.seed())
    }

    /// Puts a game under that name, in place of any other, if the limits allow.
    pub fn insert(&mut self, name: &str, game: Game) -> Result<()> {
        let old = self.by_name.get(name).map(|(old, _)| old);
        let games = self.by_name.len() + usize::from(old.is_none());
        let cells = self.cells + game.size().area() - old.map_or(0, |old| old.size().area());
        let moves = self.moves + game.history().len() - old.map_or(0, |old| old.history().len());
        check(games, LIMITS.games, "open games: close one")?;
        check(cells, LIMITS.total_cells, "cells over all games: close one")?;
        check_total_moves(moves)?;
        self.by_name.insert(name.into(), (game, self.time.now()));
        (self.cells, self.moves) = (cells, moves);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let (game, _) = self.by_name.remove(name).ok_or_else(|| no_game(name))?;
        self.cells -= game.size().area();
        self.moves -= game.history().len();
        Ok(())
    }

    /// Advances a game's clock and calls `change` on it. The change must not lengthen the history.
    pub fn update<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Game) -> Result<T>,
    ) -> Result<T> {
        let (game, advanced_to) = self.by_name.get_mut(name).ok_or_else(|| no_game(name))?;
        // The time is not read before the first open, so that a slow deal does not count on the
        // player's clock.
        if game.clock_is_running() {
            game.advance_clock(self.time.now().saturating_sub(*advanced_to));
        }
        let before = game.history().len();
        let outcome = change(game);
        *advanced_to = self.time.now();
        self.moves = self.moves + game.history().len() - before;
        outcome
    }

    /// Calls `play` on a game, if the limits allow one more move.
    pub fn play<T>(&mut self, name: &str, play: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
        let total = self.moves;
        self.update(name, |game| {
            check(game.history().len() + 1, LIMITS.moves, "moves in a game: undo or restart")?;
            check_total_moves(total + 1)?;
            play(game)
        })
    }
}

fn check_total_moves(moves: usize) -> Result<()> {
    check(moves, LIMITS.total_moves, "moves over all games: close one")
}

fn check(amount: usize, limit: usize, of_what: &str) -> Result<()> {
    if amount <= limit {
        return Ok(());
    }
    Err(Code::TooLarge.because(format!("this would pass the limit of {limit} {of_what}")))
}

fn no_game(name: &str) -> Error {
    Code::NoGame.because(match name {
        "" => "there is no game yet: send \"new\" first".into(),
        _ => format!("no game is named {}: send \"new\" with that name first", quote(name)),
    })
}

/// This supplies the time of the current request.
pub enum Time {
    /// A clock that is read once a request, when it is first needed.
    Clock { read: Box<dyn FnMut() -> Millis + Send>, now: Option<Millis> },
    /// Time that moves only by `step` before each request.
    Stepped { step: Millis, now: Millis },
}

impl Time {
    pub fn from_clock(read: impl FnMut() -> Millis + Send + 'static) -> Self {
        Self::Clock { read: Box::new(read), now: None }
    }

    pub fn stepped(step: Millis) -> Self {
        Self::Stepped { step, now: 0 }
    }

    pub fn begin_request(&mut self) {
        match self {
            Self::Clock { now, .. } => *now = None,
            Self::Stepped { step, now } => *now = now.saturating_add(*step),
        }
    }

    pub fn now(&mut self) -> Millis {
        match self {
            Self::Clock { read, now } => *now.get_or_insert_with(read),
            Self::Stepped { now, .. } => *now,
        }
    }
}
