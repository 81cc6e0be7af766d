//! What every request and every reply has in common: `id`, `cmd` and `ok`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;

use super::Fields;
use super::error_messages::{advice, nearest, repeated};
use super::formatter::RememberingFormatter;
use crate::formats::text::quote;
use crate::protocol::commands::{self, Body, COMMANDS, Command};
use crate::protocol::error::{Code, Error, Result, bad_field};
use crate::protocol::messages::scalars::Id;

/// Splits a request line into its fields.
pub fn parse(line: &[u8]) -> Result<Fields<'_>> {
    let reason = match str::from_utf8(line) {
        Ok(text) if text.trim_ascii_start().starts_with('{') => match Fields::parse(text) {
            Ok(fields) => return Ok(fields),
            Err(error) => format!("is not valid JSON: {error}").replace(" line 1 ", " "),
        },
        Ok(text) => format!("is {}: send a JSON object such as {{\"cmd\":\"hello\"}}", quote(text)),
        Err(error) => format!("is not UTF-8 at byte {}", error.valid_up_to() + 1),
    };
    let advice = if line.contains(&0) { ". If it is UTF-16, send UTF-8" } else { "" };
    Err(Code::BadJson.because(format!("the line {reason}{advice}")))
}

/// The command that a request names.
pub fn command_in(fields: &Fields) -> Result<&'static Command> {
    let Some(name) = fields.cmd()? else { return Err(missing_cmd(fields)) };
    let command = COMMANDS.iter().find(|command| command.name == name).ok_or_else(|| {
        let message =
            format!("unknown command {}: {}", quote(&name), advice(&name, &commands::names()));
        Code::UnknownCommand.because(message).in_field("cmd")
    })?;
    fields.repeated.map_or(Ok(command), |field| Err(repeated(field)))
}

fn missing_cmd(fields: &Fields) -> Error {
    let is_typo = |&name: &&str| nearest(name, &["cmd", "command"]).is_some();
    let advice = match fields.names().find(is_typo) {
        Some(name) => format!("did you mean \"cmd\" for {}?", quote(name)),
        None => "name a command, as in {\"cmd\":\"hello\"}".into(),
    };
    bad_field("cmd", format!("the field \"cmd\" is missing: {advice}"))
}

/// The answer to one request line.
#[derive(Serialize)]
pub struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cmd: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error>,
    #[serde(flatten)]
    body: Option<Body>,
}

impl Reply {
    pub fn new(id: Option<Id>, outcome: Result<(&'static str, Body)>) -> Self {
        match outcome {
            Ok((cmd, body)) => Self { id, ok: true, cmd: Some(cmd), error: None, body: Some(body) },
            Err(error) => Self { id, ok: false, cmd: None, error: Some(error), body: None },
        }
    }

    /// The command, if it was accepted.
    pub fn cmd(&self) -> Option<&'static str> {
        self.cmd
    }

    /// Whether the engine ends after this reply.
    pub fn is_last(&self) -> bool {
        self.cmd == Some("quit")
    }

    pub fn write(&self, output: impl Write) -> io::Result<()> {
        Ok(self
            .serialize(&mut Serializer::with_formatter(output, RememberingFormatter::default()))?)
    }

    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write(&mut json).expect("a reply is plain data");
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}
