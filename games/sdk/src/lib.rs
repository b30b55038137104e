//! Write a game for the arena: implement [`Game`] in a `cdylib`, and call [`export_game!`].
//!
//! ```standalone_crate
//! use arena_game_sdk::{Chance, Game, Moves, NoOptions, Seats, Serialize, json};
//!
//! #[derive(Clone)]
//! struct Nim {
//!     left: u32,
//!     turn: usize,
//! }
//!
//! impl Game for Nim {
//!     const NAME: &str = "nim";
//!     type Options = NoOptions;
//!
//!     fn start(_: &NoOptions, _: &mut Chance) -> Self {
//!         Nim { left: 21, turn: 0 }
//!     }
//!     fn to_move(&self) -> Seats {
//!         if self.left == 0 { Seats::NONE } else { Seats::one(self.turn) }
//!     }
//!     fn legal(&self, _seat: usize, moves: &mut Moves) {
//!         moves.extend(1..=self.left.min(3));
//!     }
//!     fn play(&mut self, seat: usize, taken: u32, _: &mut Chance) {
//!         *self = Nim { left: self.left - taken, turn: 1 - seat };
//!     }
//!     fn view(&self, _seat: usize) -> impl Serialize {
//!         json!({"left": self.left})
//!     }
//!     fn returns(&self) -> Vec<f64> {
//!         if self.turn == 0 { vec![-1.0, 1.0] } else { vec![1.0, -1.0] }
//!     }
//! }
//!
//! arena_game_sdk::export_game!(Nim);
//!
//! let nim = Nim::start(&NoOptions {}, &mut Chance::new(1));
//! assert_eq!(nim.legal_moves(0), [1, 2, 3]);
//! ```
//!
//! [`Draw`], [`Sample`], [`Key`] and [`NameMoves`] are optional. The macro finds those that the
//! game implements.
#![warn(missing_docs)]

pub mod abi;
mod chance;
#[doc(hidden)]
pub mod export;
mod game;
mod moves;
mod picture;

pub use chance::Chance;
pub use game::{Draw, Facts, Game, Key, NameMoves, NoOptions, Sample};
pub use moves::{Moves, Seats};
pub use picture::{Cell, Picture, Shape};
pub use serde::Serialize;
pub use serde_json::json;
