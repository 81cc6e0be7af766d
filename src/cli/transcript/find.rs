//! Finding the transcripts that some paths name.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::cli::console::{Failure, Outcome};

/// Each file that is named, and the transcripts in and below each folder, in order of name.
pub fn transcripts(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() { found.extend(in_folder(path)?) } else { found.push(path.clone()) }
    }
    Ok(found)
}

fn in_folder(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(visible);
    let paths = entries.map(|entry| entry.map(DirEntry::into_path).map_err(Failure::new));
    let mut found = paths.collect::<Outcome<Vec<_>>>()?;
    found.retain(|path| is_transcript(path));
    if found.is_empty() {
        return Err(Failure::in_file(
            folder,
            "no transcript (*.txt or *.transcript) in this folder",
        ));
    }
    Ok(found)
}

fn is_transcript(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file()
        && ["txt", "transcript"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
