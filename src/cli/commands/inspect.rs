//! `minewire inspect`

use crate::cli::console::{Outcome, name, say, say_json};
use crate::cli::input::Input;
use crate::formats::text::visible;
use crate::formats::{Inspection, Kind, Picture};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print the fields of the reply to `inspect` as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Args { input, json }: Args) -> Outcome {
    let found = input.inspect()?;
    if json { say_json(&found) } else { say(describe(found)) }
}

fn describe(found: Inspection) -> String {
    let kind = match found.kind {
        Kind::Position => "a position",
        Kind::Layout => "a layout",
        Kind::Game => "an unfinished game",
        Kind::Finished => "a finished game",
    };
    let mines = match (found.mines, found.likely_mines) {
        (Some(mines), _) => mines.to_string(),
        (None, Some(usual)) => format!("not given; a board of this size usually has {usual}"),
        (None, None) => "not given".into(),
    };
    let facts = [
        ("Format", Some(name(found.format))),
        ("Holds", Some(kind.into())),
        ("Games", (found.games > 1).then(|| format!("{}; choose with --index", found.games))),
        ("Rows", Some(found.rows.to_string())),
        ("Columns", Some(found.cols.to_string())),
        ("Mines", Some(mines)),
        ("Player", found.player),
        ("Program", found.program),
        ("Mode", found.mode),
        ("Played", found.played_at),
    ];
    let facts = facts.into_iter().chain(found.picture.into_iter().flat_map(picture_facts));
    let facts = facts.chain(found.notes.into_iter().map(|note| ("Note", Some(note))));
    let lines = facts.filter_map(|(label, value)| Some(format!("{label:<9} {}", visible(&value?))));
    let board = found.board.map(|rows| format!("\n{}", rows.join("\n")));
    lines.chain(board).collect::<Vec<_>>().join("\n")
}

fn picture_facts(picture: Picture) -> [(&'static str, Option<String>); 3] {
    let list = |items: Vec<String>, comma| (!items.is_empty()).then(|| items.join(comma));
    [
        ("Cut at", list(picture.cut.into_iter().map(name).collect(), ", ")),
        ("Doubtful", list(picture.doubtful.iter().map(ToString::to_string).collect(), "; ")),
        ("Exploded", picture.exploded.map(|cell| cell.to_string())),
    ]
}
