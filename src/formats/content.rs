//! What a file holds.

use super::Format;
use super::error::{ErrorKind, FormatError, Result};
use super::position::{self, Shown};
use crate::board::{Cell, Grid, Layout, Position, Side, Size};
use crate::game::{Game, Move, Rules, Tile};
use crate::replay::{Header, Mode, Replay};
use crate::solver::{Impossible, Solver};

const NOT_NO_GUESS: &str = "The file says that the board needs no guess, but logic was not found \
                              to clear it from its first open, so it was read as an ordinary one.";

/// What [`read`](super::read()) found in a file: a game on known mines, or only a position.
#[derive(Clone, Debug)]
pub struct Content {
    format: Format,
    held: Held,
    replay: Option<Replay>,
    header: Option<Header>,
    /// [`Content::position`] returns this error if the file was read as a layout but may have been
    /// meant as a position.
    position_error: Option<FormatError>,
    notes: Vec<String>,
    games: usize,
    picture: Option<Picture>,
    cut: Vec<Side>,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"), schemars(rename = "FileKind"))]
#[non_exhaustive]
pub enum Kind {
    /// What a player sees, to analyse.
    Position,
    /// A board to play: its mines, and perhaps its first open.
    Layout,
    /// A replay or a save of a game that is not over.
    Game,
    /// A replay or a save of a game that is won or lost.
    Finished,
}

#[derive(Clone, Debug)]
enum Held {
    Game(Box<Game>),
    /// The rules apply if the position is turned into a game.
    Position(Shown, Rules),
}

impl Content {
    /// Returns the format that the file was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Returns whether it is a position, a layout or a game.
    pub fn kind(&self) -> Kind {
        match &self.held {
            Held::Position(..) => Kind::Position,
            Held::Game(_) if self.replay.is_none() && self.format != Format::Save => Kind::Layout,
            Held::Game(game) if game.is_over() => Kind::Finished,
            Held::Game(_) => Kind::Game,
        }
    }

    /// Returns a sentence for each line that the reader skipped and each choice that it made. They
    /// are safe to print. A clean file has none.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Returns how many games the file holds. [`with_index`](super::ReadOptions::with_index)
    /// chooses one.
    pub fn games(&self) -> usize {
        self.games
    }

    /// Returns the names, mode and date that the file gives, if its format has any.
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// Returns where the board is and how far its reading can be trusted, if the file was a
    /// picture.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// Returns the sides beyond which its position may go on.
    pub fn cut(&self) -> &[Side] {
        &self.cut
    }

    /// Returns the recording, if the file was a replay.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// Returns what the player sees after the file's last move. A game that is over has no
    /// position.
    pub fn position(&self) -> Result<Position> {
        if let Held::Game(game) = &self.held
            && game.is_over()
        {
            return Err(FormatError::new("this game is over").of_kind(ErrorKind::GameOver));
        }
        let mines = if self.cut.is_empty() { self.total()? } else { self.mines().unwrap_or(0) };
        let position = Position::new(self.tiles().map(Tile::count), mines).with_cut(&self.cut);
        self.position_error.clone().map_or(Ok(position), Err)
    }

    /// Returns the game, with the file's moves made. A position gives a new game if it fixes every
    /// mine.
    pub fn into_game(self) -> Result<Game> {
        match self.held {
            Held::Game(game) => Ok(*game),
            Held::Position(..) if !self.cut.is_empty() => Err(FormatError::new(
                "this is only part of a board: it can be analysed, but not played or turned into \
                 a layout",
            )),
            Held::Position(shown, rules) => Ok(Game::from_layout(shown.into_layout()?, rules)),
        }
    }

    fn new(format: Format, held: Held) -> Self {
        Self {
            format,
            held,
            replay: None,
            header: None,
            position_error: None,
            notes: Vec::new(),
            games: 1,
            picture: None,
            cut: Vec::new(),
        }
    }

    pub(super) fn of_game(format: Format, game: Game) -> Self {
        Self { header: Header::of(&game), ..Self::new(format, Held::Game(Box::new(game))) }
    }

    pub(super) fn of_layout(
        format: Format,
        layout: Layout,
        start: Option<Cell>,
        rules: Rules,
    ) -> Self {
        let mut game = Game::from_layout(layout, rules);
        if let Some(start) = start {
            game.play(Move::open(start)).expect("any cell of a fresh layout opens");
        }
        Self::of_game(format, game)
    }

    pub(super) fn of_position(format: Format, shown: Shown, rules: Rules) -> Self {
        Self::new(format, Held::Position(shown, rules))
    }

