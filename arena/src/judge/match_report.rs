//! One match of the report, told from `a`'s side.

use arena_stats::Hypothesis;
use serde::Serialize;

use super::Strength;
use crate::config::settings::Sprt;
use crate::store::record::Ending;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MatchReport {
    pub a: String,
    pub b: String,
    /// The games that count: numbers below `end`, and none that a retirement left unplayed.
    #[serde(flatten)]
    pub tally: Tally,
    /// Stored games from this number on lie past the stop or the cap, and are ignored.
    #[serde(skip)]
    pub end: u64,
    /// The score's interval, widened for the number of matches and for early stopping.
    pub score_low: f64,
    pub score_high: f64,
    #[serde(flatten)]
    pub strength: Strength,
    /// Set if the event has tables. The verdict then rests on this, and the tally only counts the
    /// games in which `a` finished ahead of `b`, level with it and behind it.
    #[serde(flatten)]
    pub lead: Option<Lead>,
    /// The pairs in which `a` scored 0, ½, 1, 1½ and 2. All 0 if games are unpaired.
    pub pairs: [u64; 5],
    pub trials: Trials,
    /// The numbers of the first games that `a` won, drew and lost, forfeits aside.
    #[serde(skip)]
    pub examples: [Option<u64>; 3],
    pub moves: u64,
    pub first_seat_wins: u64,
    pub second_seat_wins: u64,
    /// `a`'s results from the first seat and from the second.
    pub by_seat: [Tally; 2],
    pub p: f64,
    pub p_adjusted: f64,
    pub verdict: Verdict,
    /// What the verdict would be if the event had no other match.
    #[serde(skip)]
    pub verdict_alone: Verdict,
    /// A few words for a table's cell, with the winner's name.
    pub verdict_text: String,
    /// Why there is no winner, or why the verdict is provisional.
    pub notes: Vec<Note>,
    /// The match is unfinished or was extended, so its verdict lies outside the promise.
    pub provisional: bool,
    /// Whether the winner would be named however often the results had been looked at.
    #[serde(skip)]
    pub survives_looking: bool,
    /// For an undecided match: about how many games in all would settle a lead of this size.
    pub games_to_settle: Option<u64>,
    pub distinct_games: u64,
    /// Counting stopped at `distinct_games`, and there may be more.
    pub distinct_games_capped: bool,
    /// Games by their number of moves, shortest first.
    pub lengths: Vec<Length>,
    /// For `a` and `b`: time on the clock over half the moves that the agents made.
    #[serde(skip)]
    pub seconds_per_move: [Option<f64>; 2],
    pub forfeits: Vec<Forfeits>,
    pub retired: Option<Retirement>,
    /// Set under `stop: decided`. The evidence is the logarithm of the bettor's wealth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided: Option<Path>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtReport>,
    /// Set if an agent learns during the match: stretches of games, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_order: Vec<Stretch>,
}

impl MatchReport {
    pub fn note(&self, kind: NoteKind) -> Option<&Note> {
        self.notes.iter().find(|note| note.kind == kind)
    }

    /// Whether these two play it, in either order.
    pub fn is_between(&self, one: &str, other: &str) -> bool {
        (self.a == one && self.b == other) || (self.a == other && self.b == one)
    }

    /// The winner and the loser, if the verdict names them.
    pub fn winner_and_loser(&self) -> Option<(&str, &str)> {
        match self.verdict {
            Verdict::A => Some((&self.a, &self.b)),
            Verdict::B => Some((&self.b, &self.a)),
            Verdict::Undecided | Verdict::Withheld => None,
        }
    }

    /// The result from `agent`'s side. It is `a` or `b`.
    pub fn seen_by(&self, agent: &str) -> Seen {
        let Self { tally, score_low: low, score_high: high, verdict, .. } = *self;
        if self.a == agent {
            return Seen { tally, low, high, verdict };
        }
        let (tally, verdict) = (tally.reversed(), verdict.reversed());
        Seen { tally, low: 1.0 - high, high: 1.0 - low, verdict }
    }

    /// The lead from `agent`'s side.
    pub fn lead_of(&self, agent: &str) -> Option<Lead> {
        self.lead.map(|lead| if self.a == agent { lead } else { lead.reversed() })
    }
}

