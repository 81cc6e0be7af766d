//! Parts of a board that are games of their own.
//!
//! A part holds the same number of mines in every layout, and touches no other covered cell but
//! proved mines. No play elsewhere can tell anything about it, so a guess in a part that has no
//! safe cell is unavoidable, and a small part can be searched alone however large the board is.

use super::budget::{Budget, Exhausted};
use super::guess::SEARCH_STEPS;
use super::guess::endgame::{Endgame, MAX_CELLS, PERFECT_LAYOUTS, list_with_needs};
use super::guess::probe::Node;
use super::knowledge::State;
use super::odds::Odds;
use super::sites::{Ring, Site};
use crate::board::Cell;

/// Expected numbers of mines that differ by less than this are the same.
const TOLERANCE: f64 = 1e-9;

/// The price of adding one cell to a part.
const CELL_STEPS: usize = 4;

/// A guess beside the best play in its part of the board, by a full search.
#[derive(Clone, Copy, Debug)]
pub struct SearchedGuess {
    /// The chance of clearing the part by its best play, and by the guess.
    pub best_chance: f64,
    pub chance: f64,
    /// The nearest cell that starts the best play, with its risk.
    pub best: (Cell, f64),
    /// Whether the part is all that is left of the game.
    pub is_whole: bool,
}

/// Returns whether the unknown `sites` lie in a part that has no safe cell.
pub fn are_sealed(node: &Node, sites: &[Site], budget: &mut Budget) -> Result<bool, Exhausted> {
    let knowledge = node.knowledge;
    let is_safe = |_, site| knowledge.state(site) == State::Safe;
    let Some(own) = linked_cells(node, sites, is_safe, budget)? else { return Ok(false) };
    if holds_fixed_mines(node, &own, budget)? {
        return Ok(true);
    }
    // Several areas may share a fixed number of mines. They do if the areas with safe cells do.
    let safe: Vec<_> = knowledge.safe().collect();
    let exposed = linked_cells(node, &safe, |_, _| false, budget)?.unwrap_or_default();
    let is_apart = !sites.iter().any(|site| exposed.contains(site));
    Ok(is_apart && holds_fixed_mines(node, &exposed, budget)?)
}

/// Searches the opening of all `sites` by a move at `at`, if their part is small enough. A proved
/// mine lies in no part, so it is set beside the best play on the whole board.
pub fn search_guess(
    node: &Node,
    sites: &[Site],
    at: Cell,
    budget: &mut Budget,
) -> Option<SearchedGuess> {
    budget.attempt(SEARCH_STEPS, |budget| {
        let has_mine = sites.iter().any(|&site| node.knowledge.state(site) == State::Mine);
        let mut endgame = match (!has_mine).then(|| endgame_of_part(node, sites, budget)).flatten()
        {
            Some(endgame) => endgame,
            None => Endgame::of(node, PERFECT_LAYOUTS, budget)?,
        };
        let (_, best_wins) = endgame.is_perfect().then(|| endgame.best(budget).ok())??;
        let wins = if has_mine { 0 } else { endgame.wins_with_all(sites, budget).ok()? };
        let cell = |site| node.knowledge.sites().cell(site);
        let mut nearest_first = endgame.cells().to_vec();
        nearest_first.sort_unstable_by_key(|&site| cell(site).remoteness(at));
        let best = nearest_first.into_iter().find(|&site| {
            node.risks[site] == 0.0 || endgame.wins_with(site, budget) == Ok(best_wins)
        })?;
        let [best_chance, chance] = [best_wins, wins].map(|wins| endgame.share(wins));
        let unknown = endgame.cells().iter().filter(|&&site| node.risks[site] > 0.0);
        let is_whole = unknown.count() == node.knowledge.unknown_cells();
        Some(SearchedGuess { best_chance, chance, best: (cell(best), node.risks[best]), is_whole })
    })
}

