//! The commands that think about a position: `analyze`, `hint`, `explain` and `evaluate`.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::files::{DataEncoding, FileFields, Noted, in_data};
use crate::board::{Cell, Grid, Position, Side};
use crate::formats::{Format, ReadOptions};
use crate::game::{Game, MoveError, Status};
use crate::players::first_risk;
use crate::protocol::context::{Context, Games};
use crate::protocol::error::{Code, Error, Result, bad_field};
use crate::protocol::request::{Rule, request};
use crate::protocol::values::{CellCount, Coordinate, Integer, Place, Rows, Word, locate};
use crate::review::{evaluate_game, explain_game, hint_game};
use crate::solver::{
    self, Budget, Effort, Evaluation, Explanation, MAX_BUDGET, Step, whole_percent,
};

// The position in question

const NEEDS_TOTAL: &str = "a board needs its total";

const POSITION_RULES: &[Rule] = &[
    Rule::Excludes("board", &["game", "data"]),
    Rule::Excludes("data", &["game"]),
    Rule::Needs { field: "board", other: "mines", unless: &["cut"], why: NEEDS_TOTAL },
    Rule::OnlyWith("mines", &["board", "data"]),
    Rule::OnlyWith("encoding", &["data"]),
    Rule::OnlyWith("format", &["data"]),
    Rule::OnlyWith("index", &["data"]),
    Rule::OnlyWith("cut", &["board", "data"]),
];

/// Declares a request about a game, or about a position in its place.
macro_rules! position_request {
    (pub struct $name:ident $(where [$rules:expr])? { $($fields:tt)* }) => {
        request! {
            pub struct $name on game where [$($rules,)? POSITION_RULES] {
                /// A position in place of a game: rows of `#`, `F`, `?` (all covered), counts, and
                /// `*` or `@` for a mine that the player has been shown.
                #[schemars(inner(pattern(r"^[#F?0-8*@]+$")))]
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
                /// The sides beyond which the board may go on. With any, it needs no `mines`.
                cut: Option<Vec<Word<Side>>>,
            }
        }

        impl $name {
            fn question(&self, context: &mut Context) -> Result<Question<'_>> {
                (context.flush)();
                let &Self { mines, encoding, format, index, .. } = self;
                let cut = self.cut.as_ref().map(|sides| sides.iter().map(|side| side.0).collect());
                match (&self.board, &self.data) {
                    (Some(rows), _) => Question::of_board(rows, mines, cut.unwrap_or_default()),
                    (_, Some(data)) => Question::of_file(FileFields { data, encoding, format, mines, index }, cut),
                    _ => Question::of_game(context, self.game()),
                }
            }
        }
    };
}

/// The position that a request asks about, and where it came from.
struct Question<'a> {
    position: Position,
    source: Source<'a>,
}

enum Source<'a> {
    /// A game, by its name.
    Game(&'a str),
    Board(&'a Rows),
    File {
        board: Vec<String>,
        notes: Vec<String>,
    },
}

impl<'a> Question<'a> {
    fn of_board(rows: &'a Rows, mines: Option<CellCount>, cut: Vec<Side>) -> Result<Self> {
        if mines.is_none() && cut.is_empty() {
            return Err(bad_field("mines", format!("mines is missing: {NEEDS_TOTAL}")));
        }
        let position = Position::from_rows(&rows.0, mines.map_or(0, CellCount::get));
        let position = position.map_err(|error| Error::from(error).in_field("board"))?;
        Ok(Self { position: position.with_cut(&cut), source: Source::Board(rows) })
    }

    fn of_file(file: FileFields, cut: Option<Vec<Side>>) -> Result<Self> {
        let options = ReadOptions::default();
        let content = file.read(cut.map_or(options, |sides| options.with_cut(&sides)))?;
        let source = Source::File { board: content.board(), notes: content.notes().into() };
        Ok(Self { position: content.position().map_err(in_data)?, source })
    }

    fn of_game(context: &mut Context, name: &'a str) -> Result<Self> {
        let game = context.games.get(name)?;
        game.check_not_over()?;
        Ok(Self { position: game.position(), source: Source::Game(name) })
    }

    /// Returns the game, if the request names one. Its rules may guarantee more than its position
    /// shows.
    fn game<'g>(&self, games: &'g mut Games) -> Result<Option<&'g Game>> {
        let Source::Game(name) = self.source else { return Ok(None) };
        games.get(name).map(Some)
    }

    /// Returns whether the rows of a board or a file have a flag on a cell.
    fn has_flag(&self, cell: Cell) -> bool {
        match &self.source {
            Source::Board(Rows(rows)) => has_flag(rows, cell),
            Source::File { board, .. } => has_flag(board, cell),
            Source::Game(_) => false,
        }
    }

    /// Completes a reply: it adds a file's notes, or marks a game as assisted.
    fn answer<T>(self, context: &mut Context, reply: T) -> Result<Noted<T>> {
        match self.source {
            Source::Game(name) => context.mark_assisted(name).map(|()| reply.into()),
            Source::Board(_) => Ok(reply.into()),
            Source::File { notes, .. } => Ok(Noted { reply, notes }),
        }
    }
}

