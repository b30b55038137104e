//! From stored games to verdicts.
//!
//! `log` reads each match once, `verdict` rules on all of an event's matches together, and the
//! rest describes them. `tables` does the reading for games of many seats or of amounts. `docs/statistics.md` explains the methods.

mod advice;
mod brief;
mod build;
mod class;
mod comparison;
mod course;
mod describe;
mod gaps;
mod incidents;
mod leaderboard;
mod league;
mod learning;
mod log;
mod marks;
mod match_report;
mod methods;
mod notes;
mod places;
mod replays;
mod report;
mod requirement;
mod standings;
mod steps;
mod stopper;
mod strength;
mod summary;
mod survey;
mod tables;
mod variety;
mod verdict;
mod warnings;

pub(crate) use advice::advice;
pub use arena_stats::{Bound, Hypothesis};
pub(crate) use class::Student;
pub use gaps::{Gap, Gaps};
pub use league::{Bracket, BracketRound, Decision, Director, Entrant, Tie};
pub use log::MatchLog;
pub use match_report::*;
pub use report::*;
pub use requirement::Requirement;
pub use steps::{Progression, Step};
pub use stopper::{FORFEITS_TO_RETIRE, Side, Stopped, Stopper};
pub(crate) use strength::Scoreboard;
pub use strength::Strength;
pub use tables::{Games, TableStopper, ends_of_tables};
pub use verdict::agreed_winner;
pub use warnings::{warning_of_repeats, warnings_before_play};
