//! A tournament's results as plain data. Serialised, this is the JSON report, so a released
//! key keeps its name and meaning. Scores are shares from 0 to 1, and every number is finite.

use arena_sdk::Series;
use arena_stats::Bound;
use serde::Serialize;

use super::{Bracket, Forfeits, Gaps, Lead, MatchReport, Note, Progression, Tally, Verdict};
use crate::config::settings::{Params, Schedule, Score, Usage};
use crate::store::manifest::Skipped;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    pub format: u32,
    pub name: String,
    /// A number or text.
    pub seed: serde_json::Value,
    pub games_played_now: u64,
    /// In the manifest's order.
    pub events: Vec<EventReport>,
    /// Each agent against random play, event by event and best first.
    pub leaderboard: Vec<AgainstRandom>,
    /// Kept apart, so that all else is equal between two runs of the same games.
    pub timing: Vec<Timing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Timing {
    pub event: String,
    pub agent: String,
    pub seconds_per_move: Option<f64>,
    /// In all its rated games: starting them, explaining its moves and hearing the results.
    pub seconds_off_clock: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct EventReport {
    pub name: String,
    /// The game's name, without its options.
    pub game: String,
    pub game_options: serde_json::Value,
    /// Intervals are at the level `1 - alpha`.
    pub alpha: f64,
    pub paired: bool,
    /// Set if the event has tables: other than two seats, or returns that are scored.
    #[serde(flatten)]
    pub scoring: Option<Scoring>,
    pub stop: StopKind,
    /// The agent at Elo 0. `None` puts the field's mean there.
    pub baseline: Option<String>,
    /// Whether the first agent met each other one, and no others met.
    pub gauntlet: bool,
    /// Set if finished games decide the next ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    /// Of a Swiss or a knockout that has ended. It goes by their rules, and is no verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub champion: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bracket: Option<Bracket>,
    /// Rated games played.
    pub games: u64,
    /// Whether any match is provisional, or further rounds may follow.
    pub provisional: bool,
    /// Best first.
    pub standings: Vec<Standing>,
    /// In the order of the plan's matches. If those are tables: one for each two agents.
    pub matches: Vec<MatchReport>,
    /// How many more there are, in a [brief report](Report::in_brief).
    #[serde(skip)]
    pub unlisted_matches: usize,
    /// The matches with random play again, judged among themselves. The JSON has the `leaderboard`.
    #[serde(skip)]
    pub against_random: Vec<MatchReport>,
    pub rating_gaps: Gaps,
    /// If the plan's matches are tables: one for each, in their order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<TableReport>,
    /// In each, an agent beats the next and the last beats the first.
    pub cycles: Vec<Vec<String>>,
    /// `None` with fixed seats or no games.
    pub first_seat: Option<SeatAdvantage>,
    pub training: Vec<Training>,
    pub curves: Vec<Curve>,
    /// Ratings by step, of checkpoints from outside.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub progressions: Vec<Progression>,
    pub methods: Vec<Method>,
    pub method_comparisons: Vec<MethodComparison>,
    pub series: Vec<AgentSeries>,
    pub skipped: Vec<Skipped>,
    /// If the event has rules for them: one for each student, in the file's order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<StudentMarks>,
    /// All that a reader should know beside the tables, in plain words and without repeats.
    pub notes: Vec<Note>,
}

impl EventReport {
    /// Whether agents are compared by the amounts that they earn.
    pub fn scores_returns(&self) -> bool {
        self.scoring.as_ref().is_some_and(|scoring| scoring.score == Score::Returns)
    }
}

/// How an event with tables is scored.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scoring {
    pub seats: usize,
    pub score: Score,
    /// Every return in the report was first cut to this range.
    pub clip: Option<[f64; 2]>,
    /// The mean return in each seat, whoever sat there. Empty with no games.
    pub seat_returns: Vec<f64>,
}

/// The games of one set of agents.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TableReport {
    pub agents: Vec<String>,
    pub games: u64,
    /// One for each agent. Empty with no games.
    pub mean_returns: Vec<f64>,
    pub forfeits: Vec<Forfeits>,
    /// Stored games from this number on lie past the stop or the cap, and are ignored.
    #[serde(skip)]
    pub end: u64,
    /// For each agent: the first game in which it finished behind another, forfeits aside.
    #[serde(skip)]
    pub first_losses: Vec<Option<u64>>,
}

