//! A history in few bytes, so that the longest one still fits in a request.
//!
//! Each move is two unsigned LEB128 numbers: 8 times its cell's place in row order plus its action,
//! and the milliseconds since the move before.

use crate::board::Size;
use crate::game::{Action, MAX_MOVES, Mark, Millis, Move, Played};

const ACTIONS: [Action; 5] = [
    Action::Open,
    Action::Chord,
    Action::Mark(Mark::None),
    Action::Mark(Mark::Flag),
    Action::Mark(Mark::Question),
];

pub fn pack(history: &[Played], size: Size) -> Vec<u8> {
    let (mut bytes, mut previous) = (Vec::new(), 0);
    for (mv, at) in history.iter().map(|played| (played.mv(), played.at_ms())) {
        let action = ACTIONS.iter().take_while(|&&action| action != mv.action).count();
        for number in [(8 * size.index(mv.cell) + action) as u64, at - previous] {
            leb128::write::unsigned(&mut bytes, number).expect("a Vec takes any write");
        }
        previous = at;
    }
    bytes
}

pub fn unpack(mut bytes: &[u8], size: Size) -> Result<Vec<(Move, Millis)>, String> {
    let mut moves: Vec<(Move, Millis)> = Vec::new();
    while !bytes.is_empty() {
        if moves.len() == MAX_MOVES {
            return Err(format!("there are more than the limit of {MAX_MOVES}"));
        }
        let next = next_move(&mut bytes, size, moves.last().map_or(0, |&(_, at)| at));
        moves.push(
            next.ok_or_else(|| format!("move {} is not a move on this board", moves.len() + 1))?,
        );
    }
    Ok(moves)
}

fn next_move(bytes: &mut &[u8], size: Size, previous: Millis) -> Option<(Move, Millis)> {
    let code = usize::try_from(leb128::read::unsigned(bytes).ok()?).ok()?;
    let at = previous.checked_add(leb128::read::unsigned(bytes).ok()?)?;
    Some((Move { action: *ACTIONS.get(code % 8)?, cell: size.nth(code / 8)? }, at))
}
