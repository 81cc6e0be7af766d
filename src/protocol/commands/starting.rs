//! The commands that begin a game: `new` and `copy`.

use super::Context;
use crate::board::{Layout, Size};
use crate::deal::{Dealing, Preset, Recipe};
use crate::game::{Game, Rules};
use crate::protocol::error::{Error, Result, bad_field, exclude};
use crate::protocol::messages::replies::Snapshot;
use crate::protocol::messages::requests::{CopyGame, New};

pub fn new(context: &mut Context, request: New) -> Result<Snapshot> {
    let rules = Rules::default().with_win_by_flags(request.win_by_flags.unwrap_or(false));
    let game = match (&request.layout, request.seed) {
        (Some(rows), _) => Game::from_layout(layout(&request, &rows.0)?, rules),
        (None, Some(seed)) => Game::new(recipe(&request)?.with_seed(seed.0), rules),
        (None, None) => Game::random(recipe(&request)?.with_seed((context.draw_seed)()), rules),
    };
    context.begin(request.game(), game)
}

pub fn copy(context: &mut Context, request: CopyGame) -> Result<Snapshot> {
    let original = context.games.get(request.game())?;
    let copy = match request.at {
        None => original.clone(),
        Some(at) => original.after(at.0.try_into().unwrap_or(usize::MAX)).ok_or_else(|| {
            let moves = original.history().len();
            bad_field("at", format!("at must be from 0 to {moves}, the length of the history"))
        })?,
    };
    let snapshot = context.begin(&request.to.0, copy.into_assisted())?;
    context.note_help(request.game()).map(|()| snapshot)
}

fn recipe(request: &New) -> Result<Recipe> {
    let (size, mines) = board(request)?;
    let first_click = request.first_click.map(|rule| rule.0);
    let dealing = Dealing::from_options(first_click, request.no_guess.unwrap_or(false))?;
    Ok(Recipe::new(size, mines, dealing)?)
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
        return exclude("preset", &fields).map(|()| preset.0.board());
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
