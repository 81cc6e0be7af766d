//! Stage 5 decides what each symbol means in this drawing.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{GAP, Row, Table, to_grid};
use super::markup::PlainLine;
use super::reading::Reading;
use super::symbols::{Role, is_cell, role};
use crate::board::{Grid, Layout};
use crate::formats::error::{FormatError, Result};
use crate::formats::text::quote;
use crate::game::{Mark, Tile};

const POSITION_ADVICE: &str = "use # for a covered cell, F for a flag, or a count from 0 to 8";
const ZERO_ADVICE: &str = "write 0 for a zero, and # for a covered cell";
const LAYOUT_ADVICE: &str = "use * for a mine, and . or the count for a safe cell";

pub struct Legend<'a> {
    table: &'a Table<'a>,
    /// This lists each distinct symbol other than a gap, with the first line that has it.
    symbols: Vec<(&'a str, &'a PlainLine)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Count(u8),
    /// This zero is not written as 0, so it is accepted only where play could have left a zero.
    Zero,
    Covered(Mark),
    Mine,
    /// This is a layout's safe cell, whose count is not written.
    Safe,
}

impl<'a> Legend<'a> {
    pub fn of(table: &'a Table<'a>) -> Self {
        let mut seen = FxHashSet::default();
        let all = table.rows.iter().flat_map(|row| row.cells.iter().map(|&text| (text, row.line)));
        Self { table, symbols: all.filter(|&(text, _)| text != GAP && seen.insert(text)).collect() }
    }

    pub fn has(&self, roles: &[Role]) -> bool {
        self.symbols.iter().any(|(text, _)| role(text).is_some_and(|role| roles.contains(&role)))
    }

    /// Returns advice for a drawing that has an `x`, which some people write for a mine.
    pub fn advice_on_x(&self) -> Option<FormatError> {
        let (x, line) = self.symbols.iter().find(|(text, _)| matches!(*text, "x" | "X"))?;
        Some(line.error(format!("if {} is a mine, write it as *", name(x))))
    }

    pub fn position(&self, total: Option<usize>, reading: &mut Reading) -> Result<Grid<Tile>> {
        let (has_sign, has_code) = (self.has(&[Role::Covered]), self.has(&[Role::Code]));
        let has_hash = self.symbols.iter().any(|&(text, _)| text == "#");
        let covered = if has_sign || has_code { None } else { self.choose_covered(reading) };
        let stars = || self.table.cells().filter(|it| role(it) == Some(Role::Star)).count();
        let are_stars_flags = has_sign || has_code || covered.is_some() || total == Some(stars());
        let meaning = |text: &str, role| match role {
            Role::Count(count) => Some(Meaning::Count(count)),
            Role::Code if has_sign => None,
            Role::Covered if text == "?" && has_hash => Some(Meaning::Covered(Mark::Question)),
            Role::Blank if covered != Some(text) => Some(Meaning::Zero),
            Role::Star if are_stars_flags => Some(Meaning::Covered(Mark::Flag)),
            Role::Flag => Some(Meaning::Covered(Mark::Flag)),
            _ => Some(Meaning::Covered(Mark::None)),
        };
        Ok(self.read(meaning, POSITION_ADVICE, reading)?.0.map(|meaning| match meaning {
            Meaning::Covered(mark) => Tile::Covered(mark),
            _ => Tile::Open(meaning.count().unwrap_or(0)),
        }))
    }