    pub(super) fn of_replay(format: Format, replay: Replay, rules: Rules) -> Result<Self> {
        let (game, mut notes) = (replay.play(rules)?, replay.notes.clone());
        if !game.is_over() {
            notes.push("The replay stops before the game is won or lost.".into());
        }
        if replay.header.mode.as_ref().is_some_and(Mode::is_no_guess) && !game.no_guess() {
            notes.push(NOT_NO_GUESS.into());
        }
        Ok(Self { replay: Some(replay), notes, ..Self::of_game(format, game) })
    }

    pub(super) fn of_picture(shown: Shown, picture: Picture, rules: Rules) -> Self {
        let content = Self::of_position(Format::Image, shown, rules).cut_at(picture.cut.clone());
        Self { picture: Some(picture), ..content }
    }

    pub(super) fn cut_at(self, cut: Vec<Side>) -> Self {
        Self { cut, ..self }
    }

    pub(super) fn with_header(self, header: Header) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Marks the game as no-guess, as its file claims. If the claim cannot be confirmed, it adds a
    /// note instead.
    pub(super) fn into_no_guess(mut self) -> Self {
        let Held::Game(game) = &mut self.held else { return self };
        let is_confirmed = game.start().is_some_and(|start| game.promise_no_guess(start).is_ok());
        self.with_notes((!is_confirmed).then(|| NOT_NO_GUESS.into()))
    }

    /// Returns whether each count has enough covered cells around it.
    pub(super) fn counts_have_room(&self) -> bool {
        let (size, tiles) = (self.size(), self.tiles());
        size.cells().all(|cell| {
            let covered = size.neighbours(cell).filter(|&near| tiles[near].count().is_none());
            tiles[cell].count().is_none_or(|count| usize::from(count) <= covered.count())
        })
    }

    /// Returns whether some layout fits the position. If the total is unknown, any number of mines
    /// will do.
    pub(super) fn has_layout(&self) -> bool {
        let position = Position::new(self.tiles().map(Tile::count), self.mines().unwrap_or(0));
        match Solver::new().analyze(&position) {
            Err(Impossible::Total { .. }) => self.mines().is_none(),
            analysis => analysis.is_ok(),
        }
    }

    pub(super) fn with_position_error(self, position_error: FormatError) -> Self {
        Self { position_error: Some(position_error), ..self }
    }

    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub(super) fn with_game_count(self, games: usize) -> Self {
        Self { games, ..self }
    }

    pub(super) fn check_mines(&self, given: Option<usize>) -> Result<()> {
        given.zip(self.mines()).map_or(Ok(()), |(given, found)| position::check_total(given, found))
    }

    /// Returns what the player sees, marks included, as the protocol's rows of `#`, `F`, `?` and
    /// counts.
    pub(crate) fn board(&self) -> Vec<String> {
        position::draw(self.tiles())
    }

    pub(crate) fn size(&self) -> Size {
        self.tiles().size()
    }

    /// Returns the total of mines, if it is known.
    pub(crate) fn mines(&self) -> Option<usize> {
        self.total().ok()
    }

    /// Returns the total of mines, or an error that asks the user for it.
    pub(crate) fn total(&self) -> Result<usize> {
        match &self.held {
            Held::Game(game) => Ok(game.mines()),
            Held::Position(shown, _) => shown.mines.clone(),
        }
    }

    pub(super) fn game(&self) -> Option<&Game> {
        match &self.held {
            Held::Game(game) => Some(game),
            Held::Position(..) => None,
        }
    }

    pub(super) fn tiles(&self) -> &Grid<Tile> {
        match &self.held {
            Held::Game(game) => game.tiles(),
            Held::Position(shown, _) => &shown.tiles,
        }
    }
}

// Pictures

/// Where a picture's board is, and how far its reading can be trusted.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Picture {
    /// Where the cells are in a picture.
    pub grid: PixelGrid,
    /// The cells of a picture that the reader is not sure of. They are read as covered.
    pub doubtful: Vec<Cell>,
    /// The sides at which the board may go on beyond a picture.
    pub cut: Vec<Side>,
    /// The cell that lost the game in a picture, if one is marked.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "Cell"))]
    pub exploded: Option<Cell>,
}

/// A board's place in a picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct PixelGrid {
    /// The left edge of the first column.
    pub x: f64,
    /// The top edge of the first row.
    pub y: f64,
    /// The distance from one column to the next.
    pub cell_width: f64,
    /// The distance from one row to the next.
    pub cell_height: f64,
}
