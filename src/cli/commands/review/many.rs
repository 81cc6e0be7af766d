//! The review of several games: a line each, and the totals.

use std::fmt::{self, Display};

use super::{Reviewed, is_mistake, rate};
use crate::cli::console::percent;
use crate::game::Status;

const HEADING: &str =
    "result      board         seconds      3BV   3BV/s  mistakes    cost    luck  file\n";

/// The first line comes under a heading.
pub fn line(reviewed: &Reviewed, is_first: bool) -> String {
    let Reviewed { name, game, stats, review } = reviewed;
    let result = match game.status() {
        Status::Won => "won",
        Status::Lost if reviewed.is_lost_by_a_mistake() => "mistake",
        Status::Lost => "bad luck",
        Status::Ready | Status::Playing => "unfinished",
    };
    format!(
        "{}{result:<10}  {:<11}{:>10.3}{:>9}{:>8}{:>10}{:>8.1}{:>+8.1}  {}",
        if is_first { HEADING } else { "" },
        format!("{}/{}", game.size(), game.mines()),
        stats.seconds,
        format!("{}/{}", stats.solved_bbbv, stats.bbbv),
        rate(stats.bbbv_per_second),
        review.moves.iter().filter(|graded| is_mistake(graded)).count(),
        100.0 * review.loss,
        100.0 * review.luck,
        name.replace('\n', "\\n"),
    )
}

#[derive(Default)]
pub struct Totals {
    pub games: usize,
    /// The files that could not be reviewed.
    pub unread: usize,
    won: usize,
    lost: usize,
    lost_by_mistakes: usize,
    seconds: f64,
    solved_bbbv: usize,
    loss: f64,
    luck: f64,
}

impl Totals {
    pub fn add(&mut self, reviewed: &Reviewed) {
        let Reviewed { game, stats, review, .. } = reviewed;
        self.games += 1;
        self.won += usize::from(game.status() == Status::Won);
        self.lost += usize::from(game.status() == Status::Lost);
        self.lost_by_mistakes += usize::from(reviewed.is_lost_by_a_mistake());
        self.seconds += stats.seconds;
        self.solved_bbbv += if stats.seconds > 0.0 { stats.solved_bbbv } else { 0 };
        self.loss += review.loss;
        self.luck += review.luck;
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { games, unread, won, lost, lost_by_mistakes, seconds, .. } = *self;
        let a_game = |sum: f64| sum / games.max(1) as f64;
        let pace = rate((seconds > 0.0).then(|| self.solved_bbbv as f64 / seconds));
        write!(f, "\ngames   {games}")?;
        if unread > 0 {
            write!(f, "; files that could not be read: {unread}")?;
        }
        write!(
            f,
            "\nwon     {won} ({})\n\
             lost    {lost}, by a mistake: {lost_by_mistakes}\n\
             3BV/s   {pace}\n\
             luck    {:+.1} points a game\n\
             skill   guesses gave away {:.1} points a game",
            percent(a_game(won as f64)),
            100.0 * a_game(self.luck),
            100.0 * a_game(self.loss),
        )
    }
}
