//! The strategies that can be measured, as they are written on the command line.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::{Failure, weights};
use crate::board::{Cell, Position};
use crate::game::Game;
use crate::players::{Book, LuckMeter, Player, Score, SolverPlayer, Turn};
use crate::runner::bot::Bot;
use crate::solver::{Budget, Depth, MAX_BUDGET, Reasoner, Solver, Strategy};

/// How long another engine may take over one guess.
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub strategy: Strategy,
    /// A program that guesses in the strategy's place.
    program: Option<String>,
}

impl Entrant {
    pub fn player(&self) -> EntrantPlayer {
        match &self.program {
            Some(program) => EntrantPlayer::Program(Box::new(ProgramPlayer::new(program))),
            None => EntrantPlayer::Engine(Box::new(SolverPlayer::with_solver(self.solver()))),
        }
    }

    pub fn solver(&self) -> Solver {
        Solver::with_strategy(self.strategy.clone())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Failure> {
        let strategy = &mut self.strategy;
        match key {
            "program" => self.program = Some(value.into()),
            "weights" => strategy.net = Arc::new(weights::read(value.as_ref())?),
            "candidates" => strategy.candidates = value.parse()?,
            "least_promise" => strategy.least_promise = value.parse()?,
            "endgame_layouts" => strategy.endgame_layouts = value.parse::<u16>()?.into(),
            "late" => strategy.late = depth(value)?,
            "early" => strategy.early = depth(value)?,
            "late_cells" => strategy.late_cells = value.parse()?,
            "leaf_layouts" => strategy.leaf_layouts = value.parse::<u16>()?.into(),
            _ => return Err("there is no such setting; docs/evaluation.md lists them".into()),
        }
        Ok(())
    }
}

/// Reads `FINALISTS:MARGIN:EFFORT`, or `none`.
fn depth(text: &str) -> Result<Depth, Failure> {
    match text.split(':').collect::<Vec<_>>()[..] {
        ["none"] => Ok(Depth { finalists: 0, margin: 0.0, effort: 0.0 }),
        [finalists, margin, effort] => Ok(Depth {
            finalists: finalists.parse()?,
            margin: margin.parse()?,
            effort: effort.parse::<u32>()?.into(),
        }),
        _ => Err("expected FINALISTS:MARGIN:EFFORT, or none".into()),
    }
}

impl FromStr for Entrant {
    type Err = String;

    /// Reads `default`, or changes to it such as `weights=new.bin,candidates=6`.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut entrant = Self { name: text.into(), strategy: Strategy::default(), program: None };
        for setting in text.split(',').filter(|&setting| setting != "default") {
            let (key, value) =
                setting.split_once('=').ok_or(format!("{setting} is not KEY=VALUE"))?;
            entrant.set(key, value).map_err(|error| format!("{key}: {error}"))?;
        }
        Ok(entrant)
    }
}

pub enum EntrantPlayer {
    Engine(Box<SolverPlayer>),
    Program(Box<ProgramPlayer>),
}

impl EntrantPlayer {
    /// Plays as [`LuckMeter::play_noting`] does. A program that misbehaves is an error.
    pub fn play(
        &mut self,
        meter: &mut LuckMeter,
        mut game: Game,
        note: impl FnMut(Turn),
    ) -> Result<Score, Failure> {
        match self {
            Self::Engine(player) => Ok(meter.play_noting(&mut game, &mut **player, note)?),
            Self::Program(player) => {
                player.bot.prepare(game.size())?;
                let score = meter.play_noting(&mut game, &mut **player, note);
                score.map_err(|error| player.bot.forfeit(error).to_string().into())
            }
        }
    }
}

/// Opens the proved cells itself, and asks another engine, such as an earlier release, to guess.
pub struct ProgramPlayer {
    bot: Bot,
    reasoner: Reasoner,
    book: Book<Cell>,
}

impl ProgramPlayer {
    fn new(program: &str) -> Self {
        Self { bot: Bot::new(program, TIMEOUT), reasoner: Reasoner::default(), book: Book::new() }
    }
}

impl Player for ProgramPlayer {
    fn choose(&mut self, position: &Position) -> Vec<Cell> {
        let safe = self.reasoner.next_safe(&mut Budget::new(MAX_BUDGET));
        let guess = || self.book.recall(position, || self.bot.choose(position).first().copied());
        safe.or_else(guess).into_iter().collect()
    }

    fn begin(&mut self, position: &Position) {
        self.reasoner.begin_at(position);
    }

    fn observe(&mut self, cell: Cell, count: u8) {
        self.reasoner.open(cell, count);
    }
}
