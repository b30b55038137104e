//! `--replay-forfeits`: which games to take out of the store. The scheduler then finds them missing.

mod dependents;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;

use crate::base::text::{counted, grouped};
use crate::judge::{Stopper, ends_of_tables};
use crate::run::plan::{Kind, Plan, Task};
use crate::store::Store;
use crate::store::manifest::Manifest;
use crate::store::replays::Removal;
use crate::store::spans::{self, Spans};

const ALL: Range<u64> = 0..u64::MAX;

#[derive(Default)]
pub struct Replay {
    /// By key.
    removals: BTreeMap<String, Removal>,
    /// The trainings that go back, and to how many games, by key.
    rewound: BTreeMap<String, u64>,
    /// Why games without a forfeit go too.
    reasons: Vec<String>,
    /// How many forfeits stay, by the reason.
    left: BTreeMap<&'static str, u64>,
    /// Where `stop: decided` ended tables, by key.
    ends: HashMap<String, u64>,
}

impl Replay {
    /// Writes nothing. `store` holds `plan` as its latest.
    pub fn find(plan: &Plan, store: &Store, train_only: bool) -> Result<Self> {
        let mut replay = Self { ends: ends_of_tables(store, &plan.manifest)?, ..Self::default() };
        let (trainings, matches): (Vec<_>, Vec<_>) =
            plan.tasks.iter().partition(|task| matches!(task.kind, Kind::Training { .. }));
        for task in trainings {
            replay.find_in_training(plan, task, store)?;
        }
        replay.follow_trainings(store)?;
        let shares = shares(&plan.manifest);
        for task in matches {
            if !replay.removals.contains_key(&task.plan.key) {
                let share = shares.get(&*task.plan.key).unwrap_or(&ALL);
                replay.find_in_match(plan, task, store, (!train_only).then_some(share))?;
            }
        }
        replay.count_those_of_other_plans(plan, store)?;
        Ok(replay)
    }

    /// Whether the training with this key is done again.
    pub fn retrains(&self, key: &str) -> bool {
        self.rewound.contains_key(key)
    }

    pub fn take_out(&self, store: &Store) -> Result<()> {
        store.take_out(&self.removals)
    }

    /// What is played again and what is not, a sentence each.
    pub fn account(&self) -> Vec<String> {
        let sum = |of: fn(&Removal) -> &Spans| -> u64 {
            self.removals.values().map(|removal| spans::count(of(removal))).sum()
        };
        let forfeits = sum(|removal| &removal.forfeits);
        let mut lines = vec![match (forfeits, sum(|removal| &removal.others)) {
            (0, _) => "No forfeited game to play again.".to_owned(),
            (_, 0) => format!("Playing {} again.", counted(forfeits, "forfeited game")),
            (_, others) => format!(
                "Playing {} again, and {} that a learner's state ties to them.",
                counted(forfeits, "forfeited game"),
                counted(others, "other game")
            ),
        }];
        lines.extend(self.reasons.iter().cloned());
        let left = self.left.iter().filter(|(_, games)| **games > 0);
        lines.extend(left.map(|(why, &games)| {
            format!("Not played again: {} {why}.", counted(games, "forfeited game"))
        }));
        lines
    }

    fn find_in_training(&mut self, plan: &Plan, task: &Task, store: &Store) -> Result<()> {
        let Some((first, forfeits)) = self.counting_forfeits(plan, task, store)? else {
            return Ok(());
        };
        if plan.manifest.shard.is_some() {
            let why = "of training, which all shards must share. Replay with --train-only, and \
                       start each shard from a copy of those results";
            self.leave(why, &forfeits);
            return Ok(());
        }
        let from = store.snapshot_info(&task.plan.key, first)?.map_or(0, |info| info.after_games);
        self.rewound.insert(task.plan.key.clone(), from);
        self.reasons.push(format!(
            "The training of `{}` goes back to its state after {}, the last that was kept before \
             a forfeit. All games that came of a later state are played again.",
            plan.launches[task.sides[0].launch].name,
            counted(from, "game")
        ));
        Ok(())
    }

    /// A match's key names its learners' trainings and not their outcome, so no game of the old
    /// outcome may stay, even of a match that only an earlier plan had.
    fn follow_trainings(&mut self, store: &Store) -> Result<()> {
        if self.rewound.is_empty() {
            return Ok(());
        }
        let matches = dependents::find(&store.manifests()?, &mut self.rewound);
        for (key, from) in matches.into_iter().map(|key| (key, 0)).chain(self.rewound.clone()) {
            self.remove_from(store, &key, from)?;
        }
        Ok(())
    }

