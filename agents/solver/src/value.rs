//! What a position is worth under perfect play.

use std::fmt;
use std::ops::Neg;

use arena_sdk::{Outcome, Seat};
use serde::Serialize;

/// The result for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    Loss,
    Draw,
    Win,
}

impl Value {
    pub const ALL: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];

    pub fn of(outcome: Outcome, seat: Seat) -> Value {
        Self::ALL[(outcome.reward(seat) + 1) as usize]
    }

    /// What the opponent must reach to keep a seat from this goal, which is a draw or a win.
    pub fn denial(self) -> Value {
        if self == Value::Win { Value::Draw } else { Value::Win }
    }

    pub fn below(self) -> Value {
        Self::ALL[(self as usize).saturating_sub(1)]
    }

    pub fn name(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        Self::ALL[2 - self as usize]
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
