//! What `analyze`, `hint` and `evaluate` are asked about: a game, or a position in its place.

use super::Context;
use crate::board::Position;
use crate::protocol::error::{Error, Result, bad_field, exclude};
use crate::protocol::messages::file_payload::FileFields;
use crate::protocol::messages::solver_requests::PositionFields;

pub struct Subject<'a> {
    pub position: Position,
    /// The game's name, if it is a game.
    pub game: Option<&'a str>,
    /// The rows that were read, if it is a file.
    pub board: Option<Vec<String>>,
}

impl<'a> Subject<'a> {
    pub fn of(context: &mut Context, fields: &PositionFields<'a>) -> Result<Self> {
        check(fields)?;
        (context.flush)();
        let &PositionFields { game, board, data, mines, encoding, format } = fields;
        if let (Some(rows), Some(mines)) = (board, mines) {
            let position = Position::from_rows(&rows.0, mines.0 as usize);
            let position = position.map_err(|error| Error::from(error).in_field("board"))?;
            return Ok(Self { position, game: None, board: None });
        }
        if let Some(data) = data {
            let (position, rows) = FileFields { data, encoding, format, mines }.position()?;
            return Ok(Self { position, game: None, board: Some(rows) });
        }
        let name = game.unwrap_or_default();
        let game = context.games.get(name)?;
        game.check_not_over()?;
        Ok(Self { position: game.position(), game: Some(name), board: None })
    }

    /// Marks a game as assisted.
    pub fn note_help(&self, context: &mut Context) -> Result<()> {
        self.game.map_or(Ok(()), |name| context.note_help(name))
    }
}

fn check(fields: &PositionFields) -> Result<()> {
    let (game, data) = (("game", fields.game.is_some()), ("data", fields.data.is_some()));
    match fields {
        PositionFields { board: Some(_), .. } => exclude("board", &[game, data])?,
        PositionFields { data: Some(_), .. } => exclude("data", &[game])?,
        _ => {}
    }
    let stray = |field, with| Err(bad_field(field, format!("{field} goes only with {with}")));
    match fields {
        PositionFields { board: Some(_), mines: None, .. } => {
            Err(bad_field("mines", "mines is missing: a board needs its total"))
        }
        PositionFields { board: None, data: None, mines: Some(_), .. } => {
            stray("mines", "board or data")
        }
        PositionFields { data: None, encoding: Some(_), .. } => stray("encoding", "data"),
        PositionFields { data: None, format: Some(_), .. } => stray("format", "data"),
        _ => Ok(()),
    }
}
