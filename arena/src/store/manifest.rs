//! A run's plan as it is stored: all that a report needs besides the games.
//!
//! It is stored as JSON, so a new field needs a serde default and a released one keeps its name.

use std::path::PathBuf;

use arena_games::Seat;
use arena_sdk::Series;
use serde::{Deserialize, Serialize};

use crate::config::settings::{AgentSettings, EventSettings, Seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    pub file: PathBuf,
    pub seed: Seed,
    pub arena_version: String,
    /// RFC 3339, in UTC.
    pub started: String,
    /// Set if the store holds only one share of the games.
    pub shard: Option<Shard>,
    pub events: Vec<EventPlan>,
}

/// Part `index`, from 0, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventPlan {
    pub settings: EventSettings,
    /// In the file's order.
    pub agents: Vec<AgentPlan>,
    /// Those that could not start.
    pub skipped: Vec<Skipped>,
    /// The agent at Elo 0, as an index into `agents`.
    pub baseline: Option<usize>,
    /// How many distinct openings the book has, if there is one.
    pub book_size: Option<u64>,
    /// In a league: those so far.
    pub matches: Vec<Pairing>,
    /// How many more it has, if it was cut for a brief report. A stored plan lists all.
    #[serde(skip)]
    pub unlisted_matches: usize,
    /// Set if finished games decide the next ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub league: Option<League>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentPlan {
    pub name: String,
    pub settings: AgentSettings,
    /// The name that its library gives itself. `None` for an outside program.
    pub plugin: Option<String>,
    /// A hash of its files, its settings and the state that it starts from.
    pub hash: String,
    /// The charts that it published before any training.
    pub series: Vec<Series>,
    pub training: Option<TrainingPlan>,
}

impl AgentPlan {
    /// Whether this is uniformly random play, under whatever name.
    pub fn is_random(&self) -> bool {
        self.plugin.as_deref() == Some("random")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub name: String,
    pub reason: String,
}

/// A rated match. `a` and `b` are indices into the event's agents, and `a` is listed first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub a: usize,
    pub b: usize,
    /// If the event [has tables](EventSettings::has_tables): all the agents of this one. `a` and `b`
    /// are then its first two, or both its only one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<usize>,
    pub plan: MatchPlan,
    /// Set if an earlier run of this match had a lower `games_per_match`: the lowest one.
    pub extended_from: Option<u64>,
}

impl Pairing {
    /// All who play in it. A seat's result names its agent by an index into these.
    pub fn agents(&self) -> Vec<usize> {
        if self.table.is_empty() { vec![self.a, self.b] } else { self.table.clone() }
    }
}

/// A numbered run of games between two sides, `a` and `b`. Games `2n` and `2n + 1` are a pair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchPlan {
    /// A hash of all that decides its games. The store files them under it.
    pub key: String,
    /// How many games are wanted. `None` is no cap.
    pub games: Option<u64>,
    /// Whether `a` has the first seat in game 0. It goes by name, so list order changes no game.
    pub a_leads: bool,
    pub alternates: bool,
}

impl MatchPlan {
    #[inline]
    pub fn seat_of_a(&self, game: u64) -> Seat {
        Seat::from_index(usize::from(!self.a_leads) + (game & u64::from(self.alternates)) as usize)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainingPlan {
    /// The learner is `a`. `games` counts only the games on top of `earlier_games`.
    pub plan: MatchPlan,
    /// The games that its starting state had already been trained for.
    pub earlier_games: u64,
    /// The name of the agent that the checkpoints are measured against.
    pub measured_against: String,
    pub checkpoints: Vec<Checkpoint>,
}

/// The learner, as `a`, frozen after some of its training and measured on fresh games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Counted as in [`TrainingPlan::plan`]. It stays unplayed if training ends before then.
    pub after_games: u64,
    pub plan: MatchPlan,
}

/// Where an event stands in which finished games decide the next ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct League {
    /// A hash of all that decides its games, but for the agents.
    pub key: String,
    /// One for each of the event's agents.
    pub entries: Vec<LeagueEntry>,
    /// The games that adaptive play may plan in all: the `budget`, and any more for newcomers.
    pub limit: Option<u64>,
    /// Whether all that was planned has been played, and no round follows.
    pub is_over: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeagueEntry {
    /// A hash of all of the agent that decides its games.
    pub key: String,
    /// From 0. `None` until the event that gives the seeds has ended.
    pub seed: Option<usize>,
    /// If any agent is one, only the matches of newcomers get more games.
    pub is_newcomer: bool,
}
