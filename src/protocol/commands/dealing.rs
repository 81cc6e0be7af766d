//! The commands that deal and rate boards: `new`, `generate` and `rate`.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::files::{DataEncoding, FileFields, Noted, in_data};
use crate::board::{Cell, Layout};
use crate::deal::{self, Dealing, FirstClick, Level, Preset, Puzzle, Rating, Recipe};
use crate::formats::{Format, FormatError, ReadOptions};
use crate::game::{Game, Guesses, Move, Rules};
use crate::protocol::context::Context;
use crate::protocol::error::{Error, Result, bad_field};
use crate::protocol::request::{Fields, Rule, request};
use crate::protocol::snapshot::Snapshot;
use crate::protocol::values::{CellCount, Integer, MinRounds, Place, Rows, Side, Word};

// What to deal

const CUSTOM_BOARD: &[&str] = &["rows", "cols", "mines"];

const DEALING_RULES: &[Rule] = &[
    Rule::Excludes("preset", CUSTOM_BOARD),
    Rule::Together(CUSTOM_BOARD),
    Rule::OnlyWith("min_rounds", &["difficulty"]),
    Rule::Values(contradictions),
];

/// Returns a schema of the requests that ask for a no-guess board together with an option that
/// contradicts it.
fn contradictions() -> Json {
    let both = |fields: Json| {
        let names: Vec<_> = fields.as_object().into_iter().flat_map(Map::keys).collect();
        json!({ "required": names, "properties": fields })
    };
    let (no_opening, level) = (json!({ "enum": ["safe", "any"] }), json!({ "type": "string" }));
    json!({ "anyOf": [
        both(json!({ "no_guess": { "const": true }, "first_click": no_opening })),
        both(json!({ "difficulty": level, "first_click": no_opening })),
        both(json!({ "difficulty": level, "no_guess": { "const": false } })),
    ] })
}

/// Declares a request that says what board to deal.
macro_rules! dealing_request {
    (pub struct $name:ident $(where [$rules:expr])? { $($fields:tt)* }) => {
        request! {
            pub struct $name on game where [$($rules,)? DEALING_RULES] {
                /// A classic board, in place of `rows`, `cols` and `mines`. The default is
                /// `beginner`.
                preset: Option<Word<Preset>>,
                /// The number of rows, given with `cols` and `mines`.
                rows: Option<Side>,
                /// The number of columns, given with `rows` and `mines`.
                cols: Option<Side>,
                /// The number of mines. It must leave room for what `first_click` promises.
                mines: Option<CellCount>,
                /// With the size, the rule and the first open, this fixes the board. Absent, one is
                /// drawn.
                seed: Option<Integer>,
                /// The default is `safe`, or `opening` with `no_guess`.
                first_click: Option<Word<FirstClick>>,
                /// Deal a board that logic alone clears from the first open.
                no_guess: Option<bool>,
                $($fields)*
                /// Also win when the flags are exactly on the mines.
                win_by_flags: Option<bool>,
                /// Deal a no-guess board of exactly this level.
                difficulty: Option<Word<Level>>,
                /// The fewest rounds that need that level: 1 by default, or `auto` for as many as
                /// suit the board's size.
                min_rounds: Option<MinRounds>,
                /// What becomes of a guess. The default is `chance`, the classic game.
                guesses: Option<Word<Guesses>>,
            }
        }

        impl $name {
            fn rules(&self) -> Rules {
                Rules::default()
                    .with_win_by_flags(self.win_by_flags.unwrap_or(false))
                    .with_guesses(self.guesses.map_or(Guesses::Chance, |rule| rule.0))
            }

            /// Builds the recipe that the request describes, with seed 0.
            fn recipe(&self) -> Result<Recipe> {
                let board = match (self.rows, self.cols, self.mines) {
                    (Some(rows), Some(cols), Some(mines)) => (rows.by(cols), mines.get()),
                    _ => self.preset.map_or(Preset::Beginner, |preset| preset.0).board(),
                };
                let dealing = dealing(self.first_click, self.no_guess, self.difficulty.is_some())?;
                let recipe = Recipe::new(board.0, board.1, dealing)?;
                self.difficulty.map_or(Ok(recipe), |level| at_level(recipe, level.0, self.min_rounds))
            }
        }
    };
}

