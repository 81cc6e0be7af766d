//! `minewire convert`

use serde::Serialize;

use crate::cli::console::{Outcome, say_json};
use crate::cli::input::Input;
use crate::cli::output::{JsonFile, Target};
use crate::formats::{self, Format};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The format to write on standard output
    #[arg(long, value_name = "FORMAT", value_parser = Target::parser())]
    to: Target,
    /// Print a JSON object with `format` and `data`
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    file: JsonFile,
    #[serde(skip_serializing_if = "Option::is_none")]
    mines: Option<usize>,
}

pub fn run(Args { input, to, json }: Args) -> Outcome {
    let content = input.content(None)?;
    let bytes = content.convert(to.format).map_err(|error| input.unusable(error))?;
    // A drawn position holds no total, and could not be read back without one.
    let mines = (to.format == Format::Position).then(|| content.mines()).flatten();
    if json {
        return say_json(&Report { file: to.in_json(bytes), mines });
    }
    let header = mines.map(|mines| formats::size_line(content.size(), mines)).unwrap_or_default();
    to.print([header.into(), bytes].concat())
}
