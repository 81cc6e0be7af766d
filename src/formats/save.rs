//! Saved games. Every later release must load what this one writes: add formats, never change one.

use std::fmt::Display;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD as BASE64;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use sha1::{Digest, Sha1};

use super::error::{FormatError, Result};
use super::text::excerpt;
use crate::board::{Layout, MAX_SIDE, Size};
use crate::deal::{Dealing, FirstClick, Level, MAX_SEED, Recipe};
use crate::game::{
    Action, Clicks, Game, Guesses, MAX_ELAPSED, MAX_MOVES, Mark, Millis, Move, NoGuessStart,
    Origin, Played, Rules, SavedGame, Source,
};
use crate::replay::is_packed;

const LATEST_FORMAT: usize = 2;

/// Large numbers are strings, which no JSON library rounds, and nothing is null.
///
/// Format 2 is format 1 with the optional fields. A game that needs none of them is written as
/// format 1, which older releases load too.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    format: JsonInteger,
    rows: JsonInteger,
    cols: JsonInteger,
    mines: JsonInteger,
    origin: Origin,
    /// The seed is empty if the origin is `layout`.
    seed: String,
    first_click: FirstClick,
    no_guess: bool,
    /// Where a no-guess layout opens, as a place in row order; otherwise empty.
    start: String,
    win_by_flags: bool,
    assisted: bool,
    elapsed_ms: String,
    /// The mines' bitmap in base64; empty until they are dealt.
    layout: String,
    /// The packed history in base64.
    moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    difficulty: Option<Level>,
    /// This field is omitted when it is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    min_rounds: Option<JsonInteger>,
    /// This field is omitted when it is `chance`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    guesses: Option<Guesses>,
    /// The left, right and double clicks that made no move, with commas between them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wasted: Option<String>,
    /// The packed replay that the game was imported from, in base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recording: Option<String>,
    /// The checksum catches damage that would give a valid game, but not the one that was saved.
    checksum: String,
}

pub fn write(game: &Game) -> String {
    serde_json::to_string(&Save::of(game)).expect("a save is plain data") + "\n"
}

impl Save {
    pub fn of(game: &Game) -> Self {
        let (size, source) = (game.size(), game.source());
        let min_rounds = game.recipe().map_or(1, Recipe::min_rounds);
        let wasted @ Clicks { left, right, double } = game.wasted_clicks();
        let save = Self {
            format: JsonInteger::of(1),
            rows: JsonInteger::of(size.rows()),
            cols: JsonInteger::of(size.cols()),
            mines: JsonInteger::of(game.mines()),
            origin: source.origin(),
            seed: source.recipe().map(|recipe| recipe.seed().to_string()).unwrap_or_default(),
            first_click: source.first_click(),
            no_guess: source.no_guess(),
            start: source
                .no_guess_start()
                .map(|cell| size.index(cell).to_string())
                .unwrap_or_default(),
            win_by_flags: game.rules().win_by_flags,
            assisted: game.is_assisted(),
            elapsed_ms: game.elapsed_ms().to_string(),
            layout: game.layout().map(|layout| BASE64.encode(layout.bitmap())).unwrap_or_default(),
            moves: BASE64.encode(pack_moves(game.history(), size)),
            difficulty: game.level(),
            min_rounds: (min_rounds > 1).then(|| JsonInteger::of(min_rounds as usize)),
            guesses: Some(game.rules().guesses).filter(|&rule| rule != Guesses::Chance),
            wasted: (wasted != Clicks::default()).then(|| format!("{left},{right},{double}")),
            recording: game.recording().map(|bytes| BASE64.encode(bytes)),
            checksum: String::new(),
        };
        Self {
            format: JsonInteger::of(save.format_needed()),
            checksum: save.compute_checksum(),
            ..save
        }
    }

    fn format_needed(&self) -> usize {
        if self.optional_parts().next().is_some() { 2 } else { 1 }
    }

    /// Returns each optional field that is present, as `name=value`.
    fn optional_parts(&self) -> impl Iterator<Item = String> {
        let parts = [
            ("difficulty", self.difficulty.map(name)),
            ("min_rounds", self.min_rounds.map(name)),
            ("guesses", self.guesses.map(name)),
            ("wasted", self.wasted.clone()),
            ("recording", self.recording.clone()),
        ];
        parts.into_iter().filter_map(|(field, value)| Some(format!("{field}={}", value?)))
    }

