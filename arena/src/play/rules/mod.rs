//! The rules of any game, built in or from outside, behind one [`State`].
//!
//! A game from outside is a library or a program that provides [`Rules`]. [`OutsideState`] holds it
//! to its contract, and lets seats that move at once do so one by one, unseen by each other.

mod client;
mod contract;
mod describe;
mod library;
mod loaded;
mod outside;
mod picture;
pub mod server;
mod state;

pub use contract::{Declared, GameError, GameResult, RawState, Rules, Seats, hash};
pub use describe::describe;
pub use loaded::LoadedGame;
pub use outside::{OutsideState, position_note};
pub use picture::Picture;
pub use state::{Next, State};
