//! Reading EVF's list of events.

use super::{LATEST_VERSION, skip_strings};
use crate::formats::binary::{MOUSE_CODES, Reader, unknown_event};
use crate::formats::error::Result;
use crate::replay::{Event, Input};

pub const END: u8 = 0;
pub const EARLY_FLAG: u8 = 8;
/// In version 4, time passes. Before it, this ends a list that has no checksum.
pub const PAUSE: u8 = 255;

pub fn read(reader: &mut Reader, version: u8) -> Result<Vec<Event>> {
    let mut events = Events::default();
    if version == LATEST_VERSION {
        let metrics = reader.begin("metric names").u16()?;
        skip_strings(reader, metrics)?;
        events.read_relative(reader.begin("events"))?;
    } else {
        events.read_absolute(reader.begin("events"))?;
    }
    Ok(events.list)
}

/// The events so far, and how the mouse stands after them.
#[derive(Default)]
struct Events {
    list: Vec<Event>,
    at_ms: i64,
    x: i32,
    y: i32,
    left: bool,
    right: bool,
    middle: bool,
}

impl Events {
    /// Versions 0 to 3: each event has its own time and place.
    fn read_absolute(&mut self, reader: &mut Reader) -> Result<()> {
        loop {
            let code = reader.u8()?;
            if matches!(code, END | PAUSE) {
                return Ok(());
            }
            self.at_ms = reader.u24()?.into();
            (self.x, self.y) = (reader.u16()?.into(), reader.u16()?.into());
            self.add_mouse(code)?;
        }
    }

    /// Version 4: each event adds to the time and the place.
    fn read_relative(&mut self, reader: &mut Reader) -> Result<()> {
        loop {
            match reader.u8()? {
                END => return Ok(()),
                PAUSE => self.at_ms += i64::from(reader.u16()?),
                code => {
                    self.at_ms += i64::from(reader.u8()?);
                    self.read_data(reader, code)?;
                }
            }
        }
    }

    fn read_data(&mut self, reader: &mut Reader, code: u8) -> Result<()> {
        match code {
            1..=12 => {
                self.x = self.x.saturating_add(reader.i16()?.into());
                self.y = self.y.saturating_add(reader.i16()?.into());
                self.add_mouse(code)
            }
            81..=83 | 99 => Ok(()), // The game's state changed.
            100..=121 => reader.take(2).map(drop), // A cell was drawn.
            200 => reader.take(2 + 8).map(drop), // A metric's index and number.
            201 => reader.take(2).and_then(|_| skip_strings(reader, 1)), // Its index and text.
            _ => Err(unknown_event(code)),
        }
    }

    fn add_mouse(&mut self, code: u8) -> Result<()> {
        match code {
            1..=7 => self.add(MOUSE_CODES[usize::from(code - 1)]),
            EARLY_FLAG => self.add(Input::EarlyFlag),
            9 => self.press_both(),
            10 => self.add(if self.left { Input::LeftUp } else { Input::LeftDown }),
            11 => self.add(if self.right { Input::RightUp } else { Input::RightDown }),
            12 => self.add(if self.middle { Input::MiddleUp } else { Input::MiddleDown }),
            _ => return Err(unknown_event(code)),
        }
        Ok(())
    }

    fn press_both(&mut self) {
        if !self.left {
            self.add(Input::LeftDown);
        }
        if !self.right {
            self.add(Input::RightDown);
        }
    }

    fn add(&mut self, input: Input) {
        match input {
            Input::LeftDown | Input::LeftUp => self.left = input == Input::LeftDown,
            Input::RightDown | Input::RightUp => self.right = input == Input::RightDown,
            Input::MiddleDown | Input::MiddleUp => self.middle = input == Input::MiddleDown,
            _ => {}
        }
        self.list.push(Event { at_ms: self.at_ms, input, x: self.x, y: self.y });
    }
}
