//! Schedules in which finished games decide the next ones: adaptive play, the Swiss and the knockout.
//!
//! The next round depends on the plan and on its matches' games, and on nothing else. So jobs,
//! shards and restarts change no game.

mod adaptive;
mod bracket;
mod draw;
mod knockout;
mod matching;
mod notes;
mod swiss;

use std::collections::HashMap;

use anyhow::Result;

pub use bracket::{Bracket, BracketRound, Entrant, Tie};
pub use draw::Decision;
pub(super) use notes::notes;

use super::{MatchLog, Stopper};
use crate::config::settings::Schedule;
use crate::store::manifest::{EventPlan, Pairing};

/// Works out one event's rounds, and keeps what it has read of their games.
#[derive(Default)]
pub struct Director {
    /// By match.
    logs: Vec<MatchLog>,
}

impl Director {
    /// Adds to `event` all that its finished games call for. `read` gives a new log a match's games
    /// so far. Returns the numbers of the matches that lack some.
    pub fn advance(
        &mut self,
        event: &mut EventPlan,
        mut read: impl FnMut(&Pairing, MatchLog) -> Result<MatchLog>,
    ) -> Result<Vec<usize>> {
        let is_seeded = event.league.as_ref().is_some_and(|league| !league.by_seed().is_empty());
        if event.settings.schedule.has_bracket() && self.logs.is_empty() {
            // Replayed forfeits may have changed who goes on, so a bracket is drawn up afresh.
            event.matches.clear();
        }
        loop {
            self.refresh(event, &mut read)?;
            let has_grown = match event.settings.schedule {
                _ if !is_seeded => false,
                Schedule::Adaptive => {
                    self.open().is_empty() && adaptive::add_round(event, &self.logs)
                }
                _ => self.add_ties(event),
            };
            if !has_grown {
                let open = self.open();
                event.league.iter_mut().for_each(|it| it.is_over = is_seeded && open.is_empty());
                return Ok(open);
            }
        }
    }

    /// One for each match, as of the last [`Self::advance`].
    pub fn logs(&self) -> &[MatchLog] {
        &self.logs
    }

    fn open(&self) -> Vec<usize> {
        (0..self.logs.len()).filter(|&index| !self.logs[index].is_over()).collect()
    }

    fn refresh(
        &mut self,
        event: &EventPlan,
        read: &mut impl FnMut(&Pairing, MatchLog) -> Result<MatchLog>,
    ) -> Result<()> {
        for (index, pairing) in event.matches.iter().enumerate() {
            let is_final = |log: &MatchLog| {
                log.stopped.is_some() || Some(log.stopper.games()) == pairing.plan.games
            };
            if !self.logs.get(index).is_some_and(is_final) {
                let log = read(pairing, MatchLog::new(event, &pairing.plan, Stopper::new(event)))?;
                match self.logs.get_mut(index) {
                    Some(known) => *known = log,
                    None => self.logs.push(log),
                }
            }
        }
        Ok(())
    }

    /// Adds the ties whose two agents are known, and the tie-breaks that are due. If there are none,
    /// it puts the matches in the bracket's order, whichever was ready first.
    fn add_ties(&mut self, event: &mut EventPlan) -> bool {
        let results = draw::Results::new(event, &self.logs);
        let ties = bracket::draw(event, &results).1.concat();
        let is_level: Vec<bool> =
            (0..self.logs.len()).map(|index| results.is_due_a_tie_break(index)).collect();
        let (games, mut has_grown) = (event.settings.games_per_match.unwrap_or(2), false);
        for tie in &ties {
            match (tie.agents, tie.played) {
                (_, Some(index)) if is_level[index] => {
                    event.matches[index].plan.games.iter_mut().for_each(|games| *games += 2);
                }
                ([Some(a), Some(b)], None) => {
                    let pairing = event.pairing(a, b, games);
                    event.matches.extend(pairing);
                }
                _ => continue,
            }
            has_grown = true;
        }
        if !has_grown {
            let places: HashMap<usize, usize> =
                ties.iter().filter_map(|tie| tie.played).zip(0..).collect();
            let mut all: Vec<_> =
                event.matches.drain(..).zip(self.logs.drain(..)).zip(0..).collect();
            all.sort_by_key(|(_, index)| places.get(index).copied());
            (event.matches, self.logs) = all.into_iter().map(|(both, _)| both).unzip();
        }
        has_grown
    }
}
