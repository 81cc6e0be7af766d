//! serde_json's compact form, made quicker on a board of risks, where most numbers repeat.

use std::io::{self, Write};

use serde_json::ser::{CompactFormatter, Formatter};

/// Remembers the digits of the last number that was neither 0 nor 1.
#[derive(Default)]
pub struct RememberingFormatter {
    number: f64,
    digits: Vec<u8>,
}

impl Formatter for RememberingFormatter {
    fn write_f64<W: ?Sized + Write>(&mut self, output: &mut W, number: f64) -> io::Result<()> {
        match number {
            0.0 => return output.write_all(b"0.0"),
            1.0 => return output.write_all(b"1.0"),
            _ if number == self.number => {}
            _ => {
                self.number = number;
                self.digits.clear();
                CompactFormatter.write_f64(&mut self.digits, number)?;
            }
        }
        output.write_all(&self.digits)
    }
}