fn dealing(
    first_click: Option<Word<FirstClick>>,
    no_guess: Option<bool>,
    has_level: bool,
) -> Result<Dealing> {
    if has_level && no_guess == Some(false) {
        return Err(bad_field("no_guess", "a board with a difficulty is no-guess: leave one out"));
    }
    Ok(Dealing::from_options(first_click.map(|rule| rule.0), no_guess.unwrap_or(has_level))?)
}

fn at_level(recipe: Recipe, level: Level, min_rounds: Option<MinRounds>) -> Result<Recipe> {
    let rounds = match min_rounds {
        None => 1,
        Some(MinRounds::Count(rounds)) => rounds,
        Some(MinRounds::Auto) => level.usual_rounds(recipe.size(), recipe.mines()),
    };
    Ok(recipe.with_difficulty(level, rounds)?)
}

fn layout(rows: &Rows) -> Result<Layout> {
    Layout::from_rows(&rows.0).map_err(|error| Error::from(error).in_field("layout"))
}

/// Why a later release may give other mines for the same request.
pub enum Temporary {
    /// The board is searched for, and its seed is not a permanent one.
    Seed,
    /// The rule for guesses draws the mines again.
    Guesses,
}

/// Returns why a later release may give different mines for this request line, if it may.
pub fn temporary_mines(line: &str) -> Option<Temporary> {
    let fields = Fields::parse(line.as_bytes()).ok()?;
    let (seed, recipe, guesses) = match &*fields.cmd().ok()? {
        "new" => New::read(&fields).map(|new| (new.seed, new.recipe(), new.rules().guesses)),
        "generate" => Generate::read(&fields).map(|ask| (ask.seed, ask.recipe(), Guesses::Chance)),
        _ => return None,
    }
    .ok()?;
    if seed.is_some() && !recipe.ok()?.is_permanent() {
        return Some(Temporary::Seed);
    }
    (guesses != Guesses::Chance).then_some(Temporary::Guesses)
}

// new

const LAYOUT_RULES: &[Rule] = &[
    Rule::Excludes("layout", CUSTOM_BOARD),
    Rule::Excludes("layout", &["preset", "seed", "first_click", "difficulty"]),
    Rule::ExcludesWithout { field: "layout", other: "no_guess", without: "start" },
];

dealing_request! {
    pub struct New where [LAYOUT_RULES] {
        /// The mines themselves, in place of dealing them: rows of `*` for a mine and `.` or the
        /// true count for a safe cell. With `start` it may have `no_guess`, which is checked.
        #[schemars(inner(pattern(r"^[*.0-8]+$")))]
        layout: Option<Rows>,
        /// A cell to open at once.
        start: Option<Place>,
    }
}

pub fn new(context: &mut Context, request: New) -> Result<Snapshot> {
    let rules = request.rules();
    let mut game = match (&request.layout, request.seed) {
        (Some(rows), _) => Game::from_layout(layout(rows)?, rules),
        (None, Some(seed)) => Game::new(request.recipe()?.with_seed(seed.0), rules),
        (None, None) => Game::random(request.recipe()?.with_seed((context.draw_seed)()), rules),
    };
    if let Some(start) = &request.start {
        let start = start.on(game.size(), "start")?;
        (context.flush)();
        if request.layout.is_some() && request.no_guess == Some(true) {
            game.promise_no_guess(start)?;
        }
        game.play(Move::open(start))?;
    }
    context.begin(request.game(), game)
}

// generate

