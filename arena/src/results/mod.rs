//! From stored games to verdicts.

mod match_report;
mod report;
mod stopper;

pub use arena_stats::{Bound, Hypothesis};
pub use match_report::*;
pub use report::*;
pub use stopper::{FORFEITS_TO_RETIRE, Side, Stopped, Stopper};