    fn compute_checksum(&self) -> String {
        let (origin, rule) = (name(self.origin), name(self.first_click));
        let parts: [&dyn Display; 13] = [
            &name(self.rows),
            &name(self.cols),
            &name(self.mines),
            &origin,
            &self.seed,
            &rule,
            &self.no_guess,
            &self.start,
            &self.win_by_flags,
            &self.assisted,
            &self.elapsed_ms,
            &self.layout,
            &self.moves,
        ];
        let parts = parts.iter().map(ToString::to_string).chain(self.optional_parts());
        hex::encode(&Sha1::digest(parts.collect::<Vec<_>>().join(" "))[..8])
    }
}

impl Save {
    /// Loads the game from a save's JSON text, with its clock paused.
    pub fn load(json: &str) -> Result<Game> {
        if !json.starts_with('{') {
            return Err(damaged("it is not a JSON object"));
        }
        let Version { format } = from_json(json).map_err(damaged)?;
        let format = match format.map(|format| format.get("format")).transpose().map_err(damaged)? {
            Some(format @ 1..=LATEST_FORMAT) => format,
            Some(format) if format > LATEST_FORMAT => return Err(newer(format)),
            _ => return Err(damaged("it has no known \"format\"")),
        };
        let save: Self = from_json(json).map_err(damaged)?;
        if format != save.format_needed() {
            return Err(damaged(format!("its fields are not those of format {format}")));
        }
        let game = Game::restore(save.parts()?).map_err(damaged)?;
        if save.checksum == save.compute_checksum() {
            Ok(game)
        } else {
            Err(damaged("its checksum does not match"))
        }
    }

    fn parts(&self) -> Result<SavedGame> {
        let (size, mines) = (self.size()?, self.mines.get("mines").map_err(damaged)?);
        let moves = unpack_moves(&decode("moves", &self.moves)?, size);
        Ok(SavedGame {
            source: self.source(size, mines)?,
            layout: (!self.layout.is_empty()).then(|| self.layout(size, mines)).transpose()?,
            rules: Rules::default()
                .with_win_by_flags(self.win_by_flags)
                .with_guesses(self.guesses.unwrap_or_default()),
            assisted: self.assisted,
            elapsed: number("elapsed_ms", &self.elapsed_ms, MAX_ELAPSED)?,
            wasted: self.wasted.as_deref().map_or(Ok(Clicks::default()), clicks)?,
            recording: self.recording.as_deref().map(recording).transpose()?.map(Into::into),
            moves: moves.map_err(|cause| damaged(format!("in moves, {cause}")))?,
        })
    }

    fn size(&self) -> Result<Size> {
        let side = |name, length: JsonInteger| match length.get(name).map_err(damaged)? {
            length @ ..=MAX_SIDE => Ok(length),
            _ => Err(damaged(format!("{name} is past the limit of {MAX_SIDE}"))),
        };
        let size = Size::new(side("rows", self.rows)?, side("cols", self.cols)?);
        size.ok_or_else(|| damaged("its board is empty"))
    }

    fn source(&self, size: Size, mines: usize) -> Result<Source> {
        Ok(match self.origin {
            Origin::Random => Source::Random(self.recipe(size, mines)?),
            Origin::Seed => Source::Seed(self.recipe(size, mines)?),
            Origin::Layout if self.no_guess => {
                let start =
                    size.nth(number("start", &self.start, size.area() as u64 - 1)? as usize);
                Source::Layout(start.map(|start| NoGuessStart { start, level: self.difficulty }))
            }
            Origin::Layout => Source::Layout(None),
        })
    }

    fn recipe(&self, size: Size, mines: usize) -> Result<Recipe> {
        let rounds = self.min_rounds.map_or(Ok(1), |rounds| rounds.get("min_rounds"));
        let rounds = u32::try_from(rounds.map_err(damaged)?).unwrap_or(u32::MAX);
        let recipe = Dealing::from_options(Some(self.first_click), self.no_guess)
            .and_then(|dealing| Recipe::new(size, mines, dealing))
            .and_then(|plain| {
                self.difficulty.map_or(Ok(plain), |at| plain.with_difficulty(at, rounds))
            });
        Ok(recipe.map_err(damaged)?.with_seed(number("seed", &self.seed, MAX_SEED)?))
    }

