//! Feeds one of the engine's readers, named by `READER`, with whatever the fuzzer makes.

#![no_main]

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use minewire::Engine;

fn request(reader: &str, input: &[u8]) -> Vec<u8> {
    match reader {
        "request" => input.into(),
        "load" => [br#"{"cmd":"load","save":"#, input, b"}"].concat(),
        _ => {
            let format = if reader == "detect" { "null".into() } else { format!("{reader:?}") };
            let data = BASE64_STANDARD.encode(input);
            format!(r#"{{"cmd":"import","encoding":"base64","format":{format},"data":"{data}"}}"#)
                .into()
        }
    }
}

/// The engine would catch a panic, but libFuzzer's own hook stops the process first.
fn ask(engine: &mut Engine, line: impl AsRef<[u8]>) -> String {
    engine.ask(line).unwrap_or_default()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let reader = std::env::var("READER").expect("tests/fuzz/run names the reader");
    let engine = &mut Engine::with_clock_step(0);
    ask(engine, r#"{"cmd":"new","layout":["*..","...","..*"]}"#);
    ask(engine, r#"{"cmd":"open","row":0,"col":1}"#);
    let before = ask(engine, r#"{"cmd":"save"}"#);
    let refused = ask(engine, request(&reader, input)).contains(r#""ok":false,"error""#);
    let after = ask(engine, r#"{"cmd":"save"}"#);
    assert!(!refused || after == before, "a refused request changed the game");
    if let Some(save) = after.strip_prefix(r#"{"ok":true,"cmd":"save","#) {
        let loaded = ask(engine, format!(r#"{{"cmd":"load",{save}"#));
        assert!(loaded.starts_with(r#"{"ok":true"#), "a save did not load: {loaded}");
    }
});
