//! A replay's header holds its names, settings, mode and date.

use std::fmt;

use chrono::{DateTime, Datelike, NaiveDate};

use crate::deal::FirstClick;
use crate::game::{Game, Guesses, Rules};

/// A replay's metadata. The time, 3BV and outcome that a file claims are dropped, because playing
/// the events gives the true ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The player's name, or nothing. It is the file's own text, control characters included.
    pub player: String,
    /// The program that recorded the game, or nothing. It is the file's own text too.
    pub program: String,
    /// The side of a cell, in pixels.
    pub cell_size: u16,
    /// Whether a right click turns a flag into a question mark.
    pub question_marks: bool,
    /// Whether a left click on a count chords.
    pub left_click_chords: bool,
    /// The kind of game, if the file says.
    pub mode: Option<Mode>,
    /// When the game began, if the file says.
    pub played_at: Option<Date>,
    /// The player's name as the file has it, in an encoding that is unknown.
    pub(crate) player_bytes: Vec<u8>,
    /// The program's name as the file has it.
    pub(crate) program_bytes: Vec<u8>,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            player: String::new(),
            program: String::new(),
            cell_size: Self::CELL_SIZE,
            question_marks: false,
            left_click_chords: false,
            mode: None,
            played_at: None,
            player_bytes: Vec::new(),
            program_bytes: Vec::new(),
        }
    }
}

impl Header {
    /// The side of a cell in most programs, in pixels.
    pub(crate) const CELL_SIZE: u16 = 16;

    /// The program of a game that was played here.
    pub(crate) const MINEWIRE: &str = "minewire";

    /// Makes a default header with these names, without the spaces or zero bytes that pad them.
    pub(crate) fn named(player: &[u8], program: &[u8]) -> Self {
        let (player, program) = (unpadded(player), unpadded(program));
        Self {
            player: String::from_utf8_lossy(player).into(),
            program: String::from_utf8_lossy(program).into(),
            player_bytes: player.into(),
            program_bytes: program.into(),
            ..Self::default()
        }
    }
}

fn unpadded(name: &[u8]) -> &[u8] {
    let is_text = |byte: &u8| !matches!(byte, b' ' | 0);
    let ends = name.iter().position(is_text).zip(name.iter().rposition(is_text));
    ends.map_or(&[], |(first, last)| &name[first..=last])
}

/// The kind of game that a replay holds. Its text is Metasweeper's name for it, such as `upk`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// The classic game.
    Classic,
    /// The player had seen the board before.
    Upk,
    /// The player had help.
    Cheat,
    /// The classic game, with more mines than is usual.
    Density,
    /// The first open is a zero.
    Win7,
    /// Logic clears the board from its first open.
    ClassicNoGuess,
    /// Logic clears the board, and any guess loses.
    StrongNoGuess,
    /// A forced guess is safe, and a needless one loses.
    WeakNoGuess,
    /// A forced guess is safe, and a needless one takes its chance.
    QuasiNoGuess,
    /// Logic clears the board, and any guess is safe.
    StrongGuessable,
    /// Any guess is safe.
    WeakGuessable,
    /// A mode that minewire does not know, in the file's own text.
    Other(String),
}

/// The modes and their names, in the order of their codes in EVF and RMV.
const MODES: [(Mode, &str); 11] = [
    (Mode::Classic, "classic"),
    (Mode::Upk, "upk"),
    (Mode::Cheat, "cheat"),
    (Mode::Density, "density"),
    (Mode::Win7, "win7"),
    (Mode::ClassicNoGuess, "classic_no_guess"),
    (Mode::StrongNoGuess, "strong_no_guess"),
    (Mode::WeakNoGuess, "weak_no_guess"),
    (Mode::QuasiNoGuess, "quasi_no_guess"),
    (Mode::StrongGuessable, "strong_guessable"),
    (Mode::WeakGuessable, "weak_guessable"),
];

