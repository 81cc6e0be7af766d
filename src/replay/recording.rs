//! This module makes a replay from a game, and simplifies a replay for a format that holds less.

use super::playback::{Click, Playback, next_mark};
use super::{Event, Header, Input, Mode, Replay, TooManyMoves, packed};
use crate::board::Cell;
use crate::game::{Action, Clicks, Game, Mark, Move, Rules, Status, Tile};

/// At most this many wasted clicks of one kind are written, since a save can claim any number.
const MAX_WASTED: u32 = 100_000;

/// Where the pointer was at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct MousePoint {
    /// The game's clock.
    pub at_ms: u64,
    /// Cells from the board's left edge, so that 0.5 is the middle of the first column.
    pub x: f64,
    /// Cells from the board's top edge.
    pub y: f64,
}

/// Returns the pointer's path over the board from the first open on, if the game was imported from
/// a replay. It ends where the game's moves stop being the replay's.
pub fn mouse_path(game: &Game) -> Option<Vec<MousePoint>> {
    let replay = Replay::kept_by(game)?;
    let playback = replay.playback(Rules::default()).ok()?;
    let recorded = playback.game.history();
    let shared = recorded.iter().zip(game.history()).take_while(|(a, b)| a == b);
    let end_ms = match shared.clone().count() == recorded.len() {
        true => u64::MAX,
        false => shared.last().map_or(0, |(played, _)| played.at_ms()),
    };
    let in_cells =
        |px| (100.0 * f64::from(px) / f64::from(replay.header.cell_size)).floor() / 100.0;
    let mut path = Vec::<MousePoint>::new();
    for event in replay.events.iter().filter(|event| replay.cell_under(event).is_some()) {
        let Ok(at_ms) = u64::try_from(event.at_ms - playback.start_ms) else { continue };
        let at_ms = at_ms.max(path.last().map_or(0, |last| last.at_ms));
        path.push(MousePoint { at_ms, x: in_cells(event.x), y: in_cells(event.y) });
    }
    path.retain(|point| point.at_ms <= end_ms);
    path.dedup();
    Some(path)
}

impl Header {
    /// Returns the header of the replay that a game was imported from. A save keeps it, a restart
    /// does not.
    pub fn of(game: &Game) -> Option<Self> {
        packed::unpack_header(&mut game.recording()?)
    }
}

impl Replay {
    /// Makes a replay of a game, once its mines are dealt: the one that it was imported from, or
    /// else one with a click in the middle of a cell for each move.
    ///
    /// It has the same outcome under the classic rules: after a win by flags, it opens the cells
    /// that are left.
    pub fn of(game: &Game) -> Option<Self> {
        let is_whole = |kept: &Self| {
            kept.playback(Rules::default()).is_ok_and(|playback| is_same(&playback.game, game))
        };
        let mut replay = Self::kept_by(game).filter(is_whole).or_else(|| Self::record(game))?;
        if replay.header.mode.as_ref().is_none_or(Mode::is_classic) {
            replay.header.mode = Mode::of(game).or(replay.header.mode);
        }
        Some(replay)
    }

    fn kept_by(game: &Game) -> Option<Self> {
        let mut bytes = game.recording()?;
        let header = packed::unpack_header(&mut bytes)?;
        Some(Self::new(header, game.layout()?.clone(), packed::unpack_events(bytes)?))
    }

    fn record(game: &Game) -> Option<Self> {
        let layout = game.layout()?.clone();
        let is_question = |action| action == Action::Mark(Mark::Question);
        let header = Header {
            question_marks: game.history().iter().any(|played| is_question(played.mv().action)),
            cell_size: Header::CELL_SIZE,
            left_click_chords: false,
            ..Header::of(game).unwrap_or_else(|| Header::named(b"", Header::MINEWIRE.as_bytes()))
        };
        let mut recorder = Recorder {
            game: Game::from_layout(layout.clone(), Rules::default()),
            replay: Self::new(header, layout, Vec::new()),
            at_ms: 0,
        };
        // A game knows only the number of its wasted clicks, so they come together at its end.
        let (moves, ending) =
            game.history().split_at(game.history().len() - usize::from(game.is_over()));
        moves.iter().for_each(|played| recorder.record(played.mv(), played.at_ms()));
        recorder.waste(game.wasted_clicks());
        ending.iter().for_each(|played| recorder.record(played.mv(), played.at_ms()));
        if game.status() == Status::Won {
            recorder.open_safe_cells();
        }
        Some(recorder.replay)
    }

