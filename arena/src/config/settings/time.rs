use std::time::Duration;

use serde::{Deserialize, Serialize};

/// One agent's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub limit: TimeLimit,
    /// A running clock's `base` is added again after each so many of the agent's moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<u32>,
    /// How late a move may be before it loses. It covers the delays of pipes and a busy machine.
    pub margin: Duration,
    /// The time for each step that is off the clock: loading, starting, learning and saving.
    pub startup: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeLimit {
    /// No clock at all, start-up included, as for an agent under a debugger.
    None,
    Move(Duration),
    Running {
        base: Duration,
        increment: Duration,
    },
}

impl TimeControl {
    pub const DEFAULT: Self = Self {
        limit: TimeLimit::Move(Duration::from_secs(10)),
        period: None,
        margin: Duration::from_millis(50),
        startup: Duration::from_secs(30),
    };

    /// The default for an engine that `limits` already holds to a depth or a number of nodes.
    pub const WITH_LIMITS: Self =
        Self { limit: TimeLimit::Move(Duration::from_secs(600)), ..Self::DEFAULT };

    /// How long a step that is off the clock may take.
    pub fn off_clock_limit(&self) -> Option<Duration> {
        (self.limit != TimeLimit::None).then_some(self.startup)
    }
}
