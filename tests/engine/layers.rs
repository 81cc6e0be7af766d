//! The invariants of docs/architecture.md that the source alone can show.

use std::fs;

use walkdir::WalkDir;

use crate::support::in_project;

const LAYERS: [&str; 8] =
    ["board", "solver", "deal", "game", "coach", "formats", "protocol", "cli"];

/// A layer's code, without its comments.
fn code_of(layer: &str) -> String {
    let paths = WalkDir::new(in_project("src").join(layer))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let text: String =
        paths.filter(|path| path.is_file()).map(|path| fs::read_to_string(path).unwrap()).collect();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        let code = code_of(layer);
        assert_eq!(
            LAYERS[place + 1..].iter().find(|later| code.contains(&format!("crate::{later}"))),
            None,
            "{layer}"
        );
    }
}

#[test]
fn json_files_and_layouts_stay_where_they_belong() {
    let forbidden = [
        ("serde", &LAYERS[..6]),
        ("std::fs", &LAYERS[..7]),
        ("std::process", &LAYERS[..7]),
        ("Layout::", &LAYERS[1..2]),
        ("&Layout", &LAYERS[1..2]),
    ];
    for (name, layers) in forbidden {
        assert_eq!(layers.iter().find(|layer| code_of(layer).contains(name)), None, "{name}");
    }
}
