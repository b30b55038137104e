use std::path::PathBuf;

use arena_games::GameSpec;
use serde::{Deserialize, Serialize};

use super::TimeControl;

/// All of an event but its agents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventSettings {
    pub name: String,
    pub game: GameSpec,
    /// `None` is no cap, which only an SPRT has.
    pub games_per_match: Option<u64>,
    pub schedule: Schedule,
    /// Always false with fixed seats.
    pub paired: bool,
    pub seats: Seats,
    pub openings: Option<Openings>,
    /// `None` if the file sets none. [`AgentSettings::clock`](super::AgentSettings::clock) decides.
    pub time: Option<TimeControl>,
    pub adjudicate: Adjudicate,
    /// `None` stops for an agent that the file names, and skips one that was found.
    pub on_broken: Option<OnBroken>,
    pub alpha: f64,
    pub stop: Stop,
    pub baseline: Option<String>,
    /// At least `Process` if the file sets `memory`.
    pub isolation: Isolation,
    /// Each agent's resident memory, in bytes.
    pub memory: u64,
}

impl EventSettings {
    pub const DEFAULT_GAMES: u64 = 200;
    pub const DEFAULT_GAMES_UNTIL_DECIDED: u64 = 100_000;
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// An event with every default.
    pub fn new(game: GameSpec) -> Self {
        Self {
            name: game.brief(),
            game,
            games_per_match: Some(Self::DEFAULT_GAMES),
            schedule: Schedule::RoundRobin,
            paired: true,
            seats: Seats::Alternate,
            openings: None,
            time: None,
            adjudicate: Adjudicate::default(),
            on_broken: None,
            alpha: 0.05,
            stop: Stop::Fixed,
            baseline: None,
            isolation: Isolation::Worker,
            memory: Self::DEFAULT_MEMORY,
        }
    }

    /// The games that share one deal or opening: 2 if paired, else 1.
    pub fn games_per_deal(&self) -> u64 {
        1 + u64::from(self.paired)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Schedule {
    RoundRobin,
    Gauntlet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seats {
    Alternate,
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OnBroken {
    Stop,
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Isolation {
    Worker,
    Process,
    Sandbox,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Openings {
    pub source: OpeningSource,
    pub order: OpeningOrder,
    /// Each opening is dealt this many times running, with learners reset before each new one.
    /// `None` deals each once and never resets.
    pub repeat: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OpeningSource {
    RandomMoves(usize),
    File { path: PathBuf, plies: Option<usize> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpeningOrder {
    Random,
    Sequential,
}

/// Where a game starts: a position, and the moves played for the agents.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Opening {
    /// Empty for the game's usual start.
    pub position: String,
    pub moves: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudicate {
    /// A draw once each seat has had this many moves, on average, after the opening.
    pub max_moves: Option<usize>,
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
}

/// A win once both agents have put one seat ahead by `score` for `moves` moves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    pub score: i32,
    pub moves: usize,
}

/// A draw once both scores have stayed within `score` for `moves` moves each, from move `after`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    pub score: i32,
    pub moves: usize,
    pub after: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    Fixed,
    Decided,
    Sprt(Sprt),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub model: SprtModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SprtModel {
    Normalized,
    Logistic,
}
