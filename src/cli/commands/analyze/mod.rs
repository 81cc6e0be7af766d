//! `minewire analyze`

mod drawing;
mod text;

pub use text::proof;

use serde::Serialize;

use crate::board::{Position, Side};
use crate::cli::console::{Outcome, say, say_json};
use crate::cli::input::Input;
use crate::protocol;
use crate::solver::{Analysis, Basis, Effort, Evaluation, Hint, Impossible, RatedMove, Solver};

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
    /// A cut position has none.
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
    say(drawing::draw(&position, &findings.analysis, best))?;
    say(text::describe(&position, &findings))
}

impl Args {
    /// The position, and the same as rows with the player's marks.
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
