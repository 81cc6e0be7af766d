//! The requests to the solver.

use schemars::JsonSchema;
use serde::Deserialize;

use super::file_payload::DataEncoding;
use super::lists::{Cells, Rows};
use super::requests::game_requests;
use super::scalars::{CellCount, Name, Steps, Word};
use crate::formats::Format;
use crate::protocol::schema::rules;

/// The fields that say which position a request is about.
pub struct PositionFields<'a> {
    pub game: Option<&'a str>,
    pub board: Option<&'a Rows>,
    pub data: Option<&'a str>,
    pub mines: Option<CellCount>,
    pub encoding: Option<Word<DataEncoding>>,
    pub format: Option<Word<Format>>,
}

/// Declares requests about a game, or about a position in its place.
macro_rules! position_requests {
    ($($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* })+) => {$(
        game_requests! {
            $(#[$attribute])*
            pub struct $name {
                /// A position in place of a game: rows of `#`, `F`, `?` (all covered) and counts.
                #[schemars(inner(pattern(r"^[#F?0-8]+$")))]
                board: Option<Rows>,
                /// The total of mines, flagged or not: for `board`, or for `data` that gives none.
                mines: Option<CellCount>,
                /// A position in place of a game: any file, a drawn position or a save too.
                data: Option<String>,
                /// With `data`, how it holds the file. The default is `text`.
                encoding: Option<Word<DataEncoding>>,
                /// With `data`, the file's format. Absent, it is detected.
                format: Option<Word<Format>>,
                /// Lowers the bound on the solver's work, in steps.
                pub budget: Option<Steps>,
                $($fields)*
            }
        }

        impl $name {
            pub fn position_fields(&self) -> PositionFields<'_> {
                let &Self { mines, encoding, format, .. } = self;
                let (board, data) = (self.board.as_ref(), self.data.as_deref());
                let game = self.game.is_some().then(|| self.game());
                PositionFields { game, board, data, mines, encoding, format }
            }
        }
    )+};
}

position_requests! {
    #[schemars(transform = rules::conflicts_of_position)]
    pub struct OnPosition {}

    #[schemars(transform = rules::conflicts_of_position)]
    pub struct Analyze {
        /// With `data`, also reply with the position that was read.
        pub echo: Option<bool>,
    }

    #[schemars(transform = rules::conflicts_of_evaluate)]
    pub struct Evaluate {
        /// The number of best moves to list. The default is 5.
        pub top: Option<CellCount>,
        /// In place of `top`, the covered cells to rate.
        pub cells: Option<Cells>,
    }
}

game_requests! {
    pub struct ReviewGame {
        /// Lowers the bound on the solver's work for each move, in steps.
        pub budget: Option<Steps>,
    }
}
