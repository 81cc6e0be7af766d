//! The review of one game: its verdict, its statistics, and its costliest moves.

use super::{Reviewed, is_mistake, rate};
use crate::cli::console::{name, percent};
use crate::game::{Action, Stats, Status};
use crate::review::{Grade, GradedMove, Review};

const COSTLIEST: usize = 5;

pub fn describe(reviewed: &Reviewed, all: bool) -> String {
    let Reviewed { game, stats, review, .. } = reviewed;
    let board = format!(
        "board   {}, mines: {}\nstatus  {}",
        game.size(),
        game.mines(),
        name(game.status())
    );
    let moves = if all { table(review.moves.iter()) } else { costliest(review) };
    format!(
        "{}\n\n{board}\n{}\n{}\n\n{moves}",
        verdict(reviewed),
        statistics(stats),
        luck_and_skill(review)
    )
}

fn verdict(reviewed: &Reviewed) -> String {
    let Some(fatal) = reviewed.fatal_move() else {
        let outcome = if reviewed.game.status() == Status::Won { "Won" } else { "Not finished" };
        return match reviewed.review.moves.iter().filter(|graded| is_mistake(graded)).count() {
            0 => format!("{outcome}, with no mistake."),
            1 => format!("{outcome}, with 1 mistake."),
            mistakes => format!("{outcome}, with {mistakes} mistakes."),
        };
    };
    let (cause, kind) = match fatal.grade {
        Grade::Safe => ("bad luck", "the first open"),
        Grade::BestGuess => ("bad luck", "as good a guess as any"),
        Grade::WorseGuess => ("a mistake", "not the best guess"),
        Grade::NeedlessGuess => ("a mistake", "a needless guess"),
    };
    let about = if fatal.exact { "" } else { "about " };
    let (index, cell, risk) = (fatal.index, fatal.mv.cell, percent(fatal.risk));
    let better = better(fatal).map_or(String::new(), |better| format!("\nBetter was {better}."));
    format!(
        "Lost by {cause}: move {index}, at {cell}, was {kind}, with a risk of {about}{risk}.{better}"
    )
}

fn statistics(stats: &Stats) -> String {
    let Stats { seconds, bbbv, solved_bbbv, openings, islands, zini, human_zini, .. } = stats;
    let Stats { left, right, double, effective, .. } = stats;
    let whole = stats.estimated_seconds.filter(|whole| whole > seconds);
    let whole =
        whole.map_or(String::new(), |whole| format!(", or {whole:.3} s for the whole board"));
    let [pace, efficiency, correctness, throughput] =
        [stats.bbbv_per_second, stats.efficiency, stats.correctness, stats.throughput].map(rate);
    format!(
        "time    {seconds:.3} s{whole}\n\
         3BV     {bbbv}, solved: {solved_bbbv}\n\
         3BV/s   {pace}\n\
         ZiNi    {zini}, human: {human_zini}; openings: {openings}, islands: {islands}\n\
         clicks  {} (left: {left}, right: {right}, double: {double}), effective: {effective}\n\
         rates   efficiency: {efficiency}, correctness: {correctness}, throughput: {throughput}",
        left + right + double
    )
}

fn luck_and_skill(review: &Review) -> String {
    let grades =
        [Grade::Safe, Grade::BestGuess, Grade::WorseGuess, Grade::NeedlessGuess].map(|grade| {
            let count = review.moves.iter().filter(|graded| graded.grade == grade).count();
            format!("{}: {count}", words(grade))
        });
    format!(
        "luck    {:+.1} points, from a win chance of {} at the start\n\
         skill   guesses gave away {:.1} points\n\
         grades  {}{}",
        100.0 * review.luck,
        percent(review.start_chance),
        100.0 * review.loss,
        grades.join(", "),
        if review.exact { "" } else { " (some are estimates)" },
    )
}

fn costliest(review: &Review) -> String {
    let mut mistakes: Vec<_> = review.moves.iter().filter(|graded| is_mistake(graded)).collect();
    mistakes.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    if mistakes.is_empty() {
        return "--all lists every move.".into();
    }
    format!(
        "The costliest moves:\n{}\n\n--all lists every move, and \"minewire analyze --move {}\" shows that one's position.",
        table(mistakes.iter().copied().take(COSTLIEST)),
        mistakes[0].index
    )
}

fn table<'a>(moves: impl Iterator<Item = &'a GradedMove>) -> String {
    let lines: String = moves.map(|graded| format!("\n{}", line(graded).trim_end())).collect();
    format!(" move  cmd     row  col    risk  grade            cost  better{lines}")
}

fn line(graded: &GradedMove) -> String {
    let GradedMove { index, mv, risk, grade, .. } = *graded;
    let cmd = if mv.action == Action::Chord { "chord" } else { "open" };
    let risk = if graded.exact { percent(risk) } else { format!("~{}", percent(risk)) };
    let cost = graded.guess.map_or(String::new(), |guess| format!("{:.1}", 100.0 * guess.loss));
    let (row, col, grade, better) =
        (mv.cell.row, mv.cell.col, words(grade), better(graded).unwrap_or_default());
    format!("{index:>5}  {cmd:<5} {row:>5}{col:>5}{risk:>8}  {grade:<14} {cost:>6}  {better}")
}

/// The move to have made in place of a mistake.
fn better(graded: &GradedMove) -> Option<String> {
    let best = graded.guess?.best.filter(|_| is_mistake(graded))?;
    let risk = if best.risk == 0.0 {
        "proved safe".into()
    } else {
        format!("risk {}", percent(best.risk))
    };
    Some(format!("{} ({risk})", best.cell))
}

fn words(grade: Grade) -> String {
    name(grade).replace('_', " ")
}
