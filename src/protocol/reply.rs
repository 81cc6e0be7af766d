//! The answer to a request, and how it is written.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter};

use super::commands::Body;
use super::error::{Error, Result};
use super::values::Id;

/// The answer to one request line.
#[derive(Serialize)]
pub struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cmd: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error>,
    #[serde(flatten)]
    body: Option<Body>,
}

impl Reply {
    pub fn new(id: Option<Id>, outcome: Result<(&'static str, Body)>) -> Self {
        match outcome {
            Ok((cmd, body)) => Self { id, ok: true, cmd: Some(cmd), error: None, body: Some(body) },
            Err(error) => Self { id, ok: false, cmd: None, error: Some(error), body: None },
        }
    }

    /// Returns the command, if it was accepted.
    pub fn cmd(&self) -> Option<&'static str> {
        self.cmd
    }

    /// Returns whether the engine ends after this reply.
    pub fn is_last(&self) -> bool {
        self.cmd == Some("quit")
    }

    pub fn write(&self, output: impl Write) -> io::Result<()> {
        Ok(self.serialize(&mut Serializer::with_formatter(output, CachingFormatter::default()))?)
    }

    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write(&mut json).expect("a reply is plain data");
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}

/// This writes serde_json's compact form, but caches the digits of the last number other than 0 or
/// 1. On a board of probabilities most numbers repeat.
#[derive(Default)]
struct CachingFormatter {
    number: f64,
    digits: Vec<u8>,
}

impl CachingFormatter {
    /// This function is not inlined, so that `write_f64` is small enough to be inlined in the loop
    /// over a row.
    #[inline(never)]
    fn write_fraction<W: ?Sized + Write>(&mut self, output: &mut W, number: f64) -> io::Result<()> {
        if number != self.number {
            self.number = number;
            self.digits.clear();
            CompactFormatter.write_f64(&mut self.digits, number)?;
        }
        output.write_all(&self.digits)
    }
}

impl Formatter for CachingFormatter {
    #[inline]
    fn write_f64<W: ?Sized + Write>(&mut self, output: &mut W, number: f64) -> io::Result<()> {
        // Mines lie at random among open cells, so a branch between 0 and 1 would be costly.
        let digit = u8::from(number == 1.0);
        if number == f64::from(digit) {
            return output.write_all([b"0.0", b"1.0"][usize::from(digit)]);
        }
        self.write_fraction(output, number)
    }
}