    /// Chooses the blank symbol that stands for a covered cell, if any does, in a drawing that has
    /// no unambiguous one.
    fn choose_covered(&self, reading: &mut Reading) -> Option<&'a str> {
        let blanks = self.symbols.iter().copied().filter(|it| role(it.0) == Some(Role::Blank));
        let rows =
            self.table.rows.iter().filter(|row| self.table.has_separator && row.cells.len() > 1);
        let gap = rows.filter(|row| row.cells.contains(&GAP)).map(|row| (GAP, row.line)).take(1);
        blanks.chain(gap).find_map(|(text, line)| {
            let ambiguity =
                format!("{} could be a zero or a covered cell: {ZERO_ADVICE}", name(text));
            reading.assume(line.error(ambiguity)).then_some(text)
        })
    }

    pub fn layout(&self, reading: &mut Reading) -> Result<Layout> {
        let meaning = |text: &str, role| match role {
            Role::Count(count) => Some(Meaning::Count(count)),
            Role::Star => Some(Meaning::Mine),
            Role::Blank => Some(if text == GAP { Meaning::Zero } else { Meaning::Safe }),
            _ => None,
        };
        let (board, rows) = self.read(meaning, LAYOUT_ADVICE, reading)?;
        let layout = Layout::new(board.size(), board.cells_where(|cell| cell == Meaning::Mine));
        layout.check_counts(&board.map(Meaning::count)).map_err(|error| {
            let advice = if layout.mines() == 0 { "there is no * for any mine, and " } else { "" };
            rows[error.row().unwrap_or(0)].line.error(format!("{advice}{error}"))
        })?;
        layout.playable().map_err(|error| rows[0].line.error(format!("{error}; {LAYOUT_ADVICE}")))
    }

    /// Reads the table with those meanings, and notes each one that is not standard.
    fn read(
        &self,
        meaning: impl Fn(&str, Role) -> Option<Meaning>,
        advice: &str,
        reading: &mut Reading,
    ) -> Result<(Grid<Meaning>, Vec<Row<'a>>)> {
        let mut meanings = self.meanings(&meaning, advice)?;
        let zeros: Vec<_> =
            self.symbols.iter().filter(|(text, _)| meanings[text].is_zero()).collect();
        if let [(one, _), (other, line), ..] = zeros[..]
            && zeros.iter().any(|(text, _)| meanings[text] == Meaning::Zero)
        {
            return Err(line.error(format!(
                "{} and {} cannot both be zeros: {advice}",
                name(one),
                name(other)
            )));
        }
        meanings.insert(GAP, meaning(GAP, Role::Blank).unwrap_or(Meaning::Zero));
        let rows = match (meanings[GAP], zeros.is_empty()) {
            (Meaning::Zero, true) => self.table.with_zeros(reading)?,
            (Meaning::Zero, false) => self.table.without_padding(),
            _ => self.table.with_gaps(),
        };
        let is_open = |text: &&str| meanings[text].is_open();
        let texts =
            to_grid(&rows, |row| zeros.is_empty() && row.cells.iter().all(is_open), reading)?;
        let board = texts.map(|text| meanings[text]);
        check_unwritten_zeros(&board, &texts, &rows, advice)?;
        meanings.retain(|&text, _| text != GAP || texts.values().contains(&GAP));
        let notes: BTreeSet<_> = meanings.iter().filter_map(|(text, it)| it.note(text)).collect();
        reading.notes.extend(notes);
        Ok((board, rows))
    }

    /// Gives each symbol its meaning, and refuses a symbol that has none.
    fn meanings(
        &self,
        meaning: impl Fn(&str, Role) -> Option<Meaning>,
        advice: &str,
    ) -> Result<FxHashMap<&'a str, Meaning>> {
        let mut meanings = FxHashMap::default();
        for &(text, line) in &self.symbols {
            let no_cell = || {
                let is_run =
                    text.len() > 1 && text.chars().all(|sign| is_cell(sign) && sign != '.');
                let cause = if is_run { "is more than one cell" } else { "is no cell" };
                line.error(format!("{} {cause}: {advice}", name(text)))
            };
            meanings.insert(text, role(text).and_then(|it| meaning(text, it)).ok_or_else(no_cell)?);
        }
        Ok(meanings)
    }
}

/// Refuses an unwritten zero beside a covered cell or a mine, where play could not have left one.
fn check_unwritten_zeros(
    board: &Grid<Meaning>,
    texts: &Grid<&str>,
    rows: &[Row],
    advice: &str,
) -> Result<()> {
    let is_misplaced = |&cell: &_| board.size().neighbours(cell).any(|near| !board[near].is_open());
    let Some(cell) = board.cells_where(|meaning| meaning == Meaning::Zero).find(is_misplaced)
    else {
        return Ok(());
    };
    let other = if board.values().contains(&Meaning::Mine) { "mine" } else { "covered cell" };
    let cause = format!("would be a zero, but it touches a {other}");
    let line = rows[usize::from(cell.row)].line;
    Err(line.error(format!("{} at {cell} {cause}: {advice}", name(texts[cell]))))
}

impl Meaning {
    fn is_open(self) -> bool {
        !matches!(self, Self::Covered(_) | Self::Mine)
    }

    fn is_zero(self) -> bool {
        matches!(self, Self::Count(0) | Self::Zero | Self::Safe)
    }

    fn count(self) -> Option<u8> {
        match self {
            Self::Count(count) => Some(count),
            Self::Zero => Some(0),
            Self::Covered(_) | Self::Mine | Self::Safe => None,
        }
    }

    /// Returns a note that `text` was read with this meaning, unless it is the standard symbol.
    fn note(self, text: &str) -> Option<String> {
        let (standard, meaning) = match self {
            Self::Count(_) | Self::Covered(Mark::Question) => return None,
            Self::Zero => ("0", "a zero"),
            Self::Covered(Mark::None) => ("#", "a covered cell"),
            Self::Covered(Mark::Flag) => ("F", "a flag"),
            Self::Mine => ("*", "a mine"),
            Self::Safe => (".", "a safe cell"),
        };
        let name = match text.as_bytes() {
            [] => "Each gap".into(),
            [b'0'..=b'9', b'0'..=b'9' | b'%', ..] => "Each number that is no count".into(),
            _ => name(text),
        };
        (text != standard).then(|| format!("{name} was read as {meaning}."))
    }
}

/// Formats a symbol for a message.
fn name(text: &str) -> String {
    match text.parse::<char>() {
        _ if text == GAP => "the gap".into(),
        Ok(sign) => format!("{sign:?}"),
        Err(_) => quote(text),
    }
}
