//! RAWVF: a header, a board, and every mouse event of one game.

mod event;
mod header;
mod mouse;

use super::error::{FormatError, Result};
use super::rows::Rows;
use super::text::{self, Line};
use crate::board::{Grid, Layout};
use crate::game::{Game, MAX_MOVES, Rules};
use event::Event;
use header::{Header, key_on};
use mouse::Mouse;

/// A grid may have its width and height in a title too, but only a grid has dots side by side.
pub fn is_replay(text: &str) -> bool {
    let has = |keys: &[&str]| {
        text::lines(text).any(|line| keys.iter().any(|key| key_on(&line, key).is_some()))
    };
    has(&["RawVF_Version", "Events"]) || has(&["Width"]) && has(&["Height"]) && !text.contains("..")
}

/// Plays the replay. If it stops short of the end, the game is paused at its last move.
pub fn read(text: &str, rules: Rules) -> Result<Game> {
    let ends_header = |line: &Line| is_row(line) || key_on(line, "Board") == Some("");
    let header = Header::read(text::lines(text).take_while(|line| !ends_header(line)))?;
    let rest = text::lines(text).skip_while(|line| !ends_header(line));
    let rest = rest.skip_while(|line| key_on(line, "Board").is_some());
    let is_board =
        |line: &Line| line.text.starts_with(['0', '*']) && !line.text.contains(['.', '(']);
    let layout = read_board(&Rows::new(rest.clone().take_while(is_board)), &header)?;
    let mut game = Game::from_layout(layout, rules);
    play(&mut game, &header, rest.skip_while(is_board))?;
    Ok(game)
}

fn is_row(line: &Line) -> bool {
    line.symbols().all(|symbol| matches!(symbol, '0' | '*'))
}

fn read_board(rows: &Rows, header: &Header) -> Result<Layout> {
    if rows.0.is_empty() {
        return Err(FormatError::new(
            "the replay has no board: rows of 0 and * should follow \"Board:\"",
        ));
    }
    let mines = rows.read(|rows| {
        Grid::parse(rows, "* for a mine and 0 for a safe cell", |c| {
            matches!(c, '0' | '*').then_some(c == '*')
        })
    })?;
    let layout = Layout::new(mines.size(), mines.cells_where(|mine| mine));
    header.check(&layout)?;
    Ok(layout.playable()?)
}

fn play<'a>(game: &mut Game, header: &Header, lines: impl Iterator<Item = Line<'a>>) -> Result<()> {
    let mut mouse = Mouse::new(header);
    let (mut latest, mut started) = (0, None);
    for line in lines.take_while(|line| key_on(line, "Description").is_none()) {
        let Some(event) = Event::read(&line)? else { continue };
        if event.time < std::mem::replace(&mut latest, event.time) {
            return Err(line.fault("time runs backwards here: export the replay again"));
        }
        let Some(mv) = mouse.follow(&event, game) else { continue };
        if game.history().len() == MAX_MOVES {
            return Err(FormatError::too_large(format!(
                "the replay is past the limit of {MAX_MOVES} moves"
            ))
            .on(&line));
        }
        // A click that the rules refuse did nothing in the recorded game either.
        let _ = game.play_at(mv, started.map_or(0, |start| event.time - start));
        if game.status() != crate::game::Status::Ready {
            started.get_or_insert(event.time);
        }
        if game.is_over() {
            break;
        }
    }
    game.pause();
    Ok(())
}
