//! Writing a board in the format that a user chose, so that any subcommand can read it back.

use std::io::{self, IsTerminal};

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::board_args::usage;
use super::console::{self, Outcome, name, say};
use crate::formats::{Format, json};

const MBF_HEX: &str = "mbf-hex";

/// The value of `--to`.
#[derive(Clone, Copy)]
pub struct Target {
    pub format: Format,
    /// This is set for `mbf-hex`, which is written as text even to a file or a pipe.
    hex: bool,
}

/// A file as fields of a JSON object. Any object that has them at its top level is read as the file.
#[derive(Serialize)]
pub struct JsonFile {
    format: String,
    data: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<&'static str>,
}

impl JsonFile {
    /// Wraps the bytes from `formats::write`. A `position` also needs a `mines` field beside these.
    pub fn new(bytes: Vec<u8>, format: Format) -> Self {
        let (data, is_base64) = json::encode(bytes, format);
        Self { format: name(format), data, encoding: is_base64.then_some("base64") }
    }
}

impl Target {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let writable = Format::value_variants().iter().filter(|format| format.can_be_written());
        let hex = PossibleValue::new(MBF_HEX).help("MBF as hex text, as on a terminal and in JSON");
        PossibleValuesParser::new(writable.filter_map(Format::to_possible_value).chain([hex]))
            .try_map(|name| {
                Format::from_str(&name, false).map(|format| Self { format, hex: name == MBF_HEX })
            })
    }

    /// Returns whether the format is written to standard output as binary data.
    pub fn is_binary(self) -> bool {
        match self.format {
            Format::Mbf => !self.hex && !io::stdout().is_terminal(),
            format => format == Format::Evf,
        }
    }

    pub fn in_json(self, bytes: Vec<u8>) -> JsonFile {
        let file = JsonFile::new(bytes, self.format);
        if self.hex { JsonFile { format: MBF_HEX.into(), ..file } } else { file }
    }

    /// Prints a file. Text ends in one newline.
    pub fn print(self, bytes: Vec<u8>) -> Outcome {
        match self.is_binary() {
            true if io::stdout().is_terminal() => {
                Err(usage(format!("{} is binary: send it to a file with >", self.format)).into())
            }
            true => console::write(&bytes),
            false => say(json::encode(bytes, self.format).0.trim_end()),
        }
    }
}
