//! Move replies, written by hand: nearly all traffic is these, and serde would escape every key.
//!
//! A test holds the output to what serde gives.

use std::io::{self, Write};

use super::reply::{Change, Moved, Progress};
use super::words::Status;

/// Writes the fields of a move reply, each after a comma.
pub fn write_fields(
    Moved { progress, changed }: &Moved,
    output: &mut impl Write,
) -> io::Result<()> {
    write_progress(progress, output)?;
    output.write_all(br#","changed":["#)?;
    for (index, Change { at, cell }) in changed.iter().enumerate() {
        if index > 0 {
            output.write_all(b",")?;
        }
        write_number(br#"{"row":"#, at.row, output)?;
        write_number(br#","col":"#, at.col, output)?;
        output.write_all(br#","cell":""#)?;
        output.write_all(&[*cell as u8, b'"', b'}'])?;
    }
    output.write_all(b"]")
}

fn write_progress(progress: &Progress, output: &mut impl Write) -> io::Result<()> {
    match progress.status {
        Status::Playing => output.write_all(br#","status":"playing""#)?,
        status => write_value(br#","status":"#, &status, output)?,
    }
    write_number(br#","mines_left":"#, progress.mines_left, output)?;
    write_number(br#","safe_left":"#, progress.safe_left, output)?;
    write_number(br#","elapsed_ms":"#, progress.elapsed_ms, output)?;
    progress.result.iter().try_for_each(|result| write_value(br#","result":"#, result, output))
}

fn write_number<const N: usize>(
    key: &[u8; N],
    number: impl itoa::Integer,
    output: &mut impl Write,
) -> io::Result<()> {
    output.write_all(key)?;
    // A byte at a time beats a call to copy two or three.
    itoa::Buffer::new().format(number).bytes().try_for_each(|digit| output.write_all(&[digit]))
}

pub fn write_value(
    key: &[u8],
    value: &impl serde::Serialize,
    output: &mut impl Write,
) -> io::Result<()> {
    output.write_all(key)?;
    Ok(serde_json::to_writer(output, value)?)
}