/// Two agents in the trials that they share. `None` stands where there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Lead {
    /// Their mean returns.
    pub mean_a: Option<f64>,
    pub mean_b: Option<f64>,
    /// `a`'s mean less `b`'s in what is scored: the return, or the share of its opponents that an
    /// agent finished ahead of.
    pub lead: Option<f64>,
    /// Its interval, widened for the number of matches and for early stopping.
    pub lead_low: f64,
    pub lead_high: f64,
}

impl Lead {
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            mean_a: self.mean_b,
            mean_b: self.mean_a,
            lead: self.lead.map(|lead| 0.0 - lead),
            lead_low: -self.lead_high,
            lead_high: -self.lead_low,
        }
    }
}

/// A match from one side, which the verdict calls `a`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub tally: Tally,
    pub low: f64,
    pub high: f64,
    pub verdict: Verdict,
}

/// Games and their results for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// A win is 1 and a draw ½. `None` with no games.
    pub score: Option<f64>,
}

impl Tally {
    pub fn new(wins: u64, draws: u64, losses: u64) -> Self {
        let games = wins + draws + losses;
        let score = (games > 0).then(|| (wins as f64 + draws as f64 / 2.0) / games as f64);
        Self { games, wins, draws, losses, score }
    }

    /// The same games from the other side.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self::new(self.losses, self.draws, self.wins)
    }
}

/// From counts by half points: losses, draws and wins.
impl From<[u64; 3]> for Tally {
    fn from([losses, draws, wins]: [u64; 3]) -> Self {
        Self::new(wins, draws, losses)
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, next| {
            Self::new(sum.wins + next.wins, sum.draws + next.draws, sum.losses + next.losses)
        })
    }
}

/// The independent observations that the test counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Trials {
    pub unit: TrialUnit,
    pub won: u64,
    pub tied: u64,
    pub lost: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TrialUnit {
    #[default]
    Pair,
    Game,
    Opening,
    /// A deal in every rotation of the seats.
    Deal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    A,
    B,
    #[default]
    Undecided,
    Withheld,
}

impl Verdict {
    /// The verdict with `a` and `b` exchanged.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Verdict::A => Verdict::B,
            Verdict::B => Verdict::A,
            other => other,
        }
    }

    /// A few words for a table's cell.
    pub fn in_words(self, a: &str, b: &str, provisional: bool) -> String {
        let caution = if provisional { " (provisional)" } else { "" };
        match self {
            Verdict::A => format!("{a} is better{caution}"),
            Verdict::B => format!("{b} is better{caution}"),
            Verdict::Undecided | Verdict::Withheld => format!("{}{caution}", self.name()),
        }
    }

    /// As in the JSON.
    pub fn name(self) -> &'static str {
        ["a", "b", "undecided", "withheld"][self as usize]
    }
}

/// Something to know about a result, in whole sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    pub kind: NoteKind,
    pub text: String,
    /// It never holds text from a user, and marks settings and commands with backticks.
    pub remedy: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoteKind {
    Schedule,
    Unfinished,
    Extended,
    FixedSeats,
    Learning,
    IdenticalGames,
    Sprt,
    Retired,
    ReplayedForfeits,
    Forfeits,
    OffClock,
    PlayedAgain,
    Skipped,
    Training,
    RepeatedOpenings,
    RepeatedGames,
    Undecided,
    Unconnected,
    Bounds,
    Cycle,
    Methods,
    FirstSeat,
    Scoring,
    Engine,
    Assumed,
    Places,
    Retries,
    Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Length {
    pub moves: usize,
    pub games: u64,
}

/// One agent's forfeits of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Forfeits {
    pub agent: String,
    pub kind: Ending,
    pub games: u64,
    /// The number of the first such game, from 0, and the reason that was recorded for it.
    pub first_game: u64,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Retirement {
    /// One side, or both.
    pub agents: Vec<String>,
    /// The games that the standings count as a lone retired side's losses.
    pub unplayed_games: u64,
}

/// The course of a sequential test.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Path {
    /// The test ends at or below this. `decided` has none.
    pub lower: Option<f64>,
    /// The test ends at or above this.
    pub upper: f64,
    /// `(games, evidence)`: at most about 128 points, ending with the latest.
    pub path: Vec<(u64, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SprtReport {
    pub llr: f64,
    pub result: Option<Hypothesis>,
    #[serde(flatten)]
    pub settings: Sprt,
    #[serde(flatten)]
    pub course: Path,
}

/// Consecutive games of a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Stretch {
    /// Counted from 0.
    pub first_game: u64,
    #[serde(flatten)]
    pub tally: Tally,
}
