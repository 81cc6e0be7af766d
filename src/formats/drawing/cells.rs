//! Splitting rows into cells: at commas, semicolons or tabs, or one character each.

use super::margins::{self, Margins};
use super::{Drawing, Legend, Symbol, find, second_board};
use crate::board::Grid;
use crate::formats::error::{FormatError, Result};
use crate::formats::text::{Line, quote};

/// A row's line, and a character for each cell: a space, if the cell is empty.
pub type Row<'a> = (Line<'a>, Vec<char>);

/// The cells, and the line that each row is on.
pub type Cells<'a> = (Grid<Symbol>, Vec<Line<'a>>);

impl<'a> Drawing<'a> {
    pub fn read(&self, legend: &Legend) -> Result<Cells<'a>> {
        self.check_symbols(legend)?;
        let (symbols, lines) = self.split(legend)?;
        let Some(header) = self.header else { return Ok((symbols, lines)) };
        let (claimed, found) = (header.size()?, symbols.size());
        if claimed != found {
            return Err(header.line.error(format!(
                "this says {} columns and {} rows, but the board has {} and {}: make them agree",
                claimed.cols(),
                claimed.rows(),
                found.cols(),
                found.rows()
            )));
        }
        Ok((symbols, lines))
    }

    fn split(&self, legend: &Legend) -> Result<Cells<'a>> {
        let is_zero = |symbol: Symbol| symbol == Symbol::Safe || symbol.count() == Some(0);
        let draws_zeros = self.first_where(|c| (legend.symbol)(c).is_some_and(is_zero)).is_some();
        let has = |separator: char| self.rows.iter().any(|row| row.text.contains(separator));
        if let Some(separator) = [',', ';'].into_iter().find(|&separator| has(separator)) {
            let margins = if draws_zeros { Margins::Padding } else { Margins::Zeros };
            let rows = split_at(separator, self.rows.iter().copied())?;
            return to_cells(&margins::trim(rows, margins, legend)?, legend);
        } else if draws_zeros {
            return self.ignoring_white_space(legend);
        }
        let rows = if has('\t') {
            split_at('\t', self.with_spaces()).ok().map(|rows| (rows, Margins::Zeros))
        } else {
            self.in_columns().map(|rows| (rows, Margins::Unknown))
        };
        self.with_empty_cells(rows, legend)
    }

    /// White space is zeros wherever that fits. Otherwise it must be mere spacing.
    fn with_empty_cells(
        &self,
        rows: Option<(Vec<Row<'a>>, Margins)>,
        legend: &Legend,
    ) -> Result<Cells<'a>> {
        let uneven = self.rows.iter().find(|row| !is_evenly_spaced(row));
        let Some((rows, margins)) = rows else {
            return match uneven {
                Some(row) => Err(row.error("the spaces here could be zeros: write each zero as 0")),
                None => self.ignoring_white_space(legend),
            };
        };
        let without_margins = margins::trim(rows.clone(), Margins::Dropped, legend)?;
        match to_cells(&without_margins, legend) {
            Ok(_) => to_cells(&margins::trim(rows, margins, legend)?, legend),
            Err(_) if uneven.is_none() && self.has("12345678#?xXhH") => {
                self.ignoring_white_space(legend)
            }
            Err(error) => Err(error),
        }
    }

    fn ignoring_white_space(&self, legend: &Legend) -> Result<Cells<'a>> {
        let rows = self.rows.iter().map(|row| (*row, find::marks(row).collect::<Vec<_>>()));
        to_cells(&rows.filter(|(_, cells)| !cells.is_empty()).collect::<Vec<_>>(), legend)
    }

    /// Each cell by its column, if the cells line up at one pitch.
    fn in_columns(&self) -> Option<Vec<Row<'a>>> {
        let columns = |row: &Line| -> Vec<usize> {
            row.raw
                .chars()
                .enumerate()
                .filter(|(_, c)| !c.is_whitespace())
                .map(|(i, _)| i)
                .collect()
        };
        let columns: Vec<_> = self.rows.iter().map(columns).collect();
        let gaps = columns.iter().flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
        let pitch = gaps.min().unwrap_or(1);
        let offset = columns[0][0] % pitch;
        let row = |line: Line<'a>| {
            let cells =
                line.raw.chars().skip(offset).step_by(pitch).take(4 * crate::board::MAX_SIDE);
            (line, cells.map(|c| if c.is_whitespace() { ' ' } else { c }).collect())
        };
        let lines_up = columns.iter().flatten().all(|column| column % pitch == offset);
        (lines_up && !self.rows.iter().any(|row| row.text.contains('"')))
            .then(|| self.with_spaces().map(row).collect())
    }

    /// The rows, and the lines of white space that touch them or lie between them.
    fn with_spaces(&self) -> impl Iterator<Item = Line<'a>> {
        let mut lines = self.rows.clone();
        let (mut first, mut last) = (lines[0].number, lines[lines.len() - 1].number);
        self.spaces.iter().for_each(|line| last += usize::from(line.number == last + 1));
        self.spaces.iter().rev().for_each(|line| first -= usize::from(line.number + 1 == first));
        lines.extend(self.spaces.iter().filter(|line| (first..=last).contains(&line.number)));
        lines.sort_by_key(|line| line.number);
        lines.into_iter()
    }
}

