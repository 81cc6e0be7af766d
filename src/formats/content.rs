//! What a file holds.

use super::error::{ErrorKind, FormatError, Result};
use super::position::Shown;
use super::{Format, evf, mine, position, rawvf, write};
use crate::board::{Cell, Grid, Layout, Position, Size};
use crate::game::{Game, Move, Rules, Tile};
use crate::replay::Replay;

/// What [`read`](super::read) found in a file: a game on known mines, or only a position.
#[derive(Clone, Debug)]
pub struct Content {
    format: Format,
    held: Held,
    replay: Option<Replay>,
    /// Why it cannot be taken as a position, if it reads as a layout but may have been meant as one.
    doubt: Option<FormatError>,
}

#[derive(Clone, Debug)]
enum Held {
    Game(Box<Game>),
    /// With the rules for a game on it.
    Position(Shown, Rules),
}

impl Content {
    /// The format that the file was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The recording, if the file was a replay.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// What the player sees after the file's last move. A game that is over has no position.
    pub fn position(&self) -> Result<Position> {
        if let Held::Game(game) = &self.held
            && game.is_over()
        {
            return Err(FormatError::new("this game is over").of_kind(ErrorKind::GameOver));
        }
        let position = Position::new(self.tiles().map(Tile::count), self.mines());
        self.doubt.clone().map_or(Ok(position), Err)
    }

    /// The game, with the file's moves made. A position gives a new game if it fixes every mine.
    pub fn into_game(self) -> Result<Game> {
        match self.held {
            Held::Game(game) => Ok(*game),
            Held::Position(shown, rules) => Ok(Game::from_layout(shown.layout()?, rules)),
        }
    }

    /// Like [`write`](super::write), but it keeps what a game does not hold: a position whose mines
    /// are unknown, and a replay's names, pointer and wasted clicks.
    pub fn convert(&self, format: Format) -> Result<Vec<u8>> {
        match (format, &self.replay, &self.held) {
            (Format::Mine, ..) => Ok(mine::write(self.tiles(), self.mines()).into()),
            (Format::Position, ..) => Ok(position::write(self.tiles()).into()),
            (Format::Rawvf, Some(replay), _) => rawvf::write(replay).map(Vec::from),
            (Format::Evf, Some(replay), _) => evf::write(replay),
            (_, _, Held::Game(game)) => write(game, format),
            (_, _, Held::Position(..)) => write(&self.clone().into_game()?, format),
        }
    }

    pub(super) fn of_game(format: Format, game: Game) -> Self {
        Self { format, held: Held::Game(Box::new(game)), replay: None, doubt: None }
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
        Self { format, held: Held::Position(shown, rules), replay: None, doubt: None }
    }

    pub(super) fn of_replay(format: Format, replay: Replay, rules: Rules) -> Result<Self> {
        let game = replay.play(rules)?;
        Ok(Self { replay: Some(replay), ..Self::of_game(format, game) })
    }

    pub(super) fn doubted(self, doubt: FormatError) -> Self {
        Self { doubt: Some(doubt), ..self }
    }

    pub(super) fn check_mines(&self, given: Option<usize>) -> Result<()> {
        given.map_or(Ok(()), |given| position::check_total(given, self.mines()))
    }

    /// What the player sees, marks included, as the protocol's rows of `#`, `F`, `?` and counts.
    pub(crate) fn board(&self) -> Vec<String> {
        position::draw(self.tiles())
    }

    pub(crate) fn size(&self) -> Size {
        self.tiles().size()
    }

    pub(crate) fn mines(&self) -> usize {
        match &self.held {
            Held::Game(game) => game.mines(),
            Held::Position(shown, _) => shown.mines,
        }
    }

    fn tiles(&self) -> &Grid<Tile> {
        match &self.held {
            Held::Game(game) => game.tiles(),
            Held::Position(shown, _) => &shown.tiles,
        }
    }
}
