//! `new`: from its fields to a game.

use super::Context;
use crate::board::{Layout, Size};
use crate::deal::{Preset, Recipe};
use crate::game::{Game, Source};
use crate::protocol::error::{Error, Result, bad_field, exclude};
use crate::protocol::reply::Snapshot;
use crate::protocol::request::New;

pub fn new(context: &mut Context, request: New) -> Result<Snapshot> {
    let win_by_flags = request.win_by_flags.unwrap_or(false);
    let game = match &request.layout {
        Some(rows) => Game::from_layout(layout(&request, &rows.0)?, win_by_flags),
        None => {
            let rule = request.first_click.map(Into::into);
            let recipe = Recipe::new(board(&request)?, rule, request.no_guess.unwrap_or(false))?;
            let (seed, source): (_, fn(_) -> _) = match request.seed {
                Some(seed) => (seed.0, Source::Seed),
                None => ((context.draw_seed)(), Source::Random),
            };
            Game::from_recipe(recipe.with_seed(seed), source, win_by_flags)
        }
    };
    context.begin(request.game(), game)
}

fn layout(request: &New, rows: &[String]) -> Result<Layout> {
    let dealing = [
        ("preset", request.preset.is_some()),
        ("seed", request.seed.is_some()),
        ("first_click", request.first_click.is_some()),
        ("no_guess", request.no_guess.is_some()),
    ];
    exclude("layout", &custom_fields(request))?;
    exclude("layout", &dealing)?;
    Layout::from_rows(rows).map_err(|error| Error::from(error).in_field("layout"))
}

fn board(request: &New) -> Result<(Size, usize)> {
    let fields = custom_fields(request);
    if let Some(preset) = request.preset {
        return exclude("preset", &fields).map(|()| Preset::from(preset).board());
    }
    match (request.rows, request.cols, request.mines) {
        (None, None, None) => Ok(Preset::Beginner.board()),
        (Some(rows), Some(cols), Some(mines)) => Ok((rows.by(cols), mines.0 as usize)),
        _ => {
            let missing = fields.iter().find(|(_, given)| !given).map_or("", |(name, _)| name);
            Err(bad_field(
                missing,
                format!("{missing} is missing: give all of rows, cols and mines"),
            ))
        }
    }
}

fn custom_fields(request: &New) -> [(&'static str, bool); 3] {
    let New { rows, cols, mines, .. } = request;
    [("rows", rows.is_some()), ("cols", cols.is_some()), ("mines", mines.is_some())]
}
