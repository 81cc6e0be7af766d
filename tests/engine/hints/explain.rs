//! `explain`, `near`, flags, shown mines and cut positions, each against a brute force.

use minewire::board::Side;
use minewire::solver::{Certainty, Explanation, Rule};
use minewire::{Cell, Impossible, Position, Solver};
use proptest::prelude::*;

use super::checker::check_steps;
use crate::odds::{Small, as_place, small_positions};
use crate::support::*;

const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];

fn as_cell((row, col): Place) -> Cell {
    Cell::new(row as u16, col as u16)
}

fn position(rows: &[&str], mines: usize) -> Position {
    Position::from_rows(rows, mines).unwrap()
}

fn explained(position: &Position, cell: Place) -> Explanation {
    Solver::new().explain(position, as_cell(cell)).unwrap().unwrap()
}

/// Checks what is said of a cell against its true risk, and that its last step names it.
fn check_explanation(position: &Position, cell: Place, risk: f64) -> Explanation {
    let found = explained(position, cell);
    assert!((found.risk - risk).abs() < 1e-9, "{cell:?} has {risk}: {found:?}");
    let proved = match (risk, found.steps.last()) {
        (0.0, Some(last)) => last.safe.contains(&as_cell(cell)).then_some(Certainty::Safe),
        (1.0, Some(last)) => last.mines.contains(&as_cell(cell)).then_some(Certainty::Mine),
        (0.0 | 1.0, None) | (_, Some(_)) => None,
        (_, None) => Some(Certainty::Unknown),
    };
    assert_eq!(Some(found.kind), proved, "{cell:?}: {found:?}");
    for text in found.steps.iter().map(|step| &step.text).chain([&found.text]) {
        let is_whole = !text.contains("  ") && !text.contains(" 0 ") || text.contains("The 0 ");
        assert!(is_whole && !text.contains("budget") && !text.contains("row "), "{text}");
    }
    found
}

/// The position with a line of covered cells beyond each of `sides`.
fn padded(small: &Small, sides: &[Side]) -> Small {
    let pad = |side| "#".repeat(sides.contains(&side).into());
    let mut rows: Vec<_> =
        small.rows.iter().map(|row| pad(Side::Left) + row + &pad(Side::Right)).collect();
    let line = "#".repeat(rows[0].len());
    rows.extend(sides.contains(&Side::Bottom).then(|| line.clone()));
    rows.splice(..0, sides.contains(&Side::Top).then_some(line));
    Small { rows, mines: 0 }
}

