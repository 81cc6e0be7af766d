//! Feeds one of the engine's readers, named by `READER`, with whatever the fuzzer makes.

#![no_main]

use minewire::Engine;
use minewire::formats::{self, Content, ErrorKind, Format, ReadOptions};

/// The engine would catch a panic, but libFuzzer's own hook stops the process first.
fn ask(engine: &mut Engine, line: impl AsRef<[u8]>) -> String {
    engine.ask(line).unwrap_or_default()
}

/// A refused request changes nothing, and whatever game it leaves can be saved and loaded.
fn request(line: &[u8]) {
    let engine = &mut Engine::with_clock_step(0);
    ask(engine, r#"{"cmd":"new","layout":["*..","...","..*"]}"#);
    ask(engine, r#"{"cmd":"open","row":0,"col":1}"#);
    let before = ask(engine, r#"{"cmd":"save"}"#);
    let refused = ask(engine, line).contains(r#""ok":false,"error""#);
    let after = ask(engine, r#"{"cmd":"save"}"#);
    assert!(!refused || after == before, "a refused request changed the game");
    if let Some(save) = after.strip_prefix(r#"{"ok":true,"cmd":"save","#) {
        let loaded = ask(engine, format!(r#"{{"cmd":"load",{save}"#));
        assert!(loaded.starts_with(r#"{"ok":true"#), "a save did not load: {loaded}");
    }
}

/// A file is read with a total of mines if it needs one. `detect` names no format.
fn file(reader: &str, bytes: &[u8]) {
    let mut options = ReadOptions::default();
    if reader != "detect" {
        options.format = Some(serde_json::from_value(reader.into()).expect("a format's name"));
    }
    let content = formats::read(bytes, &options).or_else(|error| match error.kind() {
        ErrorKind::MinesMissing => formats::read(bytes, &options.with_mines(2)),
        _ => Err(error),
    });
    if let Ok(content) = content {
        write_and_read_back(&content);
    }
}

/// What was read can be written, and comes back as the same position or the same game.
fn write_and_read_back(content: &Content) {
    let seen = |content: &Content| content.convert(Format::Mine).expect("any board has a .mine");
    let formats: &[_] = match content.replay() {
        Some(_) => &[Format::Save, Format::Rawvf, Format::Evf],
        None => &[Format::Mine],
    };
    for &format in formats {
        match content.convert(format) {
            Ok(bytes) => {
                let again = formats::read(&bytes, &ReadOptions::default());
                assert_eq!(seen(&again.expect("our own file")), seen(content), "{format}");
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge, "{format}: {error}"),
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match std::env::var("READER").expect("tests/fuzz/run names the reader").as_str() {
        "request" => request(input),
        "load" => request(&[br#"{"cmd":"load","save":"#, input, b"}"].concat()),
        reader => file(reader, input),
    }
});
