//! `arena tune`: SPSA in rounds, above the scheduler.
//!
//! A round's pairs all start from one estimate, and their results are applied in their order. Each
//! is stored under a hash of its settings. So nothing but games is kept: a resumed run works the
//! same path out again from them, and the number of jobs changes none of it.

mod events;
mod pairs;
mod setting;

use anyhow::{Result, ensure};
use arena_sdk::Series;
use serde_json::Number;

pub use events::{search_event, test_event};
pub use setting::Setting;

use crate::bad_input;
use crate::base::text::grouped;
use crate::config::settings::tuning::{Tuning, float};
use crate::judge::FORFEITS_TO_RETIRE;
use crate::run::plan::Plan;
use crate::run::roster::Field;
use crate::run::schedule::Round;
use crate::store::Store;
use crate::store::workspace::Workspace;
use pairs::{Pair, Pattern};

/// By default there are at least so many rounds, since no pair learns from others of its round.
const MIN_ROUNDS: u64 = 128;
const MAX_PAIRS_A_ROUND: u64 = 64;
/// A path keeps about this many points at most.
const MAX_POINTS: u64 = 200;

pub struct Search<'a> {
    tuning: &'a Tuning,
    pattern: Pattern,
    pub settings: Vec<Setting>,
    pub pairs_a_round: u64,
    pairs: u64,
    pairs_done: u64,
    estimates: Vec<f64>,
    /// The games so far, and the estimates after them.
    pub path: Vec<(u64, Vec<f64>)>,
    pub forfeits: u64,
}

impl<'a> Search<'a> {
    /// `field` and `plan` are those of [`search_event`].
    pub fn new(
        tuning: &'a Tuning,
        (field, plan): (&Field, &Plan),
        workspace: &Workspace,
        pairs_a_round: Option<u64>,
    ) -> Result<Self> {
        let seats = field.settings.seat_count();
        if seats != 2 {
            return Err(bad_input!(
                "{}: tuning needs a game of two seats, and this one has {seats}. Compare values \
                 with `vary` instead",
                tuning.place
            ));
        }
        let pairs = plan.tasks[0].plan.games.unwrap_or(2) / 2;
        let setting = |given| Setting::new(given, &field.entrants[0], pairs, tuning.settings.len());
        let estimates: Vec<f64> = tuning.settings.iter().map(|it| float(&it.start)).collect();
        let usual = 1 << (pairs / MIN_ROUNDS).clamp(2, MAX_PAIRS_A_ROUND).ilog2();
        Ok(Self {
            tuning,
            pattern: Pattern::new(plan, workspace)?,
            settings: tuning.settings.iter().map(setting).collect(),
            pairs_a_round: pairs_a_round.unwrap_or(usual),
            pairs,
            pairs_done: 0,
            path: vec![(0, estimates.clone())],
            estimates,
            forfeits: 0,
        })
    }

    /// Takes in every further round that `store` holds in full.
    pub fn catch_up(&mut self, store: &Store, event: &Field) -> Result<()> {
        while !self.is_finished() {
            let pairs = self.round();
            let results = pairs.iter().map(|pair| pair.result(store, &event.settings));
            let Some(results) = results.collect::<Result<Option<Vec<_>>>>()? else { break };
            for (pair, result) in pairs.iter().zip(results) {
                let moved = self.estimates.iter_mut().zip(&self.settings).zip(&pair.flips);
                for ((estimate, setting), &flip) in moved {
                    *estimate = setting.spsa.updated(*estimate, pair.number, flip, result.margin);
                }
                self.forfeits += result.forfeits;
            }
            self.pairs_done += pairs.len() as u64;
            let last_point = self.path.last().map_or(0, |(games, _)| *games);
            if self.games() - last_point >= self.budget() / MAX_POINTS || self.is_finished() {
                self.path.push((self.games(), self.estimates.clone()));
            }
            ensure!(
                self.forfeits < self.games() || self.games() < FORFEITS_TO_RETIRE,
                "all {} games so far were forfeited, which tunes nothing. Mend the agent or its \
                 clock, or narrow the ranges. If nothing needs to change, add --fresh",
                self.games()
            );
        }
        Ok(())
    }

    /// Makes `plan` that of the next round, if there is one.
    pub fn plan_round(&self, plan: &mut Plan) -> Option<Round> {
        let pairs = Some(self.round()).filter(|pairs| !pairs.is_empty())?;
        self.pattern.fill(plan, self.tuning, &pairs);
        Some(Round {
            games: pairs.iter().map(|pair| (pair.plan.key.clone(), pair.games())).collect(),
            games_after: self.budget() - self.games() - 2 * pairs.len() as u64,
            status: self.values_in_words(),
        })
    }

    pub fn is_finished(&self) -> bool {
        self.pairs_done == self.pairs
    }

    /// Those of the finished rounds.
    pub fn games(&self) -> u64 {
        2 * self.pairs_done
    }

    pub fn budget(&self) -> u64 {
        2 * self.pairs
    }

    /// The estimates, as the agent would be sent them.
    pub fn values(&self) -> Vec<Number> {
        let each = self.settings.iter().zip(&self.estimates);
        each.map(|(setting, &estimate)| setting.number(estimate, 0.5)).collect()
    }

    /// `depth: 3, epsilon: 0.25`.
    pub fn values_in_words(&self) -> String {
        let each = self.settings.iter().zip(self.values());
        let words: Vec<_> = each.map(|(it, value)| format!("{}: {value}", it.given.name)).collect();
        words.join(", ")
    }

    /// A chart of each setting's path.
    pub fn charts(&self) -> Vec<Series> {
        let chart = |(index, setting): (usize, &Setting)| {
            let name = &setting.given.name;
            let points = self.path.iter().map(|(games, values)| (*games as f64, values[index]));
            let title = format!("{name} over {} games of tuning", grouped(self.games()));
            Series::lines(&title, "Tuning games", name).with("", points)
        };
        self.settings.iter().enumerate().map(chart).collect()
    }

    fn round(&self) -> Vec<Pair> {
        let numbers = self.pairs_done..self.pairs.min(self.pairs_done + self.pairs_a_round);
        numbers.map(|number| self.pattern.pair(number, &self.settings, &self.estimates)).collect()
    }
}
