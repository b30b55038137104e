//! `stop: decided` at tables.
//!
//! Two agents' test takes a round at a time: the next trial of every table that they share. A table
//! ends once all its agents are told apart. So each test weighs its tables alike, and where
//! anything ends depends on the games alone, not on the order in which they were played.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use arena_stats::Bettor;

use super::games::Games;
use super::sheet::{Shared, Sheets};
use crate::config::settings::Stop;
use crate::judge::Path;
use crate::judge::comparison::Comparison;
use crate::judge::course::Course;
use crate::judge::stopper::FORFEITS_TO_RETIRE;
use crate::store::manifest::{EventPlan, Manifest};

/// The sequential tests of one event's tables.
pub struct TableStopper<'a> {
    event: &'a EventPlan,
    sheets: Sheets,
    pub(super) tests: Vec<PairTest>,
    /// By table: the tests that read it.
    readers: Vec<Vec<usize>>,
}

pub(super) struct PairTest {
    comparison: Comparison,
    pub bettor: Bettor,
    /// The games that it has taken of each of its tables.
    pub games: u64,
    pub is_decided: bool,
    /// It is decided, or a retirement has left it no more games.
    is_closed: bool,
    course: Course,
}

impl<'a> TableStopper<'a> {
    /// Takes in all the event's games so far. `None` unless it has tables that stop early.
    pub fn open(event: &'a EventPlan, games: &impl Games) -> Result<Option<Self>> {
        if !event.settings.has_tables() || event.settings.stop != Stop::Decided {
            return Ok(None);
        }
        let (comparisons, sheets) = (Comparison::all(event), Sheets::new(event));
        let alpha = event.settings.alpha / comparisons.len().max(1) as f64;
        let mut readers = vec![Vec::new(); event.matches.len()];
        for (test, comparison) in comparisons.iter().enumerate() {
            comparison.tables().for_each(|table| readers[table].push(test));
        }
        let test = |comparison: Comparison| PairTest {
            bettor: Bettor::new(alpha, event.book_size),
            games: 0,
            is_decided: false,
            is_closed: false,
            course: Course::new(sheets.rounds.games.saturating_mul(comparison.places.len() as u64)),
            comparison,
        };
        let tests = comparisons.into_iter().map(test).collect();
        let mut stopper = Self { event, sheets, tests, readers };
        for (table, pairing) in event.matches.iter().enumerate() {
            stopper.record(games, table, 0..pairing.plan.games.unwrap_or(u64::MAX))?;
        }
        stopper.tests.iter_mut().for_each(|test| test.advance(&stopper.sheets));
        Ok(Some(stopper))
    }

    /// Takes in further games of a table, by its index in the plan. Returns the tables that they end.
    pub fn read(
        &mut self,
        games: &impl Games,
        table: usize,
        new: Range<u64>,
    ) -> Result<Vec<usize>> {
        self.record(games, table, new)?;
        let mut affected = Vec::new();
        for &test in &self.readers[table] {
            let test = &mut self.tests[test];
            if !test.is_closed {
                test.advance(&self.sheets);
                affected.extend(test.comparison.tables().filter(|_| test.is_closed));
            }
        }
        affected.retain(|&table| self.end(table).is_some());
        Ok(affected)
    }

    /// How many of a table's games count, if it needs no more.
    pub fn end(&self, table: usize) -> Option<u64> {
        let ends = self.readers[table].iter().map(|&test| &self.tests[test]);
        let end = ends
            .map(|test| test.is_closed.then_some(test.games))
            .reduce(|one, other| Some(one?.max(other?)))??;
        Some(if self.sheets.tables[table].retired.is_some() { FORFEITS_TO_RETIRE } else { end })
    }

    /// For a progress line.
    pub fn status(&self) -> String {
        let decided = self.tests.iter().filter(|test| test.is_decided).count();
        format!("{decided} of {} decided", self.tests.len())
    }

    fn record(&mut self, games: &impl Games, table: usize, new: Range<u64>) -> Result<()> {
        let key = &self.event.matches[table].plan.key;
        games.scan(key, new, |number, game| self.sheets.record(table, number, game).map(drop))
    }
}

impl PairTest {
    pub fn path(&self) -> Path {
        self.course.path((None, self.bettor.bound()), self.shared_games(), self.bettor.evidence())
    }

    fn shared_games(&self) -> u64 {
        self.games * self.comparison.places.len() as u64
    }

    /// Takes every round that is complete.
    fn advance(&mut self, sheets: &Sheets) {
        while !self.is_closed {
            let round = self.games..self.games.saturating_add(sheets.rounds.games);
            let is_retired = |table: usize| sheets.tables[table].retired.is_some();
            if round.end > FORFEITS_TO_RETIRE && self.comparison.tables().any(is_retired) {
                self.is_closed = true;
                return;
            }
            // The tables are played in step, so the last is the likeliest to lack the round.
            let places = self.comparison.places.iter().rev();
            let trials = places.map(|&places| sheets.shared(places, round.clone()));
            let Some(mut trials) = trials.collect::<Option<Vec<Shared>>>() else { return };
            if sheets.rounds.are_shared {
                let mut all = Shared::default();
                trials.iter().for_each(|trial| all.add(trial));
                trials = vec![all];
            }
            trials.iter().for_each(|trial| self.bettor.add(rounded(trial.score())));
            self.games = round.end;
            // Only a whole round is a fair bet: an agent may do better at one table and worse at another.
            self.is_decided = self.bettor.look();
            self.is_closed = self.is_decided;
            self.course.extend(self.shared_games(), || Some(self.bettor.evidence()));
        }
    }
}

/// Keeps 11 bits of the lead, as a bettor's time and memory grow with its distinct scores.
fn rounded(score: f64) -> f64 {
    const DROPPED_BITS: u32 = 42;
    let bits = (score - 0.5).to_bits() + (1 << (DROPPED_BITS - 1));
    0.5 + f64::from_bits(bits >> DROPPED_BITS << DROPPED_BITS)
}

/// How many games count at each table that `stop: decided` has ended, by its key.
pub fn ends_of_tables(games: &impl Games, manifest: &Manifest) -> Result<HashMap<String, u64>> {
    let mut ends = HashMap::new();
    for event in &manifest.events {
        let Some(stopper) = TableStopper::open(event, games)? else { continue };
        for (table, pairing) in event.matches.iter().enumerate() {
            ends.extend(stopper.end(table).map(|end| (pairing.plan.key.clone(), end)));
        }
    }
    Ok(ends)
}
