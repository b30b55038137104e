//! What sits in a seat: one [`Player`] trait, with libraries, scripts and engines behind it.

mod connect;
mod engine;
mod fresh;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod gtp;
mod hosted;
pub mod library;
mod open;
mod protocols;
mod script;
mod search;
mod uci;
mod warnings;

use std::time::Duration;

use arena_sdk::Series;
use serde::{Deserialize, Serialize};

pub use engine::Engine;
pub use hosted::{describe, serve};
pub use open::open;

pub use super::turn_time::TurnTime;

use super::Fault;
use super::process::Connection;
use super::rules::State;
use crate::config::settings::Usage;
use crate::store::record::Ending;

/// One agent, for a run of games. Dropping it ends the agent and every process that it started.
///
/// After a [`Fault`] the referee drops the player and opens a new one, so a late reply never
/// reaches another game. In self-play one player gets the calls of both seats.
pub trait Player {
    /// Comes before [`Self::start`], unless the player is a library in this process. `deal` stands
    /// for all chance in the game, and must not reach the agent. `title` marks the game in its log.
    fn announce(&mut self, _deal: &str, title: &str) {
        self.connections().into_iter().for_each(|connection| connection.mark_log(title));
    }

    fn start(&mut self, start: &Start) -> Result<(), Fault>;

    /// The referee times the call and checks the move. A player in another process gives up
    /// waiting at [`TurnTime::deadline`], or later by as long as the machine held it up.
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault>;

    /// Returns true if the agent wants its training to stop.
    fn end(&mut self, end: &End) -> Result<bool, Fault>;

    /// Its processes. The one that played last comes last.
    fn connections(&mut self) -> Vec<&mut Connection> {
        Vec::new()
    }

    /// False if it never reads a view, which a game from outside is then spared.
    fn needs_view(&self) -> bool {
        true
    }

    /// The one of the game's other forms in which it wants its views.
    fn view_form(&self) -> Option<&str> {
        None
    }

    /// Why it can't play its game, if only a trial shows that. No game follows.
    fn refusal(&mut self) -> Option<String> {
        None
    }

    /// Why it chose its last move.
    fn explain(&mut self) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        Ok(Vec::new())
    }

    /// Returns once all that the agent has learned is in its state folder. No game follows.
    fn save(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether it has said that it can save what it learns.
    fn saves(&self) -> bool {
        false
    }

    /// Its time on starting games, explaining moves and hearing results, since the last call.
    fn take_off_clock_time(&mut self) -> Duration {
        Duration::ZERO
    }

    /// What a script's moves took since the last call.
    fn take_expenses(&mut self) -> Expenses {
        Expenses::default()
    }

    fn as_engine(&mut self) -> Option<&mut dyn Engine> {
        None
    }

    fn as_library(&mut self) -> Option<&mut library::Guarded> {
        None
    }

    /// The warnings for the user since the last call.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Default)]
pub struct Expenses {
    pub retries: u64,
    pub usage: Usage,
}

pub struct Start<'a> {
    pub seat: usize,
    pub seed: u64,
    pub mode: Mode,
    /// The starting position. Empty if it is the usual one, or hidden.
    pub position: &'a str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mode {
    pub learn: bool,
    pub training: bool,
    pub both_seats: bool,
    /// The referee will call [`Player::explain`] after each move.
    pub explain: bool,
}

pub struct Turn<'a> {
    pub seat: usize,
    /// The full position. Only this seat's view of it may reach the agent.
    pub position: &'a State,
    /// A built-in game's view struct, or another game's JSON.
    pub view: &'a [u8],
    pub legal: &'a [u32],
    /// Every move so far that all may know of, the opening's included.
    pub moves: &'a [u32],
    pub time: &'a TurnTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Move {
        code: u32,
        evaluation: Option<Evaluation>,
    },
    Resign,
    /// An engine's claim of a draw.
    NoMove,
}

/// A search's value for the mover, in hundredths of a pawn or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evaluation {
    pub score: i32,
    pub depth: u32,
}

impl Evaluation {
    /// A mate in n plies is `MATE - n`.
    pub const MATE: i32 = 30_000;
}

pub struct End<'a> {
    pub seat: usize,
    /// 1 if this seat won, -1 if it lost and 0 for a draw.
    pub reward: i32,
    /// Its return.
    pub value: f64,
    pub ending: Ending,
    /// The full position. Only this seat's view of it may reach the agent.
    pub position: &'a State,
    pub view: &'a [u8],
    pub moves: &'a [u32],
}

impl<'a> End<'a> {
    /// A turn with no legal move, in which the game's moves can still be named.
    fn as_turn(&self, time: &'a TurnTime) -> Turn<'a> {
        let Self { seat, position, view, moves, .. } = *self;
        Turn { seat, position, view, legal: &[], moves, time }
    }
}