    /// `share` is what this run may play of it, if anything.
    fn find_in_match(
        &mut self,
        plan: &Plan,
        task: &Task,
        store: &Store,
        share: Option<&Range<u64>>,
    ) -> Result<()> {
        let Some((first, all)) = self.counting_forfeits(plan, task, store)? else { return Ok(()) };
        let Some(share) = share else {
            self.leave("outside training, as --train-only plays no others", &all);
            return Ok(());
        };
        let forfeits = spans::within(&all, share);
        let foreign = spans::without(&all, &forfeits);
        self.leave("of other shards. Run each with --replay-forfeits", &foreign);
        if !task.learns() {
            // Left here, another shard's forfeits would still retire their agent.
            let removal = Removal { forfeits, foreign, ..Removal::default() };
            self.removals.insert(task.plan.key.clone(), removal);
        } else if !forfeits.is_empty() {
            // Only its latest state is kept, but a repeated opening starts from the first.
            let from =
                task.deals.repeat.map_or(0, |_| first - first % task.deals.games_per_opening());
            self.remove_from(store, &task.plan.key, from)?;
            let [a, b] = [0, 1].map(|side| &plan.launches[task.sides[side].launch].name);
            self.reasons.push(format!(
                "`{a}` v `{b}` is played again from game {}, as an agent learns in it and no later \
                 state is sound.",
                grouped(from + 1)
            ));
        }
        Ok(())
    }

    /// The first forfeit and all up to the cap, unless the match ended before the first.
    fn counting_forfeits(
        &mut self,
        plan: &Plan,
        task: &Task,
        store: &Store,
    ) -> Result<Option<(u64, Spans)>> {
        const PAST_THE_END: &str = "past a match's end, which the report does not count";
        let (key, cap) = (&task.plan.key, task.plan.games.unwrap_or(u64::MAX));
        self.leave(PAST_THE_END, &forfeits(store, key, cap..u64::MAX)?);
        let found = forfeits(store, key, 0..cap)?;
        let Some(first) = found.first().map(|span| span.start) else { return Ok(None) };
        let mut has_stopped = self.ends.get(key).is_some_and(|&end| end <= first);
        if matches!(task.kind, Kind::Rated) {
            let mut stopper = Stopper::new(&plan.manifest.events[task.event]);
            let unbroken = store.gaps(key, 0..first)?.first().map_or(first, |gap| gap.start);
            store.scan(key, 0..unbroken, |number, game| {
                let mark = game.mark(task.plan.seat_of_a(number));
                has_stopped = has_stopped || stopper.push(mark).is_some();
                Ok(())
            })?;
        }
        if has_stopped {
            self.leave(PAST_THE_END, &found);
        }
        Ok((!has_stopped).then_some((first, found)))
    }

    fn count_those_of_other_plans(&mut self, plan: &Plan, store: &Store) -> Result<()> {
        let planned: HashSet<&String> = plan.tasks.iter().map(|task| &task.plan.key).collect();
        for key in store.keys()? {
            if !planned.contains(&key) && !self.removals.contains_key(&key) {
                let why = "of agents or settings that this run does not have";
                self.leave(why, &forfeits(store, &key, ALL)?);
            }
        }
        Ok(())
    }

    /// Takes out the game `from`, and all games and states after it.
    fn remove_from(&mut self, store: &Store, key: &str, from: u64) -> Result<()> {
        let stored = spans::within(&spans::union(store.spans(key)?), &(from..u64::MAX));
        let forfeits = forfeits(store, key, from..u64::MAX)?;
        let others = spans::without(&stored, &forfeits);
        let removal = Removal { forfeits, others, states_after: Some(from), ..Removal::default() };
        self.removals.insert(key.to_owned(), removal);
        Ok(())
    }

    fn leave(&mut self, why: &'static str, forfeits: &Spans) {
        *self.left.entry(why).or_default() += spans::count(forfeits);
    }
}

/// A shard's games of each match, by its key.
fn shares(manifest: &Manifest) -> BTreeMap<&str, Range<u64>> {
    let Some(shard) = manifest.shard else { return BTreeMap::new() };
    manifest.pieces().iter().map(|piece| (&*piece.plan.key, shard.share(piece))).collect()
}

fn forfeits(store: &Store, key: &str, wanted: Range<u64>) -> Result<Spans> {
    let mut found = Vec::new();
    store.scan(key, wanted, |number, game| {
        found.extend(game.ending.is_forfeit().then_some(number..number + 1));
        Ok(())
    })?;
    Ok(spans::union(found))
}
