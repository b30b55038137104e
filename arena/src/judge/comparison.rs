//! Which agents an event with tables compares, and in which games.

use std::collections::BTreeMap;

use super::stopper::layout;
use crate::config::settings::Schedule;
use crate::store::manifest::EventPlan;

/// An agent at a table: an index into the plan's matches, and one into that table's agents.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub table: usize,
    pub column: usize,
}

/// Two agents that meet.
pub(super) struct Comparison {
    /// `a` is listed first.
    pub agents: [usize; 2],
    /// Theirs at each table that they share. With one seat, each has its own, with the same deals.
    pub places: Vec<[Place; 2]>,
}

impl Comparison {
    /// In the order of the file. A gauntlet compares only its first agent with the others.
    pub fn all(event: &EventPlan) -> Vec<Self> {
        let seated = event.matches.iter().enumerate().map(|(table, pairing)| {
            let agents = pairing.table.iter().enumerate();
            agents.map(|(column, &agent)| (agent, Place { table, column })).collect::<Vec<_>>()
        });
        let groups: Vec<Vec<(usize, Place)>> = match event.settings.seat_count() {
            1 => vec![seated.flatten().collect()],
            _ => seated.collect(),
        };
        let mut places: BTreeMap<[usize; 2], Vec<[Place; 2]>> = BTreeMap::new();
        for group in &groups {
            for &(a, of_a) in group.iter().filter(|(a, _)| is_compared_with_later(event, *a)) {
                for &(b, of_b) in group.iter().filter(|(b, _)| a < *b) {
                    places.entry([a, b]).or_default().push([of_a, of_b]);
                }
            }
        }
        // A sequential test reads the tables in this order, which the file's must not change.
        let key = |[place, _]: &[Place; 2]| &event.matches[place.table].plan.key;
        places.values_mut().for_each(|places| places.sort_by_key(key));
        places.into_iter().map(|(agents, places)| Self { agents, places }).collect()
    }

    /// Each table that it needs, once.
    pub fn tables(&self) -> impl Iterator<Item = usize> {
        let both = |[a, b]: &[Place; 2]| [Some(a.table), (a.table != b.table).then_some(b.table)];
        self.places.iter().flat_map(both).flatten()
    }
}

pub(super) fn is_compared_with_later(event: &EventPlan, agent: usize) -> bool {
    agent == 0 || event.settings.schedule != Schedule::Gauntlet
}

/// How the games of an event's tables fall into trials. A round is one trial at each table, or as
/// many as `openings.repeat` gives one opening.
#[derive(Clone, Copy)]
pub(super) struct Rounds {
    pub games_per_trial: u64,
    /// Of one table in one round.
    pub games: u64,
    book_size: Option<u64>,
    /// Whether all tables have the same deals or openings.
    pub are_shared: bool,
}

impl Rounds {
    pub fn of(event: &EventPlan) -> Self {
        let (settings, book_size) = (&event.settings, event.book_size);
        let agents = event.matches.first().map_or(1, |pairing| pairing.table.len().max(1));
        let games_per_trial = settings.games_per_trial(agents);
        let games = games_per_trial.saturating_mul(layout(event).repeat.max(1));
        let are_shared = settings.seat_count() <= 2 || book_size.is_some();
        Self { games_per_trial, games, book_size, are_shared }
    }

    /// Trials with the same cluster start alike, and so are one observation.
    pub fn cluster(self, table: usize, trial: u64) -> (u64, usize) {
        let round = trial * self.games_per_trial / self.games;
        (round % self.book_size.unwrap_or(u64::MAX), if self.are_shared { 0 } else { table })
    }
}