/// Whether white space parts all of a row's cells, or none.
fn is_evenly_spaced(row: &Line) -> bool {
    let words = row.text.split_whitespace().count();
    words == 1 || words == find::marks(row).count()
}

fn split_at<'a>(separator: char, lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Row<'a>>> {
    let row = |line: Line<'a>| {
        let cell = |field: &str| {
            let mut symbols = field.chars().filter(|&c| !c.is_whitespace() && c != '"');
            match (symbols.next(), symbols.next()) {
                (symbol, None) => Ok(symbol.unwrap_or(' ')),
                _ => Err(line.error(format!(
                    "{} is more than one cell: part every cell with {separator:?}, or none",
                    quote(field.trim())
                ))),
            }
        };
        let fields = line.raw.split(separator).take(4 * crate::board::MAX_SIDE);
        Ok((line, fields.map(cell).collect::<Result<_>>()?))
    };
    lines.map(row).collect()
}

fn to_cells<'a>(rows: &[Row<'a>], legend: &Legend) -> Result<Cells<'a>> {
    let lines: Vec<_> = rows.iter().map(|&(line, _)| line).collect();
    refuse_several(&lines)?;
    let texts: Vec<String> = rows.iter().map(|(_, cells)| cells.iter().collect()).collect();
    let symbol = |c| if c == ' ' { Some(Symbol::Blank(c)) } else { (legend.symbol)(c) };
    let symbols = Grid::parse(&texts, "one character a cell", symbol)
        .map_err(|error| FormatError::in_rows(error, &lines))?;
    check_blanks(&symbols, &lines, legend)?;
    Ok((symbols, lines))
}

/// Blank lines are passed over, unless they cut the rows into blocks that could each be a board.
fn refuse_several(rows: &[Line]) -> Result<()> {
    let spacing = rows.windows(2).map(|pair| pair[1].number - pair[0].number).min();
    let blocks: Vec<_> = rows.chunk_by(|a, b| Some(b.number - a.number) == spacing).collect();
    match blocks.iter().filter(|block| block.len() > 1).nth(1) {
        Some(second) => Err(second_board(&second[0])),
        None => Ok(()),
    }
}

fn check_blanks(symbols: &Grid<Symbol>, lines: &[Line], legend: &Legend) -> Result<()> {
    let size = symbols.size();
    for cell in size.cells() {
        if let Symbol::Blank(drawn) = symbols[cell]
            && !size.neighbours(cell).all(|near| symbols[near].can_touch_a_zero())
        {
            let drawn = if drawn == ' ' { "the gap".into() } else { format!("{drawn:?}") };
            let cause = format!("{drawn} at {cell} {}", legend.blank_advice);
            return Err(lines[usize::from(cell.row)].error(cause));
        }
    }
    Ok(())
}
