//! MVF, the replays of Minesweeper Clone. It stores samples of which buttons are held.

mod early;
mod shuffled;

use super::error::Result;
use crate::replay::{Event, Input, Replay};

/// Releases 0.97, 2006 and 2007 begin with this.
pub const SIGNATURE: [u8; 2] = [0x11, 0x4d];

/// A modified 0.97 begins with this, and so may EVF.
pub const MODIFIED_SIGNATURE: [u8; 2] = [0, 0];

const PROGRAM: &[u8] = b"Minesweeper Clone";

/// Earlier releases begin with the columns, rows and mines of one of their three levels.
pub fn has_early_board(bytes: &[u8]) -> bool {
    matches!(bytes, [8, 8, 0, 10, ..] | [16, 16, 0, 40, ..] | [30, 16, 0, 99, ..])
}

pub fn read(bytes: &[u8]) -> Result<Replay> {
    match bytes.first_chunk() {
        Some(&SIGNATURE | &MODIFIED_SIGNATURE) => shuffled::read(bytes),
        _ => early::read(bytes),
    }
}

/// How the mouse stood at one time.
#[derive(Clone, Copy, Default)]
struct Sample {
    at_ms: i64,
    x: i32,
    y: i32,
    /// Whether the left, the right and the middle button are held.
    held: [bool; 3],
}

/// What changed from each sample to the next: the move, then the presses, then the releases.
fn events(samples: impl IntoIterator<Item = Sample>) -> Vec<Event> {
    const PRESSES: [Input; 3] = [Input::LeftDown, Input::RightDown, Input::MiddleDown];
    const RELEASES: [Input; 3] = [Input::LeftUp, Input::RightUp, Input::MiddleUp];
    let (mut events, mut last) = (Vec::new(), Sample::default());
    for sample @ Sample { at_ms, x, y, held } in samples {
        let moved = ((x, y) != (last.x, last.y)).then_some(Input::Move);
        let presses = (0..3).filter(|&i| held[i] && !last.held[i]).map(|i| PRESSES[i]);
        let releases = (0..3).filter(|&i| !held[i] && last.held[i]).map(|i| RELEASES[i]);
        let inputs = moved.into_iter().chain(presses).chain(releases);
        events.extend(inputs.map(|input| Event { at_ms, input, x, y }));
        last = sample;
    }
    events
}
