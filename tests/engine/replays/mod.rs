//! Replays: reading each format, playing and counting, and writing.

mod binary;
mod builders;
mod modes;
mod rawvf;
mod stats;
mod writing;

pub use builders::every_file as built_replays;
pub use rawvf::REPLAY;

use serde_json::Value;

use crate::support::*;

/// A game's history in short, such as `open (1, 0), flag (0, 0)`.
fn moves_of(client: &mut Client) -> String {
    let describe = |mv: &Value| {
        format!("{} {:?}", mv.get("mark").unwrap_or(&mv["cmd"]).as_str().unwrap(), place(mv))
    };
    items(&client.cmd("history")["moves"]).iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn times_of(client: &mut Client) -> Vec<usize> {
    items(&client.cmd("history")["moves"]).iter().map(|mv| number(&mv["at_ms"])).collect()
}

/// Returns the numbers of left, right and double clicks.
fn clicks_of(client: &mut Client) -> [usize; 3] {
    let stats = client.cmd("stats");
    ["left", "right", "double"].map(|kind| number(&stats[kind]))
}

#[track_caller]
fn imported(file: impl AsRef<[u8]>) -> Client {
    let mut client = Client::frozen();
    let reply = client.import(file);
    assert_eq!(reply["ok"], true, "{reply}");
    client
}