dealing_request! {
    pub struct Generate {
        /// The first open. The default is the one that wins most often.
        start: Option<Place>,
        /// Also give the positions that need more than one clue, with their answers.
        puzzles: Option<bool>,
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Generated {
    /// Rows of `*` and `.`, which `new` takes.
    #[schemars(inner(pattern(r"^[*.]+$")))]
    pub layout: Vec<String>,
    /// The first open, from which the board is rated.
    pub start: Cell,
    /// The seed that was given or drawn.
    pub seed: u64,
    #[serde(flatten)]
    pub report: Report,
}

pub fn generate(context: &mut Context, request: Generate) -> Result<Generated> {
    let recipe = request.recipe()?;
    let start = request
        .start
        .as_ref()
        .map_or(Ok(recipe.best_start()), |at| at.on(recipe.size(), "start"))?;
    let seed = request.seed.map_or_else(&mut *context.draw_seed, |seed| seed.0);
    let recipe = recipe.with_seed(seed);
    (context.flush)();
    let mut game = Game::new(recipe, request.rules());
    game.play(Move::open(start))?;
    let layout = game.layout().expect("the first open deals the mines");
    let report = Report::of(layout, start, request.puzzles);
    Ok(Generated { layout: layout.to_rows(), start, seed: recipe.seed(), report })
}

// rate

const RATE_RULES: &[Rule] = &[
    Rule::Excludes("layout", &["game", "data"]),
    Rule::Excludes("data", &["game"]),
    Rule::Needs {
        field: "layout",
        other: "start",
        unless: &[],
        why: "a layout is rated from its first open",
    },
    Rule::OnlyWith("encoding", &["data"]),
    Rule::OnlyWith("format", &["data"]),
    Rule::OnlyWith("mines", &["data"]),
    Rule::OnlyWith("index", &["data"]),
];

request! {
    pub struct Rate on game where [RATE_RULES] {
        /// A layout in place of a game, as `new` takes it.
        #[schemars(inner(pattern(r"^[*.0-8]+$")))]
        layout: Option<Rows>,
        /// The first open. The default is that of the game or the file.
        start: Option<Place>,
        /// A file in place of a game: a layout, a replay or a save.
        data: Option<String>,
        /// With `data`, how it holds the file. The default is `text`.
        encoding: Option<Word<DataEncoding>>,
        /// With `data`, the file's format. Absent, it is detected.
        format: Option<Word<Format>>,
        /// With `data`, the total of mines, for a drawn position that does not give it.
        mines: Option<CellCount>,
        /// With `data`, which of the file's games to read, from 0.
        index: Option<Integer>,
        /// Also give the positions that need more than one clue, with their answers.
        puzzles: Option<bool>,
    }
}

/// How hard a board is.
#[derive(Serialize, JsonSchema)]
pub struct Report {
    #[serde(flatten)]
    pub rating: Rating,
    /// With `"puzzles":true`, the position before each round above easy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<Puzzle>")]
    pub puzzles: Option<Vec<Puzzle>>,
}

impl Report {
    fn of(layout: &Layout, start: Cell, with_puzzles: Option<bool>) -> Self {
        let puzzles = (with_puzzles == Some(true)).then(|| deal::puzzles(layout, start));
        Self { rating: deal::rate(layout, start), puzzles }
    }
}

pub type Rated = Noted<Report>;

pub fn rate(context: &mut Context, request: Rate) -> Result<Rated> {
    let &Rate { encoding, format, mines, index, .. } = &request;
    let report = |game: &Game| {
        let layout = game.layout().ok_or_else(FormatError::not_dealt)?;
        let no_start = || bad_field("start", "start is missing: this board has no first open yet");
        let start = match &request.start {
            Some(start) => start.on(game.size(), "start")?,
            None => game.rated_start().ok_or_else(no_start)?,
        };
        Ok::<_, Error>(Report::of(layout, start, request.puzzles))
    };
    (context.flush)();
    if let Some(rows) = &request.layout {
        return report(&Game::from_layout(layout(rows)?, Rules::default())).map(Noted::from);
    }
    if let Some(data) = &request.data {
        let content =
            FileFields { data, encoding, format, mines, index }.read(ReadOptions::default())?;
        let notes = content.notes().into();
        return Ok(Noted { reply: report(&content.into_game().map_err(in_data)?)?, notes });
    }
    let report = report(context.games.get(request.game())?)?;
    context.mark_assisted(request.game()).map(|()| report.into())
}
