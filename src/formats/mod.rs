//! Reading and writing the community's files: boards, positions, replays and saved games.
//!
//! ```
//! use minewire::formats::{self, Format, ReadOptions};
//!
//! let content = formats::read(b"4x3:0,2,u401", &ReadOptions::default())?;
//! assert_eq!(content.format(), Format::Tatham);
//! let game = content.into_game()?;
//! assert_eq!(formats::write(&game, Format::Grid)?, b".*..\n....\n...*\n");
//!
//! let pasted = formats::read(b"? ? ?\n1 2 1", &ReadOptions::default().with_mines(2))?;
//! assert_eq!(pasted.position()?.covered_cells().count(), 3);
//! # Ok::<(), minewire::formats::FormatError>(())
//! ```
//!
//! docs/formats.md says what each format holds, and how pasted boards are read.

mod avf;
mod binary;
mod content;
mod drawing;
mod error;
mod evf;
mod format;
#[cfg(feature = "image")]
pub(crate) mod image;
mod inspect;
#[cfg(feature = "protocol")]
pub(crate) mod json;
mod mbf;
mod metasweeper;
mod mine;
mod mvf;
mod position;
mod rawvf;
mod read;
mod rmv;
mod rows;
#[cfg(feature = "protocol")]
pub(crate) mod save;
mod tatham;
pub(crate) mod text;
mod timing;
mod write;
mod zini;

pub use content::{Content, Kind, Picture, PixelGrid};
pub use error::{ErrorKind, FormatError};
pub use format::{Format, ReadOptions};
pub use inspect::{Inspection, inspect};
pub use read::read;
pub use write::write;

pub(crate) use mine::size_line;
pub(crate) use rawvf::is_rawvf;
pub(crate) use read::{count_games, is_link_or_id};
