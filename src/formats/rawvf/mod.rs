//! RAWVF: a header, a board, and every mouse event of one game, as text.

mod event;
mod header;
mod write;

pub use write::write;

use super::error::{FormatError, Result};
use super::notes::line_numbers;
use super::rows::Rows;
use super::text::{self, Line, key_on};
use crate::board::{Grid, Layout};
use crate::game::Rules;
use crate::replay::Replay;
use header::HeaderLines;

/// A grid may have its width and height in a title too, but only a grid has dots side by side.
pub fn is_rawvf(text: &str) -> bool {
    let has = |keys: &[&str]| {
        text::lines(text).any(|line| keys.iter().any(|key| key_on(&line, key).is_some()))
    };
    has(&["RawVF_Version", "Events"]) || has(&["Width"]) && has(&["Height"]) && !text.contains("..")
}

pub fn read(file: &[u8]) -> Result<Replay> {
    let text = &*text::decode(file);
    let ends_header = |line: &Line| is_row(line) || key_on(line, "Board") == Some("");
    let header_lines = HeaderLines(text::lines(text).take_while(|line| !ends_header(line)));
    let header = header_lines.read(file)?;
    let rest = text::lines(text).skip_while(|line| !ends_header(line));
    let rest = rest.skip_while(|line| key_on(line, "Board").is_some());
    let is_board =
        |line: &Line| line.text.starts_with(['0', '*']) && !line.text.contains(['.', '(']);
    let layout = read_board(&Rows::new(rest.clone().take_while(is_board)))?;
    header_lines.check(&layout)?;
    let read = event::read_all(rest.skip_while(is_board))?;
    let mut replay = Replay::new(header, layout.playable()?, read.events);
    let has_line_end = text.trim_end_matches([' ', '\t', '\x1a']).ends_with(['\r', '\n']);
    if let Some(last) = read.last_other.filter(|last| is_cut(last, has_line_end))
        && !replay.playback(Rules::default())?.game.is_over()
    {
        return Err(last.error("the replay is cut short in this line: export it again"));
    }
    let damaged = line_numbers(read.damaged.into_iter());
    replay.notes.extend(damaged.map(|lines| format!("{lines} passed over as unreadable.")));
    Ok(replay)
}

/// Whether a file's last line, which is no mouse event, is only the start of a line.
fn is_cut(last: &Line, has_line_end: bool) -> bool {
    event::is_damaged(last) || !has_line_end && key_on(last, "Events").is_none()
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
