//! The strategies that can be measured, as they are written on the command line.

use std::str::FromStr;
use std::sync::Arc;

use super::external::External;
use super::{Failure, weights};
use crate::players::{Player, SolverPlayer};
use crate::solver::{Depth, Solver, Strategy};

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub strategy: Strategy,
    /// A program that guesses in the strategy's place.
    program: Option<String>,
}

impl Entrant {
    pub fn player(&self) -> Result<Box<dyn Player>, Failure> {
        Ok(match &self.program {
            Some(program) => Box::new(External::start(program)?),
            None => Box::new(SolverPlayer::with_solver(self.solver())),
        })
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