/// Returns whether rows of the protocol's characters have a flag on one of their cells.
pub fn has_flag(rows: &[impl AsRef<str>], cell: Cell) -> bool {
    rows[usize::from(cell.row)].as_ref().as_bytes()[usize::from(cell.col)] == b'F'
}

/// Returns the bound on the solver's work. A request can lower the engine's own, but not raise it.
pub fn budget(steps: Option<Integer>) -> Budget {
    Budget::new(steps.map_or(MAX_BUDGET, |steps| steps.0.min(MAX_BUDGET)))
}

pub fn effort(asked: Option<Word<Effort>>) -> Effort {
    asked.map(|word| word.0).unwrap_or_default()
}

// analyze

position_request! {
    pub struct Analyze {
        /// With `data`, also reply with the position that was read.
        echo: Option<bool>,
        /// Also reply with the odds as a frontend writes them on the cells.
        percents: Option<bool>,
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
    /// False if the position is cut or the budget ran out, so that the chances are estimates. In
    /// the second case the lists may lack some proofs.
    pub exact: bool,
    /// With `echo`, the position that was read: rows of `#`, `F`, `?` and counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<String>")]
    pub board: Option<Vec<String>>,
    /// With `echo`, its total of mines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "usize")]
    pub mines: Option<usize>,
    /// With `percents`, each row's risks of an open, in whole percent: 0 or 100 only for a
    /// certainty. Before a game's first open they follow its rules, so they may all be 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<Vec<u8>>")]
    pub percents: Option<Vec<Vec<u8>>>,
    /// With `percents`, the chance that the cells far from any count share, if they are so many
    /// that it is better said once than written on each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64")]
    pub usual_risk: Option<f64>,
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
            percents: None,
            usual_risk: None,
        }
    }
}

pub type Analyzed = Noted<Analysis>;

pub fn analyze(context: &mut Context, request: Analyze) -> Result<Analyzed> {
    let question = request.question(context)?;
    let position = &question.position;
    let analysis = context.solver.analyze_within(position, &mut budget(request.budget))?;
    let (mut percents, mut usual_risk) = (None, None);
    if request.percents == Some(true) {
        let unopened = question.game(context.games)?.filter(|game| game.status() == Status::Ready);
        let risk = |cell| unopened.map_or(analysis.risk(cell), |game| first_risk(game, cell));
        let all: Vec<_> = position.size().cells().map(|cell| whole_percent(risk(cell))).collect();
        percents = Some(all.chunks(position.size().cols()).map(Vec::from).collect());
        usual_risk = analysis.usual_risk().filter(|_| !all.iter().all(|&percent| percent == 0));
    }
    let mut reply = Analysis { percents, usual_risk, ..analysis.into() };
    if let (Some(true), Source::File { board, .. }) = (request.echo, &question.source) {
        reply.board = Some(board.clone());
        reply.mines = position.cut().is_empty().then(|| position.mines());
    }
    question.answer(context, reply)
}

// hint

