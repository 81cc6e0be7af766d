//! The review of several games: a line each, and the totals.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::{Reviewed, rate};
use crate::review::{LogicCost, VerdictKind};
use crate::solver::percent;

const HEADING: &str = "result      board          seconds        3BV   3BV/s  mistakes  file\n";

/// The first line comes under a heading.
pub fn line(reviewed: &Reviewed, is_first: bool) -> String {
    let Reviewed { name, game, stats, review, .. } = reviewed;
    let result = match review.verdict.as_ref().map(|verdict| verdict.kind) {
        Some(VerdictKind::Won) => "won",
        Some(VerdictKind::Mistake) => "mistake",
        Some(VerdictKind::BadLuck) => "bad luck",
        None => "unfinished",
    };
    format!(
        "{}{result:<10}  {:<12} {:>9.3} {:>10} {:>7} {:>9}  {}",
        if is_first { HEADING } else { "" },
        format!("{}/{}", game.size(), game.mines()),
        stats.seconds,
        format!("{}/{}", stats.solved_bbbv, stats.bbbv),
        rate(stats.bbbv_per_second),
        review.mistakes,
        name.replace('\n', "\\n"),
    )
}

#[derive(Default)]
pub struct Totals {
    /// The files that could not be reviewed.
    pub unread: usize,
    /// Rates differ from one board to another, so each is kept apart, by its cells and its name.
    boards: BTreeMap<(usize, String), BoardTotals>,
    logic_costs: Vec<LogicCost>,
}

#[derive(Default)]
struct BoardTotals {
    games: usize,
    won: usize,
    lost_by_luck: usize,
    lost_by_mistakes: usize,
    seconds: f64,
    solved_bbbv: usize,
}

impl Totals {
    pub fn add(&mut self, Reviewed { game, stats, review, .. }: &Reviewed) {
        let key = (game.size().area(), format!("{}/{}", game.size(), game.mines()));
        let board = self.boards.entry(key).or_default();
        board.games += 1;
        match review.verdict.as_ref().map(|verdict| verdict.kind) {
            Some(VerdictKind::Won) => board.won += 1,
            Some(VerdictKind::BadLuck) => board.lost_by_luck += 1,
            Some(VerdictKind::Mistake) => board.lost_by_mistakes += 1,
            None => {}
        }
        board.seconds += stats.seconds;
        board.solved_bbbv += if stats.seconds > 0.0 { stats.solved_bbbv } else { 0 };
        review.logic_costs.iter().for_each(|cost| cost.add_to(&mut self.logic_costs));
    }

    pub fn games(&self) -> usize {
        self.boards.values().map(|board| board.games).sum()
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\ngames: {}", self.games())?;
        if self.unread > 0 {
            write!(f, "; files that could not be read: {}", self.unread)?;
        }
        if !self.boards.is_empty() {
            write!(f, "\n\nboard         games    won  win rate  bad luck  mistake   3BV/s")?;
        }
        for ((_, name), board) in &self.boards {
            let BoardTotals { games, won, lost_by_luck, lost_by_mistakes, seconds, .. } = *board;
            write!(
                f,
                "\n{name:<12} {games:>6} {won:>6} {:>9} {lost_by_luck:>9} {lost_by_mistakes:>8} {:>7}",
                percent(won as f64 / games as f64),
                rate((seconds > 0.0).then(|| board.solved_bbbv as f64 / seconds)),
            )?;
        }
        if !self.logic_costs.is_empty() {
            write!(f, "\n\n{:<26} slow moves  seconds lost  mistakes", "what was there")?;
        }
        for LogicCost { logic, slow_moves, lost_ms, mistakes } in &self.logic_costs {
            let (name, seconds) = (logic.name(), *lost_ms as f64 / 1000.0);
            write!(f, "\n{name:<26} {slow_moves:>10} {seconds:>13.1} {mistakes:>9}")?;
        }
        Ok(())
    }
}