fn endgame_of_part(node: &Node, sites: &[Site], budget: &mut Budget) -> Option<Endgame> {
    let knowledge = node.knowledge;
    let part = linked_cells(node, sites, |cells, _| cells == MAX_CELLS, budget).ok()??;
    if !holds_fixed_mines(node, &part, budget).ok()? {
        return None;
    }
    let (mut cells, safe): (Vec<_>, Vec<_>) =
        part.into_iter().partition(|&site| knowledge.state(site) == State::Unknown);
    // Cells beside counts come first, so that the listing meets its dead ends early.
    cells.sort_by_key(|&site| !knowledge.touches_a_count(site));
    let need = |count| {
        let own = knowledge.unknown_around(count).filter(|site| cells.contains(site));
        expected_mines(node.risks, own).round() as u32
    };
    let mines = expected_mines(node.risks, cells.iter().copied()).round() as usize;
    let layouts = list_with_needs(knowledge, &cells, mines, need, PERFECT_LAYOUTS, budget).ok()?;
    cells.extend(safe);
    Endgame::new(knowledge, cells, &layouts, budget).ok()
}

/// Returns the unknown and safe cells that are linked to `from`: by touching, or by a count whose
/// mines can be shared between them in more than one way. It gives up with `None` as soon as
/// `gives_up` holds for the number of cells so far and the next cell.
fn linked_cells(
    node: &Node,
    from: &[Site],
    gives_up: impl Fn(usize, Site) -> bool,
    budget: &mut Budget,
) -> Result<Option<Vec<Site>>, Exhausted> {
    let knowledge = node.knowledge;
    let mut is_linked = vec![false; knowledge.sites().len()];
    from.iter().for_each(|&site| is_linked[site] = true);
    let (mut cells, mut counts, mut done) = (from.to_vec(), Vec::new(), 0);
    loop {
        let reached = if let Some(&cell) = cells.get(done) {
            if gives_up(done, cell) {
                return Ok(None);
            }
            done += 1;
            knowledge.sites().ring(cell, Ring::MAX)
        } else if let Some(count) = counts.pop() {
            let own: Vec<_> = knowledge.unknown_around(count).filter(|&c| is_linked[c]).collect();
            let is_all_own = own.len() == knowledge.room(count) as usize;
            if is_all_own || holds_fixed_mines(node, &own, budget)? {
                continue;
            }
            knowledge.sites().ring(count, knowledge.ring(count))
        } else {
            return Ok(Some(cells));
        };
        budget.spend(CELL_STEPS)?;
        for site in reached {
            match knowledge.state(site) {
                State::Open => counts.push(site),
                State::Unknown | State::Safe if !is_linked[site] => {
                    is_linked[site] = true;
                    cells.push(site);
                }
                _ => {}
            }
        }
    }
}

/// Returns whether `cells` hold the same number of mines in every layout. That number has no
/// variance if a mine in any one of them leaves its mean as it was.
fn holds_fixed_mines(node: &Node, cells: &[Site], budget: &mut Budget) -> Result<bool, Exhausted> {
    let knowledge = node.knowledge;
    let mut cells = cells.to_vec();
    cells.retain(|&site| knowledge.state(site) == State::Unknown);
    if 2 * cells.len() > knowledge.unknown_cells() {
        // The total is fixed, so the other cells give the same answer for less work.
        cells.sort_unstable();
        cells =
            knowledge.unknown_sites().filter(|site| cells.binary_search(site).is_err()).collect();
    }
    let mines = expected_mines(node.risks, cells.iter().copied());
    if (mines - mines.round()).abs() > TOLERANCE {
        return Ok(false);
    }
    for &cell in &cells {
        let risks = Odds::supposing(knowledge, &[cell], true, budget)?.risks;
        if (expected_mines(&risks, cells.iter().copied()) - mines).abs() > TOLERANCE {
            return Ok(false);
        }
    }
    Ok(true)
}

fn expected_mines(risks: &[f64], cells: impl Iterator<Item = Site>) -> f64 {
    cells.map(|site| risks[site]).sum()
}
