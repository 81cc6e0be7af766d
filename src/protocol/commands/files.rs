//! The commands that keep and exchange games: `save`, `load`, `import` and `export`.

use super::Context;
use crate::formats::save::Save;
use crate::formats::{self, Format};
use crate::game::Rules;
use crate::protocol::error::{Error, Result, bad_field};
use crate::protocol::messages::file_payload::{
    Export, Exported, FileFields, Import, Load, Saved, in_data,
};
use crate::protocol::messages::replies::Snapshot;
use crate::protocol::messages::requests::OnGame;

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
    let game = Save::load(json).map_err(|error| Error::from(error).in_field("save"))?;
    context.begin(request.game(), game)
}

pub fn import(context: &mut Context, request: Import) -> Result<Snapshot> {
    let Import { ref data, encoding, format, mines, win_by_flags, .. } = request;
    let rules = Rules::default().with_win_by_flags(win_by_flags.unwrap_or(false));
    (context.flush)();
    let content = FileFields { data, encoding, format, mines }.read(rules)?;
    context.begin(request.game(), content.into_game().map_err(in_data)?)
}

pub fn export(context: &mut Context, request: Export) -> Result<Exported> {
    let format = Format::from(request.format.0);
    let bytes = formats::write(context.games.get(request.game())?, format)?;
    if !format.is_position() {
        context.note_help(request.game())?;
    }
    Ok(Exported::new(bytes, format))
}