/// A crop of a true position, with the sides that were cut off. Some other sides are cut too.
fn crops() -> impl Strategy<Value = (Small, Vec<Side>)> {
    (small_positions(30), any::<[bool; 4]>()).prop_filter_map("too large", |(small, cuts)| {
        let [top, bottom, left, right] = cuts.map(usize::from);
        let (height, width) = (small.rows.len(), small.rows[0].len());
        let rows = small.rows.get(top..height - bottom)?.iter();
        let rows = rows.map(|row| row.get(left..width - right).map(String::from));
        let crop = Small { rows: rows.collect::<Option<_>>()?, mines: 0 };
        let sides: Vec<_> =
            SIDES.into_iter().zip(cuts).filter(|cut| cut.1).map(|cut| cut.0).collect();
        let has_cells = crop.rows.first().is_some_and(|row| !row.is_empty());
        let fits = has_cells && !sides.is_empty() && padded(&crop, &sides).covered().len() <= 16;
        fits.then_some((crop, sides))
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_cell_is_explained_by_steps_that_follow(small in small_positions(13)) {
        let (layouts, position) = (small.layouts(), small.position());
        for (bit, cell) in small.covered().into_iter().enumerate() {
            let mined = layouts.iter().filter(|&laid| laid >> bit & 1 == 1).count();
            let found = check_explanation(&position, cell, mined as f64 / layouts.len() as f64);
            check_steps(&position, &found.steps);
        }
    }

    #[test]
    fn shown_mines_count_as_known(small in small_positions(13), mask: u32, pick: prop::sample::Index) {
        let shown = mask & pick.get(&small.layouts());
        let mut layouts = small.layouts();
        layouts.retain(|laid| laid & shown == shown);
        let mut rows = small.rows.clone();
        let covered = small.covered().into_iter().enumerate();
        let (known, others): (Vec<_>, Vec<_>) = covered.partition(|(bit, _)| shown >> bit & 1 == 1);
        known.iter().for_each(|&(bit, (row, col))| rows[row].replace_range(col..=col, ["*", "@"][bit % 2]));
        let position = Position::from_rows(&rows, small.mines).unwrap();
        for (bit, cell) in others {
            let mined = layouts.iter().filter(|&laid| laid >> bit & 1 == 1).count();
            let found = check_explanation(&position, cell, mined as f64 / layouts.len() as f64);
            check_steps(&position, &found.steps);
        }
        for (_, cell) in known {
            prop_assert_eq!(explained(&position, cell).kind, Certainty::Mine);
        }
    }

    #[test]
    fn a_cut_position_proves_just_what_holds_whatever_lies_beyond((crop, sides) in crops()) {
        let (whole, position) = (padded(&crop, &sides), crop.position().with_cut(&sides));
        let fillings = whole.fillings(whole.cells());
        let weight = |laid: &u32| 0.25_f64.powi(laid.count_ones() as i32);
        let [down, across] = [Side::Top, Side::Left].map(|side| usize::from(sides.contains(&side)));
        let analysis = Solver::new().analyze(&position).unwrap();
        for (row, col) in crop.covered() {
            let bit = whole.covered().iter().position(|&c| c == (row + down, col + across)).unwrap();
            let mined = fillings.iter().filter(|&laid| laid >> bit & 1 == 1);
            let risk = mined.map(weight).sum::<f64>() / fillings.iter().map(weight).sum::<f64>();
            let found = check_explanation(&position, (row, col), risk);
            prop_assert_eq!(found.risk, analysis.risk(as_cell((row, col))));
            prop_assert!(!found.exact && found.steps.iter().all(|step| !step.uses_total));
        }
        let least = crop.covered().into_iter().map(|cell| analysis.risk(as_cell(cell))).fold(1.0, f64::min);
        let hint = Solver::new().hint(&position).unwrap();
        prop_assert_eq!(hint.as_ref().map_or(1.0, |hint| analysis.risk(hint.cell)), least);
        prop_assert!(!analysis.is_exact() && hint.is_none_or(|hint| !hint.exact && hint.risk == least));
    }

    #[test]
    fn a_hint_near_a_cell_that_one_count_proves_is_that_cell(small in small_positions(13)) {
        let position = small.position();
        for cell in small.covered().into_iter().map(as_cell) {
            let steps = Solver::new().explain(&position, cell).unwrap().unwrap().steps;
            let rules: Vec<_> = steps.iter().map(|step| step.rule).collect();
            let Some(hint) = Solver::new().hint_near(&position, cell).unwrap() else { continue };
            check_steps(&position, &hint.steps);
            if let [earlier @ .., Rule::Satisfied] = &rules[..] && earlier.iter().all(|&r| r == Rule::Full) {
                prop_assert_eq!(hint.cell, cell);
            }
        }
    }
}

#[test]
fn near_never_trades_a_simple_proof_for_a_harder_one() {
    // The right end can be settled by one count, and the left only by two.
    let position = position(&["#######", "11####0"], 2);
    let hint = Solver::new().hint_near(&position, Cell::new(1, 0)).unwrap().unwrap();
    assert_eq!(as_place(hint.cell), (1, 5));
}

#[test]
fn a_mine_may_rest_on_a_cell_that_was_proved_safe() {
    let found = explained(&position(&["0#1###"], 2), (0, 3));
    let steps: Vec<_> = found.steps.iter().map(|step| (step.rule, step.text.as_str())).collect();
    let full = "A shows 1 and touches only 1 covered cell not proved safe, so that is a mine.";
    let satisfied = "A shows 0, so the covered cell beside it is safe.";
    assert_eq!(steps, [(Rule::Satisfied, satisfied), (Rule::Full, full)]);
    assert_eq!(Solver::new().explain(&position(&["0#"], 0), Cell::new(0, 0)), Ok(None));
    assert_eq!(Solver::new().explain(&position(&["0#"], 0), Cell::new(0, 2)), Ok(None));
}

#[test]
fn flags_mark_the_steps_to_pass_over_and_are_named_when_wrong() {
    let hint = Solver::new().hint(&position(&["1#1#"], 1)).unwrap().unwrap();
    let noted = |flags: &[u16]| {
        let hint = hint.clone().with_flags(|cell| flags.contains(&cell.col));
        (hint.steps.iter().map(|step| step.flagged).collect::<Vec<_>>(), hint.wrong_flags)
    };
    assert_eq!(noted(&[1]), (vec![true, false], vec![]));
    assert_eq!(noted(&[3]), (vec![false, false], vec![Cell::new(0, 3)]));
}

#[test]
fn a_long_run_of_full_counts_is_one_step() {
    let text = include_str!("../../fixtures/review/total-in-45-steps.txt");
    let position = position(&text.lines().skip(1).collect::<Vec<_>>(), 99);
    let steps = Solver::new().hint(&position).unwrap().unwrap().steps;
    check_steps(&position, &steps);
    let rules: Vec<_> = steps.iter().map(|step| step.rule).collect();
    assert_eq!(rules, [Rule::Full, Rule::Overlap, Rule::Total, Rule::Satisfied]);
    assert_eq!(steps[0].counts.len(), 42);
}

#[test]
fn a_cut_position_needs_a_layout_and_has_no_win_chance() {
    let (mut solver, edge) = (Solver::new(), position(&["#3", "##"], 0));
    assert_eq!(solver.check_counts(&edge), Ok(()));
    let crowded = position(&["#4", "##"], 0);
    assert_eq!(solver.check_counts(&crowded), Err(Impossible::Count(Cell::new(0, 1))));
    let left = crowded.clone().with_cut(&[Side::Left]);
    assert_eq!(solver.analyze(&left).unwrap_err(), Impossible::Count(Cell::new(0, 1)));
    let top = crowded.with_cut(&[Side::Top]);
    assert_eq!(
        (solver.check_counts(&top), solver.evaluate(&top, 1)),
        (Ok(()), Err(Impossible::Cut))
    );
}

#[test]
fn the_largest_board_can_be_cut() {
    let mut rows = vec!["#".repeat(1024); 1024];
    rows[1023].replace_range(1023.., "0");
    let position = Position::from_rows(&rows, 0).unwrap().with_cut(&SIDES);
    assert_eq!(Solver::new().analyze(&position).unwrap().safe_cells().len(), 3);
}
