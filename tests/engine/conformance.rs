//! The files under protocol/ are true of the engine, and complete.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::*;

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

fn schema(side: &str) -> Value {
    serde_json::from_str(&read(&format!("protocol/{side}.schema.json"))).unwrap()
}

fn error_codes() -> Vec<String> {
    strings(&schema("reply")["$defs"]["ErrorCode"]["examples"])
}

#[test]
fn the_committed_schemas_are_the_derived_ones() {
    for side in ["request", "reply"] {
        let path = format!("protocol/{side}.schema.json");
        assert!(
            run(&["schema", side], "") == (0, read(&path)),
            "run: minewire schema {side} > {path}"
        );
    }
}

#[test]
fn the_conformance_suite_passes() {
    let (status, output) =
        run(&["transcript", "check", in_project("protocol/transcripts").to_str().unwrap()], "");
    assert_eq!(status, 0, "{output}");
}

#[test]
fn the_suite_covers_every_command_and_every_error_that_a_request_can_cause() {
    let paths = files_in(&in_project("protocol/transcripts"));
    let text: String = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let replies = text.lines().filter_map(|line| line.strip_prefix("< "));
    let replies: Vec<Value> = replies.map(|reply| serde_json::from_str(reply).unwrap()).collect();
    let found = |pointer| {
        replies
            .iter()
            .filter_map(|r| Some(r.pointer(pointer)?.as_str()?.to_owned()))
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(
        found("/cmd"),
        BTreeSet::from_iter(strings(&Client::frozen().cmd("hello")["commands"]))
    );
    assert_eq!(
        found("/error/code"),
        error_codes().into_iter().filter(|code| code != "internal").collect()
    );
}

#[test]
fn every_definition_in_the_schemas_has_a_title() {
    for schema in [schema("request"), schema("reply")] {
        for (name, definition) in schema["$defs"].as_object().unwrap() {
            assert_eq!(&definition["title"], name);
        }
    }
}

#[test]
fn the_examples_in_the_references_are_exact() {
    let folder = tempfile::tempdir().unwrap();
    let text = read("protocol/README.md") + &read("README.md");
    for (number, rest) in text.split("```transcript\n").enumerate().skip(1) {
        fs::write(folder.path().join(format!("{number}.txt")), rest.split("```").next().unwrap())
            .unwrap();
    }
    let (status, output) =
        run(&["transcript", "check", "--exact", folder.path().to_str().unwrap()], "");
    assert_eq!(status, 0, "{output}");
}

#[test]
fn the_reference_names_every_command_field_error_and_limit() {
    let reference = read("protocol/README.md");
    let mut names = [strings(&Client::frozen().cmd("hello")["commands"]), error_codes()].concat();
    for schema in [schema("request"), schema("reply")] {
        let objects = schema["$defs"]
            .as_object()
            .unwrap()
            .values()
            .filter_map(|d| d["properties"].as_object());
        names.extend(objects.flat_map(|properties| properties.keys().cloned()));
    }
    let is_named = |name: &String| {
        [format!("`{name}`"), format!("`\"{name}\""), format!(" {name}}}`")]
            .iter()
            .any(|form| reference.contains(form))
    };
    assert_eq!(names.iter().find(|name| !is_named(name)), None);
}
