//! What is kept of a game, and its compact form in a batch.

mod codec;
mod compression;
mod ending;
mod id;

use arena_games::{Outcome, Seat};
use serde::{Deserialize, Serialize};

pub use codec::{Damaged, Moves, StoredGame, decode, encode};
pub use compression::{compress, decompress};
pub use ending::Ending;
pub use id::GameId;

/// One game, in terms of seats.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    /// The starting position or deal. Empty for the game's usual start.
    pub position: String,
    /// Every move's code, the opening's included.
    pub moves: Vec<u32>,
    /// How many of the moves the opening played.
    pub opening_plies: usize,
    pub outcome: Outcome,
    pub ending: Ending,
    /// Each seat's time on the clock, in microseconds.
    pub micros: [u64; 2],
    pub details: Details,
}

impl Default for GameRecord {
    fn default() -> Self {
        Self {
            position: String::new(),
            moves: Vec::new(),
            opening_plies: 0,
            outcome: Outcome::Draw,
            ending: Ending::Rules,
            micros: [0; 2],
            details: Details::default(),
        }
    }
}

/// What only some games have. A `ply` is an index into the game's moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// First, so that a report sees whether a game has any without parsing the rest.
    #[serde(skip_serializing_if = "Incidents::is_empty")]
    pub incidents: Incidents,
    /// Why the game was forfeited or adjudicated.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// `(ply, score, depth)`, with the score from the mover's side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evaluations: Vec<(usize, i32, u32)>,
    /// `(ply, text)`. Only the first games of a match have them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explanations: Vec<(usize, String)>,
}

impl Details {
    pub fn is_empty(&self) -> bool {
        self.incidents.is_empty()
            && self.reason.is_empty()
            && self.evaluations.is_empty()
            && self.explanations.is_empty()
    }
}

/// What happened around a game without being part of it. Arrays are by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Incidents {
    /// Microseconds spent starting the game, explaining moves and hearing the result. Less than a
    /// millisecond is not kept.
    pub off_clock: [u64; 2],
    /// How often the game was played again because this seat's agent was held up or killed.
    pub replays: [u32; 2],
    /// Moves that came late, and stood because the machine had held the agent up.
    pub late_moves: [u32; 2],
}

impl Incidents {
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A game's result for one agent: all that the statistics need of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    Forfeited,
    Lost,
    Drew,
    Won,
    WonByForfeit,
}

impl Mark {
    pub const ALL: [Mark; 5] =
        [Mark::Forfeited, Mark::Lost, Mark::Drew, Mark::Won, Mark::WonByForfeit];

    #[inline]
    pub fn of(outcome: Outcome, ending: Ending, seat: Seat) -> Self {
        Self::ALL[(2 + outcome.reward(seat) * (1 + i32::from(ending.is_forfeit()))) as usize]
    }

    /// 0 for a loss, 1 for a draw and 2 for a win.
    #[inline]
    pub fn half_points(self) -> u8 {
        [0, 0, 1, 2, 2][self as usize]
    }
}
