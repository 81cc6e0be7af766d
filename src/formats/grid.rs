//! A layout drawn as rows of `*` and `.`, or of `*` and counts.

use super::error::{FormatError, Result, claimed_size};
use super::rows::Rows;
use super::text::{self, Line, natural};
use crate::board::{Layout, Position};

pub fn write(layout: &Layout) -> String {
    let rows = layout.solution().into_iter();
    rows.map(|row| row.replace(|symbol| symbol != '*', ".") + "\n").collect()
}

pub fn read(text: &str) -> Result<Layout> {
    let mut rows = below_title(text, |symbol| matches!(symbol, '*' | '.' | '0'..='8'));
    remove_size_line(&mut rows)?;
    refuse_several(&rows.0)?;
    refuse_spaces_for_zeros(text, &rows.0)?;
    rows.read(Layout::from_rows)
}

/// Whether the text is a position drawn as the protocol draws it, with `#` for a covered cell.
pub fn is_position(text: &str) -> bool {
    let rows = below_title(text, is_in_position).0;
    let symbols = || rows.iter().flat_map(Line::symbols);
    symbols().all(is_in_position) && symbols().any(|symbol| symbol == '#')
}

pub fn read_position(text: &str, mines: usize) -> Result<Position> {
    let upper =
        |rows: &[String]| rows.iter().map(|row| row.to_ascii_uppercase()).collect::<Vec<_>>();
    below_title(text, is_in_position).read(|rows| Position::from_rows(&upper(rows), mines))
}

fn is_in_position(symbol: char) -> bool {
    matches!(symbol, '#' | 'F' | 'f' | '?' | '0'..='8')
}

fn below_title(text: &str, is_cell: fn(char) -> bool) -> Rows<'_> {
    let width = text::lines(text).last().map_or(0, |line| line.symbols().count());
    let last = text::lines(text).last().map_or(0, |line| line.number);
    let is_title = |line: &Line| {
        line.number < last && size_on(line).is_none() && is_title(line, width, is_cell)
    };
    Rows::new(text::lines(text).skip_while(is_title))
}

/// A row with a slip in it must be refused, not taken for a title and dropped. So a title has no
/// more cells than other characters, and if it is as wide as the rows, several kinds of them.
fn is_title(line: &Line, width: usize, is_cell: fn(char) -> bool) -> bool {
    let foreign = || line.symbols().filter(|&symbol| !is_cell(symbol));
    let kinds = foreign().take(64).collect::<std::collections::BTreeSet<_>>().len();
    let length = line.symbols().count();
    let cells =
        line.symbols().filter(|&symbol| is_cell(symbol) && !symbol.is_ascii_digit()).count();
    kinds > 0 && cells <= foreign().count() && (length != width || kinds > 2)
}

/// The rows and columns on a line such as `4 5`.
fn size_on(line: &Line) -> Option<(usize, usize)> {
    let (rows, cols) = line.text.split_once(char::is_whitespace)?;
    natural(rows).zip(natural(cols))
}

/// Programming contests put the size above a grid of `*` and `.`, and `0 0` below the last one.
fn remove_size_line(rows: &mut Rows) -> Result<()> {
    let is_plain = |line: &Line| line.symbols().all(|symbol| matches!(symbol, '*' | '.'));
    let [header, first, ..] = rows.0[..] else { return Ok(()) };
    let Some((height, width)) = size_on(&header) else { return Ok(()) };
    let could_be_a_row = header.symbols().count() == first.symbols().count();
    if !is_plain(&first) || could_be_a_row && rows.read(Layout::from_rows).is_ok() {
        return Ok(());
    }
    rows.0.remove(0);
    rows.0.pop_if(|last| size_on(last) == Some((0, 0)));
    match rows.0.iter().find(|line| size_on(line).is_some()) {
        Some(second) => Err(several(second)),
        None => rows
            .check_size(claimed_size(height, width).map_err(|fault| fault.on(&header))?, &header),
    }
}

/// Blank lines are passed over, unless they cut the rows into equal blocks, like boards in a list.
fn refuse_several(rows: &[Line]) -> Result<()> {
    let spacing = rows.windows(2).map(|pair| pair[1].number - pair[0].number).min();
    let blocks: Vec<_> = rows.chunk_by(|a, b| Some(b.number - a.number) == spacing).collect();
    match blocks[..] {
        [first, second, ..] if blocks.iter().all(|block| block.len() == first.len()) => {
            Err(several(&second[0]))
        }
        _ => Ok(()),
    }
}

fn several(line: &Line) -> FormatError {
    line.fault("a second board seems to begin here: keep one board a file, with no gap in it")
}

/// Some programs draw a zero as a space, which cannot be told from spacing or indentation.
fn refuse_spaces_for_zeros(text: &str, rows: &[Line]) -> Result<()> {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Ok(()) };
    let symbols = || rows.iter().flat_map(Line::symbols);
    if symbols().any(|symbol| matches!(symbol, '.' | '0')) || symbols().all(|symbol| symbol == '*')
    {
        return Ok(());
    }
    let drawn = text.lines().take(last.number).skip(first.number - 1).take(rows.len() * 4);
    let width = drawn.clone().map(str::len).max().unwrap_or(0).min(crate::board::MAX_SIDE + 1);
    let zeroed: Vec<_> =
        drawn.map(|row| format!("{row:width$.width$}").replace(' ', "0")).collect();
    if zeroed.iter().any(|row| row.contains('0')) && Layout::from_rows(&zeroed).is_ok() {
        return Err(
            first.fault("the spaces in this grid could be zeros: write each zero as 0 or .")
        );
    }
    Ok(())
}
