//! Stage 5: what each symbol means in this drawing.

use rustc_hash::FxHashMap;

use super::cells::{GAP, Row, Table, misplaced, to_grid};
use super::choices::Reading;
use super::markup::PlainLine;
use super::symbols::{Role, role};
use crate::board::{Grid, Layout};
use crate::formats::error::Result;
use crate::formats::text::quote;
use crate::game::{Mark, Tile};

const POSITION_ADVICE: &str = "use # for a covered cell, F for a flag, or a count from 0 to 8";
const LAYOUT_ADVICE: &str = "use * for a mine, and . or the count for a safe cell";
const ZERO_ADVICE: &str = "write 0 for a zero and # for a covered cell";

/// The different symbols of a table, in the order in which they appear.
pub struct Legend<'a> {
    table: &'a Table<'a>,
    symbols: Vec<Symbol<'a>>,
}

struct Symbol<'a> {
    text: &'a str,
    role: Option<Role>,
    first_line: &'a PlainLine,
    uses: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Count(u8),
    /// A zero that is not written as 0. It is believed only where play could have left one.
    Zero,
    Covered(Mark),
    Mine,
    /// A layout's safe cell, whatever its count.
    Safe,
}

/// A board's cells, and whether only one symbol stands for its zeros, as in any real drawing.
pub struct Read<T> {
    pub board: T,
    pub is_consistent: bool,
}

impl<'a> Legend<'a> {
    pub fn of(table: &'a Table<'a>) -> Self {
        let (mut symbols, mut places) = (Vec::new(), FxHashMap::default());
        for Row { line, cells } in &table.rows {
            for &text in cells.iter().filter(|&&text| text != GAP) {
                let place = *places.entry(text).or_insert_with(|| {
                    symbols.push(Symbol { text, role: role(text), first_line: line, uses: 0 });
                    symbols.len() - 1
                });
                symbols[place].uses += 1;
            }
        }
        Self { table, symbols }
    }

    pub fn has(&self, roles: &[Role]) -> bool {
        self.with_role(roles).next().is_some()
    }

    pub fn has_counts(&self) -> bool {
        self.symbols.iter().any(|symbol| matches!(symbol.role, Some(Role::Count(1..))))
    }

    /// The line of the first `x`, which is a mine in some layouts.
    pub fn first_x(&self) -> Option<(&PlainLine, String)> {
        let x = self.symbols.iter().find(|symbol| matches!(symbol.text, "x" | "X"))?;
        Some((x.first_line, name(x.text)))
    }

