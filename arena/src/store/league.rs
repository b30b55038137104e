//! The stored state of an event in which finished games decide the next ones.
//!
//! Such an event's plan lists the matches so far, each with the games that it has been given. The
//! next round follows from that and the stored games alone, so a plan is stored again for each.

use super::manifest::{EventPlan, League, Manifest, MatchPlan, Pairing};
use crate::base::hash;
use crate::config::settings::{LeagueSettings, Schedule};

impl League {
    /// The key of two agents' match, which has deals of its own.
    pub fn key_of(&self, a: usize, b: usize) -> String {
        let [a, b] = [a, b].map(|agent| self.entries[agent].key.as_str());
        hash::of_bytes([&self.key, a.min(b), a.max(b)].concat().as_bytes())
    }

    /// The agents by their seeds, the first seed first. Empty until all have one.
    pub fn by_seed(&self) -> Vec<usize> {
        let mut agents: Vec<usize> = (0..self.entries.len()).collect();
        agents.sort_by_key(|&agent| self.entries[agent].seed);
        if self.entries.iter().all(|entry| entry.seed.is_some()) { agents } else { Vec::new() }
    }
}

impl Manifest {
    /// Whether finished games decide the next ones in any event.
    pub fn has_leagues(&self) -> bool {
        self.events.iter().any(|event| event.league.is_some())
    }
}

impl EventPlan {
    /// Whether further rounds may follow the matches that it lists.
    pub fn has_rounds_left(&self) -> bool {
        self.league.as_ref().is_some_and(|league| !league.is_over)
    }

    /// The most matches that the event could have, which a verdict must allow for.
    pub fn possible_matches(&self) -> usize {
        let agents = self.admitted();
        match self.settings.schedule {
            Schedule::RoundRobin | Schedule::Gauntlet => self.matches.len() + self.unlisted_matches,
            Schedule::Adaptive => agents * agents.saturating_sub(1) / 2,
            Schedule::Swiss | Schedule::Knockout if agents < 2 => 0,
            Schedule::Swiss => self.rounds() * (agents / 2),
            Schedule::Knockout => agents - 1,
        }
    }

    /// How many of its agents play. A Swiss or a knockout may admit only the top seeds.
    pub fn admitted(&self) -> usize {
        let top = self.settings.league.top.filter(|_| self.settings.schedule.has_bracket());
        top.unwrap_or(usize::MAX).min(self.agents.len())
    }

    /// Of a Swiss or a knockout.
    pub fn rounds(&self) -> usize {
        let halvings = self.admitted().next_power_of_two().ilog2() as usize;
        self.settings.league.rounds.unwrap_or(halvings)
    }

    /// The further pairs of games that a level tie may get.
    pub fn tie_breaks(&self) -> u64 {
        let pairs = self.settings.league.tie_breaks.unwrap_or(LeagueSettings::DEFAULT_TIE_BREAKS);
        if self.settings.schedule == Schedule::Knockout { pairs } else { 0 }
    }

    /// Adaptive play gives games in multiples of this: an opening's, with each agent in each seat.
    pub fn games_per_step(&self) -> u64 {
        let repeat = self.settings.openings.as_ref().and_then(|openings| openings.repeat);
        let visit = repeat.unwrap_or(1) * self.settings.games_per_deal();
        if visit.is_multiple_of(2) { visit } else { 2 * visit }
    }

    /// False for the matches of a round robin, also where adaptive play has taken them over.
    pub fn has_own_deals(&self, pairing: &Pairing) -> bool {
        self.league.as_ref().is_some_and(|it| it.key_of(pairing.a, pairing.b) == pairing.plan.key)
    }

    /// A match of its league. `None` if it has no league.
    pub(crate) fn pairing(&self, one: usize, other: usize, games: u64) -> Option<Pairing> {
        let (a, b) = (one.min(other), one.max(other));
        let plan = MatchPlan {
            key: self.league.as_ref()?.key_of(a, b),
            games: Some(games),
            a_leads: self.agents[a].name <= self.agents[b].name,
            alternates: true,
        };
        Some(Pairing { a, b, table: Vec::new(), plan, extended_from: None })
    }

    /// The games that its matches have been given, if each has a cap.
    pub(crate) fn planned_games(&self) -> u64 {
        self.matches.iter().filter_map(|pairing| pairing.plan.games).sum()
    }
}
