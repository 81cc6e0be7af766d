//! The table of commands. Dispatch, `hello` and both schemas are all made from it.

mod dealing;
mod files;
mod playing;
mod review;
mod solving;

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use super::context::Context;
use super::error::{Code, Result};
use super::limits::{LIMITS, Limits};
use super::request::{Fields, request};
use super::snapshot::{Dimensions, Snapshot};
use super::values::advice;
use crate::deal::Preset;
use crate::formats::Inspection;
use crate::formats::text::quote;
use crate::game::Stats;
use dealing::{Generate, Generated, New, Rate, Rated};
pub use dealing::{Temporary, temporary_mines};
use files::{Export, Exported, Import, Imported, Inspect, Load, SaveGame, Saved};
use playing::{AskHistory, CopyGame, Done, Flag, History, Moved, OnCell, OnGame};
pub use review::Review;
use review::ReviewGame;
pub use solving::{Analysis, Hint, has_flag};
use solving::{Analyze, Analyzed, AskHint, Evaluate, Evaluated, Explain, Explained, Hinted};

pub struct Command {
    pub name: &'static str,
    pub run: fn(&mut Context, &Fields) -> Result<Body>,
}

impl Command {
    pub fn named(name: &str) -> Result<&'static Self> {
        COMMANDS.iter().find(|command| command.name == name).ok_or_else(|| {
            let message = format!("unknown command {}: {}", quote(name), advice(name, &names()));
            Code::UnknownCommand.because(message).in_field("cmd")
        })
    }
}

/// This describes a command for the schemas. It is separate from [`Command`], so that a program
/// that prints no schema, such as the WebAssembly module, is built without them.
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

        const COMMANDS: &[Command] = &[$(Command {
            name: $name,
            run: |context, fields| $handler(context, <$request>::read(fields)?).map(Body::$reply),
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
    replies: Analyzed, Done, Evaluated, Explained, Exported, Generated, Hello, Hinted, History, Imported,
        Inspection, Moved, Rated, Review, Saved, Snapshot, Stats;

    /// Names the engine, and lists its commands, presets and limits.
    "hello": Nothing => Hello = hello;
    /// Begins a game, in place of any other of that name.
    "new": New => Snapshot = dealing::new;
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
    "copy": CopyGame => Snapshot = playing::copy;
    /// Lists the accepted moves.
    "history": AskHistory => History = playing::history;
    /// Stops the clock until `resume`, a move or `undo`.
    "pause": OnGame => Snapshot = playing::pause;
    /// Lets a paused clock run again.
    "resume": OnGame => Snapshot = playing::resume;
    /// Gives the chance of a mine in every cell, and the cells that are certain.
    "analyze": Analyze => Analyzed = solving::analyze;
    /// Gives the simplest safe move, or else the guess most likely to win, with its reason.
    "hint": AskHint => Hinted = solving::hint;
    /// Says whether one covered cell is safe or a mine, and proves it.
    "explain": Explain => Explained = solving::explain;
    /// Gives the chance of winning, and what the best moves or some given cells are worth.
    "evaluate": Evaluate => Evaluated = solving::evaluate;
    /// Gives the verdict on a finished game, grades its moves, and says where the time went.
    "review": ReviewGame => Review = review::review;
    /// Gives the statistics of a dealt game: 3BV, ZiNi, clicks and rates.
    "stats": OnGame => Stats = playing::stats;
    /// Deals a board and rates it, without beginning a game.
    "generate": Generate => Generated = dealing::generate;
    /// Says how hard a board is for logic, and gives its puzzles.
    "rate": Rate => Rated = dealing::rate;
    /// Gives the whole game as a JSON object, for `load`.
    "save": SaveGame => Saved = files::save;
    /// Brings back a saved game, in place of any other of that name.
    "load": Load => Snapshot = files::load;
    /// Says what a file holds and how it was read, and changes nothing.
    "inspect": Inspect => Inspection = files::inspect;
    /// Begins a game from a file in one of the community's formats.
    "import": Import => Imported = files::import;
    /// Writes the game's layout or position in one of the community's formats.
    "export": Export => Exported = files::export;
    /// Frees a game.
    "close": OnGame => Done = playing::close;
    /// Replies, then ends the process.
    "quit": Nothing => Done = quit;
}

fn names() -> Vec<&'static str> {
    COMMANDS.iter().map(|command| command.name).collect()
}

request! {
    pub struct Nothing {}
}

#[derive(Serialize, JsonSchema)]
pub struct Hello {
    /// The engine's name.
    pub name: &'static str,
    /// The engine's release.
    pub version: &'static str,
    /// The protocol's number.
    pub protocol: u32,
    /// The name of every command.
    pub commands: Vec<&'static str>,
    /// The classic boards, by name.
    #[schemars(with = "BTreeMap<String, Dimensions>")]
    pub presets: BTreeMap<Preset, Dimensions>,
    pub limits: Limits,
}

fn hello(_: &mut Context, _: Nothing) -> Result<Hello> {
    let presets = Preset::ALL.map(|preset| {
        let (size, mines) = preset.board();
        (preset, Dimensions::new(size, mines))
    });
    Ok(Hello {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        protocol: 1,
        commands: names(),
        presets: presets.into(),
        limits: LIMITS,
    })
}

/// Does nothing itself. The serving loop stops after it writes this reply.
fn quit(_: &mut Context, _: Nothing) -> Result<Done> {
    Ok(Done {})
}
