//! A match in the figures that engine authors know, at its end and while it is played.

use arena_stats::elo::{self, Figures};
use arena_stats::{Layout, Scores};
use serde::Serialize;

use super::verdict::Ruling;
use super::{MatchLog, MatchReport, NoteKind, Tally, stopper};
use crate::store::manifest::EventPlan;
use crate::store::record::Mark;

/// The lead of `a`. `None` stands where a figure is not finite, and at tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Strength {
    pub elo: Option<f64>,
    /// The score's interval on the Elo scale.
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// The ± of other testers: at 95%, and not widened for other matches or for early stopping.
    pub elo_error: Option<f64>,
    pub nelo: Option<f64>,
    pub los: Option<f64>,
}

impl Strength {
    pub(super) fn of(log: &MatchLog, ruling: &Ruling) -> Self {
        let deals = by_deal(log.sheet.layout(), log.tally(), log.sheet.pairs());
        let is_one_trial =
            log.variety.is_repeating() || ruling.withheld == Some(NoteKind::Learning);
        // An opening that comes round again adds no certainty.
        let trials = if is_one_trial { Figures::default() } else { Figures::of(&ruling.scores, 1) };
        Self {
            elo_low: elo::lead(ruling.interval.low),
            elo_high: elo::lead(ruling.interval.high),
            ..Self::new(deals, trials)
        }
    }

    fn new(deals: Figures, trials: Figures) -> Self {
        let (elo, nelo) = (deals.elo, deals.nelo);
        Self { elo, nelo, elo_error: trials.error, los: trials.los, ..Self::default() }
    }

    /// `Elo +58.45 ± 99.60, nElo +54.13, LOS 88.62%`, or as much of it as is finite.
    pub(crate) fn estimates(&self) -> Option<String> {
        let error = self.elo_error.map_or_else(String::new, |error| format!(" ± {error:.2}"));
        joined([
            self.elo.map(|elo| format!("Elo {elo:+.2}{error}")),
            self.nelo.map(|nelo| format!("nElo {nelo:+.2}")),
            self.los.map(|los| format!("LOS {:.2}%", 100.0 * los)),
        ])
    }
}

fn joined(parts: [Option<String>; 3]) -> Option<String> {
    parts.into_iter().flatten().reduce(|line, part| format!("{line}, {part}"))
}

/// Half a pair counts for nothing.
fn by_deal(layout: Layout, tally: Tally, pairs: [u64; 5]) -> Figures {
    let scores = match layout.paired {
        true => Scores::from_counts(&pairs),
        false => Scores::from_counts(&[tally.losses, tally.draws, tally.wins]),
    };
    Figures::of(&scores, layout.games_per_deal())
}

/// The estimates in one line, and the counts with the `test`'s state in another.
fn lines(strength: Strength, tally: Tally, pairs: [u64; 5], test: Option<String>) -> Vec<String> {
    let counts = joined([
        Some(format!("W-D-L {}-{}-{}", tally.wins, tally.draws, tally.losses)),
        (pairs != [0; 5]).then(|| format!("pairs {pairs:?}")),
        test,
    ]);
    strength.estimates().into_iter().chain(counts).collect()
}

impl MatchReport {
    /// The whole match in a line or two, from `a`'s side. Empty with no games, and at tables.
    pub(crate) fn headline(&self) -> Vec<String> {
        if self.tally.games == 0 || self.lead.is_some() {
            return Vec::new();
        }
        let test = self.sprt.as_ref().map(|sprt| {
            stopper::evidence_in_words(sprt.llr, (sprt.course.lower, sprt.course.upper))
        });
        let mut lines = lines(self.strength, self.tally, self.pairs, test);
        lines[0] = format!("{} vs {}: {}", self.a, self.b, lines[0]);
        lines
    }
}

/// A match's counts so far. It takes the games in their order.
pub(crate) struct Scoreboard {
    layout: Layout,
    games: u64,
    /// `a`'s losses, draws and wins.
    results: [u64; 3],
    pairs: [u64; 5],
    last_half_points: usize,
}

impl Scoreboard {
    pub fn new(event: &EventPlan) -> Self {
        let layout = stopper::layout(event);
        Self { layout, games: 0, results: [0; 3], pairs: [0; 5], last_half_points: 0 }
    }

    #[inline]
    pub fn push(&mut self, mark: Mark) {
        let half_points = usize::from(mark.half_points());
        self.results[half_points] += 1;
        if self.layout.paired && self.games % 2 == 1 {
            self.pairs[self.last_half_points + half_points] += 1;
        }
        (self.games, self.last_half_points) = (self.games + 1, half_points);
    }

    /// As [`MatchReport::headline`], but with no error once openings come round again.
    pub fn lines(&self, test: Option<String>) -> Vec<String> {
        if self.games == 0 {
            return Vec::new();
        }
        let tally = Tally::from(self.results);
        let deals = by_deal(self.layout, tally, self.pairs);
        let trials =
            if self.layout.shares_openings(self.games) { Figures::default() } else { deals };
        lines(Strength::new(deals, trials), tally, self.pairs, test)
    }
}
