//! A layout drawn as rows of `*` and `.`, or of `*` and counts.

use super::drawing::{Drawing, Legend, Symbol};
use super::error::{FormatError, Result, claimed_size};
use super::position;
use super::text::{Line, size_on};
use crate::board::{Layout, count_of};

const LEGEND: Legend = Legend {
    symbol: &|symbol| match symbol {
        '*' => Some(Symbol::Mine),
        '.' | '-' => Some(Symbol::Safe),
        _ => count_of(symbol).map(Symbol::Count),
    },
    advice: "use * for a mine, and . or the count for a safe cell",
    blank_advice: "would be a zero, but it touches a mine: write . for a safe cell",
};

pub fn write(layout: &Layout) -> String {
    let rows = layout.solution().into_iter();
    rows.map(|row| row.replace(|symbol| symbol != '*', ".") + "\n").collect()
}

pub fn read(text: &str) -> Result<Layout> {
    let mut drawing = Drawing::find(text)?;
    remove_contest_lines(&mut drawing)?;
    let layout = read_drawing(&drawing)?;
    if let Some(header) = drawing.header {
        position::check_total(header.mines, layout.mines()).map_err(|_| {
            header.line.error("this is not the number of mines below it: correct it")
        })?;
    }
    Ok(layout)
}

fn read_drawing(drawing: &Drawing) -> Result<Layout> {
    let (symbols, lines) = drawing.read(&LEGEND)?;
    let layout = Layout::new(symbols.size(), symbols.cells_where(|symbol| symbol == Symbol::Mine));
    layout.check_counts(&symbols.map(Symbol::count)).map_err(|error| {
        let advice = if layout.mines() == 0 { "there is no * for any mine, and " } else { "" };
        FormatError::in_rows(error, &lines).reworded(|cause| format!("{advice}{cause}"))
    })?;
    Ok(layout.playable()?)
}

/// Whether it has both dots and counts, so that the dots could as well be covered cells.
pub fn could_be_position(text: &str) -> bool {
    let Ok(mut drawing) = Drawing::find(text) else { return false };
    remove_contest_lines(&mut drawing).is_ok()
        && drawing.has(".")
        && drawing.has("12345678")
        && drawing.read(&LEGEND).is_ok()
}

/// Whether the first line is a size above stars and dots, as in programming contests.
pub fn has_contest_size(drawing: &Drawing) -> bool {
    let is_plain = |line: &Line| line.symbols().all(|symbol| matches!(symbol, '*' | '.'));
    let [header, first, ..] = drawing.rows[..] else { return false };
    let could_be_a_row = || header.symbols().count() == first.symbols().count();
    size_on(&header).is_some()
        && is_plain(&first)
        && !(could_be_a_row() && read_drawing(drawing).is_ok())
}

/// Checks and removes a contest's size line, and the `0 0` that it puts below its last grid.
fn remove_contest_lines(drawing: &mut Drawing) -> Result<()> {
    if !has_contest_size(drawing) {
        return Ok(());
    }
    let header = drawing.rows.remove(0);
    drawing.rows.pop_if(|last| size_on(last) == Some((0, 0)));
    if let Some(second) = drawing.rows.iter().find(|line| size_on(line).is_some()) {
        return Err(super::drawing::second_board(second));
    }
    let (rows, cols) = size_on(&header).unwrap_or_default();
    let size = claimed_size(rows, cols).map_err(|error| error.on(&header))?;
    super::rows::Rows(drawing.rows.clone()).check_size(size, &header)
}
