//! What the tests share: an engine that speaks in JSON values, the binary, and test data.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use base64::Engine as _;
use minewire::Engine;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

pub const BINARY: &str = env!("CARGO_BIN_EXE_minewire");
pub const WORKED_EXAMPLE: &str = include_str!("../fixtures/worked-example.txt");

pub type Place = (usize, usize);

/// An engine whose clock moves `step` milliseconds before each request.
pub struct Client(Engine);

impl Client {
    pub fn stepping(step: u64) -> Self {
        Self(Engine::with_clock_step(step))
    }

    pub fn frozen() -> Self {
        Self::stepping(0)
    }

    /// A frozen engine with a game that `new` began with these fields.
    pub fn with(mut fields: Value) -> Self {
        let mut client = Self::frozen();
        fields["cmd"] = "new".into();
        client.ok(fields);
        client
    }

    pub fn send(&mut self, line: impl AsRef<[u8]>) -> Value {
        let reply: Value = serde_json::from_str(&self.0.ask(line).unwrap()).unwrap();
        assert_ne!(reply["error"]["code"], "internal", "{reply}");
        reply
    }

    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request.to_string())
    }

    #[track_caller]
    pub fn ok(&mut self, request: Value) -> Value {
        let reply = self.ask(request.clone());
        assert_eq!(reply["ok"], true, "{request} got {reply}");
        reply
    }

    #[track_caller]
    pub fn cmd(&mut self, cmd: &str) -> Value {
        self.ok(json!({ "cmd": cmd }))
    }

    #[track_caller]
    pub fn at(&mut self, cmd: &str, (row, col): Place) -> Value {
        self.ok(json!({ "cmd": cmd, "row": row, "col": col }))
    }

    pub fn board(&mut self) -> Vec<String> {
        strings(&self.cmd("state")["board"])
    }

    pub fn export(&mut self, format: &str) -> String {
        self.ok(json!({ "cmd": "export", "format": format }))["data"].as_str().unwrap().into()
    }

    /// Imports a file's bytes, in whatever format they are.
    pub fn import(&mut self, file: impl AsRef<[u8]>) -> Value {
        let data = base64::prelude::BASE64_STANDARD.encode(file);
        self.ask(json!({ "cmd": "import", "data": data, "encoding": "base64" }))
    }

    /// Opens every cell that `analyze` proves safe, until it proves none. Returns the status.
    pub fn open_proved_cells(&mut self) -> Value {
        while self.cmd("state")["status"] == "playing" {
            let safe = places(&self.cmd("analyze")["safe_cells"]);
            if safe.is_empty() {
                break;
            }
            for (row, col) in safe {
                self.ask(json!({ "cmd": "open", "row": row, "col": col }));
            }
        }
        self.cmd("state")["status"].clone()
    }
}

#[track_caller]
pub fn assert_refused(reply: &Value, code: &str, words: &str) {
    assert_eq!(reply["error"]["code"], code, "{reply}");
    assert!(reply["error"]["message"].as_str().unwrap().contains(words), "no {words:?} in {reply}");
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

pub fn strings(array: &Value) -> Vec<String> {
    items(array).iter().map(|item| item.as_str().unwrap().into()).collect()
}

pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

pub fn place(cell: &Value) -> Place {
    (number(&cell["row"]), number(&cell["col"]))
}

pub fn places(cells: &Value) -> Vec<Place> {
    items(cells).iter().map(place).collect()
}

pub fn all_places(rows: usize, cols: usize) -> impl Iterator<Item = Place> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

pub fn touch(a: Place, b: Place) -> bool {
    a != b && a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Rows of `*` and `.`, with at least one safe cell.
pub fn layouts(max_rows: usize, max_cols: usize) -> impl Strategy<Value = Vec<String>> {
    let rows = (1..=max_rows, 1..=max_cols, 0.0..0.6).prop_flat_map(|(rows, cols, density)| {
        let cell = prop::bool::weighted(density).prop_map(|mine| if mine { '*' } else { '.' });
        prop::collection::vec(prop::collection::vec(cell, cols).prop_map(String::from_iter), rows)
    });
    rows.prop_filter("one cell must be safe", |rows| rows.concat().contains('.'))
}

/// The arguments of a command line that has no quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Runs a program to its end on that input.
pub fn run_program(program: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// Runs the binary. Gives its status, and its stdout followed by its stderr.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String) {
    let Output { status, stdout, stderr } = run_program(BINARY, arguments, input);
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// Runs the binary, which must succeed, and reads each line that it prints as JSON.
pub fn run_json(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let (status, output) = run(arguments, input);
    assert_eq!(status, 0, "{output}");
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// A file of the real players' data, which is not ours to publish. A test that calls this is
/// marked `#[ignore = "needs MINEWIRE_TEST_DATA"]`, and tests/run includes it if the data is there.
pub fn real_data(path: &str) -> PathBuf {
    let folder = std::env::var_os("MINEWIRE_TEST_DATA").expect("MINEWIRE_TEST_DATA is not set");
    Path::new(&folder).join(path)
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
