//! Stage 5 translates each of a drawing's symbols into the standard one, which is its meaning.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Row, Table, could_be_zeros};
use super::lines::{SECOND_BOARD, blocks};
use super::markup::Line;
use super::reading::Reading;
use super::symbols::{BLANKS, CODES, COVERED, FLAGS, GAP, STARS};
use crate::board::{Grid, Layout, RowsError, count_of};
use crate::formats::error::{FormatError, Result};
use crate::game::{Mark, Tile};

const POSITION_ADVICE: &str = "use # for a covered cell, F for a flag, or a count from 0 to 8";
const LAYOUT_ADVICE: &str = "use * for a mine, and . or the count for a safe cell";
const ZERO_OR_COVERED: &str =
    "could be a zero or a covered cell: write 0 for a zero, and # for a covered cell";

/// No zero lies beside a cell with one of these meanings, since play would have opened it.
const CLOSED: &str = "#?F*";

/// Each meaning has its name. A zero that is not written as 0 keeps the meaning [`GAP`].
const NAMES: [(char, &str); 5] =
    [(GAP, "zero"), ('#', "covered cell"), ('F', "flag"), ('*', "mine"), ('.', "safe cell")];

pub struct Legend<'a> {
    table: Table<'a>,
    /// This lists each distinct symbol, with the first line that has it. A gap may come last.
    symbols: Vec<(char, &'a Line)>,
}

impl<'a> Legend<'a> {
    pub fn of(table: Table<'a>) -> Self {
        let all =
            table.with_gaps().flat_map(|(line, cells)| cells.iter().map(|&symbol| (symbol, *line)));
        let mut seen = FxHashSet::from_iter((!table.has_separator).then_some(GAP));
        let mut symbols: Vec<_> = all.filter(|&(symbol, _)| seen.insert(symbol)).collect();
        symbols.sort_by_key(|&(symbol, _)| symbol == GAP);
        Self { table, symbols }
    }

    /// Returns the first of those symbols that the drawing writes, with its line.
    pub fn find(&self, set: &str) -> Option<(char, &Line)> {
        self.symbols.iter().copied().find(|&(symbol, _)| symbol != GAP && set.contains(symbol))
    }

    pub fn has(&self, set: &str) -> bool {
        self.find(set).is_some()
    }

    pub fn position(&self, total: Option<usize>, reading: &mut Reading) -> Result<Grid<Tile>> {
        let is_covered_plain = self.has(COVERED) || self.has(CODES);
        let covered = self.symbols.iter().find_map(|&(symbol, line)| {
            let ambiguity = line.error(format!("{} {ZERO_OR_COVERED}", name(symbol)));
            (!is_covered_plain && BLANKS.contains(symbol) && reading.assume(ambiguity))
                .then_some(symbol)
        });
        let stars = self.table.rows.iter().flat_map(|row| &row.1).filter(|&&it| STARS.contains(it));
        let are_stars_flags = is_covered_plain || covered.is_some() || total == Some(stars.count());
        let legend = [
            ("?", self.has("#").then_some('?')),
            (COVERED, Some('#')),
            (CODES, (!self.has(COVERED)).then_some('#')),
            (FLAGS, Some('F')),
            (STARS, Some(if are_stars_flags { 'F' } else { '#' })),
            (&String::from_iter(covered), Some('#')),
            (BLANKS, Some(GAP)),
        ];
        Ok(self.read(&legend, POSITION_ADVICE, reading)?.0.map(|meaning| match meaning {
            '#' => Tile::BLANK,
            'F' => Tile::FLAG,
            '?' => Tile::Covered(Mark::Question),
            _ => Tile::Open(count_of(meaning).unwrap_or(0)),
        }))
    }

    pub fn layout(&self, reading: &mut Reading) -> Result<Layout> {
        let legend = [(STARS, Some('*')), (" ", Some(GAP)), (BLANKS, Some('.'))];
        let (board, rows) = self.read(&legend, LAYOUT_ADVICE, reading)?;
        let board = board.draw(|meaning| if meaning == GAP { '0' } else { meaning });
        Layout::from_rows(&board).map_err(|error| {
            let is_all_mines = error == RowsError::NoSafeCell;
            in_rows(error, &rows).reworded(|cause| match self.has(STARS) {
                true if is_all_mines => format!("{cause}; {LAYOUT_ADVICE}"),
                true => cause.into(),
                false => format!("there is no * for any mine, and {cause}"),
            })
        })
    }

