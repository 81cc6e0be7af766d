//! The review of one game: its verdict, its statistics, its costliest moves and its pauses.

use super::{Reviewed, rate};
use crate::cli::commands::analyze::proof;
use crate::cli::console::{name, wrapped};
use crate::game::{Action, Game, Guesses, Stats};
use crate::replay::Header;
use crate::review::{Grade, GradedMove, Review};
use crate::solver::percent;

const COSTLIEST: usize = 5;

pub fn describe(Reviewed { game, stats, review, .. }: &Reviewed, all: bool) -> String {
    let facts = [board(game, review), statistics(stats), judgement(review)].join("\n");
    let moves = if all { Some(table(review.moves.iter())) } else { costliest(review) };
    let parts = [Some(verdict(review)), Some(facts), moves, pauses(review), advice(review, all)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// The engine's words, which name no cell, and then the places that they speak of.
fn verdict(review: &Review) -> String {
    let Some(verdict) = &review.verdict else { return "Not finished.".into() };
    let mut lines = vec![wrapped(&verdict.text, "")];
    if let Some(fatal) = review.moves.last().filter(|_| verdict.index.is_some()) {
        let better = better(fatal).map_or(String::new(), |cell| format!(" Better was {cell}."));
        lines.push(format!("That move was at {}.{better}", fatal.mv.cell));
    }
    lines.extend(verdict.wrong_flags.iter().map(|cell| format!("The flag at {cell} was wrong.")));
    if let Some(mine) = verdict.mine.filter(|_| !verdict.steps.is_empty()) {
        lines.push(format!("Why {mine} was a mine:\n{}", proof(&verdict.steps)));
    }
    lines.join("\n")
}

fn board(game: &Game, review: &Review) -> String {
    let logic = match review.needs_guess {
        Some(true) => "; it needs a guess",
        Some(false) => "; it needs no guess",
        None => "",
    };
    let mut lines = format!("board   {}, mines: {}{logic}", game.size(), game.mines());
    if game.rules().guesses != Guesses::Chance {
        lines += &format!("\nguesses {}", name(game.rules().guesses));
    }
    if let Some(mode) = Header::of(game).and_then(|header| header.mode) {
        lines += &format!("\nmode    {mode}");
    }
    lines + &format!("\nstatus  {}", name(game.status()))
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

fn judgement(review: &Review) -> String {
    let grades =
        [Grade::Safe, Grade::BestGuess, Grade::WorseGuess, Grade::NeedlessGuess].map(|grade| {
            let count = review.moves.iter().filter(|graded| graded.grade == grade).count();
            format!("{}: {count}", words(grade))
        });
    let estimates = if review.exact { "" } else { " (some are estimates)" };
    let luck = review.luck_text.iter().map(|text| format!("\n{}", wrapped(text, "")));
    format!(
        "grades  {}{estimates}\n\n{}{}",
        grades.join(", "),
        review.mistakes_text,
        luck.collect::<String>()
    )
}

/// The mistakes, costliest first.
fn mistakes(review: &Review) -> Vec<&GradedMove> {
    let mut mistakes: Vec<_> = review.moves.iter().filter(|graded| graded.mistake).collect();
    mistakes.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    mistakes
}

fn costliest(review: &Review) -> Option<String> {
    let listed = mistakes(review).into_iter().take(COSTLIEST);
    (review.mistakes > 0).then(|| format!("The costliest moves:\n{}", table(listed)))
}

fn pauses(review: &Review) -> Option<String> {
    let lines =
        review.pauses.iter().map(|pause| format!("\n{:>5}  {}", pause.index + 1, pause.text));
    let lines: String = lines.collect();
    (!lines.is_empty()).then(|| format!("The longest pauses:\n move  the wait before it{lines}"))
}

/// People count moves from 1 and `--move` counts the moves made, so this says which number to give.
fn advice(review: &Review, all: bool) -> Option<String> {
    let mistake = mistakes(review).first().map(|graded| graded.index);
    let index = mistake.or(review.pauses.first().map(|pause| pause.index));
    let position = index.map(|index| {
        format!("\"minewire analyze --move {index}\" shows the position before move {}.", index + 1)
    });
    let lines: Vec<_> =
        (!all).then(|| "--all lists every move.".into()).into_iter().chain(position).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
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
    let grade = if graded.risk == 1.0 { "proved mine".into() } else { words(grade) };
    let (row, col, better) = (mv.cell.row, mv.cell.col, better(graded).unwrap_or_default());
    let remark =
        graded.ruling.map_or(String::new(), |ruling| format!("{} by the rule ", name(ruling)));
    let number = index + 1;
    format!(
        "{number:>5}  {cmd:<5} {row:>5}{col:>5}{risk:>8}  {grade:<14} {cost:>6}  {remark}{better}"
    )
}

/// The move to have made in place of a mistake.
fn better(graded: &GradedMove) -> Option<String> {
    let best = graded.guess?.best.filter(|_| graded.mistake)?;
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
