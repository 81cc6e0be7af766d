//! A board drawn as text, as people paste one. docs/formats.md gives the rules.
//!
//! A drawing is taken apart in stages: [`markup`], [`lines`], [`labels`], [`cells`] and [`legend`].
//! No stage guesses. Where it has a choice, every option is tried, and the drawing is read only if
//! just one of them gives a board that could occur. Each choice and each line left out gets a note.

mod cells;
mod choices;
mod labels;
mod legend;
mod lines;
mod markup;
mod statement;
mod symbols;

use super::content::Content;
use super::error::{ErrorKind, FormatError, Result};
use super::position::{Shown, check_total};
use super::{Format, ReadOptions, notes, text};
use crate::board::{Grid, MAX_SIDE, RowsError, Size};
use crate::game::Tile;
use cells::Table;
use choices::Reading;
use legend::{Legend, Read};
use lines::Parts;
use markup::PlainLine;
use statement::Statement;
use symbols::{Role, is_cell, marks};

/// Room for the largest board with quotes and separators.
const MAX_BYTES: usize = 8 * MAX_SIDE * MAX_SIDE;
const MAX_LINE_BYTES: usize = 16 * MAX_SIDE;

/// Whether the text has rows of cells, and not just stray characters in some other kind of text.
pub fn is_plainly_drawn(text: &str) -> bool {
    let rows = text::lines(text).filter(|line| marks(line.text).all(is_cell));
    rows.clone().nth(1).is_some()
        && rows.flat_map(|row| marks(row.text)).any(|mark| !mark.is_ascii_hexdigit())
}

/// Reads a position or a layout: whichever `options` name, or else whichever is drawn.
pub fn read(text: &str, options: &ReadOptions) -> Result<Content> {
    if text.len() > MAX_BYTES || text::head(text).len() < text.trim_end().len() {
        return Err(RowsError::TooLarge.into());
    }
    let lines = markup::plain_lines(text);
    if lines.iter().any(|line| line.text.len() > MAX_LINE_BYTES) {
        return Err(RowsError::TooLarge.into());
    }
    let (reading, result) = pick(Reading::try_all(|reading| read_as(&lines, options, reading)))?;
    Ok(result?.board.noting(reading.notes))
}

type Attempt = (Reading, Result<Read<Content>>);

/// The one reading that gives a possible board. If there is none, the likeliest, so that the error
/// or the solver says what is wrong with it.
fn pick(mut attempts: Vec<Attempt>) -> Result<Attempt> {
    let tests: [fn(&Read<Content>) -> bool; 3] =
        [|read| read.board.has_room(), |read| read.is_consistent, |read| read.board.has_layout()];
    for (index, test) in tests.into_iter().enumerate() {
        let passes = |(_, result): &Attempt| {
            result.as_ref().map_or_else(|error| error.kind() == ErrorKind::Ambiguous, test)
        };
        if attempts.len() > 1 && attempts.iter().any(passes) {
            attempts.retain(passes);
        } else if index != 1 {
            attempts.truncate(1);
        }
    }
    match attempts.get(1).and_then(|(second, _)| attempts[0].0.doubt(second)) {
        Some(doubt) => Err(doubt),
        None => Ok(attempts.swap_remove(0)),
    }
}

fn read_as(
    lines: &[PlainLine],
    options: &ReadOptions,
    reading: &mut Reading,
) -> Result<Read<Content>> {
    let mut parts = lines::sort(lines, reading)?;
    let column_labels = labels::remove(&mut parts.rows, reading)?;
    let table = Table::split(&parts.rows)?;
    let drawing = Drawing { parts: &parts, legend: Legend::of(&table), options };
    let read = drawing.read(reading)?;
    let cols = read.board.size().cols();
    match column_labels.filter(|line| labels::columns_labelled(line) != Some(cols)) {
        Some(line) => {
            Err(line.error(format!("these labels do not number the {cols} columns below")))
        }
        None => Ok(read),
    }
}

struct Drawing<'a> {
    parts: &'a Parts<'a>,
    legend: Legend<'a>,
    options: &'a ReadOptions,
}

