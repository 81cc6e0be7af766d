//! The command that deals a board: `new`.

use serde_json::{Value as Json, json};

use crate::board::Layout;
use crate::deal::{Dealing, FirstClick, Preset, Recipe};
use crate::game::{Game, Rules};
use crate::protocol::context::Context;
use crate::protocol::error::{Error, Result};
use crate::protocol::request::{Rule, request};
use crate::protocol::snapshot::Snapshot;
use crate::protocol::values::{CellCount, Integer, Rows, Side, Word};

const CUSTOM_BOARD: &[&str] = &["rows", "cols", "mines"];

const BOARD_RULES: &[Rule] = &[
    Rule::Excludes("layout", CUSTOM_BOARD),
    Rule::Excludes("layout", &["preset", "seed", "first_click", "no_guess"]),
    Rule::Excludes("preset", CUSTOM_BOARD),
    Rule::Together(CUSTOM_BOARD),
    Rule::Library(no_guess_without_opening),
];

fn no_guess_without_opening() -> Json {
    json!({
        "required": ["no_guess", "first_click"],
        "properties": { "no_guess": { "const": true }, "first_click": { "enum": ["safe", "any"] } },
    })
}

request! {
    pub struct New on game where [BOARD_RULES] {
        /// A classic board, in place of `rows`, `cols` and `mines`. The default is `beginner`.
        preset: Option<Word<Preset>>,
        /// The number of rows, given with `cols` and `mines`.
        rows: Option<Side>,
        /// The number of columns, given with `rows` and `mines`.
        cols: Option<Side>,
        /// The number of mines. It must leave room for what `first_click` promises.
        mines: Option<CellCount>,
        /// With the size, the rule and the first open, this fixes the board. Absent, one is drawn.
        seed: Option<Integer>,
        /// The default is `safe`, or `opening` with `no_guess`.
        first_click: Option<Word<FirstClick>>,
        /// Deal a board that logic alone clears from the first open.
        no_guess: Option<bool>,
        /// The mines themselves, in place of all the fields above: rows of `*` for a mine and `.`
        /// or the true count for a safe cell.
        #[schemars(inner(pattern(r"^[*.0-8]+$")))]
        layout: Option<Rows>,
        /// Also win when the flags are exactly on the mines.
        win_by_flags: Option<bool>,
    }
}

pub fn new(context: &mut Context, request: New) -> Result<Snapshot> {
    let rules = Rules::default().with_win_by_flags(request.win_by_flags.unwrap_or(false));
    let game = match (&request.layout, request.seed) {
        (Some(rows), _) => Game::from_layout(layout(rows)?, rules),
        (None, Some(seed)) => Game::new(recipe(&request)?.with_seed(seed.0), rules),
        (None, None) => Game::random(recipe(&request)?.with_seed((context.draw_seed)()), rules),
    };
    context.begin(request.game(), game)
}

fn recipe(request: &New) -> Result<Recipe> {
    let (size, mines) = match (request.rows, request.cols, request.mines) {
        (Some(rows), Some(cols), Some(mines)) => (rows.by(cols), mines.get()),
        _ => request.preset.map_or(Preset::Beginner, |preset| preset.0).board(),
    };
    let first_click = request.first_click.map(|rule| rule.0);
    let dealing = Dealing::from_options(first_click, request.no_guess.unwrap_or(false))?;
    Ok(Recipe::new(size, mines, dealing)?)
}

fn layout(rows: &Rows) -> Result<Layout> {
    Layout::from_rows(&rows.0).map_err(|error| Error::from(error).in_field("layout"))
}
