//! The commands that think about a position: `analyze`, `hint` and `evaluate`.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::files::{DataEncoding, FileFields, Noted, in_data};
use crate::board::{Cell, Grid, Position};
use crate::formats::Format;
use crate::game::{MoveError, Rules, Status};
use crate::players::first_hint;
use crate::protocol::context::Context;
use crate::protocol::error::{Code, Error, Result};
use crate::protocol::request::{Rule, request};
use crate::protocol::values::{CellCount, Integer, Place, Rows, Word};
use crate::review::evaluate_game;
use crate::solver::{self, Budget, Evaluation, MAX_BUDGET, Step};

// The position in question

const POSITION_RULES: &[Rule] = &[
    Rule::Excludes("board", &["game", "data"]),
    Rule::Excludes("data", &["game"]),
    Rule::Needs { field: "board", other: "mines", why: "a board needs its total" },
    Rule::OnlyWith("mines", &["board", "data"]),
    Rule::OnlyWith("encoding", &["data"]),
    Rule::OnlyWith("format", &["data"]),
    Rule::OnlyWith("index", &["data"]),
];

/// Declares a request about a game, or about a position in its place.
macro_rules! position_request {
    (pub struct $name:ident $(where [$rules:expr])? { $($fields:tt)* }) => {
        request! {
            pub struct $name on game where [$($rules,)? POSITION_RULES] {
                /// A position in place of a game: rows of `#`, `F`, `?` (all covered) and counts.
                #[schemars(inner(pattern(r"^[#F?0-8]+$")))]
                board: Option<Rows>,
                /// The total of mines, flagged or not: for `board`, or for `data` that gives none.
                mines: Option<CellCount>,
                /// A position in place of a game: any file, a drawn position or a save too.
                data: Option<String>,
                /// With `data`, how it holds the file. The default is `text`.
                encoding: Option<Word<DataEncoding>>,
                /// With `data`, the file's format. Absent, it is detected.
                format: Option<Word<Format>>,
                /// Lowers the bound on the solver's work, in steps.
                budget: Option<Integer>,
                $($fields)*
                /// With `data`, which of the file's games to read, from 0.
                index: Option<Integer>,
            }
        }

        impl $name {
            fn question(&self, context: &mut Context) -> Result<Question<'_>> {
                (context.flush)();
                let &Self { mines, encoding, format, index, .. } = self;
                match (&self.board, &self.data) {
                    (Some(rows), _) => Question::of_board(rows, mines),
                    (_, Some(data)) => Question::of_file(FileFields { data, encoding, format, mines, index }),
                    _ => Question::of_game(context, self.game()),
                }
            }
        }
    };
}

/// The position that a request asks about, and where it came from.
struct Question<'a> {
    position: Position,
    /// The game's name, if it is a game.
    game: Option<&'a str>,
    /// The rows that were read, if it is a file.
    board: Option<Vec<String>>,
    notes: Vec<String>,
}

impl<'a> Question<'a> {
    fn of_board(rows: &Rows, mines: Option<CellCount>) -> Result<Self> {
        let position = Position::from_rows(&rows.0, mines.map_or(0, CellCount::get));
        let position = position.map_err(|error| Error::from(error).in_field("board"))?;
        Ok(Self { position, game: None, board: None, notes: Vec::new() })
    }

    fn of_file(file: FileFields) -> Result<Self> {
        let content = file.read(Rules::default())?;
        let position = content.position().map_err(in_data)?;
        Ok(Self {
            position,
            game: None,
            board: Some(content.board()),
            notes: content.notes().into(),
        })
    }

    fn of_game(context: &mut Context, name: &'a str) -> Result<Self> {
        let game = context.games.get(name)?;
        game.check_not_over()?;
        Ok(Self { position: game.position(), game: Some(name), board: None, notes: Vec::new() })
    }

    /// Gives a file's notes with the reply, and marks a game as assisted.
    fn answer<T>(self, context: &mut Context, reply: T) -> Result<Noted<T>> {
        self.game.map_or(Ok(()), |name| context.note_help(name))?;
        Ok(Noted { reply, notes: self.notes })
    }
}

/// The bound on the solver's work. A request can lower the engine's own, but not raise it.
pub fn budget(steps: Option<Integer>) -> Budget {
    Budget::new(steps.map_or(MAX_BUDGET, |steps| steps.0.min(MAX_BUDGET)))
}

// analyze