/// A mean with its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MeanReturn {
    pub mean_return: f64,
    pub return_low: f64,
    pub return_high: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StopKind {
    #[default]
    Fixed,
    Decided,
    Sprt,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// From 1.
    pub rank: usize,
    /// The range of its true place in this field. All agents' ranges hold at once.
    pub rank_best: usize,
    pub rank_worst: usize,
    pub agent: String,
    /// With the unplayed games of a retirement. At tables, a win is a first place and a draw a
    /// shared one, and the score is the share of its opponents that the agent finished ahead of.
    #[serde(flatten)]
    pub tally: Tally,
    /// Set at tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_high: Option<f64>,
    /// A built-in game returns 1, 0 or -1. `None` with no games.
    pub mean_return: Option<f64>,
    /// Set if returns are scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub return_low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub return_high: Option<f64>,
    /// Losses by forfeit, with the unplayed games of a retirement.
    pub forfeits: u64,
    /// `None` if no games connect it to the baseline.
    pub elo: Option<f64>,
    /// `None` on the open side of a bound.
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// Set if perfect scores leave its rating without a best finite value.
    pub elo_bound: Option<Bound>,
    /// Whether it is shown to be better than the next agent. `None` for the last.
    pub ahead_of_next: Option<bool>,
    /// The JSON has it under `timing`.
    #[serde(skip)]
    pub seconds_per_move: Option<f64>,
    #[serde(skip)]
    pub seconds_off_clock: f64,
    /// The JSON has them among the event's.
    #[serde(skip)]
    pub notes: Vec<Note>,
    pub params: Params,
    /// Illegal moves after which it was asked again.
    pub retries: u64,
    /// The sums of what a script said that it used in these games.
    pub usage: Usage,
}

/// How the first seat scored, whoever sat there.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SeatAdvantage {
    /// What players call the first seat.
    pub seat: String,
    pub score: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Training {
    pub agent: String,
    /// `self`, `initial` or an agent's name.
    pub against: String,
    /// All that it has been trained for, with `earlier_games`.
    pub games: u64,
    /// What its starting state had already been trained for.
    pub earlier_games: u64,
    /// The total asked for. An agent may end its training sooner.
    pub planned_games: u64,
    /// Training games that ended in a forfeit, by either side.
    pub forfeits: u64,
}

/// A learner's score against one opponent at its checkpoints.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Curve {
    /// An agent, or a method if `copies` is more than 1.
    pub agent: String,
    /// For one copy's curve: its method, which has a curve of its own.
    pub method: Option<String>,
    /// How many training runs it averages. With more than one, the band is across them.
    pub copies: usize,
    pub against: String,
    pub points: Vec<CurvePoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CurvePoint {
    pub trained_games: u64,
    /// The games that measured it.
    #[serde(flatten)]
    pub tally: Tally,
    pub low: f64,
    pub high: f64,
    /// Set if returns are scored, or there is one seat. The curve is then drawn from this.
    #[serde(flatten)]
    pub returns: Option<MeanReturn>,
}

/// The copies that `train.repeats` made of one agent. At tables, their scores are their
/// [leads](Lead::lead).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Method {
    pub name: String,
    pub copies: Vec<String>,
    /// The opponent that the scores are against. `None` if the copies share none.
    pub against: Option<String>,
    /// One for each copy, or none at all.
    pub scores: Vec<f64>,
    /// The copies' mean, with its interval across training seeds.
    pub score: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

/// A method against another, or against the opponent that measured it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MethodComparison {
    pub a: String,
    pub b: String,
    /// `a`'s mean score less `b`'s.
    pub difference: f64,
    pub low: f64,
    pub high: f64,
    pub p: f64,
    pub p_adjusted: f64,
    pub verdict: Verdict,
    pub verdict_text: String,
    pub provisional: bool,
}

/// A chart that an agent published.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct AgentSeries {
    pub agent: String,
    /// Set if it learned this in its match against that opponent.
    pub against: Option<String>,
    #[serde(flatten)]
    pub series: Series,
}

/// A match against random play, from the agent's side.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct AgainstRandom {
    pub event: String,
    pub game: String,
    pub agent: String,
    #[serde(flatten)]
    pub tally: Tally,
    pub low: f64,
    pub high: f64,
    #[serde(flatten)]
    pub lead: Option<Lead>,
    /// `a` is the agent and `b` is random play.
    pub verdict: Verdict,
    pub verdict_text: String,
    pub provisional: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct StudentMarks {
    pub agent: String,
    pub id: String,
    /// What the class's page calls it, if not by its name.
    pub pseudonym: Option<String>,
    /// As the course system says. It costs no points.
    pub late: bool,
    /// In the file's order.
    pub rules: Vec<RuleMarks>,
    pub points: f64,
    /// What a teacher should know of this row, such as why the agent could not play.
    pub remark: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RuleMarks {
    pub rule: String,
    pub met: bool,
    pub points: f64,
    pub possible: f64,
    /// The figures that decided it, in words.
    pub evidence: String,
}
