//! A position with its odds drawn on it.

use crate::board::{Cell, Position, digit};
use crate::solver::{Analysis, whole_percent};

/// On a board with more columns than this, risks lose their `%`, so that expert fits 100 columns.
const MOST_ROOMY_COLS: usize = 19;

/// The `best` cell is put in brackets.
pub fn draw(position: &Position, analysis: &Analysis, best: Option<Cell>) -> String {
    let size = position.size();
    let is_roomy = size.cols() <= MOST_ROOMY_COLS;
    let width = if is_roomy { 5 } else { 3 };
    let numbers = (0..size.cols()).map(|col| (col % if is_roomy { 1000 } else { 100 }).to_string());
    let mut drawing = format!("    {}\n", line(numbers, width, None));
    for row in 0..size.rows() as u16 {
        let cells = (0..size.cols() as u16).map(|col| Cell { row, col });
        let labels = cells.map(|cell| label(position.count(cell), analysis.risk(cell), is_roomy));
        let best = best.filter(|best| best.row == row).map(|best| best.col.into());
        drawing += &format!("{row:>4}{}\n", line(labels, width, best));
    }
    drawing
}

/// A closing bracket takes the place of the space before the next label.
fn line(labels: impl Iterator<Item = String>, width: usize, best: Option<usize>) -> String {
    let padded = labels.enumerate().map(|(col, label)| match best {
        Some(best) if col == best => format!("{:>width$}]", format!("[{label}")),
        Some(best) if col == best + 1 => format!("{label:>0$}", width - 1),
        _ => format!("{label:>width$}"),
    });
    padded.collect()
}

/// A risk has two digits or a `%`, unlike a count. Rounding never makes it 0 or 100.
fn label(count: Option<u8>, risk: f64, is_roomy: bool) -> String {
    let percent = whole_percent(risk);
    match (count, risk) {
        (Some(0), _) => ".".into(),
        (Some(count), _) => digit(count).into(),
        (None, 0.0) => "S".into(),
        (None, 1.0) => "*".into(),
        _ if is_roomy => format!("{percent}%"),
        _ => format!("{percent:02}"),
    }
}
