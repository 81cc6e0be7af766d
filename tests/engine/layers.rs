//! The invariants of docs/architecture.md that the source alone can show.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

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

/// A path such as `crate::game::Game`, as its segments.
type ItemPath = Vec<String>;

/// Expands the path or `use` tree that the tokens begin with into plain paths.
fn expand(tokens: &[TokenTree]) -> Vec<ItemPath> {
    let Some(TokenTree::Ident(head)) = tokens.first() else { return Vec::new() };
    let tails: Vec<_> = branches(&tokens[1..]).iter().flat_map(|tail| expand(tail)).collect();
    let tails = if tails.is_empty() { vec![Vec::new()] } else { tails };
    tails.into_iter().map(|tail| [vec![head.to_string()], tail].concat()).collect()
}

/// Collects every path in the code of `module`, and makes each one start at the crate's root.
fn collect_paths(code: TokenStream, module: &[String], paths: &mut Vec<ItemPath>) {
    let tokens: Vec<_> = code.into_iter().collect();
    let word = |back, at: usize| at.checked_sub(back).map(|at| tokens[at].to_string());
    for (at, token) in tokens.iter().enumerate() {
        let follows_colons = [1, 2].iter().all(|&back| word(back, at).as_deref() == Some(":"));
        match token {
            _ if follows_colons => {}
            TokenTree::Group(group) if word(2, at).as_deref() == Some("mod") => {
                let inner = [module, word(1, at).as_slice()].concat();
                collect_paths(group.stream(), &inner, paths);
            }
            TokenTree::Group(group) => collect_paths(group.stream(), module, paths),
            _ => {
                let found = expand(&tokens[at..]).into_iter().filter(|path| path.len() > 1);
                paths.extend(found.map(|path| absolute(module, &path)));
            }
        }
    }
}

fn absolute(module: &[String], path: &[String]) -> ItemPath {
    let mut resolved = module.to_vec();
    for segment in path {
        match segment.as_str() {
            "crate" => resolved.clear(),
            "super" => drop(resolved.pop()),
            "self" => {}
            _ => resolved.push(segment.clone()),
        }
    }
    resolved
}

/// Finds the sibling modules that import each other in a circle, given each module's code. An item
/// that a parent imports from its child counts as the child's, and a folder counts as one module.
fn circles(sources: &[(ItemPath, String)]) -> BTreeSet<Vec<String>> {
    let mut paths_in = BTreeMap::<&[String], Vec<ItemPath>>::new();
    for (module, code) in sources {
        collect_paths(code.parse().unwrap(), module, paths_in.entry(module).or_default());
    }
    // This gives the child of `parent` that has the item or module `name`.
    let child_with = |parent: &[String], name: &String| {
        let imports = paths_in.get(parent).into_iter().flatten();
        let imports = imports.filter(|path| path.starts_with(parent) && path.last() == Some(name));
        let names = [name].into_iter().chain(imports.filter_map(|path| path.get(parent.len())));
        let mut children = names.map(|name| [parent, std::slice::from_ref(name)].concat());
        children.find(|child| paths_in.contains_key(&child[..]))
    };
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for (module, paths) in &paths_in {
        for path in paths {
            let shared = module.iter().zip(path).take_while(|(a, b)| a == b).count();
            let sibling = path.get(shared).and_then(|name| child_with(&path[..shared], name));
            if let Some((from, to)) = module.get(..=shared).zip(sibling).filter(|(a, b)| a != b) {
                imports.entry(from.join("::")).or_default().insert(to.join("::"));
            }
        }
    }
    let reachable = |start: &String| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            let next = imports.get(module).into_iter().flatten();
            pending.extend(next.filter(|&next| seen.insert(next.clone())));
        }
        seen
    };
    let circle_of = |module| -> Vec<_> {
        reachable(module).into_iter().filter(|other| reachable(other).contains(module)).collect()
    };
    imports.keys().map(circle_of).filter(|circle| !circle.is_empty()).collect()
}

fn module_of(file: &Path) -> ItemPath {
    let stem = file.with_extension("");
    stem.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect()
}

#[test]
fn every_form_of_circle_is_seen() {
    let circles_if_c_has = |code: &str| {
        let files = [
            ("top/mod.rs", "mod a; mod b; mod c; pub use a::A; struct Shared;"),
            ("top/a.rs", "use super::{Shared, b::{self, B}};"),
            ("top/b/mod.rs", "mod inner;"),
            ("top/b/inner.rs", "fn f() { crate::top::c::g() }"),
            ("top/c.rs", code),
        ];
        Vec::from_iter(circles(&files.map(|(file, code)| (module_of(file.as_ref()), code.into()))))
    };
    let forms = [
        "use super::a;",
        "use super::{Shared, A};",
        "use crate::top::a::*;",
        "fn g(a: super::A) {}",
        "mod tests { use super::super::a::A; }",
    ];
    for code in forms {
        assert_eq!(circles_if_c_has(code), [["top::a", "top::b", "top::c"]], "{code}");
    }
    assert!(circles_if_c_has("use super::Shared; // super::a").is_empty());
}

#[test]
fn no_sibling_modules_import_each_other_in_a_circle() {
    let root = in_project("src");
    let entries = LAYERS.iter().flat_map(|layer| WalkDir::new(root.join(layer)));
    let files = entries.map(|entry| entry.unwrap().into_path());
    let sources =
        files.filter(|file| file.extension().is_some_and(|end| end == "rs")).map(|file| {
            (module_of(file.strip_prefix(&root).unwrap()), fs::read_to_string(&file).unwrap())
        });
    assert_eq!(circles(&Vec::from_iter(sources)), BTreeSet::new());
}
