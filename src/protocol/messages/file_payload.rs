//! How files travel in requests and replies.

use std::borrow::Cow;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::requests::game_requests;
use super::scalars::{Name, Word};
use crate::formats::{Format, LayoutFormat};
use crate::protocol::error::{Code, Result};
use crate::protocol::save::Save;
use crate::protocol::schema::rules;

game_requests! {
    pub struct Load {
        /// What `save` gave, in this release or an earlier one.
        #[schemars(schema_with = "rules::save")]
        pub save: Box<RawValue>,
    }

    pub struct Import {
        /// The file.
        pub data: String,
        /// The file's format. Absent, it is detected.
        pub format: Option<Word<Format>>,
        /// How `data` holds the file. The default is `text`.
        pub encoding: Option<Word<DataEncoding>>,
        /// Also win when the flags are exactly on the mines.
        pub win_by_flags: Option<bool>,
    }

    pub struct Export {
        pub format: Word<ExportFormat>,
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    /// The whole game, for `load`. Apart from `format`, its fields are the engine's own.
    #[schemars(schema_with = "rules::save")]
    pub save: Box<Save>,
}

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    /// The file's text.
    pub data: String,
}

/// How `data` holds a file.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DataEncoding {
    /// As its text.
    #[default]
    Text,
    /// As its bytes in base64, so that the engine deals with text encodings and binary MBF.
    Base64,
}

impl DataEncoding {
    pub fn decode(self, data: &str) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Text => Ok(data.as_bytes().into()),
            Self::Base64 => {
                let unwrapped = data.replace(['\r', '\n'], "");
                let unreadable =
                    |error| Code::BadData.because(format!("data is not base64: {error}"));
                BASE64_STANDARD
                    .decode(unwrapped)
                    .map(Cow::from)
                    .map_err(|e| unreadable(e).in_field("data"))
            }
        }
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    /// The layout as rows of `*` and `.`.
    Grid,
    /// The layout in MBF, as hex text.
    Mbf,
    /// A masked game ID of Simon Tatham's Mines, with the first open if it was safe.
    Tatham,
    /// What the player sees, as a `.mine` position.
    Mine,
}

impl ExportFormat {
    /// `None` if it holds a position.
    pub fn layout_format(self) -> Option<LayoutFormat> {
        match self {
            Self::Grid => Some(LayoutFormat::Grid),
            Self::Mbf => Some(LayoutFormat::Mbf),
            Self::Tatham => Some(LayoutFormat::Tatham),
            Self::Mine => None,
        }
    }
}
