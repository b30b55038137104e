//! When a match ends before its cap. The scheduler and the report both ask here, feeding the
//! games in their order, so the answer depends on neither jobs nor shards nor restarts.

use arena_stats::{Bettor, Hypothesis, Layout, Model, SprtRun};

use crate::config::settings::{Sprt, SprtModel, Stop};
use crate::store::manifest::EventPlan;
use crate::store::record::Mark;

/// A match that begins with this many forfeits ends there, and whoever forfeited is retired.
pub const FORFEITS_TO_RETIRE: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    Retired(Side),
    /// Every game was forfeited, some by each side.
    BothRetired,
    Decided,
    Sprt(Hypothesis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

#[derive(Clone, Debug)]
pub struct Stopper {
    games: u64,
    /// By `a` and by `b`.
    forfeits: [u64; 2],
    may_retire: bool,
    /// `a`'s half points in the trial under way, and the games that it still lacks.
    half_points: u64,
    games_left: u64,
    games_per_trial: u64,
    test: Test,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    None,
    Betting(Box<Bettor>),
    Sprt(SprtRun),
}

impl Stopper {
    /// For one of the event's rated matches. It ends a table only by a retirement, as
    /// [`TableStopper`](super::TableStopper) decides them together.
    pub fn new(event: &EventPlan) -> Self {
        match event.settings.stop {
            // Ending such a table would cost the agents that are sound their comparison.
            _ if event.settings.seat_count() > 2 => Self::endless(),
            _ if event.settings.has_tables() => Self::unrated(),
            Stop::Fixed => Self::unrated(),
            Stop::Decided => {
                let alpha = event.settings.alpha / event.possible_matches().max(1) as f64;
                let bettor = Box::new(Bettor::new(alpha, event.book_size));
                Self::with(Test::Betting(bettor), layout(event).games_per_visit())
            }
            Stop::Sprt(sprt) => Self::with(Test::Sprt(SprtRun::new(sprt.into())), 2),
        }
    }

    /// For training and checkpoints, which only a retirement ends.
    pub fn unrated() -> Self {
        Self::with(Test::None, 2)
    }

    /// For games that nothing ends early.
    pub(crate) fn endless() -> Self {
        Self { may_retire: false, ..Self::unrated() }
    }

    /// With an SPRT that has taken so many `games`.
    pub(super) fn after(run: SprtRun, games: u64) -> Self {
        Self { games, ..Self::with(Test::Sprt(run), 2) }
    }

    fn with(test: Test, games_per_trial: u64) -> Self {
        let games_left = games_per_trial;
        Self {
            games: 0,
            forfeits: [0; 2],
            may_retire: true,
            half_points: 0,
            games_left,
            games_per_trial,
            test,
        }
    }

    /// Takes `a`'s mark in the next game. `Some` means that this game was the match's last.
    #[inline]
    pub fn push(&mut self, mark: Mark) -> Option<Stopped> {
        self.games += 1;
        if self.games > FORFEITS_TO_RETIRE && matches!(self.test, Test::None) {
            return None;
        }
        let tested = self.test(mark);
        self.retirement(mark).or(tested)
    }

    /// Whether no further game could end the match.
    pub(super) fn is_idle(&self) -> bool {
        self.games >= FORFEITS_TO_RETIRE && matches!(self.test, Test::None)
    }

    /// Counts `games` for a stopper that [is idle](Self::is_idle), unless they follow a gap.
    pub(super) fn pass_over(&mut self, games: std::ops::Range<u64>) {
        if games.start == self.games {
            self.games = games.end;
        }
    }

    /// The sequential test's state, for a progress line.
    pub fn status(&self) -> Option<String> {
        Some(evidence_in_words(self.evidence()?, self.bounds()?))
    }

    /// How many games it has taken.
    pub(super) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn sequential_test(&self) -> &Test {
        &self.test
    }

    pub(super) fn evidence(&self) -> Option<f64> {
        match &self.test {
            Test::None => None,
            Test::Betting(bettor) => Some(bettor.evidence()),
            Test::Sprt(run) => Some(run.llr()),
        }
    }

    /// The evidence at which the test ends, from below and from above.
    pub(super) fn bounds(&self) -> Option<(Option<f64>, f64)> {
        match &self.test {
            Test::None => None,
            Test::Betting(bettor) => Some((None, bettor.bound())),
            Test::Sprt(run) => Some(run.test().bounds()).map(|(lower, upper)| (Some(lower), upper)),
        }
    }

    fn retirement(&mut self, mark: Mark) -> Option<Stopped> {
        self.forfeits[0] += u64::from(mark == Mark::Forfeited);
        self.forfeits[1] += u64::from(mark == Mark::WonByForfeit);
        match self.forfeits {
            _ if !self.may_retire => None,
            [a, b] if self.games != FORFEITS_TO_RETIRE || a + b < self.games => None,
            [_, 0] => Some(Stopped::Retired(Side::A)),
            [0, _] => Some(Stopped::Retired(Side::B)),
            _ => Some(Stopped::BothRetired),
        }
    }

    fn test(&mut self, mark: Mark) -> Option<Stopped> {
        self.half_points += u64::from(mark.half_points());
        self.games_left -= 1;
        let trial = (self.games_left == 0).then(|| {
            self.games_left = self.games_per_trial;
            std::mem::take(&mut self.half_points)
        });
        match &mut self.test {
            Test::None => None,
            Test::Sprt(run) => run.add(trial? as u8).map(Stopped::Sprt),
            Test::Betting(bettor) => {
                if let Some(half_points) = trial {
                    bettor.add(half_points as f64 / (2.0 * self.games_per_trial as f64));
                }
                // Even unpaired, the bets are fair only once both agents have had each seat.
                (self.games.is_multiple_of(2) && bettor.look()).then_some(Stopped::Decided)
            }
        }
    }
}

pub(super) fn evidence_in_words(evidence: f64, bounds: (Option<f64>, f64)) -> String {
    match bounds {
        (Some(lower), upper) => format!("LLR {evidence:.2} ({lower:.2}, {upper:.2})"),
        (None, upper) => format!("evidence {:.1} of {upper:.1}", evidence.max(0.0)),
    }
}

/// Which of the event's games form one trial.
pub(super) fn layout(event: &EventPlan) -> Layout {
    let repeat = event.settings.openings.as_ref().and_then(|openings| openings.repeat);
    Layout {
        paired: event.settings.paired,
        repeat: repeat.unwrap_or(1),
        book_size: event.book_size,
    }
}

impl From<Sprt> for arena_stats::Sprt {
    fn from(Sprt { elo0, elo1, alpha, beta, model }: Sprt) -> Self {
        let model = match model {
            SprtModel::Normalized => Model::Normalized,
            SprtModel::Logistic => Model::Logistic,
        };
        Self { elo0, elo1, alpha, beta, model }
    }
}
