//! The rules of the arena's games: one module a game, behind the [`Game`] trait.
//!
//! Code that knows its game uses the typed trait. Code that serves every game holds a
//! [`Position`], made from a [`GameSpec`].
//!
//! ```
//! use arena_games::{GameSpec, Outcome, Status};
//!
//! let mut position = "tic-tac-toe".parse::<GameSpec>()?.start();
//! position.play_line("1 4 2 5 3")?;
//! assert_eq!(position.status(), Status::Over(Outcome::First));
//! # Ok::<(), arena_games::RuleError>(())
//! ```

#![forbid(unsafe_code)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod algebraic;
mod bits;
mod error;
mod game;
mod options;
mod outside;
mod position;
mod registry;
mod rng;
mod seat;

pub use error::{RuleError, nearest};
pub use game::{Facts, Game, MAX_LEGAL_MOVES, MoveCode, MoveList};
pub use options::{NoOptions, Options};
pub use position::{MAX_VIEW_BYTES, Position, ViewBuffer};
pub use registry::GameSpec;
pub use rng::Rng;
pub use seat::{Outcome, Seat, Status};

pub mod formats;

pub mod chess;
pub mod connect4;
pub mod durak;
pub mod go;
pub mod quarto;
pub mod tictactoe;
pub mod xiangqi;

registry::games! {
    tictactoe::TicTacToe,
    xiangqi::Xiangqi,
    go::Go,
    durak::Durak,
    quarto::Quarto,
    connect4::ConnectFour,
    chess::Chess,
}
