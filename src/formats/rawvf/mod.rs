//! RAWVF: a header, a board, and every mouse event of one game, as text.

mod event;
mod header;
mod write;

pub use write::write;

use super::error::{FormatError, Result};
use super::rows::Rows;
use super::text::{self, Line};
use crate::board::{Grid, Layout};
use crate::replay::Replay;
use header::{HeaderLines, key_on};

/// A grid may have its width and height in a title too, but only a grid has dots side by side.
pub fn is_rawvf(text: &str) -> bool {
    let has = |keys: &[&str]| {
        text::lines(text).any(|line| keys.iter().any(|key| key_on(&line, key).is_some()))
    };
    has(&["RawVF_Version", "Events"]) || has(&["Width"]) && has(&["Height"]) && !text.contains("..")
}

pub fn read(text: &str) -> Result<Replay> {
    let ends_header = |line: &Line| is_row(line) || key_on(line, "Board") == Some("");
    let header_lines = HeaderLines(text::lines(text).take_while(|line| !ends_header(line)));
    let header = header_lines.read()?;
    let rest = text::lines(text).skip_while(|line| !ends_header(line));
    let rest = rest.skip_while(|line| key_on(line, "Board").is_some());
    let is_board =
        |line: &Line| line.text.starts_with(['0', '*']) && !line.text.contains(['.', '(']);
    let layout = read_board(&Rows::new(rest.clone().take_while(is_board)))?;
    header_lines.check(&layout)?;
    let events = event::read_all(rest.skip_while(is_board))?;
    Ok(Replay { header, layout: layout.playable()?, events })
}

fn is_row(line: &Line) -> bool {
    line.symbols().all(|symbol| matches!(symbol, '0' | '*'))
}

fn read_board(rows: &Rows) -> Result<Layout> {
    if rows.0.is_empty() {
        return Err(FormatError::new(
            "the replay has no board: rows of 0 and * should follow \"Board:\"",
        ));
    }
    let mines = rows.read(|rows| {
        Grid::parse(rows, "* for a mine and 0 for a safe cell", |c| {
            matches!(c, '0' | '*').then_some(c == '*')
        })
    })?;
    Ok(Layout::new(mines.size(), mines.cells_where(|mine| mine)))
}
