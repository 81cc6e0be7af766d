//! serde_json's compact form, made quicker on a board of risks, where most numbers repeat.

use std::io::{self, Write};

use serde_json::ser::{CompactFormatter, Formatter};

/// Remembers the digits of the last number that was neither 0 nor 1.
#[derive(Default)]
pub struct RememberingFormatter {
    number: f64,
    digits: Vec<u8>,
}

impl RememberingFormatter {
    /// Kept apart, so that the rest is small enough to go inside the loop over a row.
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

impl Formatter for RememberingFormatter {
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
