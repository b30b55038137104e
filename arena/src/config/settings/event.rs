use std::path::PathBuf;

use arena_games::GameSpec;
use serde::{Deserialize, Serialize};

use super::{
    GameInfo, HandIn, LeagueSettings, MarkRule, OutsideGame, PageSettings, Score, TimeControl,
};

/// The chance of a false finding, unless the user names another.
pub(crate) const USUAL_ALPHA: f64 = 0.05;

/// All of an event but its agents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventSettings {
    pub name: String,
    /// For a game from outside, only its name and options.
    #[serde(with = "super::stored_game")]
    pub game: GameSpec,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outside: Option<OutsideGame>,
    /// `None` leaves it to the game. [`Self::score`] decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    /// Returns are cut to this range before they are compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clip: Option<[f64; 2]>,
    /// The rated games of the whole event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<u64>,
    /// `None` is no cap, which only an SPRT has. In a file it also leaves the number to `budget`.
    pub games_per_match: Option<u64>,
    pub schedule: Schedule,
    #[serde(default, skip_serializing_if = "LeagueSettings::is_default")]
    pub league: LeagueSettings,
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
    /// What runs in place of `python3`: a path with its links kept, or a name to find on the PATH.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub python: Option<PathBuf>,
    /// All that `each` found, in the entries' order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hand_ins: Vec<HandIn>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<MarkRule>,
    #[serde(default, skip_serializing_if = "PageSettings::is_default")]
    pub page: PageSettings,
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
            outside: None,
            score: None,
            clip: None,
            budget: None,
            games_per_match: Some(Self::DEFAULT_GAMES),
            schedule: Schedule::RoundRobin,
            league: LeagueSettings::default(),
            paired: true,
            seats: Seats::Alternate,
            openings: None,
            time: None,
            adjudicate: Adjudicate::default(),
            on_broken: None,
            alpha: USUAL_ALPHA,
            stop: Stop::Fixed,
            baseline: None,
            isolation: Isolation::Worker,
            memory: Self::DEFAULT_MEMORY,
            python: None,
            hand_ins: Vec::new(),
            marks: Vec::new(),
            page: PageSettings::default(),
        }
    }

    /// What is known of the game.
    pub fn info(&self) -> GameInfo {
        self.outside_info().cloned().unwrap_or_else(|| GameInfo::of(&self.game))
    }

    pub fn seat_count(&self) -> usize {
        self.outside_info().map_or(2, GameInfo::seats)
    }

    pub fn score(&self) -> Score {
        let has_amounts =
            self.clip.is_some() || self.outside_info().is_some_and(GameInfo::has_amounts);
        self.score.unwrap_or(if has_amounts { Score::Returns } else { Score::Rank })
    }

    /// The range within which returns are compared.
    pub fn return_range(&self) -> Option<[f64; 2]> {
        self.clip.or(self.outside_info()?.bounds)
    }

    /// Whether a game is more than a win, a draw or a loss between two seats. Its matches are then
    /// tables, and are judged by each seat's return.
    pub fn has_tables(&self) -> bool {
        self.seat_count() != 2 || self.score() == Score::Returns
    }

    /// The games of one trial at a table of so many agents: a deal in every rotation of the seats,
    /// and with fewer agents than seats also with each agent in each one's places.
    pub fn games_per_trial(&self, agents: usize) -> u64 {
        match self.seat_count() {
            2 => self.games_per_deal(),
            seats if agents < seats => (seats * agents) as u64,
            seats => seats as u64,
        }
    }

    fn is_named_by_a_rule(&self, agent: &str) -> bool {
        self.marks.iter().flat_map(|rule| rule.test.opponents()).any(|name| name == agent)
    }

    /// Whether `each` found `agent`, or the event has marks and no `each`. No agent that a rule
    /// names is a student.
    pub fn is_student(&self, agent: &str) -> bool {
        let is_of_class = match &self.hand_ins[..] {
            [] => !self.marks.is_empty(),
            hand_ins => hand_ins.iter().any(|hand_in| hand_in.name == agent),
        };
        is_of_class && !self.is_named_by_a_rule(agent)
    }

    /// Whether marks rest on the games against `agent`: the file names it, or a rule does.
    pub fn is_reference(&self, agent: &str) -> bool {
        !self.is_student(agent)
    }

    fn outside_info(&self) -> Option<&GameInfo> {
        self.outside.as_ref()?.info.as_ref()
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
    Adaptive,
    Swiss,
    Knockout,
}

impl Schedule {
    /// As in a file.
    pub fn word(self) -> &'static str {
        ["round-robin", "gauntlet", "adaptive", "swiss", "knockout"][self as usize]
    }

    /// As in a sentence: `a round robin`.
    pub fn in_words(self) -> &'static str {
        ["a round robin", "a gauntlet", "an adaptive league", "a Swiss", "a knockout"]
            [self as usize]
    }

    /// Whether finished games decide the next ones.
    pub fn is_league(self) -> bool {
        self == Self::Adaptive || self.has_bracket()
    }

    /// Whether it has seeds and rounds, and names a champion.
    pub fn has_bracket(self) -> bool {
        matches!(self, Self::Swiss | Self::Knockout)
    }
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
    /// Whether the stones that both engines name dead are taken off before the count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dead_stones: bool,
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
