//! What a command works on.

use crate::game::Game;
use crate::protocol::error::Result;
use crate::protocol::messages::replies::Snapshot;
use crate::protocol::server::Games;
use crate::solver::Solver;

/// All that a command can reach.
pub struct Context<'a> {
    pub games: &'a mut Games,
    pub solver: &'a mut Solver,
    pub draw_seed: &'a mut dyn FnMut() -> u64,
    /// Sends the replies that are waiting. A command calls it before work that may take long.
    pub flush: &'a mut dyn FnMut(),
}

impl Context<'_> {
    /// Puts a game in the table and shows it.
    pub fn begin(&mut self, name: &str, game: Game) -> Result<Snapshot> {
        let snapshot = Snapshot::of(&game);
        self.games.insert(name, game).map(|()| snapshot)
    }

    /// Marks a game as assisted, unless it is over.
    pub fn note_help(&mut self, name: &str) -> Result<()> {
        self.games.update(name, |game| {
            game.assist();
            Ok(())
        })
    }
}
