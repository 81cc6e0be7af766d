//! Turning a live exchange into a transcript that can be played again.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::file::is_unseeded;
use crate::protocol::{Engine, Reply, request_on};

/// Records a game whose seed the system drew as if the client had sent that seed.
#[derive(Default)]
pub struct Recorder {
    /// The games whose origin is `random`, but will be `seed` when the transcript is played.
    seeded_here: FxHashSet<String>,
}

impl Recorder {
    /// Returns the transcript's lines for one request and its reply.
    pub fn record(&mut self, engine: &Engine, line: &[u8], reply: &Reply) -> String {
        let mut json = reply.to_json();
        let Some(text) = as_text(line) else {
            return format!("# A line that a transcript cannot hold was refused: {json}\n");
        };
        let accepted =
            reply.cmd().and(serde_json::from_str(text.trim_start_matches('\u{feff}')).ok());
        let Some::<Value>(request) = accepted else { return format!("> {text}\n< {json}\n") };
        if reply.cmd() == Some("generate") {
            let seed = serde_json::from_str::<Value>(&json).unwrap_or_default()["seed"].take();
            let seeded = is_unseeded(&request).then(|| with_seed(&request, seed));
            return format!("> {}\n< {json}\n", seeded.as_deref().unwrap_or(text));
        }
        let name = request["game"].as_str().unwrap_or_default();
        let drawn = engine.seed_of(name).filter(|_| is_unseeded(&request));
        let seeded = drawn.map(|seed| with_seed(&request, seed.into()));
        let shown = request["to"].as_str().unwrap_or(name);
        let replaces = matches!(reply.cmd(), Some("new" | "load" | "import" | "copy" | "close"));
        if seeded.is_some() || reply.cmd() == Some("copy") && self.seeded_here.contains(name) {
            self.seeded_here.insert(shown.into());
        } else if replaces {
            self.seeded_here.remove(shown);
        }
        if self.seeded_here.contains(shown) {
            json = json.replacen(r#""origin":"random""#, r#""origin":"seed""#, 1);
        }
        format!("> {}\n< {json}\n", seeded.as_deref().unwrap_or(text))
    }
}

fn as_text(line: &[u8]) -> Option<&str> {
    request_on(line)?.ok()?;
    Some(str::from_utf8(line).ok()?.trim_end_matches('\r'))
}

fn with_seed(request: &Value, seed: Value) -> String {
    let mut request = request.clone();
    request["seed"] = seed;
    request.to_string()
}
