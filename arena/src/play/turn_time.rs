//! The clock as a seat is told of it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnTime {
    /// The most that this move may take: with a running clock, all that is left.
    pub limit: Option<Duration>,
    /// Set with a running clock.
    pub increment: Option<Duration>,
    /// The moves until its clock gets a new period's time, this one included.
    pub moves_to_go: Option<u32>,
    /// The opponent's `limit` and `increment`, if its clock is a running one.
    pub opponent: Option<(Duration, Duration)>,
    pub margin: Duration,
}

impl TurnTime {
    /// How long after the start of the turn the move is lost on time.
    pub fn deadline(&self) -> Option<Duration> {
        self.limit.map(|limit| limit + self.margin)
    }
}