    /// Rescales the replay to cells of the standard size.
    pub(crate) fn with_usual_cells(mut self) -> Self {
        let (from, to) = (i64::from(self.header.cell_size), i64::from(Header::CELL_SIZE));
        let scale = |pixels: i32| {
            (i64::from(pixels) * to).div_euclid(from).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        self.events
            .iter_mut()
            .for_each(|event| (event.x, event.y) = (scale(event.x), scale(event.y)));
        self.header.cell_size = Header::CELL_SIZE;
        self
    }

    /// Returns `simpler` if it plays the same game as this replay. Otherwise it keeps this replay's
    /// pointer path, rewrites each click as the press and release of one button, and drops question
    /// marks.
    pub(crate) fn simplified(&self, simpler: Self) -> Result<Self, TooManyMoves> {
        let mut events = Vec::new();
        let playback = self.watch(Rules::default(), |&event, tile, click| {
            let has_flag = tile.is_some_and(Tile::has_flag);
            let (inputs, event): (&[_], _) = match click {
                None if event.input == Input::Move => (&[Input::Move], event),
                None => (&[], event),
                // A click that moves no flag still counts, so it is made beside the board.
                Some(Click::Move(Action::Mark(mark))) if has_flag == (mark == Mark::Flag) => {
                    (&RIGHT_CLICK, Event { x: -1, y: -1, ..event })
                }
                Some(Click::Move(action)) => (buttons(action), event),
                Some(Click::IdleRight) => (&RIGHT_CLICK, event),
            };
            events.extend(inputs.iter().map(|&input| Event { input, ..event }));
        })?;
        if is_same(&simpler.playback(Rules::default())?.game, &playback.game) {
            return Ok(simpler);
        }
        let header = Header { question_marks: false, left_click_chords: false, ..simpler.header };
        Self::new(header, simpler.layout, events).with_right_clicks_of(&playback)
    }

    /// Without question marks, some right clicks before the first open are forgotten. This makes
    /// them again just after that open, beside the board, so that they still count.
    fn with_right_clicks_of(mut self, original: &Playback) -> Result<Self, TooManyMoves> {
        let count = |playback: &Playback| playback.game.stats().map_or(0, |stats| stats.right);
        let forgotten = count(original).saturating_sub(count(&self.playback(Rules::default())?));
        let opens =
            |event: &Event| event.input == Input::LeftUp && event.at_ms == original.start_ms;
        if let Some(open) = self.events.iter().position(opens) {
            let beside = Event { x: -1, y: -1, ..self.events[open] };
            let inputs = (0..forgotten).flat_map(|_| RIGHT_CLICK);
            self.events.splice(open + 1..open + 1, inputs.map(|input| Event { input, ..beside }));
        }
        Ok(self)
    }
}

fn is_same(a: &Game, b: &Game) -> bool {
    (a.history(), a.wasted_clicks(), a.status()) == (b.history(), b.wasted_clicks(), b.status())
}

const RIGHT_CLICK: [Input; 2] = [Input::RightDown, Input::RightUp];

fn buttons(action: Action) -> &'static [Input; 2] {
    match action {
        Action::Open => &[Input::LeftDown, Input::LeftUp],
        Action::Chord => &[Input::MiddleDown, Input::MiddleUp],
        Action::Mark(_) => &RIGHT_CLICK,
    }
}

struct Recorder {
    replay: Replay,
    /// The game that the events so far play.
    game: Game,
    at_ms: u64,
}

impl Recorder {
    fn record(&mut self, mv: Move, at_ms: u64) {
        self.at_ms = at_ms;
        let Action::Mark(wanted) = mv.action else { return self.play(mv) };
        while let Some(Tile::Covered(mark)) = self.game.tile(mv.cell)
            && mark != wanted
        {
            self.play(Move::mark(mv.cell, next_mark(mark, self.replay.header.question_marks)));
        }
    }

    /// Adds clicks that the rules refuse: opens and marks on an open cell, and chords on a covered
    /// one.
    fn waste(&mut self, Clicks { left, right, double }: Clicks) {
        let open = self.game.start();
        let covered = self.game.tiles().cells_where(|tile| tile.count().is_none()).next();
        let kinds = [
            (Action::Open, open, left),
            (Action::Mark(Mark::None), open, right),
            (Action::Chord, covered, double),
        ];
        for (action, cell, count) in kinds {
            let cells = cell.into_iter().cycle().take(count.min(MAX_WASTED) as usize);
            cells.for_each(|cell| self.click(action, cell));
        }
    }

    fn open_safe_cells(&mut self) {
        for cell in self.game.size().cells() {
            if self.game.tiles()[cell].can_open() && !self.replay.layout.is_mine(cell) {
                self.play(Move::open(cell));
            }
        }
    }

    fn play(&mut self, mv: Move) {
        self.game.play(mv).expect("a game's history can be played again");
        self.click(mv.action, mv.cell);
    }

    fn click(&mut self, action: Action, cell: Cell) {
        let event = |input| self.replay.header.event_on(cell, input, self.at_ms as i64);
        let events = buttons(action).map(event);
        self.replay.events.extend(events);
    }
}