position_request! {
    pub struct AskHint {
        /// Of the simplest proofs, give the one nearest to this cell.
        near: Option<Place>,
        /// How long to think about a guess. The default is `fast`.
        effort: Option<Word<Effort>>,
    }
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
    /// False if the position is cut, or the budget ran out and `risk` is an estimate.
    pub exact: bool,
    /// For a safe cell, its proof in order. A first open needs no step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<Step>")]
    pub steps: Option<Vec<Step>>,
    /// For a guess, the chance of winning the game by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "f64", range(min = 0, max = 1))]
    pub win_chance: Option<f64>,
    /// The flags on cells that the steps prove safe, in row order.
    pub wrong_flags: Vec<Cell>,
}

impl From<solver::Hint> for Hint {
    fn from(hint: solver::Hint) -> Self {
        let solver::Hint { cell, risk, reason, witnesses, exact, steps, win_chance, wrong_flags } =
            hint;
        let (kind, steps) =
            if risk == 0.0 { (HintKind::Safe, Some(steps)) } else { (HintKind::Guess, None) };
        Self { at: cell, risk, kind, reason, witnesses, exact, steps, win_chance, wrong_flags }
    }
}

pub type Hinted = Noted<Hint>;

pub fn hint(context: &mut Context, request: AskHint) -> Result<Hinted> {
    let question = request.question(context)?;
    let near =
        request.near.as_ref().map(|near| near.on(question.position.size(), "near")).transpose()?;
    let (solver, budget) = (&mut *context.solver, &mut budget(request.budget));
    solver.set_effort(effort(request.effort));
    let hint = match question.game(context.games)? {
        Some(game) => hint_game(solver, game, near, budget),
        None => (solver.hint_near_within(&question.position, near, budget)?)
            .map(|hint| hint.with_flags(|cell| question.has_flag(cell))),
    };
    question.answer(context, hint.ok_or_else(nothing_to_open)?.into())
}

fn nothing_to_open() -> Error {
    Code::GameOver.because("no safe cell is left to open in this position")
}

// explain

position_request! {
    pub struct Explain {
        /// The covered cell's row, from 0 at the top.
        row: Coordinate,
        /// Its column, from 0 at the left.
        col: Coordinate,
    }
}

pub type Explained = Noted<Explanation>;

pub fn explain(context: &mut Context, request: Explain) -> Result<Explained> {
    let question = request.question(context)?;
    let cell = locate(question.position.size(), &request.row, &request.col)?;
    let (solver, budget) = (&mut *context.solver, &mut budget(request.budget));
    let explanation = match question.game(context.games)? {
        Some(game) => explain_game(solver, game, cell, budget),
        None => (solver.explain_within(&question.position, cell, budget)?)
            .map(|explanation| explanation.with_flags(|cell| question.has_flag(cell))),
    };
    question.answer(context, explanation.ok_or(MoveError::AlreadyOpen(cell))?)
}

// evaluate

const DEFAULT_TOP: usize = 5;

position_request! {
    pub struct Evaluate where [&[Rule::Excludes("cells", &["top"])]] {
        /// The number of best moves to list. The default is 5.
        top: Option<CellCount>,
        /// In place of `top`, the covered cells to rate.
        cells: Option<Vec<Place>>,
        /// How long to think about a guess. The default is `fast`.
        effort: Option<Word<Effort>>,
    }
}

pub type Evaluated = Noted<Evaluation>;

pub fn evaluate(context: &mut Context, request: Evaluate) -> Result<Evaluated> {
    let question = request.question(context)?;
    if request.cut.as_ref().is_some_and(|sides| !sides.is_empty()) {
        return Err(bad_field(
            "cut",
            "a cut position has no chance of a win: evaluate a whole board",
        ));
    }
    let places = request.cells.iter().flatten();
    let cells: Vec<_> =
        places.map(|place| covered(&question.position, place)).collect::<Result<_>>()?;
    let default_top = if request.cells.is_some() { 0 } else { DEFAULT_TOP };
    let top = request.top.map_or(default_top, CellCount::get);
    let (solver, budget) = (&mut *context.solver, &mut budget(request.budget));
    solver.set_effort(effort(request.effort));
    let evaluation = match question.game(context.games)? {
        Some(game) => evaluate_game(solver, game, top, &cells, budget),
        None => solver.evaluate_with(&question.position, top, &cells, budget)?,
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
