//! EVFS, a set of EVF replays.

use crate::formats::binary::Reader;
use crate::formats::error::{FormatError, Result};

/// Whether the bytes begin with a set's header and a replay's. The first byte could be EVF's own.
pub fn is_set(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes, "header");
    let first = read_header(&mut reader).and_then(|_| read_file(&mut reader));
    first.is_ok_and(|file| super::read(file).is_ok())
}

/// Each replay's bytes. There is at least one.
pub fn files(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    let mut reader = Reader::new(bytes, "header");
    let checksum_length = read_header(&mut reader)?;
    let mut files = Vec::new();
    while files.is_empty() || !reader.rest().is_empty() {
        files.push(read_file(reader.begin("last replay"))?);
        reader.take(checksum_length)?;
    }
    Ok(files)
}

/// Gives the length of each checksum.
fn read_header(reader: &mut Reader) -> Result<usize> {
    match reader.u8()? {
        0 => reader.u16().map(usize::from),
        version => Err(FormatError::new(format!("it has version {version}, not 0"))),
    }
}

fn read_file<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let _name = reader.until(0)?;
    let length = reader.u32()?;
    reader.take(length as usize)
}
