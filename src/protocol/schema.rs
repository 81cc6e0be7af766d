//! The two JSON Schemas, derived from the wire types.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::commands::{DESCRIPTIONS, Description};
use super::error::Error;
use super::values::Id;

const ID: &str = "The client's label for a request, echoed in its reply.";

pub fn request() -> Schema {
    let mut generator = SchemaSettings::draft2020_12().for_deserialize().into_generator();
    let id = described(generator.subschema_for::<Option<Id>>(), ID);
    let variants = DESCRIPTIONS.iter().map(|command| {
        let fields = (command.request_schema)(&mut generator);
        variant(command, "Request", json!({ "id": id }), fields)
    });
    let variants = variants.collect();
    root("Request", "One line sent to a minewire engine, protocol 1.", variants, generator)
}

pub fn reply() -> Schema {
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let id = described(generator.subschema_for::<Id>(), ID);
    let envelope = |ok: bool| {
        let description = "Whether the request was accepted.";
        json!({ "id": id, "ok": { "description": description, "type": "boolean", "const": ok } })
    };
    let mut variants = Vec::new();
    for command in DESCRIPTIONS {
        variants.push(variant(
            command,
            "Reply",
            envelope(true),
            (command.reply_schema)(&mut generator),
        ));
    }
    let error = generator.subschema_for::<Error>();
    let fields =
        json_schema!({ "type": "object", "properties": { "error": error }, "required": ["error"] });
    variants.push(titled("ErrorReply", "A refused request.", envelope(false), fields));
    root("Reply", "One line sent by a minewire engine, protocol 1.", variants, generator)
}

fn described(mut schema: Schema, description: &str) -> Schema {
    schema.insert("description".into(), description.into());
    schema
}

/// Returns the definition of one command's request or reply, such as `OpenRequest`.
fn variant(command: &Description, kind: &str, mut envelope: Value, fields: Schema) -> Value {
    let (first, rest) = command.name.split_at(1);
    envelope["cmd"] =
        json!({ "description": "The command.", "type": "string", "const": command.name });
    titled(
        &format!("{}{rest}{kind}", first.to_uppercase()),
        command.summary.trim(),
        envelope,
        fields,
    )
}

/// Puts the envelope's fields ahead of an object's own. All but `id` are required.
fn titled(title: &str, description: &str, mut envelope: Value, fields: Schema) -> Value {
    let mut schema = json!({ "title": title, "description": description });
    let mut required: Vec<_> = members(&envelope).map(|(name, _)| json!(name)).skip(1).collect();
    for (keyword, value) in members(fields.as_value()) {
        match keyword.as_str() {
            "properties" => members(value).for_each(|(name, field)| envelope[name] = field.clone()),
            "required" => required.extend(value.as_array().into_iter().flatten().cloned()),
            "description" => {}
            _ => schema[keyword] = value.clone(),
        }
    }
    (schema["properties"], schema["required"]) = (envelope, required.into());
    schema
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn root(
    title: &str,
    description: &str,
    variants: Vec<Value>,
    mut generator: SchemaGenerator,
) -> Schema {
    let name = |variant: &Value| variant["title"].as_str().unwrap_or_default().to_owned();
    let refer = |variant| json!({ "$ref": format!("#/$defs/{}", name(variant)) });
    let one_of: Vec<_> = variants.iter().map(refer).collect();
    let mut definitions: Map<_, _> = variants.into_iter().map(|v| (name(&v), v)).collect();
    for (name, mut definition) in generator.take_definitions(true) {
        // Code generators name a type after its title.
        definition["title"] = name.as_str().into();
        definitions.insert(name, definition);
    }
    let mut schema = json_schema!({
        "$schema": generator.settings().meta_schema,
        "title": title,
        "description": description,
        "oneOf": one_of,
        "$defs": definitions,
    });
    RecursiveTransform(tidy).transform(&mut schema);
    schema
}

/// Drops Rust's number formats, on which strict validators throw, and unwraps doc comments.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}