impl Mode {
    /// Returns a sentence on how the game differs from the classic one, if it does. It is safe to
    /// print.
    pub fn description(&self) -> Option<&'static str> {
        Some(match self {
            Self::Classic | Self::Density => return None,
            Self::Upk => "The player had seen the board before.",
            Self::Cheat => "The player had help from the program.",
            Self::Win7 => "The first open was sure to be a zero.",
            Self::ClassicNoGuess => "The board was dealt to need no guess.",
            Self::StrongNoGuess => "The board was dealt to need no guess, and any guess lost.",
            Self::WeakNoGuess => "A forced guess was safe, and a needless one lost.",
            Self::QuasiNoGuess => "A forced guess was safe.",
            Self::StrongGuessable => {
                "The board was dealt to need no guess, and any guess was safe."
            }
            Self::WeakGuessable => "Any guess was safe.",
            Self::Other(_) => "The mode is not known, and the game was read by the classic rules.",
        })
    }

    /// Returns the mode that stands for a game's rules, unless they are the classic ones.
    pub(super) fn of(game: &Game) -> Option<Self> {
        Some(match (game.rules().guesses, game.no_guess()) {
            // No guess is forced on a no-guess board, so there `fair` changes nothing.
            (Guesses::Chance | Guesses::Fair, true) => Self::ClassicNoGuess,
            (Guesses::Strict, true) => Self::StrongNoGuess,
            (Guesses::Strict, false) => Self::WeakNoGuess,
            (Guesses::Fair, false) => Self::QuasiNoGuess,
            (Guesses::Kind, true) => Self::StrongGuessable,
            (Guesses::Kind, false) => Self::WeakGuessable,
            _ if game.source().first_click() == FirstClick::Opening => Self::Win7,
            _ => return None,
        })
    }

    /// Returns `rules` with this mode's guess rule, if the mode has one.
    pub(crate) fn rules(&self, rules: Rules) -> Rules {
        rules.with_guesses(match self {
            Self::StrongNoGuess | Self::WeakNoGuess => Guesses::Strict,
            Self::QuasiNoGuess => Guesses::Fair,
            Self::StrongGuessable | Self::WeakGuessable => Guesses::Kind,
            _ => rules.guesses,
        })
    }

    /// Applies this mode's guess rule and no-guess status to a game whose recorded moves have been
    /// played.
    pub(super) fn apply_to(&self, game: &mut Game) {
        game.set_guesses(self.rules(game.rules()).guesses);
        // If the mode moves mines, the final layout may need a guess although the dealt one did
        // not.
        if let Some(start) = game.start().filter(|_| self.is_no_guess())
            && game.promise_no_guess(start).is_err()
            && *self != Self::ClassicNoGuess
        {
            game.assume_no_guess(start);
        }
    }

    pub(super) fn is_classic(&self) -> bool {
        matches!(self, Self::Classic | Self::Density | Self::Win7)
    }

    pub(crate) fn is_no_guess(&self) -> bool {
        matches!(self, Self::ClassicNoGuess | Self::StrongNoGuess | Self::StrongGuessable)
    }

    pub(crate) fn from_code(code: u16) -> Option<Self> {
        MODES.into_iter().nth(code.into()).map(|(mode, _)| mode)
    }

    /// Takes Metasweeper's names in any case, and RAWVF's `ng`.
    pub(crate) fn from_name(name: &str) -> Self {
        match MODES.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(name)) {
            Some((mode, _)) => mode,
            None if name.eq_ignore_ascii_case("ng") => Self::ClassicNoGuess,
            None => Self::Other(name.into()),
        }
    }

    pub(crate) fn code(&self) -> Option<u16> {
        (0..).zip(MODES).find(|(_, (mode, _))| mode == self).map(|(code, _)| code)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Other(name) => f.write_str(name),
            known => f.write_str(known.code().map_or("", |code| MODES[usize::from(code)].1)),
        }
    }
}

/// A date and a time of day. Its text is ISO 8601, such as `2021-05-23T17:55:44+00:00`, with no
/// offset if the file has the player's local time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Date {
    /// Seconds since 1970 began, on the clock that the file goes by.
    pub seconds: i64,
    /// Whether that clock is UTC. Otherwise it is the player's, whose time zone is unknown.
    pub is_utc: bool,
}

impl Date {
    /// Makes a date from a Unix time. Programs write 0 when they have no date.
    pub(crate) fn from_unix(seconds: i64) -> Option<Self> {
        Self { seconds, is_utc: true }.checked()
    }

    /// Makes a date from a local time, if it is a valid one.
    pub(crate) fn local([year, month, day, hour, minute, second]: [u32; 6]) -> Option<Self> {
        let day = NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)?;
        let seconds = day.and_hms_opt(hour, minute, second)?.and_utc().timestamp();
        Self { seconds, is_utc: false }.checked()
    }

    /// Rejects a date before 1970, or with more than four digits in its year.
    pub(crate) fn checked(self) -> Option<Self> {
        let year = DateTime::from_timestamp(self.seconds, 0)?.year();
        (self.seconds > 0 && year <= 9999).then_some(self)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time = DateTime::from_timestamp(self.seconds, 0).unwrap_or_default().naive_utc();
        write!(f, "{}T{}{}", time.date(), time.time(), if self.is_utc { "+00:00" } else { "" })
    }
}
