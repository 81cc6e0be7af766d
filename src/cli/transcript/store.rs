//! Writing a transcript back.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Replaces a transcript's text, in the encoding that it has.
pub fn store(path: &Path, text: &str) -> io::Result<()> {
    let mut start = Vec::new();
    File::open(path)?.take(3).read_to_end(&mut start)?;
    replace(path, &encode_like(&start, text))
}

/// The bytes of `text` in the encoding of a file that begins with `start`, byte-order mark and all.
fn encode_like(start: &[u8], text: &str) -> Vec<u8> {
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match start {
        [0xff, 0xfe, ..] => units().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => units().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

/// Replaces a file's content all at once, or not at all. Links and permissions are kept.
fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(content)?;
    file.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
