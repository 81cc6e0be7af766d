//! How files travel in requests and replies.

use std::borrow::Cow;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use schemars::JsonSchema;
use serde::Deserialize;

use super::error::{Code, Result};
use crate::formats::LayoutFormat;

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
