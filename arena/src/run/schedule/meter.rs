//! Holds agents to their `max_usage`.
//!
//! A game that has begun is paid for, so it is finished and stored. The cap is kept by starting no
//! game that those under way are expected to leave no room for.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;

use anyhow::Result;

use crate::base::text::counted;
use crate::config::settings::{Amount, Usage};
use crate::play::referee::Lineup;
use crate::run::plan::{Plan, Task};
use crate::store::Store;

/// The error of a run that has games left, and an agent at its cap.
#[derive(Debug)]
pub struct CapReached(String);

impl fmt::Display for CapReached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CapReached {}

#[derive(Default)]
pub(super) struct Meter {
    /// By the name of each agent with a cap. Events share it.
    accounts: HashMap<String, Account>,
    /// The matches whose earlier games have been counted.
    counted: HashSet<String>,
}

#[derive(Default)]
struct Account {
    caps: Usage,
    used: Usage,
    games: u64,
    games_under_way: u64,
}

impl Account {
    fn has_room(&self) -> bool {
        // Until one game has ended, nothing says what those under way will use.
        let growth = match (self.games, self.games_under_way) {
            (_, 0) => return self.caps.0.iter().all(|(name, &cap)| self.used.of(name) < cap),
            (0, _) => return false,
            (games, under_way) => (games + under_way) as f64 / games as f64,
        };
        self.caps.0.iter().all(|(name, cap)| self.used.of(name).value() * growth < cap.value())
    }
}

impl Meter {
    /// Takes in the plan's caps, and the stored games of matches that are new to it.
    pub(super) fn open(&mut self, plan: &Plan, store: &Store) -> Result<()> {
        let shards = plan.manifest.shard.map_or(1, |shard| shard.count);
        for launch in plan.launches.iter().filter(|launch| !launch.remote.max_usage.is_empty()) {
            let caps = &mut self.accounts.entry(launch.owner().clone()).or_default().caps.0;
            for (name, cap) in &launch.remote.max_usage.0 {
                let share = Amount::from(cap.value() / shards as f64);
                caps.entry(name.clone()).and_modify(|cap| *cap = share.min(*cap)).or_insert(share);
            }
        }
        for task in &plan.tasks {
            if self.covers(plan, task) && self.counted.insert(task.plan.key.clone()) {
                self.count(plan, task, 0..u64::MAX, store)?;
            }
        }
        Ok(())
    }

    /// Whether a game of `task` may start now.
    pub(super) fn admits(&self, plan: &Plan, task: &Task) -> bool {
        self.accounts.is_empty()
            || names(plan, task).filter_map(|name| self.accounts.get(name)).all(Account::has_room)
    }

    pub(super) fn begin(&mut self, plan: &Plan, task: &Task, games: &Range<u64>) {
        self.each(plan, task, |account| account.games_under_way += games.end - games.start);
    }

    /// Takes back a batch, whatever became of it.
    pub(super) fn end(&mut self, plan: &Plan, task: &Task, games: &Range<u64>) {
        self.each(plan, task, |account| account.games_under_way -= games.end - games.start);
    }

    /// Adds the usage in those of `games` that are stored.
    pub(super) fn count(
        &mut self,
        plan: &Plan,
        task: &Task,
        games: Range<u64>,
        store: &Store,
    ) -> Result<()> {
        if !self.covers(plan, task) {
            return Ok(());
        }
        store.scan(&task.plan.key, games, |number, game| {
            self.each(plan, task, |account| account.games += 1);
            let seats = game.seats()?;
            for (seat, usage) in game.incidents().unwrap_or_default().usage {
                let side = match seats.get(seat) {
                    Some(result) => result.agent,
                    None if task.lineup == Lineup::SelfPlay => 0,
                    None => usize::from(task.plan.seat_of_a(number).index() != seat),
                };
                let name = task.sides.get(side).map(|side| plan.launches[side.launch].owner());
                if let Some(account) = name.and_then(|name| self.accounts.get_mut(name)) {
                    account.used.add(&usage);
                }
            }
            Ok(())
        })
    }

    /// Set if an agent that plays in one of the tasks `ready` has reached a cap.
    pub(super) fn reached(
        &self,
        plan: &Plan,
        ready: impl Iterator<Item = usize> + Clone,
    ) -> Option<CapReached> {
        let has_games = |agent: &str| {
            ready.clone().any(|task| names(plan, &plan.tasks[task]).any(|it| it == agent))
        };
        let (agent, account, name, cap) = (self.caps())
            .filter(|(agent, account, name, cap)| account.used.of(name) >= *cap && has_games(agent))
            .min_by_key(|&(agent, _, name, _)| (agent, name))?;
        Some(CapReached(format!(
            "`{agent}` has reached its `max_usage`: its `{name}` is {} after {}, and the cap is {cap}. \
             Those games are stored: raise the cap and run again to go on",
            account.used.of(name),
            counted(account.games, "game"),
        )))
    }

    /// A warning for each cap on something that its agent has never told.
    pub(super) fn idle_caps(&self) -> impl Iterator<Item = (String, String)> {
        let is_idle =
            |account: &Account, name| account.games > 0 && !account.used.0.contains_key(name);
        let idle = self.caps().filter(move |&(_, account, name, _)| is_idle(account, name));
        idle.map(|(agent, account, name, _)| {
            let topic = format!("`{agent}` has told no `{name}` in its `usage`");
            let told =
                if account.used.is_empty() { "none".into() } else { account.used.to_string() };
            (format!("{topic}, so `max_usage` may never stop it. Its usage so far: {told}"), topic)
        })
    }

    fn caps(&self) -> impl Iterator<Item = (&String, &Account, &String, Amount)> {
        self.accounts.iter().flat_map(|(agent, account)| {
            account.caps.0.iter().map(move |(name, &cap)| (agent, account, name, cap))
        })
    }

    fn covers(&self, plan: &Plan, task: &Task) -> bool {
        !self.accounts.is_empty() && names(plan, task).any(|name| self.accounts.contains_key(name))
    }

    fn each(&mut self, plan: &Plan, task: &Task, change: impl Fn(&mut Account)) {
        let plays = |agent: &str| names(plan, task).any(|name| name == agent);
        self.accounts.iter_mut().filter(|(agent, _)| plays(agent)).for_each(|(_, own)| change(own));
    }
}

fn names<'a>(plan: &'a Plan, task: &'a Task) -> impl Iterator<Item = &'a str> {
    task.sides.iter().map(|side| plan.launches[side.launch].owner().as_str())
}
