//! `minewire review`

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;

use super::analyze::proof;
use crate::cli::console::{Failure, Outcome, name, progress_bar, say, say_json, wrapped};
use crate::cli::input::{Input, Inputs};
use crate::formats::save::Save;
use crate::game::{Action, Game, Guesses, Stats, Status};
use crate::protocol::{self, Dimensions};
use crate::replay::Header;
use crate::review::{Grade, GradedMove, LogicCost, Review, VerdictKind, review_with};
use crate::runner::play_games_in_order;
use crate::solver::{Effort, MAX_BUDGET, percent};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// List every move, not only the costliest; of several games, give each one's full review
    #[arg(long)]
    all: bool,
    /// Print a JSON object for each game, with its verdict, statistics and graded moves
    #[arg(long)]
    json: bool,
}

/// A file's game, with all that is said about it.
struct Reviewed {
    name: String,
    notes: Vec<String>,
    game: Game,
    stats: Stats,
    review: Review,
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    #[serde(flatten)]
    dimensions: Dimensions,
    status: Status,
    bbbv: usize,
    solved_bbbv: usize,
    elapsed_ms: u64,
    seconds: f64,
    /// The rate is null if the game took no time.
    bbbv_per_second: Option<f64>,
    clicks: usize,
    stats: &'a Stats,
    #[serde(flatten)]
    review: protocol::Review,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    /// The save lets the other subcommands read this object as a game.
    save: Save,
}

pub fn run(Args { inputs, all, json }: Args) -> Outcome {
    let inputs = inputs.each();
    let (is_alone, mut totals) = (inputs.len() == 1, Totals::default());
    let mut show = |input: &Input, reviewed: Outcome<Reviewed>| {
        let Ok(reviewed) = reviewed.inspect_err(Failure::report) else {
            totals.unread += 1;
            return Ok(());
        };
        input.report(&reviewed.notes);
        totals.add(&reviewed);
        match (json, is_alone, all) {
            (true, ..) => say_json(&reviewed.report()),
            (false, true, _) => say(describe(&reviewed, all)),
            (false, false, true) => {
                say(format!("{}\n{}\n", reviewed.name, describe(&reviewed, all)))
            }
            (false, false, false) => say(summary_line(&reviewed, totals.games() == 1)),
        }
    };
    let effort = if is_alone { Effort::Deep } else { Effort::Fast };
    let bar = progress_bar(inputs.len() as u64);
    let outcome = play_games_in_order(
        inputs.iter(),
        || (),
        |(), input| Ok((input, Reviewed::of(input, effort))),
        |(input, reviewed)| bar.suspend(|| show(input, reviewed)).map(|()| bar.inc(1)),
    );
    bar.finish_and_clear();
    outcome?;
    if !json && !is_alone {
        say(&totals)?;
    }
    if totals.unread > 0 { Err(Failure::Reported) } else { Ok(()) }
}

impl Reviewed {
    fn of(input: &Input, effort: Effort) -> Outcome<Self> {
        let (game, notes) = input.game_and_notes()?;
        let stats = game.stats().expect("an input's game is dealt");
        Ok(Self {
            name: input.name(),
            notes,
            review: review_with(&game, effort, MAX_BUDGET),
            game,
            stats,
        })
    }

    fn report(&self) -> Report<'_> {
        let Self { name, notes, game, stats, review } = self;
        Report {
            file: name,
            dimensions: Dimensions::new(game.size(), game.mines()),
            status: game.status(),
            bbbv: stats.bbbv,
            solved_bbbv: stats.solved_bbbv,
            elapsed_ms: game.elapsed_ms(),
            seconds: stats.seconds,
            bbbv_per_second: stats.bbbv_per_second,
            clicks: game.history().len(),
            stats,
            review: protocol::Review::new(game, review.clone()),
            notes,
            save: Save::of(game),
        }
    }
}

/// Formats a rate, or a dash if there is none.
fn rate(rate: Option<f64>) -> String {
    rate.map_or("-".into(), |rate| format!("{rate:.3}"))
}

// One game: its verdict, statistics, costliest moves and pauses

const MAX_LISTED_MISTAKES: usize = 5;

fn describe(Reviewed { game, stats, review, .. }: &Reviewed, all: bool) -> String {
    let facts = [board(game, review), statistics(stats), judgement(review)].join("\n");
    let moves = if all { Some(table(review.moves.iter())) } else { costliest(review) };
    let parts = [Some(verdict(review)), Some(facts), moves, pauses(review), advice(review, all)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// Formats the engine's verdict, which names no cell, and then gives the cells that it refers to.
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

/// Returns the mistakes, costliest first.
fn mistakes(review: &Review) -> Vec<&GradedMove> {
    let mut mistakes: Vec<_> = review.moves.iter().filter(|graded| graded.mistake).collect();
    mistakes.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    mistakes
}

fn costliest(review: &Review) -> Option<String> {
    let listed = mistakes(review).into_iter().take(MAX_LISTED_MISTAKES);
    (review.mistakes > 0).then(|| format!("The costliest moves:\n{}", table(listed)))
}

fn pauses(review: &Review) -> Option<String> {
    let lines =
        review.pauses.iter().map(|pause| format!("\n{:>5}  {}", pause.index + 1, pause.text));
    let lines: String = lines.collect();
    (!lines.is_empty()).then(|| format!("The longest pauses:\n move  the wait before it{lines}"))
}

/// Suggests what to run next. The table numbers moves from 1, but `--move` takes the number of
/// moves made.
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
    let lines: String = moves.map(|graded| format!("\n{}", move_line(graded).trim_end())).collect();
    format!(" move  cmd     row  col    risk  grade            cost  better{lines}")
}

fn move_line(graded: &GradedMove) -> String {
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

/// Describes the move that should have been made instead of a mistake.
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

// Several games: a line each, and the totals

const HEADING: &str = "result      board          seconds        3BV   3BV/s  mistakes  file\n";

/// Formats one game's line of the table, below the heading if it is the first.
fn summary_line(reviewed: &Reviewed, is_first: bool) -> String {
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
struct Totals {
    /// The files that could not be reviewed.
    unread: usize,
    /// The totals are kept for each board size, since rates differ between sizes. The key is the
    /// area and the name.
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
    fn add(&mut self, Reviewed { game, stats, review, .. }: &Reviewed) {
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

    fn games(&self) -> usize {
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