    /// Gives each symbol the meaning of the first set in `legend` that holds it and has one.
    fn read(
        &self,
        legend: &[(&str, Option<char>)],
        advice: &str,
        reading: &mut Reading,
    ) -> Result<(Grid<char>, Vec<Row<'a>>)> {
        let mut meanings = FxHashMap::from_iter([(GAP, GAP)]);
        for &(symbol, line) in &self.symbols {
            let listed = legend.iter().find_map(|(set, it)| it.filter(|_| set.contains(symbol)));
            let meaning = listed.or(count_of(symbol).map(|_| symbol));
            let refusal = || line.error(format!("{} is no cell: {advice}", name(symbol)));
            meanings.insert(symbol, meaning.ok_or_else(refusal)?);
        }
        let is_zero = |(symbol, _): &&(char, _)| *symbol != GAP && " 0.".contains(meanings[symbol]);
        let zeros: Vec<_> = self.symbols.iter().filter(is_zero).collect();
        let rows = match zeros[..] {
            [(a, _), (b, line), ..] if zeros.iter().any(|(it, _)| meanings[it] == GAP) => {
                return Err(line.error(format!("{a:?} and {b:?} cannot both be zeros: {advice}")));
            }
            _ if meanings[&GAP] != GAP => self.table.with_gaps().cloned().collect(),
            [] => self.table.with_zeros(reading)?,
            _ => self.table.without_padding(),
        };
        let is_closed = |symbol: &char| CLOSED.contains(meanings[symbol]);
        check_gaps(&rows, |(_, cells)| zeros.is_empty() && !cells.iter().any(is_closed), reading)?;
        let texts = rows.iter().map(|(_, cells)| cells.iter().map(|it| meanings[it]).collect());
        let board = Grid::parse(&texts.collect::<Vec<String>>(), "", Some);
        let board = board.map_err(|error| in_rows(error, &rows))?;
        check_unwritten_zeros(&board, &rows, advice)?;
        let used: BTreeSet<_> = rows.iter().flat_map(|(_, cells)| cells.iter().copied()).collect();
        reading.notes.extend(used.into_iter().filter_map(|symbol| note(symbol, meanings[&symbol])));
        Ok((board, rows))
    }
}

/// Notes each gap between rows, and refuses one that parts two boards or could be a row of zeros.
fn check_gaps(
    rows: &[Row],
    borders_zeros: impl Fn(&Row) -> bool,
    reading: &mut Reading,
) -> Result<()> {
    let blocks = blocks(rows, |(line, _)| line.place);
    if let Some(second) = blocks.iter().filter(|block| block.len() > 1).nth(1) {
        return Err(second[0].0.error(SECOND_BOARD));
    }
    for pair in blocks.windows(2) {
        let (above, below) = (&pair[0][pair[0].len() - 1], &pair[1][0]);
        if borders_zeros(above) && borders_zeros(below) {
            return Err(could_be_zeros(below, "above this line"));
        }
        reading.notes.push(format!("The gap above line {} was passed over.", below.0.number));
    }
    Ok(())
}

/// A written 0 is always believed, but any other zero only where play could have left one.
fn check_unwritten_zeros(board: &Grid<char>, rows: &[Row], advice: &str) -> Result<()> {
    for cell in board.cells_where(|meaning| meaning == GAP) {
        let (line, cells) = &rows[usize::from(cell.row)];
        if let Some(near) = board.size().neighbours(cell).find(|&it| CLOSED.contains(board[it])) {
            let other = if board[near] == '*' { "mine" } else { "covered cell" };
            let cause = format!("at {cell} would be a zero, but it touches a {other}: {advice}");
            return Err(line.error(format!("{} {cause}", name(cells[usize::from(cell.col)]))));
        }
    }
    Ok(())
}

fn in_rows(error: RowsError, rows: &[Row]) -> FormatError {
    match error {
        RowsError::Ragged { row: 1, expected: expected @ ..=3, found }
            if found > expected + 1 && rows[0].0.has_only("0123456789") =>
        {
            rows[0].0.quoting("is too short for a row: if it is the total, add \"mines\"")
        }
        RowsError::Empty | RowsError::TooLarge => error.into(),
        _ => rows[error.row().unwrap_or(0)].0.error(error),
    }
}

/// Says how a symbol was read, unless it is the standard one.
fn note(symbol: char, meaning: char) -> Option<String> {
    let (_, name) = NAMES.iter().find(|(it, _)| *it == meaning)?;
    match symbol {
        GAP => Some(format!("Each gap was read as a {name}.")),
        '№' => Some(format!("Each number that is no count was read as a {name}.")),
        _ => (symbol != meaning).then(|| format!("{symbol:?} was read as a {name}.")),
    }
}

fn name(symbol: char) -> String {
    match symbol {
        GAP => "the gap".into(),
        '№' => "a number that is no count".into(),
        _ => format!("{symbol:?}"),
    }
}
