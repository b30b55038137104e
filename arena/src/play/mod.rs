//! One game: its rules, its players and the referee between them.

mod fault;
mod launch;
mod log;
pub mod player;
mod process;
pub mod referee;
pub mod rules;
mod turn_time;

pub use fault::{Blame, Fault};
pub use launch::{Code, Game, Launch};
pub use process::{Step, compiler, first_line, warning_of_namesake};
