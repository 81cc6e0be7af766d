//! What the schemas must say beyond the shape of the wire types.

use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

/// Makes an enum's values examples, so that a value added later still validates.
pub fn open_enum(schema: &mut Schema) {
    if let Some(values) = schema.remove("enum") {
        schema.insert("examples".into(), values);
    }
}

/// Holds when a field is given and not null.
fn given(field: &str) -> Value {
    json!({ "required": [field], "properties": { field: { "not": { "type": "null" } } } })
}

fn any_given(fields: &[&str]) -> Value {
    json!({ "anyOf": fields.iter().map(|field| given(field)).collect::<Vec<_>>() })
}

/// Holds when `field` is given beside one of `others`.
fn beside(field: &str, others: &[&str]) -> Value {
    json!({ "allOf": [given(field), any_given(others)] })
}

/// Holds when some of `fields` are given, but not all.
fn partly_given(fields: &[&str]) -> Value {
    let all: Vec<_> = fields.iter().map(|field| given(field)).collect();
    json!({ "allOf": [any_given(fields), { "not": { "allOf": all } }] })
}

fn forbid(schema: &mut Schema, conflicts: &[Value]) {
    schema.insert("not".into(), json!({ "anyOf": conflicts }));
}

pub fn conflicts_of_new(schema: &mut Schema) {
    let custom = ["rows", "cols", "mines"];
    let dealing = [&custom[..], &["preset", "seed", "first_click", "no_guess"]].concat();
    let no_guess_without_opening = json!({
        "required": ["no_guess", "first_click"],
        "properties": { "no_guess": { "const": true }, "first_click": { "enum": ["safe", "any"] } },
    });
    let conflicts = [beside("layout", &dealing), beside("preset", &custom), partly_given(&custom)];
    forbid(schema, &[&conflicts[..], &[no_guess_without_opening]].concat());
}

/// Holds when `field` is given without any of `others`.
fn stray(field: &str, others: &[&str]) -> Value {
    json!({ "allOf": [given(field), { "not": any_given(others) }] })
}

fn position_conflicts() -> Vec<Value> {
    vec![
        beside("board", &["game", "data"]),
        beside("data", &["game"]),
        stray("board", &["mines"]),
        stray("mines", &["board", "data"]),
        stray("encoding", &["data"]),
        stray("format", &["data"]),
    ]
}

pub fn conflicts_of_position(schema: &mut Schema) {
    forbid(schema, &position_conflicts());
}

pub fn conflicts_of_evaluate(schema: &mut Schema) {
    forbid(schema, &[position_conflicts(), vec![beside("cells", &["top"])]].concat());
}

/// A save is an open map. If it named a field, generated types would keep only that one.
pub fn save(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "object", "additionalProperties": true })
}