    fn with_role(&self, roles: &[Role]) -> impl Iterator<Item = &Symbol<'a>> {
        self.symbols.iter().filter(move |it| it.role.is_some_and(|role| roles.contains(&role)))
    }

    pub fn position(
        &self,
        total: Option<usize>,
        reading: &mut Reading,
    ) -> Result<Read<Grid<Tile>>> {
        let has_sign = self.has(&[Role::Covered]);
        let has_hash = self.symbols.iter().any(|symbol| symbol.text == "#");
        self.check(|role| role != Role::Code || !has_sign, POSITION_ADVICE)?;
        let needs_sign = !has_sign && !self.has(&[Role::Code]);
        let covered = if needs_sign { self.choose_covered(reading) } else { None };
        let stars: usize = self.with_role(&[Role::Star]).map(|star| star.uses).sum();
        let are_stars_covered = needs_sign && covered.is_none() && total != Some(stars);
        let meaning = |text: &str, role| match role {
            Role::Count(count) => Meaning::Count(count),
            Role::Covered if text == "?" && has_hash => Meaning::Covered(Mark::Question),
            Role::Blank if covered != Some(text) => Meaning::Zero,
            Role::Star if !are_stars_covered => Meaning::Covered(Mark::Flag),
            Role::Flag => Meaning::Covered(Mark::Flag),
            _ => Meaning::Covered(Mark::None),
        };
        let (Read { board, is_consistent }, _) =
            self.read(meaning, &format!("a covered cell: {ZERO_ADVICE}"), reading)?;
        let board = board.map(|meaning| match meaning {
            Meaning::Covered(mark) => Tile::Covered(mark),
            _ => Tile::Open(meaning.count().unwrap_or(0)),
        });
        Ok(Read { board, is_consistent })
    }

    /// Where no symbol surely stands for a covered cell, any one of the blanks may, or none.
    fn choose_covered(&self, reading: &mut Reading) -> Option<&'a str> {
        let mut blanks: Vec<_> =
            self.with_role(&[Role::Blank]).map(|it| (it.text, it.first_line)).collect();
        let rows = self.table.with_gaps();
        let gap = rows.iter().find(|row| self.table.has_separator && row.cells.contains(&GAP));
        blanks.extend(gap.map(|row| (GAP, row.line)));
        let &(text, line) = blanks.first()?;
        let doubt = format!("{} could be a zero or a covered cell: {ZERO_ADVICE}", name(text));
        let options: Vec<_> = blanks.iter().map(|&(text, _)| Some(text)).chain([None]).collect();
        reading.choose(&options, line.error(doubt))
    }

    pub fn layout(&self, reading: &mut Reading) -> Result<Read<Layout>> {
        self.check(
            |role| matches!(role, Role::Count(_) | Role::Star | Role::Blank),
            LAYOUT_ADVICE,
        )?;
        let meaning = |text: &str, role| match role {
            Role::Count(count) => Meaning::Count(count),
            Role::Star => Meaning::Mine,
            _ if text == GAP => Meaning::Zero,
            _ => Meaning::Safe,
        };
        let (Read { board, is_consistent }, rows) =
            self.read(meaning, "a mine: write . for a safe cell", reading)?;
        let layout = Layout::new(board.size(), board.cells_where(|cell| cell == Meaning::Mine));
        layout.check_counts(&board.map(Meaning::count)).map_err(|error| {
            let advice = if layout.mines() == 0 { "there is no * for any mine, and " } else { "" };
            rows[error.row().unwrap_or(0)].line.error(format!("{advice}{error}"))
        })?;
        Ok(Read { board: layout.playable()?, is_consistent })
    }

    fn check(&self, is_allowed: impl Fn(Role) -> bool, advice: &str) -> Result<()> {
        match self.symbols.iter().find(|symbol| !symbol.role.is_some_and(&is_allowed)) {
            Some(it) => Err(it.first_line.error(format!("{} is no cell: {advice}", name(it.text)))),
            None => Ok(()),
        }
    }

    /// Reads the table with those meanings, and notes each one that is not standard.
    fn read(
        &self,
        meaning: impl Fn(&str, Role) -> Meaning,
        zero_touches: &str,
        reading: &mut Reading,
    ) -> Result<(Read<Grid<Meaning>>, Vec<Row<'a>>)> {
        let written =
            self.symbols.iter().filter_map(|it| Some((it.text, meaning(it.text, it.role?))));
        let has_zeros = written.clone().any(|(_, meaning)| meaning.is_zero());
        let mut used: Vec<_> = written.chain([(GAP, meaning(GAP, Role::Blank))]).collect();
        let meanings: FxHashMap<_, _> = used.iter().copied().collect();
        let is_open = |text: &str| meanings[text].is_open();
        let rows = match (is_open(GAP), has_zeros) {
            (false, _) => self.table.with_gaps(),
            (true, true) => self.table.without_padding(),
            (true, false) => self.table.with_zeros(is_open)?,
        };
        let borders_zeros = |row: &Row| !has_zeros && row.cells.iter().all(|cell| is_open(cell));
        let texts = to_grid(&rows, borders_zeros, reading)?;
        used.pop_if(|_| !texts.values().contains(&GAP));
        for &(text, _) in used.iter().filter(|&&(_, meaning)| meaning == Meaning::Zero) {
            if let Some((row, col)) = misplaced(&rows, text, is_open) {
                let name = if text == GAP { "the gap".into() } else { name(text) };
                return Err(rows[row].line.error(format!(
                    "{name} at row {row}, col {col} would be a zero, but it touches {zero_touches}"
                )));
            }
        }
        reading.notes.extend(used.iter().filter_map(|&(text, meaning)| meaning.note(text)));
        let is_consistent = used.iter().filter(|(_, meaning)| meaning.is_zero()).count() <= 1;
        Ok((Read { board: texts.map(|text| meanings[text]), is_consistent }, rows))
    }
}

impl Meaning {
    fn is_zero(self) -> bool {
        matches!(self, Self::Count(0) | Self::Zero | Self::Safe)
    }

    /// Whether a zero can touch it.
    fn is_open(self) -> bool {
        !matches!(self, Self::Covered(_) | Self::Mine)
    }

    fn count(self) -> Option<u8> {
        match self {
            Self::Count(count) => Some(count),
            Self::Zero => Some(0),
            Self::Covered(_) | Self::Mine | Self::Safe => None,
        }
    }

    /// What to say of a symbol that has this meaning, unless it is the standard symbol for it.
    fn note(self, text: &str) -> Option<String> {
        let (standard, meaning) = match self {
            Self::Count(_) | Self::Covered(Mark::Question) => return None,
            Self::Zero => ("0", "a zero"),
            Self::Covered(Mark::None) => ("#", "a covered cell"),
            Self::Covered(Mark::Flag) => ("F", "a flag"),
            Self::Mine => ("*", "a mine"),
            Self::Safe => (".", "a safe cell"),
        };
        let name = if text == GAP { "Each gap".into() } else { name(text) };
        (text != standard).then(|| format!("{name} was read as {meaning}."))
    }
}

/// A symbol as a message names it.
fn name(text: &str) -> String {
    match text.parse::<char>() {
        _ if text == GAP => "an empty cell".into(),
        Ok(sign) => format!("{sign:?}"),
        Err(_) => quote(text),
    }
}
