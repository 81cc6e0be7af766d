//! Cutting a stream of bytes into request lines, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use super::error::{Code, Result};
use super::limits::LIMITS;

const BUFFER: usize = 64 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line this long is past the limit even if it has a byte-order mark and a CR.
const TOO_LONG: usize = LIMITS.line_bytes + BYTE_ORDER_MARK.len() + 2;

pub struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input: BufReader::with_capacity(BUFFER, input), line: Vec::new() }
    }

    /// Returns the next line without its LF, or `None` at the end of input. A line that exceeds the
    /// limit is truncated. `before_waiting` is called before each read that could block.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<&[u8]>> {
        self.line.clear();
        self.line.shrink_to(BUFFER);
        loop {
            if self.input.buffer().is_empty() {
                before_waiting()?;
            }
            match self.input.fill_buf().map(<[u8]>::is_empty) {
                Ok(true) => return Ok((!self.line.is_empty()).then_some(&self.line)),
                Ok(false) if self.take_from_buffer() => return Ok(Some(&self.line)),
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }
    }

    /// Moves buffered bytes to the line, and tells whether they ended it.
    fn take_from_buffer(&mut self) -> bool {
        let buffer = self.input.buffer();
        let end = memchr::memchr(b'\n', buffer);
        let length = end.unwrap_or(buffer.len());
        self.line.extend_from_slice(&buffer[..length.min(TOO_LONG - self.line.len())]);
        self.input.consume(length + usize::from(end.is_some()));
        end.is_some()
    }
}

/// Returns the request on a line: `None` if the line is blank, and a refusal if it is too long.
pub fn request_on(line: &[u8]) -> Option<Result<&[u8]>> {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if line.len() > LIMITS.line_bytes {
        let message = format!("the line is past the limit of {} bytes", LIMITS.line_bytes);
        return Some(Err(Code::TooLarge.because(message)));
    }
    // In UTF-16, half of each line ending lands on the next line: a lone zero byte is no request.
    (!matches!(line.trim_ascii(), b"" | b"\0")).then_some(Ok(line))
}
