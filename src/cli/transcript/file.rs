//! Reading a transcript, and writing it back with only its replies changed.

use serde_json::Value;

use crate::formats::text::{self, Encoding, quote};
use crate::protocol::request_on;

/// Why a file is not a transcript.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Malformed {
    /// The line at fault, from 1.
    pub line: usize,
    cause: String,
}

/// A request, and the reply that the transcript expects, if it has one yet.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// The request's line, from 1.
    pub line: usize,
    pub request: String,
    /// The reply's line, from 1, and the reply.
    pub reply: Option<(usize, Value)>,
}

impl Exchange {
    /// Whether the request begins a game whose board differs from run to run.
    pub fn is_unseeded(&self) -> bool {
        serde_json::from_str(&self.request).is_ok_and(|request| is_unseeded(&request))
    }
}

pub(super) fn is_unseeded(request: &Value) -> bool {
    request["cmd"] == "new" && request["seed"].is_null() && request["layout"].is_null()
}

pub struct Transcript {
    encoding: Encoding,
    /// Every line as it was stored, with its ending.
    lines: Vec<String>,
    pub exchanges: Vec<Exchange>,
}

impl Transcript {
    pub fn parse(bytes: &[u8]) -> Result<Self, Malformed> {
        let encoding = Encoding::of(bytes);
        let text = encoding.decode(bytes);
        let lines: Vec<_> = text.split_inclusive(text::line_end(&text)).map(String::from).collect();
        if encoding.encode(&text) != bytes {
            let line = lines.iter().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
            return Err(Malformed {
                line,
                cause: "this is not UTF-8 or UTF-16: save it as UTF-8".into(),
            });
        }
        let mut exchanges = Vec::new();
        for (line, content) in (1..).zip(&lines) {
            read_line(line, content, &mut exchanges).map_err(|cause| Malformed { line, cause })?;
        }
        Ok(Self { encoding, lines, exchanges })
    }

    /// Writes `reply` in place of an exchange's own, or after its request if it has none.
    pub fn set_reply(&mut self, exchange: &Exchange, reply: &str) {
        let newline = ["\r\n", "\n", "\r"].into_iter().find(|end| self.lines[0].ends_with(end));
        let newline = newline.unwrap_or("\n");
        let reply = format!("< {reply}{newline}");
        match exchange.reply {
            Some((line, _)) => self.lines[line - 1] = reply,
            None => {
                let request = &mut self.lines[exchange.line - 1];
                *request = [request.trim_end_matches(['\r', '\n']), newline, &reply].concat();
            }
        }
    }

    /// The file again, in the encoding that it came in.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.lines.concat())
    }
}

fn read_line(line: usize, content: &str, exchanges: &mut Vec<Exchange>) -> Result<(), String> {
    let trimmed = text::trim(content);
    if trimmed.starts_with('>') {
        exchanges.push(Exchange { line, request: read_request(content)?, reply: None });
    } else if let Some(reply) = trimmed.strip_prefix('<') {
        let exchange = exchanges.last_mut().filter(|exchange| exchange.reply.is_none());
        let exchange = exchange.ok_or("this reply has no request: put a \"> \" line before it")?;
        exchange.reply = Some((line, read_reply(reply)?));
    } else if !trimmed.is_empty() && !trimmed.starts_with('#') {
        return Err(format!("a line begins with \">\", \"<\" or \"#\", not {}", quote(trimmed)));
    }
    Ok(())
}

/// A request is sent as it stands, broken or not: only the marker and the line ending go.
fn read_request(content: &str) -> Result<String, String> {
    let request = content.split_once('>').map_or("", |(_, request)| request);
    let request = request.strip_prefix(' ').unwrap_or(request).trim_end_matches(['\r', '\n']);
    match request_on(request.as_bytes()) {
        Some(_) => Ok(request.into()),
        None => Err("this request is blank, so it gets no reply: remove it".into()),
    }
}

fn read_reply(reply: &str) -> Result<Value, String> {
    let advice = "correct it, or delete the line and run \"minewire transcript update\"";
    match serde_json::from_str(reply) {
        Ok(reply @ Value::Object(_)) => Ok(reply),
        Ok(_) => Err(format!("this reply is not a JSON object: {advice}")),
        Err(error) => {
            Err(format!("this reply is not JSON at column {}: {advice}", error.column() + 1))
        }
    }
}
