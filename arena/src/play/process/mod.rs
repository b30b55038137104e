//! A program in a process of its own, and the pipes to it.

mod access;
mod connection;
pub mod inbox;
mod program;
mod python;
mod stderr;
mod stopwatch;

pub use connection::{Connection, Step, quoted};
pub use program::scratch;
