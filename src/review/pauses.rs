//! Where the time went: the longest waits, and the logic that the player was slow or failed to see.

use std::cmp::Reverse;

use super::graded::{Grade, GradedMove};
use super::playback::Playback;
use crate::board::{Cell, Position};
use crate::game::Game;
use crate::solver::{Budget, Rule, Solver, Step};

/// How many of the longest waits a review lists.
const LISTED_PAUSES: usize = 5;

/// A wait loses time if it is more than this many times the game's median.
const SLOW_FACTOR: u64 = 3;

/// The hardest step of a proof, which is what a player has to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Logic {
    /// The rule of the proof's hardest step. There is none where no cell was proved safe.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "Rule"))]
    pub rule: Option<Rule>,
    /// That step's name among players, if it has one.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "String"))]
    pub pattern: Option<&'static str>,
}

/// A long wait before a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Pause {
    /// The move's place in the history, from 0.
    pub index: usize,
    /// The time since the last move that opened a cell.
    pub think_ms: u64,
    /// The simplest proof that was there.
    #[cfg_attr(feature = "protocol", serde(flatten))]
    pub logic: Logic,
    /// The cell that this proof shows to be safe, nearest to the move.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "Cell"))]
    pub safe: Option<Cell>,
    /// Such as "2.1 s, with a 1-2 on the board". The wording may improve.
    pub text: String,
}

/// What one kind of logic cost a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct LogicCost {
    /// The kind.
    #[cfg_attr(feature = "protocol", serde(flatten))]
    pub logic: Logic,
    /// The waits of more than three times the game's median, at which it was the simplest proof.
    pub slow_moves: usize,
    /// The time by which those waits passed the median.
    pub lost_ms: u64,
    /// The mistakes that it would have prevented.
    pub mistakes: usize,
}

impl Logic {
    fn of(steps: &[Step]) -> Self {
        let each = steps.iter().map(|step| Self { rule: Some(step.rule), pattern: step.pattern });
        each.max().unwrap_or_default()
    }

    /// Names the logic for a player, as in "a 1-2" or "a satisfied count".
    pub fn name(&self) -> String {
        let name = match (self.pattern, self.rule) {
            (Some(pattern), _) => return format!("a {pattern}"),
            (_, None) => "a guess",
            (_, Some(Rule::Full)) => "a full count",
            (_, Some(Rule::Satisfied)) => "a satisfied count",
            (_, Some(Rule::Overlap | Rule::Pattern)) => "an overlap of counts",
            (_, Some(Rule::Cases)) => "a proof by cases",
            (_, Some(Rule::Total)) => "a proof by the mines left",
        };
        name.into()
    }
}

impl LogicCost {
    /// Adds this to the entry for its logic in `costs`, and keeps those in order, costliest first.
    /// That sums the costs of many games.
    pub fn add_to(self, costs: &mut Vec<Self>) {
        match costs.iter_mut().find(|cost| cost.logic == self.logic) {
            Some(cost) => {
                cost.slow_moves += self.slow_moves;
                cost.lost_ms = cost.lost_ms.saturating_add(self.lost_ms);
                cost.mistakes += self.mistakes;
            }
            None => costs.push(self),
        }
        costs.sort_by_key(|cost| (Reverse((cost.lost_ms, cost.mistakes)), cost.logic));
    }
}

/// Returns the median wait before a move, apart from the first open.
pub fn median_think_ms(moves: &[GradedMove]) -> u64 {
    let mut waits: Vec<_> = moves.iter().skip(1).map(|graded| graded.think_ms).collect();
    waits.sort_unstable();
    waits.get(waits.len() / 2).copied().unwrap_or(0)
}

/// Returns the longest pauses, longest first, and the cost of each kind of logic. Each position may
/// take `steps`. A pause that the budget does not reach has no logic, and is left out of the costs.
pub fn study(
    game: &Game,
    moves: &[GradedMove],
    solver: &mut Solver,
    steps: u64,
    budget: &mut Budget,
) -> (Vec<Pause>, Vec<LogicCost>) {
    let mut longest: Vec<_> = moves.iter().filter(|graded| graded.think_ms > 0).collect();
    longest.sort_by_key(|graded| Reverse(graded.think_ms));
    let mut pauses: Vec<_> = longest.into_iter().take(LISTED_PAUSES).map(Pause::new).collect();
    let (median, mut costs, mut playback) =
        (median_think_ms(moves), Vec::new(), Playback::new(game));
    for graded in moves {
        let pause = pauses.iter_mut().find(|pause| pause.index == graded.index);
        let is_slow = graded.think_ms > median.saturating_mul(SLOW_FACTOR);
        if pause.is_none() && !is_slow && !graded.mistake {
            continue;
        }
        // The listed pauses always get their share, so the other moves leave half of the budget.
        let share = if pause.is_some() { budget.left() / 2 } else { budget.left() / 64 };
        budget.lend(share.min(steps), |budget| {
            let position = playback.position_at(graded.index, budget)?;
            if graded.mistake {
                let logic = missed_logic(solver, &position, &playback, graded, budget)?;
                LogicCost { logic, slow_moves: 0, lost_ms: 0, mistakes: 1 }.add_to(&mut costs);
            }
            (is_slow || pause.is_some()).then_some(())?;
            let hint = solver.safe_hint(&position, graded.mv.cell, budget);
            let logic = hint.as_ref().map_or(Logic::default(), |hint| Logic::of(&hint.steps));
            (budget.left() > 0).then_some(())?;
            if let Some(pause) = pause {
                pause.explain(logic, hint.map(|hint| hint.cell));
            }
            let lost_ms = graded.think_ms.saturating_sub(median);
            is_slow.then(|| {
                LogicCost { logic, slow_moves: 1, lost_ms, mistakes: 0 }.add_to(&mut costs)
            })
        });
    }
    (pauses, costs)
}

/// Returns the proof that would have prevented a mistake: of the mine that it opened, or of a safe
/// cell.
fn missed_logic(
    solver: &mut Solver,
    position: &Position,
    playback: &Playback,
    mistake: &GradedMove,
    budget: &mut Budget,
) -> Option<Logic> {
    let opened = if mistake.risk == 1.0 { playback.game.targets(mistake.mv) } else { Vec::new() };
    let mine = opened.into_iter().find_map(|cell| {
        solver.explain_within(position, cell, budget).ok()?.filter(|found| found.risk == 1.0)
    });
    match mine {
        Some(mine) => Some(Logic::of(&mine.steps)),
        None if mistake.grade == Grade::WorseGuess => Some(Logic::default()),
        None => Some(Logic::of(&solver.safe_hint(position, mistake.mv.cell, budget)?.steps)),
    }
}

impl Pause {
    fn new(&GradedMove { index, think_ms, .. }: &GradedMove) -> Self {
        let text = format!("{:.1} s", think_ms as f64 / 1000.0);
        Self { index, think_ms, logic: Logic::default(), safe: None, text }
    }

    fn explain(&mut self, logic: Logic, safe: Option<Cell>) {
        (self.logic, self.safe) = (logic, safe);
        self.text += &match logic.rule {
            Some(_) => format!(", with {} on the board", logic.name()),
            None => ", with no cell proved safe".into(),
        };
    }
}
