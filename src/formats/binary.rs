//! What the binary formats share: reading fields in turn, lists of mines, and some codes.

use super::error::{FormatError, Result, claimed_size};
use crate::board::{Cell, Layout, Size};
use crate::replay::{Date, Input, Mode};

/// RMV's and EVF's codes from 1 to 7.
pub const MOUSE_CODES: [Input; 7] = [
    Input::Move,
    Input::LeftDown,
    Input::LeftUp,
    Input::RightDown,
    Input::RightUp,
    Input::MiddleDown,
    Input::MiddleUp,
];

/// This is a cursor over a binary file. Numbers are big-endian.
///
/// Nothing is copied, so a length that a file claims costs no memory.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    rest: &'a [u8],
    /// This names the part being read, for the error message if the file is cut short.
    part: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { rest: bytes, part }
    }

    /// Names the part that comes next.
    pub fn begin(&mut self, part: &'static str) -> &mut Self {
        self.part = part;
        self
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(|| self.cut_short())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.rest.split_first_chunk().ok_or_else(|| self.cut_short())?;
        self.rest = rest;
        Ok(*array)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u24(&mut self) -> Result<u32> {
        self.array().map(|[high, middle, low]| u32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// Reads text that is prefixed by a length byte.
    pub fn short_text(&mut self) -> Result<&'a [u8]> {
        let length = self.u8()?;
        self.take(length.into())
    }

    /// Reads up to the next `end` byte, and skips that byte.
    pub fn until(&mut self, end: u8) -> Result<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| byte == end);
        let length = length.ok_or_else(|| self.cut_short())?;
        Ok(&self.take(length + 1)?[..length])
    }

    /// Reads a board: a byte each for the columns and the rows, two bytes for the number of mines,
    /// and then the column and row of each mine, counted from `first`.
    pub fn board(&mut self, first: i64) -> Result<Layout> {
        let [cols, rows] = self.array()?;
        let mines = self.u16()?;
        let size = claimed_size(rows.into(), cols.into())?;
        self.mines(size, mines, |[col, row]| (row - first, col - first))
    }

    /// Reads two bytes for each mine, which `place` converts to a row and a column.
    pub fn mines(
        &mut self,
        size: Size,
        mines: u16,
        place: impl Fn([i64; 2]) -> (i64, i64),
    ) -> Result<Layout> {
        let mut layout = Layout::new(size, []);
        for number in 1..=mines {
            let (y, x) = place(self.array()?.map(i64::from));
            let cell = free_cell(&layout, y, x).map_err(|cause| {
                FormatError::new(format!("mine {number}, at x {x} and y {y}, {cause}"))
            })?;
            layout.set_mine(cell, true);
        }
        Ok(layout.playable()?)
    }

    pub fn cut_short(&self) -> FormatError {
        FormatError::new(format!("it is cut short in its {}", self.part))
    }
}

fn free_cell(layout: &Layout, row: i64, col: i64) -> std::result::Result<Cell, String> {
    let size = layout.size();
    match size.cell(row, col) {
        None => Err(format!("is off a board {} wide and {} high", size.cols(), size.rows())),
        Some(cell) if layout.is_mine(cell) => Err("is listed twice".into()),
        Some(cell) => Ok(cell),
    }
}

/// Converts EVF's date, which is in microseconds since 1970.
pub fn date_from_micros(micros: u64) -> Option<Date> {
    Date::from_unix((micros / 1_000_000) as i64)
}

pub fn unknown_event(code: u8) -> FormatError {
    FormatError::new(format!("an event has the unknown code {code}"))
}

pub fn cell_size(pixels: u8) -> Result<u16> {
    if pixels == 0 {
        Err(FormatError::new("its cells are 0 pixels wide"))
    } else {
        Ok(pixels.into())
    }
}

/// Converts a mode's code, which RMV and EVF share. Modes from 11 up chord or flag automatically,
/// and are refused.
pub fn mode(code: u16) -> Result<Mode> {
    Mode::from_code(code).ok_or_else(|| {
        FormatError::new(format!(
            "mode {code} changes the rules, and only replays of the classic game can be read"
        ))
    })
}
