//! `minewire analyze`

use serde::Serialize;

use crate::board::{Cell, Position, Side, digit};
use crate::cli::console::{Outcome, name, say, say_json, wrapped};
use crate::cli::input::Input;
use crate::protocol;
use crate::solver::{
    Analysis, Basis, Effort, Evaluation, Hint, Impossible, RatedMove, Solver, Step, percent,
    whole_percent,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Look into a game after its first N moves, so give N for the position before move N+1
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// The sides beyond which the board may go on, such as top,left; it then needs no total
    #[arg(long, value_name = "SIDES", value_delimiter = ',', conflicts_with = "moves")]
    cut: Option<Vec<Side>>,
    /// Take a picture for the whole board, even where it seems to be cut
    #[arg(long, conflicts_with_all = ["cut", "moves"])]
    whole: bool,
    /// The number of best moves to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// Lower the bound on the solver's work, in steps
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
    /// Print the fields of the replies to `analyze`, `evaluate` and `hint` as one JSON object
    #[arg(long)]
    json: bool,
}

/// All that the solver says of a position.
struct Findings {
    analysis: Analysis,
    /// A cut position has no evaluation.
    evaluation: Option<Evaluation>,
    hint: Option<Hint>,
}

#[derive(Serialize)]
struct Report {
    rows: usize,
    cols: usize,
    #[serde(flatten)]
    analysis: protocol::Analysis,
    hint: Option<protocol::Hint>,
    #[serde(flatten)]
    chances: Option<Chances>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cut: Vec<Side>,
}

#[derive(Serialize)]
struct Chances {
    win_chance: f64,
    moves: Vec<RatedMove>,
    basis: Basis,
}

pub fn run(args: Args) -> Outcome {
    let (position, board) = args.position()?;
    let findings = args.solve(&position, &board).map_err(|error| args.input.failure(error))?;
    if args.json {
        return say_json(&report(&position, board, findings));
    }
    let best = findings.hint.as_ref().map(|hint| hint.cell);
    say(draw(&position, &findings.analysis, best))?;
    say(describe(&position, &findings))
}

impl Args {
    /// Returns the position, and its rows with the player's marks.
    fn position(&self) -> Outcome<(Position, Vec<String>)> {
        let Some(moves) = self.moves else {
            let content =
                self.input.content(if self.whole { Some(&[]) } else { self.cut.as_deref() })?;
            let position = content.position().map_err(|error| self.input.unusable(error))?;
            return Ok((position, content.board()));
        };
        let whole = self.input.game()?;
        let game = whole.after(moves).filter(|game| !game.is_over()).ok_or_else(|| {
            let last = whole.history().len() - usize::from(whole.is_over());
            self.input.failure(format!("--move runs from 0 to {last} in this game"))
        })?;
        Ok((game.position(), game.board()))
    }

    fn solve(&self, position: &Position, board: &[String]) -> Result<Findings, Impossible> {
        let mut solver = Solver::new();
        solver.set_budget(self.budget.unwrap_or(u64::MAX));
        solver.set_effort(Effort::Deep);
        let is_whole = position.cut().is_empty();
        let has_flag = |cell| protocol::has_flag(board, cell);
        Ok(Findings {
            analysis: solver.analyze(position)?,
            evaluation: is_whole.then(|| solver.evaluate(position, self.top)).transpose()?,
            hint: solver.hint(position)?.map(|hint| hint.with_flags(has_flag)),
        })
    }
}

fn report(position: &Position, board: Vec<String>, findings: Findings) -> Report {
    let Findings { analysis, evaluation, hint } = findings;
    let (board, mines) = (Some(board), position.cut().is_empty().then(|| position.mines()));
    Report {
        rows: position.size().rows(),
        cols: position.size().cols(),
        analysis: protocol::Analysis { board, mines, ..analysis.into() },
        hint: hint.map(Into::into),
        chances: evaluation.map(|Evaluation { win_chance, moves, basis, .. }| Chances {
            win_chance,
            moves,
            basis,
        }),
        cut: position.cut().into(),
    }
}

// The board, with its odds drawn on it

/// On a board with more columns than this, risks lose their `%`, so that expert fits 100 columns.
const MAX_COLS_WITH_PERCENT_SIGN: usize = 19;

