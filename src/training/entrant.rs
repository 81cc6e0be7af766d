//! The strategies that can be measured, as they are written on the command line.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::{Failure, weights};
use crate::board::{Cell, Position, Size};
use crate::game::Game;
use crate::players::{Book, LuckMeter, PlayError, Player, Score, SolverPlayer, Turn};
use crate::runner::bot::Bot;
use crate::solver::{Budget, Depth, Effort, MAX_BUDGET, Reasoner, Solver, Strategy};

/// This ends the program's help.
pub const HELP: &str = "\
A strategy is `default` or `deep`, or changes to either, such as deep,weights=new.bin,late=6:0.06:500

  weights                        A file from `fit --output`
  candidates, min_prior          The most candidates, and how likely one must be beside the likeliest
  late, middle, early            FINALISTS:MARGIN:NODES[:PASSES] or none: the most finalists, the share
                                 by which one may trail the best, and the first pass's nodes for each
  late_cells, middle_cells       The most unknown cells of a late position, and of one in the middle
  leaf_layouts, endgame_layouts  The most layouts that are always solved at a leaf, and at the root
  endgame_rated, endgame_safest  A large endgame's first moves, by rating and by safety
  endgame_width                  Its later moves
  program                        Another engine, which is asked for a `hint` at each guess";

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
            "min_prior" | "least_promise" => strategy.min_prior = value.parse()?,
            "endgame_layouts" => strategy.endgame_layouts = value.parse::<u16>()?.into(),
            "endgame_rated" => strategy.endgame_rated = value.parse()?,
            "endgame_safest" => strategy.endgame_safest = value.parse()?,
            "endgame_width" => strategy.endgame_width = value.parse::<u8>()?.into(),
            "late" => strategy.late = depth(value)?,
            "middle" => strategy.middle = depth(value)?,
            "early" => strategy.early = depth(value)?,
            "late_cells" => strategy.late_cells = value.parse()?,
            "middle_cells" => strategy.middle_cells = value.parse()?,
            "leaf_layouts" => strategy.leaf_layouts = value.parse::<u16>()?.into(),
            _ => return Err("there is no such setting; `minewire-train --help` lists them".into()),
        }
        Ok(())
    }
}

/// Reads `FINALISTS:MARGIN:NODES`, with `:PASSES` if there are several, or `none`.
fn depth(text: &str) -> Result<Depth, Failure> {
    match text.split(':').collect::<Vec<_>>()[..] {
        ["none"] => Ok(Depth::NONE),
        [finalists, margin, nodes, ref passes @ ..] if passes.len() < 2 => {
            let (nodes, passes) = (nodes.parse::<u32>()?, passes.first().unwrap_or(&"1").parse()?);
            Ok(Depth::new(finalists.parse()?, margin.parse()?, nodes.into(), passes))
        }
        _ => Err("expected FINALISTS:MARGIN:NODES[:PASSES], or none".into()),
    }
}

impl FromStr for Entrant {
    type Err = String;

    /// Reads `default` or `deep`, or changes to either such as `deep,weights=new.bin`.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_deep = text.split(',').any(|setting| setting == "deep");
        let strategy = Strategy::new(if is_deep { Effort::Deep } else { Effort::Fast });
        let mut entrant = Self { name: text.into(), strategy, program: None };
        for setting in text.split(',').filter(|setting| !["default", "deep"].contains(setting)) {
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
    /// Plays as [`LuckMeter::play_noting`] does.
    pub fn play(
        &mut self,
        meter: &mut LuckMeter,
        game: &mut Game,
        note: impl FnMut(Turn),
    ) -> Result<Score, Failure> {
        self.lend(game.size(), |player| meter.play_noting(game, player, note))
    }

    /// Plays as [`LuckMeter::roll_out`] does.
    pub fn play_on(
        &mut self,
        meter: &mut LuckMeter,
        game: &mut Game,
        first: Cell,
    ) -> Result<Score, Failure> {
        self.lend(game.size(), |player| meter.roll_out(game, first, player))
    }

    /// Asks for the player's guess in a position that has no safe cell.
    pub fn guess(&mut self, position: &Position) -> Result<Cell, Failure> {
        self.lend(position.size(), |player| {
            player.begin(position);
            player.choose(position).first().copied().ok_or(PlayError::NoChoice)
        })
    }

    /// Lends the player for a board of that size. A program that misbehaves is an error.
    fn lend<T>(
        &mut self,
        size: Size,
        work: impl FnOnce(&mut dyn Player) -> Result<T, PlayError>,
    ) -> Result<T, Failure> {
        match self {
            Self::Engine(player) => Ok(work(&mut **player)?),
            Self::Program(player) => {
                player.bot.prepare(size)?;
                work(&mut **player).map_err(|error| player.bot.forfeit(error).to_string().into())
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
