//! Write an agent for the arena in safe Rust: implement [`Agent`], call [`export_agent!`], and
//! build the crate as a `cdylib`.
//!
//! ```
//! use arena_sdk::games::tictactoe::{Cell, TicTacToe};
//! use arena_sdk::{Agent, NoSettings, Result, Setup, Turn};
//!
//! struct Centre;
//!
//! impl Agent for Centre {
//!     type Game = TicTacToe;
//!     type Settings = NoSettings;
//!     const NAME: &str = "centre";
//!     const ABOUT: &str = "Takes the centre, then any cell";
//!
//!     fn new(_: NoSettings, _: &Setup) -> Result<Self> {
//!         Ok(Centre)
//!     }
//!
//!     fn choose(&mut self, turn: &mut Turn<TicTacToe>) -> Result<Cell> {
//!         let centre = turn.legal().find(|cell| cell.index() == 4);
//!         Ok(centre.unwrap_or_else(|| turn.random_move()))
//!     }
//! }
//!
//! arena_sdk::export_agent!(Centre);
//! ```

#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

pub mod abi;
mod agent;
#[doc(hidden)]
pub mod export;
mod facts;
mod host;
mod plays;
mod series;
mod simulator;
mod state_file;
mod turn;

pub use agent::{Agent, NoSettings, Resign, Setup};
pub use anyhow::{self, Result};
pub use arena_games::{self as games, Outcome, Rng, Seat, Status};
pub use facts::GameFacts;
pub use host::Host;
pub use plays::{AnyGame, AnyMove, OpenGames, Plays};
pub use series::{ChartKind, Line, Series};
pub use simulator::{State, status_code};
pub use state_file::StateFile;
pub use turn::{End, Start, Turn};
