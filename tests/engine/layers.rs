//! The invariants of docs/architecture.md that the source alone can show.

use std::collections::BTreeSet;
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

use crate::support::{files_in, in_project};

const LAYERS: [&str; 12] = [
    "board", "solver", "deal", "game", "replay", "players", "review", "formats", "protocol",
    "runner", "training", "cli",
];

/// What some code names: every identifier, and as `crate::x` or `std::x` what it takes from those.
#[derive(Default)]
struct Names(BTreeSet<String>);

impl Names {
    /// `depth` is the number of modules between the crate's root and this code.
    fn of(code: &str, depth: usize) -> BTreeSet<String> {
        let mut names = Self::default();
        names.scan(code.parse().unwrap(), depth);
        names.0
    }

    fn scan(&mut self, code: TokenStream, depth: usize) {
        let tokens: Vec<_> = code.into_iter().collect();
        let word = |back, at: usize| at.checked_sub(back).map(|at| tokens[at].to_string());
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(_) if is_visibility(&tokens[at.saturating_sub(1)], token) => {}
                TokenTree::Group(group) => {
                    let is_module = word(2, at).as_deref() == Some("mod");
                    self.scan(group.stream(), depth + usize::from(is_module));
                }
                TokenTree::Ident(name) => {
                    self.0.insert(name.to_string());
                    self.follow(&tokens[at..], depth);
                }
                _ => {}
            }
        }
    }

    /// Follows a path from a module `depth` below the root, in case it goes through the root.
    fn follow(&mut self, path: &[TokenTree], depth: usize) {
        match path.first().map(ToString::to_string).as_deref() {
            Some("std") => self.note("std", &path[1..]),
            Some("crate") => self.note("crate", &path[1..]),
            Some("super") if depth == 1 => self.note("crate", &path[1..]),
            Some("super") => branches(&path[1..]).iter().for_each(|b| self.follow(b, depth - 1)),
            _ => {}
        }
    }

    /// A root that is renamed could hide any path, so it counts as a glob.
    fn note(&mut self, root: &str, rest: &[TokenTree]) {
        let mut heads: Vec<_> = branches(rest).iter().map(|branch| branch[0].to_string()).collect();
        heads.extend(heads.is_empty().then(|| "*".into()));
        self.0.extend(heads.iter().map(|head| format!("{root}::{}", head.replace("self", "*"))));
    }
}

fn is_visibility(before: &TokenTree, group: &TokenTree) -> bool {
    before.to_string() == "pub" && ["(crate)", "(super)"].contains(&&*group.to_string())
}

/// The ways that a path goes on after `::`: one, or one for each item in braces.
fn branches(rest: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    match rest {
        [TokenTree::Punct(colon), _, next @ ..] if colon.as_char() == ':' => items(next),
        _ => Vec::new(),
    }
}

fn items(path: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let Some(TokenTree::Group(group)) = path.first() else { return vec![path.to_vec()] };
    let tokens: Vec<_> = group.stream().into_iter().collect();
    let parts = tokens.split(|token| token.to_string() == ",").filter(|part| !part.is_empty());
    parts.flat_map(items).collect()
}

/// Each file of a layer, with what it names.
fn files_of(layer: &str) -> Vec<(String, BTreeSet<String>)> {
    let entries = WalkDir::new(in_project("src").join(layer)).into_iter().map(Result::unwrap);
    let sources = entries.filter(|entry| entry.path().extension().is_some_and(|end| end == "rs"));
    let read = |entry: walkdir::DirEntry| {
        let depth = entry.depth() + usize::from(entry.file_name() != "mod.rs");
        let names = Names::of(&fs::read_to_string(entry.path()).unwrap(), depth);
        (entry.path().display().to_string(), names)
    };
    sources.map(read).collect()
}

#[test]
fn every_form_of_use_is_seen() {
    let forms = [
        "use crate::cli::run;",
        "use crate::{board, cli::{self, run}};",
        "use crate::{{board::Cell}, {cli}};",
        "use {std::fmt, crate :: cli as other};",
        "use super::super::cli;",
        "use self::super::{super::{board, cli}};",
        "mod inner { use super::super::super::cli; }",
        "fn f() { println!(\"{}\", crate::cli::NAME) }",
        "macro_rules! m { () => { $crate::cli::run() } }",
    ];
    for code in forms {
        assert!(Names::of(code, 2).contains("crate::cli"), "{code}");
    }
    for code in ["use crate::*;", "use crate as root;", "use crate::{self as root};"] {
        assert!(Names::of(code, 2).contains("crate::*"), "{code}");
    }
    let harmless = "pub(crate) use super::cli; // crate::cli\nmod tests { use super::*; }";
    assert!(!Names::of(harmless, 2).iter().any(|name| name.starts_with("crate::")));
}

#[test]
fn every_folder_is_a_layer() {
    let folders = files_in(&in_project("src")).into_iter().filter(|path| path.is_dir());
    let names: BTreeSet<_> = folders.map(|path| path.file_name().unwrap().to_owned()).collect();
    assert_eq!(names, LAYERS.iter().map(Into::into).collect());
}

#[test]
fn each_layer_uses_only_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        for (file, names) in files_of(layer) {
            let mut used = names.iter().filter_map(|name| name.strip_prefix("crate::"));
            assert_eq!(used.find(|name| !LAYERS[..=place].contains(name)), None, "{file}");
        }
    }
}

#[test]
fn json_the_system_and_layouts_stay_where_they_belong() {
    let (library, engine) = (&LAYERS[..8], &LAYERS[..9]);
    let forbidden = [
        (&["Layout"][..], &["solver"][..]),
        (&["serde_json"], &LAYERS[..7]),
        (&["std::time", "getrandom"], library),
        (&["std::*", "std::fs", "std::net", "std::process", "std::thread", "rayon"], engine),
    ];
    for (banned, layers) in forbidden {
        for (file, names) in layers.iter().flat_map(|layer| files_of(layer)) {
            assert_eq!(banned.iter().find(|&&name| names.contains(name)), None, "{file}");
        }
    }
}
