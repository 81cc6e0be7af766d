//! The requests about playing.

use schemars::JsonSchema;
use serde::Deserialize;

use super::lists::Rows;
use super::scalars::{CellCount, Coordinate, Name, Side, UpTo, Word};
use crate::deal::{FirstClick, Preset};
use crate::game::Mark;
use crate::protocol::schema::rules;

/// Declares requests about a game: strict structs that also take the game's name.
macro_rules! game_requests {
    ($($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* })+) => {$(
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        pub struct $name {
            /// The game's name. The default is the empty string.
            game: Option<Name>,
            $($fields)*
        }

        impl $name {
            pub fn game(&self) -> &str {
                self.game.as_ref().map_or("", |name| &name.0)
            }
        }
    )+};
}
pub(super) use game_requests;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

game_requests! {
    pub struct OnGame {}

    #[schemars(transform = rules::conflicts_of_new)]
    pub struct New {
        /// A classic board, in place of `rows`, `cols` and `mines`. The default is `beginner`.
        pub preset: Option<Word<Preset>>,
        /// The number of rows, given with `cols` and `mines`.
        pub rows: Option<Side>,
        /// The number of columns, given with `rows` and `mines`.
        pub cols: Option<Side>,
        /// The number of mines. It must leave room for what `first_click` promises.
        pub mines: Option<CellCount>,
        /// With the size, the rule and the first open, this fixes the board. Absent, one is drawn.
        pub seed: Option<UpTo>,
        /// The default is `safe`, or `opening` with `no_guess`.
        pub first_click: Option<Word<FirstClick>>,
        /// Deal a board that logic alone clears from the first open.
        pub no_guess: Option<bool>,
        /// The mines themselves, in place of all the fields above: rows of `*` for a mine and `.`
        /// or the true count for a safe cell.
        #[schemars(inner(pattern(r"^[*.0-8]+$")))]
        pub layout: Option<Rows>,
        /// Also win when the flags are exactly on the mines.
        pub win_by_flags: Option<bool>,
    }

    pub struct OnCell {
        /// The row, from 0 at the top.
        pub row: Coordinate,
        /// The column, from 0 at the left.
        pub col: Coordinate,
        /// If the move ends the game, leave out `result`, and after a loss the changed cells too.
        pub brief: Option<bool>,
    }

    pub struct Flag {
        /// The row, from 0 at the top.
        pub row: Coordinate,
        /// The column, from 0 at the left.
        pub col: Coordinate,
        /// The mark to set. Absent, a flag is removed and any other covered cell gets one.
        pub mark: Option<Word<Mark>>,
        /// If the move ends the game, leave out `result`.
        pub brief: Option<bool>,
    }

    pub struct CopyGame {
        /// The copy's name. It takes the place of any other game of that name.
        pub to: Name,
        /// Keep only this many moves of the history, with the clock as it then stood.
        pub at: Option<UpTo>,
    }
}
