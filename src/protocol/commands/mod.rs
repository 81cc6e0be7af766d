//! The table of commands. Dispatch, `hello` and both schemas are all made from it.

mod context;
mod files;
mod playing;
mod solving;
mod starting;
mod subject;

pub use context::Context;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use super::error::Result;
use super::limits::LIMITS;
use super::messages::file_payload::{Export, Exported, Import, Load, Saved};
use super::messages::replies::{Done, Hello, History, Moved, Snapshot};
use super::messages::requests::{CopyGame, Flag, New, Nothing, OnCell, OnGame};
use super::messages::solver_replies::{Analysis, Hint, Review};
use super::messages::solver_requests::{Analyze, Evaluate, OnPosition, ReviewGame};
use super::server::Fields;
use crate::deal::Preset;
use crate::game::Stats;
use crate::solver::Evaluation;

pub struct Command {
    pub name: &'static str,
    pub run: fn(&mut Context, &Fields) -> Result<Body>,
}

/// What the schemas say of a command. It is apart from [`Command`], so that a program that prints
/// no schema, such as the WebAssembly module, is built without them.
pub struct Description {
    pub name: &'static str,
    pub summary: &'static str,
    pub request_schema: fn(&mut SchemaGenerator) -> Schema,
    pub reply_schema: fn(&mut SchemaGenerator) -> Schema,
}

macro_rules! commands {
    (
        replies: $($body:ident),+;
        $($(#[doc = $doc:literal])+ $name:literal: $request:ty => $reply:ident = $handler:path;)+
    ) => {
        /// The fields of a success that are the command's own.
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum Body { $($body($body),)+ }

        pub const COMMANDS: &[Command] = &[$(Command {
            name: $name,
            run: |context, fields| $handler(context, fields.read::<$request>()?).map(Body::$reply),
        },)+];

        pub const DESCRIPTIONS: &[Description] = &[$(Description {
            name: $name,
            summary: concat!($($doc),+),
            request_schema: <$request>::json_schema,
            reply_schema: $reply::json_schema,
        },)+];
    };
}

commands! {
    replies: Analysis, Done, Evaluation, Exported, Hello, Hint, History, Moved, Review, Saved,
        Snapshot, Stats;

    /// Names the engine, and lists its commands, presets and limits.
    "hello": Nothing => Hello = hello;
    /// Begins a game, in place of any other of that name.
    "new": New => Snapshot = starting::new;
    /// Opens a covered cell. A zero opens its neighbours too.
    "open": OnCell => Moved = playing::open;
    /// Sets or removes the mark on a covered cell.
    "flag": Flag => Moved = playing::flag;
    /// Opens the unflagged neighbours of an open cell whose count equals the flags around it.
    "chord": OnCell => Moved = playing::chord;
    /// Takes back the last move that changed a cell.
    "undo": OnGame => Moved = playing::undo;
    /// Shows the game as it stands.
    "state": OnGame => Snapshot = playing::state;
    /// Begins again on the same mines.
    "restart": OnGame => Snapshot = playing::restart;
    /// Copies a game under another name, whole or up to some move.
    "copy": CopyGame => Snapshot = starting::copy;
    /// Lists the accepted moves.
    "history": OnGame => History = playing::history;
    /// Stops the clock until `resume`, a move or `undo`.
    "pause": OnGame => Snapshot = playing::pause;
    /// Lets a paused clock run again.
    "resume": OnGame => Snapshot = playing::resume;
    /// Gives the chance of a mine in every cell, and the cells that are certain.
    "analyze": Analyze => Analysis = solving::analyze;
    /// Gives the simplest safe move, or else the guess most likely to win, with its reason.
    "hint": OnPosition => Hint = solving::hint;
    /// Gives the chance of winning, and what the best moves or some given cells are worth.
    "evaluate": Evaluate => Evaluation = solving::evaluate;
    /// Grades each move of a finished game, and tells its luck from its skill.
    "review": ReviewGame => Review = solving::review;
    /// Gives the statistics of a dealt game: 3BV, ZiNi, clicks and rates.
    "stats": OnGame => Stats = playing::stats;
    /// Gives the whole game as a JSON object, for `load`.
    "save": OnGame => Saved = files::save;
    /// Brings back a saved game, in place of any other of that name.
    "load": Load => Snapshot = files::load;
    /// Begins a game from a file in one of the community's formats.
    "import": Import => Snapshot = files::import;
    /// Writes the game's layout or position in one of the community's formats.
    "export": Export => Exported = files::export;
    /// Frees a game.
    "close": OnGame => Done = playing::close;
    /// Replies, then ends the process.
    "quit": Nothing => Done = quit;
}

pub fn names() -> Vec<&'static str> {
    COMMANDS.iter().map(|command| command.name).collect()
}

fn hello(_: &mut Context, _: Nothing) -> Result<Hello> {
    Ok(Hello {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        protocol: 1,
        commands: names(),
        presets: Preset::ALL.map(|preset| (preset, preset.board().into())).into(),
        limits: LIMITS,
    })
}

/// Whoever serves the replies stops after this one.
fn quit(_: &mut Context, _: Nothing) -> Result<Done> {
    Ok(Done {})
}
