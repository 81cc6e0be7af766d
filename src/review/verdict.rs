//! The verdict on a finished game, and the lines that sum up its mistakes and its luck.

use super::graded::{Grade, GradedMove};
use super::playback::Playback;
use crate::board::Cell;
use crate::game::{Action, Game, Status, Tile};
use crate::solver::{Budget, Certainty, Solver, Step, amount, percent};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum VerdictKind {
    /// It was won.
    Won,
    /// It was lost on a move that was no mistake.
    BadLuck,
    /// It was lost on a mistake.
    Mistake,
}

/// The kind of move that lost a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Cause {
    /// The first open.
    FirstOpen,
    /// A guess that had to be made, and was as good as any.
    ForcedGuess,
    /// A guess had to be made, but there was a better one.
    WorseGuess,
    /// A guess that could have waited, while some cell was proved safe.
    NeedlessGuess,
    /// An open of a cell that was proved to be a mine.
    ProvedMine,
    /// A chord that was a mistake, since it trusted a wrong flag.
    WrongFlag,
}

/// Whether a game was won, or lost by bad luck or by a mistake.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// How it ended.
    pub kind: VerdictKind,
    /// A sentence or two for the player. It counts moves from 1. The wording may improve.
    pub text: String,
    /// After a loss, the fatal move's place in the history, from 0.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "usize"))]
    pub index: Option<usize>,
    /// After a loss, what kind of move that was.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "Cause"))]
    pub cause: Option<Cause>,
    /// After a loss, the mine that it opened. Of several, it is a proved one if any was.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "Cell"))]
    pub mine: Option<Cell>,
    /// If that mine was proved, its proof in the position before the move.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub steps: Vec<Step>,
    /// After a fatal chord, the wrong flags that it trusted.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub wrong_flags: Vec<Cell>,
}

impl Verdict {
    /// Gives the verdict, or `None` if the game is not over.
    pub(super) fn of(
        game: &Game,
        moves: &[GradedMove],
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Option<Self> {
        match (game.status(), moves.last()) {
            (Status::Won, _) => Some(Self::new(VerdictKind::Won, victory(game, moves))),
            (Status::Lost, Some(fatal)) => Some(Self::of_loss(game, fatal, solver, budget)),
            _ => None,
        }
    }

    fn new(kind: VerdictKind, text: String) -> Self {
        let (index, cause, mine, steps, wrong_flags) = Default::default();
        Self { kind, text, index, cause, mine, steps, wrong_flags }
    }

    fn of_loss(game: &Game, fatal: &GradedMove, solver: &mut Solver, budget: &mut Budget) -> Self {
        let (kind, by) = match fatal.mistake {
            true => (VerdictKind::Mistake, "a mistake"),
            false => (VerdictKind::BadLuck, "bad luck"),
        };
        let (cause, number) = (cause(fatal), fatal.index + 1);
        let flag = if cause == Cause::WrongFlag { "trusted a wrong flag, and " } else { "" };
        let text = format!("Lost by {by}: move {number} {flag}{}", fatal.account());
        let is_chord = fatal.mv.action == Action::Chord;
        let around = game.size().neighbours(fatal.mv.cell);
        let wrong_flags = around.filter(|&cell| is_chord && game.tiles()[cell] == Tile::WrongFlag);
        let mut exploded = game.tiles().cells_where(|tile| tile == Tile::Exploded);
        let (mine, steps) = match proved_mine(game, fatal, solver, budget) {
            Some((mine, steps)) => (Some(mine), steps),
            None => (exploded.next(), Vec::new()),
        };
        let (index, cause, wrong_flags) = (Some(fatal.index), Some(cause), wrong_flags.collect());
        Self { index, cause, mine, steps, wrong_flags, ..Self::new(kind, text) }
    }
}

fn cause(fatal: &GradedMove) -> Cause {
    match fatal.grade {
        Grade::Safe => Cause::FirstOpen,
        Grade::BestGuess => Cause::ForcedGuess,
        _ if fatal.mistake && fatal.mv.action == Action::Chord => Cause::WrongFlag,
        _ if fatal.risk == 1.0 => Cause::ProvedMine,
        Grade::WorseGuess => Cause::WorseGuess,
        Grade::NeedlessGuess => Cause::NeedlessGuess,
    }
}

/// Returns a proved mine that the fatal move opened, with its proof.
fn proved_mine(
    game: &Game,
    fatal: &GradedMove,
    solver: &mut Solver,
    budget: &mut Budget,
) -> Option<(Cell, Vec<Step>)> {
    let mut before = (fatal.risk == 1.0).then(|| Playback::new(game))?;
    let position = before.position_at(fatal.index, budget)?;
    before.game.targets(fatal.mv).into_iter().find_map(|cell| {
        let found = solver.explain_within(&position, cell, budget).ok()??;
        let found = found.with_flags(|cell| before.game.tiles()[cell].has_flag());
        (found.kind == Certainty::Mine).then_some((cell, found.steps))
    })
}

/// The history holds no undone move, so a game with help is never said to be won by logic alone.
fn victory(game: &Game, moves: &[GradedMove]) -> String {
    let guesses = moves.iter().filter(|graded| graded.guess.is_some()).count();
    let mistakes = moves.iter().filter(|graded| graded.mistake).count();
    let guessed = format!("{guesses} {}", if guesses == 1 { "guess" } else { "guesses" });
    match (game.is_assisted(), guesses, mistakes) {
        (true, ..) => "Won with help, such as a hint or an undo.".into(),
        (false, 0, _) => "Won by logic alone.".into(),
        (false, _, 0) => format!("Won, with {guessed} and no mistake."),
        (false, ..) => format!("Won, with {guessed} and {}.", amount(mistakes, "mistake")),
    }
}

/// The mistakes' shares of the win chance multiply, so together they never pass 100%.
pub fn mistakes_text(game: &Game, moves: &[GradedMove]) -> String {
    let mistakes = moves.iter().filter(|graded| graded.mistake).filter_map(|graded| graded.guess);
    let lost = percent(1.0 - mistakes.clone().map(|guess| guess.kept).product::<f64>());
    match mistakes.count() {
        0 if game.is_assisted() => "No mistakes, not counting any move that was undone.".into(),
        0 => "No mistakes.".into(),
        count => format!("{} gave away {lost} of the win chance.", amount(count, "mistake")),
    }
}

/// Sets the guesses that came off beside the number that their risks would lead one to expect.
pub fn luck_text(game: &Game, moves: &[GradedMove], start_chance: f64) -> String {
    let guesses = moves.iter().filter(|graded| graded.guess.is_some() && graded.risk < 1.0);
    let (count, all_safe) = (guesses.clone().count(), guesses.clone().map(|g| 1.0 - g.risk));
    let is_fatal = |graded: &GradedMove| graded.index + 1 == game.history().len();
    let last_failed = game.status() == Status::Lost && guesses.clone().any(is_fatal);
    let odds = percent(all_safe.clone().product());
    let luck = match (count, last_failed) {
        (0, _) => "no guess was left to chance".into(),
        (1, false) => format!("the one guess was safe, as it is {odds} of the time"),
        (_, false) => format!("all {count} guesses were safe, as they are {odds} of the time"),
        (1, true) => format!("the one guess failed, though it is safe {odds} of the time"),
        (_, true) => format!(
            "{} of {count} guesses came off, where {:.1} would on average",
            count - 1,
            all_safe.sum::<f64>()
        ),
    };
    format!("Luck: {luck}. Good play wins {} of such boards.", percent(start_chance))
}