    fn layout(&self, size: Size, mines: usize) -> Result<Layout> {
        let layout = Layout::from_bitmap(size, &decode("layout", &self.layout)?);
        let layout = layout.filter(|layout| layout.mines() == mines);
        layout
            .ok_or_else(|| damaged("its layout does not have its rows, cols and mines"))?
            .playable()
            .map_err(damaged)
    }
}

#[derive(Deserialize)]
struct Version {
    format: Option<JsonInteger>,
}

/// Returns a word or a number as the save spells it.
fn name(word: impl Serialize) -> String {
    serde_json::to_string(&word).unwrap_or_default().replace('"', "")
}

fn clicks(text: &str) -> Result<Clicks> {
    let counts: Vec<_> = text.splitn(4, ',').map(str::parse).collect();
    match counts[..] {
        [Ok(left), Ok(right), Ok(double)] => Ok(Clicks { left, right, double }),
        _ => Err(damaged("wasted is not three counts of clicks")),
    }
}

fn recording(text: &str) -> Result<Vec<u8>> {
    let bytes = Some(decode("recording", text)?).filter(|bytes| is_packed(bytes));
    bytes.ok_or_else(|| damaged("recording is not a whole replay"))
}

fn decode(part: &str, text: &str) -> Result<Vec<u8>> {
    BASE64.decode(text).map_err(|_| damaged(format!("{part} is not base64")))
}

fn number(part: &str, text: &str, max: u64) -> Result<u64> {
    let number = text.parse().ok().filter(|&number| number <= max);
    number.ok_or_else(|| damaged(format!("{part} is not a number from 0 to {max}")))
}

/// Reads JSON, or says briefly what is wrong with it.
pub fn from_json<T: DeserializeOwned>(json: &str) -> std::result::Result<T, String> {
    serde_json::from_str(json).map_err(|error| excerpt(&error.to_string(), 120))
}

fn damaged(cause: impl Display) -> FormatError {
    FormatError::new(format!("the save is damaged: {cause}"))
}

fn newer(format: usize) -> FormatError {
    FormatError::new(format!(
        "the save has format {format}, but this release reads only up to {LATEST_FORMAT}: \
         upgrade minewire"
    ))
}

// The packed history

const ACTIONS: [Action; 5] = [
    Action::Open,
    Action::Chord,
    Action::Mark(Mark::None),
    Action::Mark(Mark::Flag),
    Action::Mark(Mark::Question),
];

/// Packs a history so that the longest one still fits in a request. Each move is two unsigned
/// LEB128 numbers: 8 times its cell's index plus its action, and the milliseconds since the move
/// before.
fn pack_moves(history: &[Played], size: Size) -> Vec<u8> {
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

fn unpack_moves(mut bytes: &[u8], size: Size) -> std::result::Result<Vec<(Move, Millis)>, String> {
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

// Integers, however a JSON library has written them

/// This integer runs from 0 to 2^53. It is written as `3`, and read from `3`, `3.0` or `3e0`.
///
/// Any other value is refused by [`JsonInteger::get`], which unlike serde can name the field.
#[derive(Clone, Copy, Serialize)]
pub struct JsonInteger(Option<u64>);

impl JsonInteger {
    fn of(number: usize) -> Self {
        Self(Some(number as u64))
    }

    pub fn get(self, field: &str) -> std::result::Result<usize, String> {
        let number = self.0.ok_or_else(|| format!("{field} must be an integer, 0 or more"))?;
        Ok(usize::try_from(number).unwrap_or(usize::MAX))
    }
}

impl<'de> Deserialize<'de> for JsonInteger {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let number = Box::<RawValue>::deserialize(deserializer)?.get().parse::<f64>().ok();
        let whole = number.filter(|n| n.fract() == 0.0 && (0.0..=2f64.powi(53)).contains(n));
        Ok(Self(whole.map(|number| number as u64)))
    }
}
