//! This module reads a board that someone has drawn as text. docs/formats.md gives the rules.
//!
//! The stages are [`markup`], [`lines`], [`labels`], [`cells`] and [`legend`]. None of them guesses.
//! A stage that meets an ambiguity asks its [`Reading`] a yes-or-no question, and the drawing is read
//! once for each answer. Every choice and every skipped line gets a note.

mod cells;
mod labels;
mod legend;
mod lines;
mod markup;
mod reading;
mod symbols;

use super::content::Content;
use super::error::{ErrorKind, FormatError, Result};
use super::position::Shown;
use super::{Format, ReadOptions, text};
use crate::board::{MAX_SIDE, RowsError};
use crate::game::Tile;
use legend::Legend;
use lines::Parts;
use reading::Reading;
use symbols::{BLANKS, CODES, COUNTS, COVERED, FLAGS, STARS, is_cell, words};

/// The limit leaves room for the largest board with quotes and separators.
const MAX_BYTES: usize = 8 * MAX_SIDE * MAX_SIDE;
const MAX_LINE_BYTES: usize = 16 * MAX_SIDE;

/// Tells whether the text has rows of cells, and not just stray symbols in another kind of text.
pub fn is_plainly_drawn(text: &str) -> bool {
    let rows = text::lines(text).map(|line| words(line.text).flat_map(str::chars));
    let rows = rows.filter(|row| row.clone().all(is_cell));
    rows.clone().nth(1).is_some() && rows.flatten().any(|c| !c.is_ascii_hexdigit())
}

/// Reads a position or a layout: whichever `options` name, or else whichever is drawn.
pub fn read(text: &str, options: &ReadOptions) -> Result<Content> {
    let fits = text.len() <= MAX_BYTES && text::head(text).len() >= text.trim_end().len();
    let lines = fits.then(|| markup::plain_lines(text)).ok_or(RowsError::TooLarge)?;
    if lines.len() > 16 * MAX_SIDE || lines.iter().any(|line| line.text.len() > MAX_LINE_BYTES) {
        return Err(RowsError::TooLarge.into());
    }
    Reading::find_unique(8 * MAX_BYTES / (text.len() + MAX_LINE_BYTES), &|reading| {
        let (parts, mut rows) = lines::classify(&lines, reading)?;
        let columns = labels::remove(&mut rows, reading)?;
        let legend = Legend::of(cells::Table::split(&rows)?);
        let total = parts.header.as_ref().and_then(|header| header.total(0)).or(options.mines);
        let content = Drawing { parts, legend, total, options }.read(reading)?;
        let cols = content.size().cols();
        let misfit = columns.filter(|&(_, count)| count != cols);
        let cause = format!("these labels do not number the {cols} columns");
        misfit.map_or(Ok(content), |(line, _)| Err(line.error(cause)))
    })
}

struct Drawing<'a> {
    parts: Parts<'a>,
    legend: Legend<'a>,
    /// This is the total of mines that the header or the caller gives.
    total: Option<usize>,
    options: &'a ReadOptions,
}

impl Drawing<'_> {
    /// Stars, blanks and counts alone are a layout, unless a total shows that they are a position.
    fn read(&self, reading: &mut Reading) -> Result<Content> {
        let has = |set| self.legend.has(set);
        let is_position = [COVERED, CODES, FLAGS].into_iter().any(has)
            || self.total.is_some_and(|total| has(COUNTS) || !has(STARS) && total > 0);
        if self.options.format.map_or(is_position, |format| format != Format::Grid) {
            let advice = |(x, line): (_, &markup::Line)| {
                line.error(format!("if {x:?} is a mine, write it as *"))
            };
            return self.position(self.legend.find("xX").map(advice), reading);
        }
        let notes = reading.notes.len();
        match self.layout(reading) {
            layout if self.options.format.is_some() || !has(COUNTS) => layout,
            Ok(layout) if has(BLANKS) => {
                let note = "It was read as a layout, but with a total it is a position.";
                let rival =
                    FormatError::new("this is a layout only if its format is given as grid");
                Ok(layout.with_notes([note.into()]).with_position_error(needs_total(Some(rival))))
            }
            layout => layout.or_else(|error| {
                reading.notes.truncate(notes);
                let position = self.position(has(STARS).then(|| error.clone()), reading);
                position.ok().filter(Content::counts_have_room).ok_or(error)
            }),
        }
    }

    fn layout(&self, reading: &mut Reading) -> Result<Content> {
        let layout = self.legend.layout(reading)?;
        self.parts.apply_to(layout.size(), None, reading)?;
        let is_wrong = |total| total != layout.mines();
        match self.parts.header.as_ref().filter(|header| header.total(0).is_some_and(is_wrong)) {
            Some(it) => Err(it.line.error("this is not the number of mines below it: correct it")),
            None => Ok(Content::of_layout(Format::Grid, layout, None, self.options.rules)),
        }
    }

    /// If the drawing could also be a faulty layout, `rival` says what that fault is.
    fn position(&self, rival: Option<FormatError>, reading: &mut Reading) -> Result<Content> {
        let tiles = self.legend.position(self.total, reading).map_err(|error| match &rival {
            Some(rival) if self.total.is_none() => {
                error.reworded(|it| format!("{it}; or, at {rival}"))
            }
            _ => error,
        })?;
        let flags = self.total.is_none().then(|| tiles.cells_where(Tile::has_flag).count());
        let mines = self.parts.apply_to(tiles.size(), flags, reading)?.or(self.total);
        let cells = tiles.size().area();
        if let Some(mines) = mines.filter(|&mines| mines > cells) {
            let cause = format!("mines is given as {mines}, but the board has only {cells} cells");
            return Err(FormatError::new(cause).of_kind(ErrorKind::MinesDiffer));
        }
        let shown = Shown::new(tiles, mines.ok_or_else(|| needs_total(rival)));
        Ok(Content::of_position(Format::Position, shown, self.options.rules))
    }
}

fn needs_total(rival: Option<FormatError>) -> FormatError {
    let or_needs = |it: &str| format!("{it}; or this is a position, and needs the total of mines");
    let needs = FormatError::new("this position needs the total of mines");
    rival.map_or(needs, |error| error.reworded(or_needs)).of_kind(ErrorKind::MinesMissing)
}
