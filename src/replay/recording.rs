//! Making a replay of a game, with a click in the middle of a cell for each move.

use super::mouse::next_mark;
use super::{Header, Input, Replay, TooManyMoves};
use crate::board::Cell;
use crate::game::{Action, Game, Mark, Move, Rules, Status, Tile};

impl Replay {
    /// A replay of a game's moves at their times, once its mines are dealt.
    ///
    /// It has the same outcome under the classic rules: after a win by flags, it opens the cells
    /// that are left.
    pub fn of(game: &Game) -> Option<Self> {
        let is_question = |action| action == Action::Mark(Mark::Question);
        Self::record(game, game.history().iter().any(|played| is_question(played.mv().action)))
    }

    /// `simpler`, if it makes the same moves as this replay. Otherwise just those moves, with the
    /// names and the question marks of `simpler`.
    pub(crate) fn simplified(&self, simpler: Self) -> Result<Self, TooManyMoves> {
        let game = self.play(Rules::default())?;
        if simpler.play(Rules::default())?.history() == game.history() {
            return Ok(simpler);
        }
        let moves = Self::record(&game, simpler.header.question_marks);
        let moves = moves.expect("a replay's game has its mines");
        let Header { cell_size, left_click_chords, .. } = moves.header;
        Ok(Self { header: Header { cell_size, left_click_chords, ..simpler.header }, ..moves })
    }

    /// Without `question_marks`, a cell that has one is left with no mark.
    fn record(game: &Game, question_marks: bool) -> Option<Self> {
        let layout = game.layout()?.clone();
        let header = Header { question_marks, ..Header::named(b"", b"minewire") };
        let mut recorder = Recorder {
            game: Game::from_layout(layout.clone(), Rules::default()),
            replay: Self { header, layout, events: Vec::new() },
            at_ms: 0,
        };
        for played in game.history() {
            recorder.at_ms = played.at_ms() as i64;
            recorder.record(played.mv());
        }
        if game.status() == Status::Won {
            recorder.open_safe_cells();
        }
        Some(recorder.replay)
    }
}

struct Recorder {
    replay: Replay,
    /// The game that the events so far play.
    game: Game,
    at_ms: i64,
}

impl Recorder {
    fn record(&mut self, mv: Move) {
        match mv.action {
            Action::Open => self.click(mv, [Input::LeftDown, Input::LeftUp]),
            Action::Chord => self.click(mv, [Input::MiddleDown, Input::MiddleUp]),
            Action::Mark(Mark::Question) if !self.replay.header.question_marks => {
                self.mark(mv.cell, Mark::None);
            }
            Action::Mark(mark) => self.mark(mv.cell, mark),
        }
    }

    fn mark(&mut self, cell: Cell, wanted: Mark) {
        while let Some(Tile::Covered(mark)) = self.game.tile(cell)
            && mark != wanted
        {
            let next = next_mark(mark, self.replay.header.question_marks);
            self.click(Move::mark(cell, next), [Input::RightDown, Input::RightUp]);
        }
    }

    fn open_safe_cells(&mut self) {
        for cell in self.game.size().cells() {
            if self.game.tiles()[cell].can_open() && !self.replay.layout.is_mine(cell) {
                self.record(Move::open(cell));
            }
        }
    }

    fn click(&mut self, mv: Move, inputs: [Input; 2]) {
        self.game.play(mv).expect("a game's history can be played again");
        let events = inputs.map(|input| self.replay.header.event_on(mv.cell, input, self.at_ms));
        self.replay.events.extend(events);
    }
}
