//! The difference in rating of any two agents, whether or not they met.

use arena_stats::Ratings;
use serde::{Serialize, Serializer};

use super::Standing;
use crate::store::manifest::EventPlan;

/// The JSON report of a larger field has only the gaps between neighbours.
const MAX_AGENTS_IN_FULL: usize = 200;

/// The fit, from which each gap is worked out when it is asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gaps {
    ratings: Ratings,
    alpha: f64,
    /// In the order of the standings, each with its number in the fit.
    agents: Vec<(String, usize)>,
}

/// How far `a` is rated above `b`. The interval is for this pair alone, and decides nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gap<'a> {
    pub a: &'a str,
    pub b: &'a str,
    pub elo: f64,
    /// `None` on a side that a perfect score leaves open.
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
}

impl Gaps {
    pub(super) fn new(event: &EventPlan, standings: &[Standing], ratings: Ratings) -> Self {
        let numbered = |row: &Standing| {
            Some((row.agent.clone(), event.agents.iter().position(|it| it.name == row.agent)?))
        };
        let agents = standings.iter().filter_map(numbered).collect();
        Self { ratings, alpha: event.settings.alpha, agents }
    }

    /// `None` unless games connect the two.
    pub fn between(&self, a: &str, b: &str) -> Option<Gap<'_>> {
        let row = |name: &str| self.agents.iter().position(|(known, _)| known == name);
        self.of_rows([(row(a)?, row(b)?)].into_iter()).next()
    }

    /// Each two connected agents in the order of the standings, the higher one first.
    pub fn all(&self) -> impl Iterator<Item = Gap<'_>> {
        self.within(self.agents.len())
    }

    pub(super) fn has_baseline(&self) -> bool {
        self.ratings.has_baseline()
    }

    fn within(&self, rows: usize) -> impl Iterator<Item = Gap<'_>> {
        let count = self.agents.len();
        let below = move |a: usize| (a + 1..count.min(a + 1 + rows)).map(move |b| (a, b));
        self.of_rows((0..count).flat_map(below))
    }

    fn of_rows(&self, rows: impl Iterator<Item = (usize, usize)>) -> impl Iterator<Item = Gap<'_>> {
        let gap = self.ratings.gaps(self.alpha);
        rows.filter_map(move |(a, b)| {
            let ((a, one), (b, other)) = (&self.agents[a], &self.agents[b]);
            gap(*one, *other).map(|it| Gap {
                a,
                b,
                elo: it.elo,
                elo_low: it.low,
                elo_high: it.high,
            })
        })
    }
}

impl Serialize for Gaps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let agents = self.agents.len();
        serializer.collect_seq(self.within(if agents > MAX_AGENTS_IN_FULL { 1 } else { agents }))
    }
}
