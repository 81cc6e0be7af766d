//! This module reads a board that someone has drawn as text. docs/formats.md gives the rules.
//!
//! The reader has five stages: [`markup`], [`lines`], [`labels`], [`cells`] and [`legend`]. No
//! stage guesses. When a stage meets an ambiguity, it asks its [`Reading`] a yes-or-no question,
//! and the whole drawing is read once for each answer. Every choice and every skipped line gets a
//! note.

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
use markup::PlainLine;
use reading::Reading;
use symbols::{Role, is_cell, word_chars};

/// The limit leaves room for the largest board with quotes and separators.
const MAX_BYTES: usize = 8 * MAX_SIDE * MAX_SIDE;
const MAX_LINE_BYTES: usize = 16 * MAX_SIDE;

/// Returns whether the text has rows of cells, and not just stray characters in some other kind of
/// text.
pub fn is_plainly_drawn(text: &str) -> bool {
    let rows = text::lines(text).filter(|line| word_chars(line.text).all(is_cell));
    rows.clone().nth(1).is_some()
        && rows.flat_map(|row| word_chars(row.text)).any(|c| !c.is_ascii_hexdigit())
}

/// Reads a position or a layout: whichever `options` name, or else whichever is drawn.
pub fn read(text: &str, options: &ReadOptions) -> Result<Content> {
    if text.len() > MAX_BYTES || text::head(text).len() < text.trim_end().len() {
        return Err(RowsError::TooLarge.into());
    }
    let lines = markup::plain_lines(text);
    if lines.len() > 16 * MAX_SIDE || lines.iter().any(|line| line.text.len() > MAX_LINE_BYTES) {
        return Err(RowsError::TooLarge.into());
    }
    let max_readings = 8 * MAX_BYTES / (text.len() + MAX_LINE_BYTES);
    Reading::find_unique(max_readings, |reading| read_as(&lines, options, reading))
}

fn read_as(lines: &[PlainLine], options: &ReadOptions, reading: &mut Reading) -> Result<Content> {
    let mut parts = lines::classify(lines, reading)?;
    let columns = labels::remove(&mut parts.rows, reading)?;
    let table = cells::Table::split(&parts.rows);
    let content = Drawing { parts: &parts, legend: Legend::of(&table), options }.read(reading)?;
    let cols = content.size().cols();
    match columns.filter(|&(_, count)| count != cols) {
        Some((line, _)) => {
            Err(line.error(format!("these labels do not number the {cols} columns")))
        }
        None => Ok(content),
    }
}

struct Drawing<'a> {
    parts: &'a Parts<'a>,
    legend: Legend<'a>,
    options: &'a ReadOptions,
}

impl Drawing<'_> {
    /// Reads the drawing as a layout or as a position. A drawing with only stars, blanks and counts
    /// is a layout, unless a total of mines shows that it is a position.
    fn read(&self, reading: &mut Reading) -> Result<Content> {
        let has_counts = (1..=8).any(|count| self.legend.has(&[Role::Count(count)]));
        let has_stars = self.legend.has(&[Role::Star]);
        let is_position = self.legend.has(&[Role::Covered, Role::Code, Role::Flag])
            || self.total().is_some_and(|total| has_counts || !has_stars && total > 0);
        match self.options.format {
            Some(Format::Grid) => self.layout(reading),
            None if !is_position && has_counts => self.layout_or_position(reading),
            None if !is_position => self.layout(reading),
            _ => self.position(self.legend.advice_on_x(), reading),
        }
    }

    /// Reads a drawing of stars and counts. The stars are mines if the counts agree with them, and
    /// otherwise the drawing is tried as a position.
    fn layout_or_position(&self, reading: &mut Reading) -> Result<Content> {
        let notes = reading.notes.len();
        match self.layout(reading) {
            Ok(layout) if self.legend.has(&[Role::Blank]) => {
                reading.note("It was read as a layout, but with a total it is a position.");
                let ambiguity =
                    FormatError::new("this is a layout only if its format is given as grid");
                Ok(layout.with_position_error(total_missing(Some(ambiguity))))
            }
            Ok(layout) => Ok(layout),
            Err(error) => {
                reading.notes.truncate(notes);
                let layout_error = self.legend.has(&[Role::Star]).then(|| error.clone());
                self.position(layout_error, reading)
                    .ok()
                    .filter(Content::counts_have_room)
                    .ok_or(error)
            }
        }
    }

    /// Returns the total that the header or the caller gives.
    fn total(&self) -> Option<usize> {
        self.parts.header.as_ref().and_then(|header| header.total(0)).or(self.options.mines)
    }

    fn layout(&self, reading: &mut Reading) -> Result<Content> {
        let layout = self.legend.layout(reading)?;
        if let Some(header) = &self.parts.header {
            header.check(layout.size())?;
            if header.total(0).is_some_and(|total| total != layout.mines()) {
                let cause = "this is not the number of mines below it: correct it";
                return Err(header.line.error(cause));
            }
        }
        self.parts.note_remarks(None, reading);
        Ok(Content::of_layout(Format::Grid, layout, None, self.options.rules))
    }

    /// Reads the drawing as a position. If it could also be a faulty layout, `layout_error` says
    /// what the fault is.
    fn position(
        &self,
        layout_error: Option<FormatError>,
        reading: &mut Reading,
    ) -> Result<Content> {
        let tiles = self.legend.position(self.total(), reading);
        let tiles = tiles.map_err(|error| match (&layout_error, self.total()) {
            (Some(other), None) => error.reworded(|cause| format!("{cause}; or, at {other}")),
            _ => error,
        })?;
        let (size, flags) = (tiles.size(), tiles.cells_where(Tile::has_flag).count());
        self.parts.header.as_ref().map_or(Ok(()), |header| header.check(size))?;
        let remark = lines::total_in(&self.parts.remarks, size, flags);
        let remark = remark.filter(|_| self.total().is_none());
        self.parts.note_remarks(remark, reading);
        let (mines, cells) = (self.total().or(remark.map(|(_, total)| total)), size.area());
        if let Some(mines) = mines.filter(|&mines| mines > cells) {
            let cause = format!("mines is given as {mines}, but the board has only {cells} cells");
            return Err(FormatError::new(cause).of_kind(ErrorKind::MinesDiffer));
        }
        let shown = Shown::new(tiles, mines.ok_or_else(|| total_missing(layout_error)));
        Ok(Content::of_position(Format::Position, shown, self.options.rules))
    }
}

fn total_missing(layout_error: Option<FormatError>) -> FormatError {
    let or_needs =
        |cause: &str| format!("{cause}; or this is a position, and needs the total of mines");
    let needs = FormatError::new("this position needs the total of mines");
    layout_error.map_or(needs, |error| error.reworded(or_needs)).of_kind(ErrorKind::MinesMissing)
}
