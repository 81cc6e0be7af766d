//! The wire's names for the game's enums. The command line uses the same ones.

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{coach, deal, formats, game};

/// Declares an enum of the wire with the same variants as one of the game, and converts both ways.
macro_rules! words {
    ($(
        $(#[$doc:meta])* $name:ident = $inner:ty { $($(#[$variant_doc:meta])* $variant:ident,)+ }
    )+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, JsonSchema, ValueEnum)]
        #[serde(rename_all = "snake_case")]
        #[value(rename_all = "snake_case")]
        pub enum $name { $($(#[$variant_doc])* $variant,)+ }

        impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                match inner { $(<$inner>::$variant => Self::$variant,)+ }
            }
        }

        impl From<$name> for $inner {
            fn from(word: $name) -> Self {
                match word { $($name::$variant => Self::$variant,)+ }
            }
        }
    )+};
}

/// A word as the wire spells it.
pub fn name(word: impl ValueEnum) -> String {
    word.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

words! {
    /// A classic board.
    Preset = deal::Preset {
        /// 9 rows, 9 columns, 10 mines.
        Beginner,
        /// 16 rows, 16 columns, 40 mines.
        Intermediate,
        /// 16 rows, 30 columns, 99 mines.
        Expert,
    }

    /// What the first open is promised.
    FirstClick = deal::FirstClick {
        /// The opened cell is not a mine.
        Safe,
        /// Neither it nor its neighbours are mines.
        Opening,
        /// Nothing: the first open can lose.
        Any,
    }

    /// What a covered cell carries.
    Mark = game::Mark {
        /// A flag, shown as `F`.
        Flag,
        /// A question mark, shown as `?`.
        Question,
        /// No mark, shown as `#`.
        None,
    }

    /// How a game stands.
    Status = game::Status {
        /// No cell has been opened yet.
        Ready,
        /// Begun and not over.
        Playing,
        /// Every safe cell is open.
        Won,
        /// A mine was opened.
        Lost,
    }

    /// How good a move was, given what the player could see.
    Grade = coach::Grade {
        /// Proved safe, or the first open.
        Safe,
        /// No cell was proved safe, and it had the lowest risk or the same as the hint's.
        BestGuess,
        /// No cell was proved safe, but there was a better guess.
        WorseGuess,
        /// A guess while some cell was proved safe.
        NeedlessGuess,
    }

    /// A format that can be read.
    Format = formats::Format {
        /// A layout as rows of `*` and `.`.
        Grid,
        /// A layout in MBF, as hex text or as a file's bytes.
        Mbf,
        /// A game ID of Simon Tatham's Mines: a layout and a first open.
        Tatham,
        /// A `.mine` position: what a player sees.
        Mine,
        /// A RAWVF replay: a layout and every click.
        Rawvf,
    }

    /// Who chose the board.
    Origin = game::Origin {
        /// The system drew the seed.
        Random,
        /// The client gave the seed.
        Seed,
        /// The client gave the mines, or restarted the game.
        Layout,
    }
}
