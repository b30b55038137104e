//! What is kept of a game, and its compact form in a batch.

mod codec;
mod compression;
mod ending;
mod id;
mod outside;
mod tally;

use arena_games::{Outcome, Seat};
use serde::{Deserialize, Serialize};

use crate::config::settings::Usage;

pub use codec::{Damaged, Moves, StoredGame, decode, encode};
pub use compression::{compress, decompress};
pub use ending::Ending;
pub use id::GameId;
pub use outside::{History, SeatResult};
pub(crate) use tally::BatchTally;

/// One game, in terms of seats.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    /// The starting position or deal. Empty for the game's usual start. For a game from outside it is
    /// the seed of its chance.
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
    /// Empty for a built-in game. With other than two seats, `outcome` and `micros` only set `a`
    /// against one other seat, as if `a` had the seat that the match's plan gives it.
    pub seats: Vec<SeatResult>,
    /// Empty for a built-in game.
    pub history: History,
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
            seats: Vec::new(),
            history: History::default(),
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
    /// `(ply, microseconds, nodes)` for each move of an engine.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub searches: Vec<(usize, u64, Option<u64>)>,
    /// The codes of the stones that were taken off by agreement before the count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dead_stones: Vec<u32>,
}

impl Details {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.incidents.is_empty()
            && self.reason.is_empty()
            && self.evaluations.is_empty()
            && self.explanations.is_empty()
            && self.searches.is_empty()
            && self.dead_stones.is_empty()
    }
}

/// What happened around a game without being part of it. Lists are by seat, and leave out
/// zeros at their ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Incidents {
    /// Microseconds spent starting the game, explaining moves and hearing the result. Less than a
    /// millisecond is not kept.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub off_clock: Vec<u64>,
    /// How often the game was played again because this seat's agent was held up or killed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replays: Vec<u64>,
    /// Moves that came late, and stood because the machine had held the agent up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub late_moves: Vec<u64>,
    /// `(seat, text)`: an engine's warnings that bear on the result.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cautions: Vec<(usize, String)>,
    /// How often this seat's script was asked again after an illegal move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub retries: Vec<u64>,
    /// `(seat, usage)`: what a script said that it used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub usage: Vec<(usize, Usage)>,
}

impl Incidents {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.off_clock.is_empty()
            && self.replays.is_empty()
            && self.late_moves.is_empty()
            && self.cautions.is_empty()
            && self.retries.is_empty()
            && self.usage.is_empty()
    }

    pub fn usage_of(&self, seat: usize) -> Option<&Usage> {
        self.usage.iter().find(|(of, _)| *of == seat).map(|(_, usage)| usage)
    }

    /// Adds to a seat's entry in one of the lists.
    pub(crate) fn add(list: &mut Vec<u64>, seat: usize, amount: u64) {
        if amount > 0 {
            list.resize(list.len().max(seat + 1), 0);
            list[seat] += amount;
        }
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
