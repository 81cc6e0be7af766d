//! A headless Minesweeper engine and solver.
//!
//! ```
//! use minewire::Solver;
//! use minewire::deal::{Dealing, Preset};
//! use minewire::game::{Game, Move, Rules, Status};
//!
//! let recipe = Preset::Expert.recipe(Dealing::NoGuess).with_seed(7);
//! let mut game = Game::new(recipe, Rules::default());
//! game.play(Move::open(recipe.best_start()))?;
//!
//! let mut solver = Solver::new();
//! while !game.is_over() {
//!     let hint = solver.hint(&game.position())?.expect("a game in play has a safe cell");
//!     game.play(Move::open(hint.cell))?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The modules open no file, start no thread and read no clock. Cargo features add the rest:
//!
//! | Feature | Adds |
//! |---|---|
//! | `protocol` | `Engine`, which speaks the JSON-lines protocol; saves; serde on the game's types |
//! | `image` | Reading a board from a screenshot |
//! | `cli` (default) | `protocol`, `image`, and the `minewire` program |
//! | `training` | The `minewire-train` program, which remakes the evaluation's weights |

// Some crate-private items serve only the layers that a feature adds.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod board;
#[cfg(feature = "cli")]
mod cli;
pub mod deal;
pub mod formats;
pub mod game;
pub mod players;
#[cfg(feature = "protocol")]
mod protocol;
pub mod replay;
pub mod review;
#[cfg(any(feature = "cli", feature = "training"))]
mod runner;
pub mod solver;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use board::{Cell, Position, RowsError};
#[cfg(feature = "cli")]
pub use cli::run;
#[cfg(feature = "protocol")]
pub use protocol::Engine;
pub use solver::{Analysis, Hint, Impossible, Solver};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustGuide;
