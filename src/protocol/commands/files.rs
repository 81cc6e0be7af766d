//! The commands that keep and exchange games: `save`, `load`, `import` and `export`.

use super::Context;
use crate::formats::{self, LayoutFormat};
use crate::game::{Game, Rules};
use crate::protocol::error::{Error, Result, bad_field, not_dealt};
use crate::protocol::messages::file_payload::{Export, Exported, Import, Load, Saved};
use crate::protocol::messages::replies::Snapshot;
use crate::protocol::messages::requests::OnGame;
use crate::protocol::save::Save;

pub fn save(context: &mut Context, request: OnGame) -> Result<Saved> {
    let game = context.games.get(request.game())?;
    Ok(Saved { save: Box::new(Save::of(game)) })
}

pub fn load(context: &mut Context, request: Load) -> Result<Snapshot> {
    let json = request.save.get();
    if !json.starts_with('{') {
        return Err(bad_field("save", "save must be the object that the save command gave"));
    }
    (context.flush)();
    let game = Save::load(json).map_err(|error| error.in_field("save"))?;
    context.begin(request.game(), game)
}

pub fn import(context: &mut Context, request: Import) -> Result<Snapshot> {
    let bytes = request.encoding.unwrap_or_default().0.decode(&request.data)?;
    let rules = Rules::default().with_win_by_flags(request.win_by_flags.unwrap_or(false));
    (context.flush)();
    let game = formats::read(&bytes, request.format.map(|word| word.0), rules)
        .and_then(|content| content.into_game(rules));
    context.begin(request.game(), game.map_err(|fault| Error::from(fault).in_field("data"))?)
}

pub fn export(context: &mut Context, request: Export) -> Result<Exported> {
    context.games.update(request.game(), |game| {
        let data = match request.format.0.layout_format() {
            Some(format) => export_layout(game, format)?,
            None => formats::write_position(game.tiles(), game.mines()),
        };
        Ok(Exported { data })
    })
}

fn export_layout(game: &mut Game, format: LayoutFormat) -> Result<String> {
    let data = formats::write_layout(game.layout().ok_or_else(not_dealt)?, game.start(), format)?;
    game.assist();
    Ok(data)
}
