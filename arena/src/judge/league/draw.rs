//! The ties of a Swiss or a knockout, by the agents' numbers, and what their matches decide.

use std::cmp::Ordering;
use std::collections::HashMap;

use serde::Serialize;

use crate::judge::MatchLog;
use crate::store::manifest::EventPlan;

/// How a tie ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    Games,
    /// By the pairs that followed a level score.
    TieBreak,
    /// Still level, so the higher seed goes on.
    Seed,
    Bye,
    /// Level, in a Swiss.
    Draw,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Meeting {
    /// `None` is yet to be known, or is nobody beside a bye.
    pub agents: [Option<usize>; 2],
    /// The number of its match, if the plan has that yet.
    pub played: Option<usize>,
    pub half_points: [u64; 2],
    /// `None` until it is over.
    pub decision: Option<Decision>,
    pub winner: Option<usize>,
}

impl Meeting {
    pub fn bye(agent: usize) -> Self {
        let (agents, decision) = ([Some(agent), None], Some(Decision::Bye));
        Self { agents, decision, winner: Some(agent), ..Self::default() }
    }
}

/// An event's matches so far.
pub(super) struct Results<'a> {
    event: &'a EventPlan,
    logs: &'a [MatchLog],
    numbers: HashMap<[usize; 2], usize>,
}

impl<'a> Results<'a> {
    /// One log for each match.
    pub fn new(event: &'a EventPlan, logs: &'a [MatchLog]) -> Self {
        let pairs = event.matches.iter().map(|it| [it.a.min(it.b), it.a.max(it.b)]);
        Self { event, logs, numbers: pairs.zip(0..).collect() }
    }

    /// The tie of two agents, which is a draw if it ends level.
    pub fn meeting(&self, a: usize, b: usize) -> Meeting {
        let meeting = Meeting { agents: [Some(a), Some(b)], ..Meeting::default() };
        let Some(&index) = self.numbers.get(&[a.min(b), a.max(b)]) else { return meeting };
        let (pairing, log) = (&self.event.matches[index], &self.logs[index]);
        let tally = if pairing.a == a { log.tally() } else { log.tally().reversed() };
        let is_over = log.is_over() && !self.is_due_a_tie_break(index);
        let is_longer = pairing.plan.games > self.event.settings.games_per_match;
        let by_games = if is_longer { Decision::TieBreak } else { Decision::Games };
        let (decision, winner) = match tally.wins.cmp(&tally.losses) {
            _ if !is_over => (None, None),
            Ordering::Greater => (Some(by_games), Some(a)),
            Ordering::Less => (Some(by_games), Some(b)),
            Ordering::Equal => (Some(Decision::Draw), None),
        };
        let half_points = [tally.wins, tally.losses].map(|wins| 2 * wins + tally.draws);
        Meeting { played: Some(index), half_points, decision, winner, ..meeting }
    }

    pub fn is_due_a_tie_break(&self, index: usize) -> bool {
        let (log, games) = (&self.logs[index], self.event.settings.games_per_match.unwrap_or(0));
        let (tally, most) = (log.tally(), games + 2 * self.event.tie_breaks());
        log.is_over() && log.stopped.is_none() && tally.wins == tally.losses && tally.games < most
    }
}