position_request! {
    pub struct Analyze {
        /// With `data`, also reply with the position that was read.
        echo: Option<bool>,
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Analysis {
    /// Each row's chances of a mine, with all layouts that fit equally likely; 0 for open cells.
    #[serde(serialize_with = "in_rows")]
    #[schemars(with = "Vec<Vec<f64>>", inner(inner(range(min = 0, max = 1))))]
    pub probabilities: Grid<f64>,
    /// The covered cells that are proved safe, in row order.
    pub safe_cells: Vec<Cell>,
    /// The cells that are proved to be mines, in row order.
    pub mine_cells: Vec<Cell>,
    /// False if the budget ran out: the chances are estimates, and the lists may lack some proofs.
    pub exact: bool,
    /// With `echo`, the position that was read: rows of `#`, `F`, `?` and counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<String>")]
    pub board: Option<Vec<String>>,
    /// With `echo`, its total of mines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "usize")]
    pub mines: Option<usize>,
}

fn in_rows<S: Serializer>(grid: &Grid<f64>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(grid.rows())
}

impl From<solver::Analysis> for Analysis {
    fn from(analysis: solver::Analysis) -> Self {
        let solver::Analysis { risks, safe, mines, exact } = analysis;
        Self {
            probabilities: risks,
            safe_cells: safe,
            mine_cells: mines,
            exact,
            board: None,
            mines: None,
        }
    }
}

pub type Analyzed = Noted<Analysis>;

pub fn analyze(context: &mut Context, request: Analyze) -> Result<Analyzed> {
    let mut question = request.question(context)?;
    let analysis =
        context.solver.analyze_within(&question.position, &mut budget(request.budget))?;
    let board = question.board.take().filter(|_| request.echo == Some(true));
    let mines = board.is_some().then(|| question.position.mines());
    question.answer(context, Analysis { board, mines, ..analysis.into() })
}

// hint

position_request! {
    pub struct AskHint {}
}

/// Whether a hinted cell is proved safe.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HintKind {
    Safe,
    Guess,
}

#[derive(Serialize, JsonSchema)]
pub struct Hint {
    #[serde(flatten)]
    pub at: Cell,
    /// The cell's chance of a mine.
    #[schemars(range(min = 0, max = 1))]
    pub risk: f64,
    pub kind: HintKind,
    /// A sentence that a player can follow. The wording may improve.
    pub reason: String,
    /// The counts that the reason uses, in row order.
    pub witnesses: Vec<Cell>,
    /// False if the budget ran out and `risk` is an estimate.
    pub exact: bool,
    /// For a safe cell, its proof in order. A first open needs no step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<Step>")]
    pub steps: Option<Vec<Step>>,
    /// For a guess, the chance of winning the game by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64", range(min = 0, max = 1))]
    pub win_chance: Option<f64>,
}

impl From<solver::Hint> for Hint {
    fn from(hint: solver::Hint) -> Self {
        let solver::Hint { cell, risk, reason, witnesses, exact, steps, win_chance, .. } = hint;
        let (kind, steps) =
            if risk == 0.0 { (HintKind::Safe, Some(steps)) } else { (HintKind::Guess, None) };
        Self { at: cell, risk, kind, reason, witnesses, exact, steps, win_chance }
    }
}

pub type Hinted = Noted<Hint>;

pub fn hint(context: &mut Context, request: AskHint) -> Result<Hinted> {
    let question = request.question(context)?;
    let (solver, budget) = (&mut *context.solver, &mut budget(request.budget));
    let hint = match question.game.map(|name| context.games.get(name)).transpose()? {
        Some(game) if game.status() == Status::Ready => {
            let mut hint = first_hint(game);
            let is_guess = hint.risk > 0.0;
            hint.win_chance =
                is_guess.then(|| evaluate_game(solver, game, (0, &[]), budget).win_chance);
            hint
        }
        _ => solver.hint_within(&question.position, budget)?.ok_or_else(nothing_to_open)?,
    };
    question.answer(context, hint.into())
}

fn nothing_to_open() -> Error {
    Code::GameOver.because("no safe cell is left to open in this position")
}

// evaluate

const DEFAULT_TOP: usize = 5;

position_request! {
    pub struct Evaluate where [&[Rule::Excludes("cells", &["top"])]] {
        /// The number of best moves to list. The default is 5.
        top: Option<CellCount>,
        /// In place of `top`, the covered cells to rate.
        cells: Option<Vec<Place>>,
    }
}

pub type Evaluated = Noted<Evaluation>;

pub fn evaluate(context: &mut Context, request: Evaluate) -> Result<Evaluated> {
    let question = request.question(context)?;
    let places = request.cells.iter().flatten();
    let cells: Vec<_> =
        places.map(|place| covered(&question.position, place)).collect::<Result<_>>()?;
    let default_top = if request.cells.is_some() { 0 } else { DEFAULT_TOP };
    let moves = (request.top.map_or(default_top, CellCount::get), &cells[..]);
    let (solver, budget) = (&mut *context.solver, &mut budget(request.budget));
    let evaluation = match question.game {
        Some(name) => evaluate_game(solver, context.games.get(name)?, moves, budget),
        None => solver.evaluate_with(&question.position, moves, budget)?,
    };
    question.answer(context, evaluation)
}

fn covered(position: &Position, place: &Place) -> Result<Cell> {
    let cell = place.on(position.size(), "cells")?;
    match position.count(cell) {
        Some(_) => Err(Error::from(MoveError::AlreadyOpen(cell)).in_field("cells")),
        None => Ok(cell),
    }
}
