//! `minewire convert`

use serde_json::json;

use crate::cli::console::{Outcome, say_json};
use crate::cli::input::Input;
use crate::cli::output::{self, Target};
use crate::formats::{self, Content};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The format to write on standard output
    #[arg(long, value_name = "FORMAT")]
    to: Target,
    /// Print a JSON object with `format` and `data`
    #[arg(long)]
    json: bool,
}

pub fn run(Args { input, to, json }: Args) -> Outcome {
    let data = match (to.layout_format(), input.content()?) {
        (None, Content::Position(shown)) => formats::write_position(&shown.tiles, shown.mines),
        (None, Content::Game(game)) => formats::write_position(game.tiles(), game.mines()),
        (Some(format), content) => {
            let game = input.game(content)?;
            let layout = input.layout(&game)?;
            if to.is_binary(json) {
                return output::write_binary(layout);
            }
            output::layout_text(layout, game.start(), format)?
        }
    };
    if json { say_json(&json!({ "format": to, "data": data })) } else { output::write_text(&data) }
}
