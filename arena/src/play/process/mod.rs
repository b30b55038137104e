//! A program in a process of its own, and the pipes to it.

mod access;
pub mod compiler;
mod connection;
pub mod inbox;
mod lookup;
mod program;
mod python;
mod stack;
mod stderr;
mod stopwatch;

pub use connection::{Connection, Step, quoted};
pub use program::{scratch, warning_of_namesake};

use super::{Fault, Launch};

/// Starts a program only for the first line that it prints.
pub fn first_line(launch: &Launch) -> Result<String, Fault> {
    Connection::spawn(launch)?.during(Step::StartUp, Connection::line)
}