/// Draws the board with each covered cell's risk, and puts the `best` cell in brackets.
fn draw(position: &Position, analysis: &Analysis, best: Option<Cell>) -> String {
    let size = position.size();
    let has_percent_sign = size.cols() <= MAX_COLS_WITH_PERCENT_SIGN;
    let width = if has_percent_sign { 5 } else { 3 };
    let numbers =
        (0..size.cols()).map(|col| (col % if has_percent_sign { 1000 } else { 100 }).to_string());
    let mut drawing = format!("    {}\n", draw_row(numbers, width, None));
    for row in 0..size.rows() as u16 {
        let cells = (0..size.cols() as u16).map(|col| Cell { row, col });
        let labels =
            cells.map(|cell| label(position.count(cell), analysis.risk(cell), has_percent_sign));
        let best = best.filter(|best| best.row == row).map(|best| best.col.into());
        drawing += &format!("{row:>4}{}\n", draw_row(labels, width, best));
    }
    drawing
}

/// Draws one row. A closing bracket replaces the space before the next label.
fn draw_row(labels: impl Iterator<Item = String>, width: usize, best: Option<usize>) -> String {
    let padded = labels.enumerate().map(|(col, label)| match best {
        Some(best) if col == best => format!("{:>width$}]", format!("[{label}")),
        Some(best) if col == best + 1 => format!("{label:>0$}", width - 1),
        _ => format!("{label:>width$}"),
    });
    padded.collect()
}

/// Labels one cell. A risk has two digits or a `%`, so that it cannot be mistaken for a count, and
/// is never rounded to 0 or 100.
fn label(count: Option<u8>, risk: f64, has_percent_sign: bool) -> String {
    let percent = whole_percent(risk);
    match (count, risk) {
        (Some(0), _) => ".".into(),
        (Some(count), _) => digit(count).into(),
        (None, 0.0) => "S".into(),
        (None, 1.0) => "*".into(),
        _ if has_percent_sign => format!("{percent}%"),
        _ => format!("{percent:02}"),
    }
}

// The text under the board

fn describe(position: &Position, Findings { analysis, evaluation, hint }: &Findings) -> String {
    let summary = summary(position, analysis);
    let Some(hint) = hint else { return format!("{summary}\nNo safe cell is left to open.") };
    let parts = [Some(summary), Some(best_move(hint)), evaluation.as_ref().map(chances)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn summary(position: &Position, analysis: &Analysis) -> String {
    let (safe, mines) = (analysis.safe_cells().len(), analysis.mine_cells().len());
    let cut: Vec<_> = position.cut().iter().map(name).collect();
    let total = format!("mines: {}", position.mines());
    let (extent, odds) = match (cut.is_empty(), analysis.is_exact()) {
        (true, true) => (total, "exact"),
        (true, false) => (total, "estimates: the position is too hard to count"),
        (false, _) => (
            format!("cut at: {}", cut.join(", ")),
            "assume one mine in five cells. The proofs hold whatever lies beyond",
        ),
    };
    format!(
        "{}, {extent}. Proved safe (S): {safe}. Proved mines (*): {mines}.\n\
         Risks are in percent, and {odds}.",
        position.size()
    )
}

fn best_move(hint: &Hint) -> String {
    if hint.steps.is_empty() {
        return format!("Best move: {}.\n{}", hint.cell, wrapped(&hint.reason, "  "));
    }
    let wrong_flags = hint.wrong_flags.iter().map(|cell| format!("\nThe flag at {cell} is wrong."));
    format!(
        "Best move: {}, which is safe.\n{}{}",
        hint.cell,
        proof(&hint.steps),
        wrong_flags.collect::<String>()
    )
}

/// Formats a proof as a numbered list, with the place of each lettered count.
pub fn proof(steps: &[Step]) -> String {
    let explain = |(number, step): (usize, &Step)| {
        let counts = step.counts.iter().zip('A'..='Z');
        let places: String =
            counts.map(|(cell, letter)| format!("{letter} is at {cell}. ")).collect();
        wrapped(&(places + &step.text), &format!("{number:>3}. "))
    };
    (1..).zip(steps).map(explain).collect::<Vec<_>>().join("\n")
}

fn chances(Evaluation { win_chance, moves, basis, .. }: &Evaluation) -> String {
    let source = match basis {
        Basis::Search => "exact, from a full search",
        Basis::Model => "from the learned evaluation",
        Basis::Rough => "a rough estimate",
    };
    let line = |RatedMove { cell, risk, win_chance }: &RatedMove| {
        format!("\n{:>5}{:>5}{:>8}{:>8}", cell.row, cell.col, percent(*risk), percent(*win_chance))
    };
    let heading = if moves.is_empty() { "" } else { "\n  row  col    risk     win" };
    let lines: String = moves.iter().map(line).collect();
    format!("Win chance: {} ({source}).{heading}{lines}", percent(*win_chance))
}