impl Drawing<'_> {
    /// Stars, blanks and counts alone are a layout, unless a total says that they are a position.
    fn read(&self, reading: &mut Reading) -> Result<Read<Content>> {
        let (has_counts, has_stars) = (self.legend.has_counts(), self.legend.has(&[Role::Star]));
        let is_position = self.legend.has(&[Role::Covered, Role::Code, Role::Flag])
            || self.total().is_some_and(|total| has_counts || !has_stars && total > 0);
        match self.options.format {
            Some(Format::Grid) => self.layout(reading),
            None if !is_position && !has_counts => self.layout(reading),
            None if !is_position && has_stars => self.layout_or_position(reading),
            None if !is_position => match self.position(reading) {
                Ok(read) if !read.board.has_room() => self.layout(reading),
                read => read,
            },
            _ => self.position(reading),
        }
    }

    /// Stars among counts are mines if the counts agree, and otherwise may be a position's.
    fn layout_or_position(&self, reading: &mut Reading) -> Result<Read<Content>> {
        let needs = "a position, and needs the total of mines";
        let notes = reading.notes.len();
        match self.layout(reading) {
            Ok(read) if self.legend.has(&[Role::Blank]) => {
                let doubt =
                    format!("this is a layout only if its format is given as grid; or {needs}");
                let doubt = FormatError::new(doubt).of_kind(ErrorKind::MinesMissing);
                reading
                    .notes
                    .push("It was read as a layout, but with a total it is a position.".into());
                Ok(Read { board: read.board.doubted(doubt), ..read })
            }
            Ok(read) => Ok(read),
            Err(error) => {
                reading.notes.truncate(notes);
                let missing =
                    error.clone().reworded(|cause| format!("{cause}; or this is {needs}"));
                let read = self.position_asking(missing, reading);
                read.ok().filter(|read| read.board.has_room()).ok_or(error)
            }
        }
    }

    /// The total that the header or the caller gives.
    fn total(&self) -> Option<usize> {
        self.parts.header.as_ref().and_then(|header| header.total(0)).or(self.options.mines)
    }

    fn layout(&self, reading: &mut Reading) -> Result<Read<Content>> {
        let Read { board: layout, is_consistent } = self.legend.layout(reading)?;
        self.check_header(layout.size(), reading)?;
        if let Some(header) = &self.parts.header
            && header.total(0).is_some_and(|total| total != layout.mines())
        {
            return Err(header.line.error("this is not the number of mines below it: correct it"));
        }
        self.pass_over(None, reading);
        Ok(Read {
            board: Content::of_layout(Format::Grid, layout, None, self.options.rules),
            is_consistent,
        })
    }

    fn position(&self, reading: &mut Reading) -> Result<Read<Content>> {
        let needs = "this position needs the total of mines";
        let Some((line, x)) = self.legend.first_x().filter(|_| self.total().is_none()) else {
            return self.position_asking(FormatError::new(needs), reading);
        };
        let advice = format!("if {x} is a mine, write it as *");
        let missing = line.error(format!("{advice}; if it is a covered cell, {needs}"));
        let read = self.position_asking(missing, reading);
        read.map_err(|error| error.reworded(|cause| format!("{cause}; and {advice}")))
    }

    /// Reads a position. `missing` is what its user is told if its total turns out to be needed.
    fn position_asking(
        &self,
        missing: FormatError,
        reading: &mut Reading,
    ) -> Result<Read<Content>> {
        let Read { board: tiles, is_consistent } = self.legend.position(self.total(), reading)?;
        self.check_header(tiles.size(), reading)?;
        let remark = self.total().is_none().then(|| self.stated_total(&tiles)).flatten();
        self.pass_over(remark, reading);
        let (mines, cells) = (self.total().or(remark.map(|(_, total)| total)), tiles.size().area());
        if let Some((given, mines)) = self.options.mines.zip(mines) {
            check_total(given, mines)?;
        }
        if let Some(mines) = mines.filter(|&mines| mines > cells) {
            let cause = format!("mines is given as {mines}, but the board has only {cells} cells");
            return Err(FormatError::new(cause).of_kind(ErrorKind::MinesDiffer));
        }
        let shown = Shown::new(tiles, mines.ok_or(missing.of_kind(ErrorKind::MinesMissing)));
        Ok(Read {
            board: Content::of_position(Format::Position, shown, self.options.rules),
            is_consistent,
        })
    }

    fn check_header(&self, size: Size, reading: &mut Reading) -> Result<()> {
        let Some(header) = &self.parts.header else { return Ok(()) };
        if !header.is_standard() {
            let what = if header.total(0).is_some() { "size and total" } else { "size" };
            reading.notes.push(format!("Line {} was taken as the {what}.", header.line.number));
        }
        header.check(size)
    }

    /// The total that the remarks give, and the line that gives it, if they agree on one.
    fn stated_total(&self, tiles: &Grid<Tile>) -> Option<(&PlainLine, usize)> {
        let flags = tiles.cells_where(Tile::has_flag).count();
        let statements = self.parts.others.iter().filter_map(|line| Statement::on(line));
        let mut totals = statements
            .filter(|statement| statement.check(tiles.size()).is_ok())
            .filter_map(|statement| Some((statement.line, statement.total(flags)?)));
        let first = totals.next().filter(|&(_, total)| total <= tiles.size().area())?;
        totals.all(|(_, total)| total == first.1).then_some(first)
    }

    /// Notes the remarks, of which one may have given the total.
    fn pass_over(&self, remark: Option<(&PlainLine, usize)>, reading: &mut Reading) {
        let others = self.parts.others.iter();
        let unused = others.filter(|line| remark.is_none_or(|(used, _)| used.place != line.place));
        reading
            .notes
            .extend(notes::passed_over(unused.map(|line| (line.number, line.text.trim()))));
        reading.notes.extend(remark.map(|(line, total)| {
            format!(
                "The total of {total} mines was taken from line {}: {}.",
                line.number,
                line.quoted()
            )
        }));
    }
}
