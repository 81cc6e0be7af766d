//! The commands that keep and exchange games: `save`, `load`, `import` and `export`.

use super::Context;
use crate::formats::{self, LayoutFormat};
use crate::game::Game;
use crate::protocol::error::{Code, Error, Result, bad_field};
use crate::protocol::reply::{Exported, Saved, Snapshot};
use crate::protocol::request::{Export, Import, Load, OnGame};
use crate::protocol::save::Save;

pub fn save(context: &mut Context, request: OnGame) -> Result<Saved> {
    let game = context.games.get(request.game())?;
    Ok(Saved { save: Box::new(Save::of(game, context.time.now())) })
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
    let bytes = request.encoding.unwrap_or_default().decode(&request.data)?;
    let win_by_flags = request.win_by_flags.unwrap_or(false);
    (context.flush)();
    let game = formats::read(&bytes, request.format.map(Into::into), win_by_flags)
        .and_then(|content| content.into_game(win_by_flags, context.time.now()));
    context.begin(request.game(), game.map_err(|fault| Error::from(fault).in_field("data"))?)
}

pub fn export(context: &mut Context, request: Export) -> Result<Exported> {
    context.games.update(request.game(), |game| {
        let data = match request.format.layout_format() {
            Some(format) => export_layout(game, format)?,
            None => formats::write_position(game.tiles(), game.mines()),
        };
        Ok(Exported { data })
    })
}

fn export_layout(game: &mut Game, format: LayoutFormat) -> Result<String> {
    let undealt =
        || Code::NotDealt.because("the mines are laid at the first open: open a cell first");
    let data = formats::write_layout(game.layout().ok_or_else(undealt)?, game.start(), format)?;
    game.assist();
    Ok(data)
}
