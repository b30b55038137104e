//! The plan of an event in which finished games decide the next ones: where it stands, and the
//! tasks of its matches.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use serde_json::json;

use super::deals::EventDeals;
use super::training::Contestant;
use super::{Kind, Plan, Planner, Task, TaskSide};
use crate::bad_input;
use crate::base::hash;
use crate::base::text::{counted, grouped};
use crate::config::settings::{Schedule, Seeding};
use crate::play::referee::{Deals, Lineup, Stream};
use crate::store::manifest::{EventPlan, League, LeagueEntry, MatchPlan, Pairing};

/// What it takes to make a task of any match of a league.
pub struct Fixtures {
    event: usize,
    /// By agent.
    sides: Vec<TaskSide>,
    /// As a round robin has them, and what the stream of each other match comes from.
    deals: Deals,
    stream: Stream,
}

impl Plan {
    /// Replaces the leagues' tasks by those of the matches that `is_wanted` by event and number.
    pub fn set_league_tasks(&mut self, is_wanted: impl Fn(usize, usize) -> bool) {
        self.tasks.truncate(self.fixed_tasks);
        for fixtures in &self.leagues {
            let event = &self.manifest.events[fixtures.event];
            let wanted = (0..event.matches.len()).filter(|&index| is_wanted(fixtures.event, index));
            self.tasks.extend(wanted.map(|index| fixtures.task(event, &event.matches[index])));
        }
    }
}

impl Fixtures {
    fn task(&self, event: &EventPlan, pairing: &Pairing) -> Task {
        let mut deals = self.deals.clone();
        if event.has_own_deals(pairing) {
            // Most matches are short, and shared deals would give all of them the same few.
            let mut names = [pairing.a, pairing.b].map(|agent| &event.agents[agent].name);
            names.sort();
            deals.stream = self.stream.branch(&json!(names).to_string());
            let start = |size| deals.stream.branch("book").rng(0).next_u64() % size;
            deals.first_opening = event.book_size.map_or(0, start);
        }
        let sides = [pairing.a, pairing.b].map(|agent| self.sides[agent].clone()).into();
        let plan = pairing.plan.clone();
        Task { event: self.event, kind: Kind::Rated, plan, lineup: Lineup::Pair, sides, deals }
    }
}

impl Planner<'_> {
    /// Makes a league of `plan`, which has no matches yet, and takes over what an earlier run had of it.
    pub(super) fn league(
        &mut self,
        (event, plan): (usize, &mut EventPlan),
        contestants: &[Contestant],
        deals: &EventDeals,
    ) -> Result<()> {
        let (settings, place) = (&self.fields[event].settings, &self.fields[event].place);
        // Events that are alike in all else, such as two knockouts, play different games.
        let alike = self.fields[..event].iter().map(|field| &field.settings);
        let alike = alike.filter(|it| it.game == settings.game && it.schedule == settings.schedule);
        let label = json!(["league", settings.schedule, alike.count()]);
        let stream = deals.deals.stream.branch(&label.to_string());
        let mut order: Vec<usize> = (0..contestants.len()).collect();
        if settings.league.seeding == Seeding::Random || settings.schedule == Schedule::Adaptive {
            let lots = stream.branch("seeding");
            order.sort_by_cached_key(|&agent| lots.agent_key(&contestants[agent].name));
        }
        let entry =
            |one: &Contestant| LeagueEntry { key: hash::of(&one.terms), ..Default::default() };
        let mut entries: Vec<LeagueEntry> = contestants.iter().map(entry).collect();
        if !matches!(settings.league.seeding, Seeding::Event(_)) {
            order.iter().zip(0..).for_each(|(&agent, seed)| entries[agent].seed = Some(seed));
        }
        let key = hash::of(&json!([label, self.terms(event), deals.terms]));
        let limit = settings.budget.filter(|_| settings.schedule == Schedule::Adaptive);
        plan.league = Some(League { key, entries, limit, is_over: false });
        fit_to_field(plan).map_err(|why| bad_input!("{place}: {why}"))?;

        if let Some(before) = self.earlier_plan(plan)? {
            self.take_over((event, plan), &before, contestants, deals)?;
            self.warnings.extend(admit_newcomers(plan, &before));
        }
        let sides = contestants.iter().map(|one| one.side.clone()).collect();
        self.leagues.push(Fixtures { event, sides, deals: deals.deals.clone(), stream });
        Ok(())
    }

    /// The latest plan of this league, or of a round robin that had its name.
    fn earlier_plan(&self, plan: &EventPlan) -> Result<Option<EventPlan>> {
        let key = |event: &EventPlan| event.league.as_ref().map(|league| league.key.clone());
        let is_same = |old: &EventPlan| match old.league {
            Some(_) => key(old) == key(plan),
            None => {
                old.settings.name == plan.settings.name && !plan.settings.schedule.has_bracket()
            }
        };
        let manifests =
            self.earlier.map(|store| store.manifests()).transpose()?.unwrap_or_default();
        let seeded = manifests.into_iter().rev().filter(|manifest| manifest.seed == *self.seed);
        Ok(seeded.flat_map(|manifest| manifest.events).find(is_same))
    }

    /// Keeps the matches of agents that have not changed, with the games that they were given.
    fn take_over(
        &mut self,
        (event, plan): (usize, &mut EventPlan),
        before: &EventPlan,
        contestants: &[Contestant],
        deals: &EventDeals,
    ) -> Result<()> {
        let numbers: HashMap<&str, usize> =
            contestants.iter().map(|one| &*one.name).zip(0..).collect();
        let now = |agent: usize| numbers.get(&*before.agents[agent].name).copied();
        for old in &before.matches {
            let (Some(a), Some(b)) = (now(old.a), now(old.b)) else { continue };
            let Some(mut own) = plan.pairing(a, b, 0) else { continue };
            let seated = [own.a, own.b].map(|agent| &contestants[agent]);
            let games = if own.plan.key == old.plan.key {
                old.plan.games
            } else if self.rated_key(event, &seated, deals).0 == old.plan.key {
                self.task_by_key.insert(old.plan.key.clone(), usize::MAX);
                before
                    .league
                    .as_ref()
                    .map_or_else(|| self.played(plan, old), |_| Ok(old.plan.games))?
            } else {
                continue;
            };
            own.plan = MatchPlan { key: old.plan.key.clone(), games, ..own.plan };
            plan.matches.extend(games.map(|_| own));
        }
        Ok(())
    }

    /// The games that a round robin's match has from its start, if they are of more than one deal.
    fn played(&self, plan: &EventPlan, old: &Pairing) -> Result<Option<u64>> {
        let (Some(store), step) = (self.earlier, plan.games_per_step()) else { return Ok(None) };
        let cap = old.plan.games.unwrap_or(u64::MAX);
        let end = store.gaps(&old.plan.key, 0..cap)?.first().map_or(cap, |gap| gap.start);
        Ok(Some(end / step * step).filter(|&games| games > step))
    }
}

/// Shares a budget out among a bracket's ties, and refuses settings that the field has no room for.
fn fit_to_field(plan: &mut EventPlan) -> Result<(), String> {
    let (agents, matches) = (plan.admitted(), plan.possible_matches() as u64);
    let most_rounds = agents.next_multiple_of(2).saturating_sub(1);
    if plan.settings.league.rounds.is_some_and(|rounds| rounds > most_rounds) {
        return Err(format!(
            "in a Swiss no two agents meet twice, so {} can play at most {}. Lower `rounds`",
            counted(agents as u64, "agent"),
            counted(most_rounds as u64, "round")
        ));
    }
    let is_adaptive = plan.settings.schedule == Schedule::Adaptive;
    if let Some(top) = plan.settings.league.top.filter(|&top| is_adaptive && top >= agents) {
        return Err(format!(
            "`top` is {top}, and there are only {}. Lower it, or give a `budget` in its place to \
             order them all",
            counted(agents as u64, "agent")
        ));
    }
    let Some(budget) = plan.settings.budget.filter(|_| matches > 0) else { return Ok(()) };
    let least =
        if is_adaptive { matches.min(agents as u64) * plan.games_per_step() } else { 2 * matches };
    if budget < least {
        return Err(format!(
            "a `budget` of {budget} leaves some agents without a game. Give at least {}",
            grouped(least)
        ));
    }
    if !is_adaptive {
        // Tie-breaks come out of the budget too.
        let pairs = budget / matches / 2;
        let tie_breaks = plan.tie_breaks().min(pairs / 2);
        plan.settings.games_per_match = Some(2 * (pairs - tie_breaks));
        plan.settings.league.tie_breaks = (plan.tie_breaks() > 0).then_some(tie_breaks);
    }
    Ok(())
}

/// Goes on where `before` stood. Newcomers to an adaptive league whose budget has no room for them
/// get an average agent's games on top of it, which the returned warning says.
fn admit_newcomers(plan: &mut EventPlan, before: &EventPlan) -> Option<String> {
    let (spent, step) = (plan.planned_games(), plan.games_per_step());
    let played: HashSet<usize> = plan.matches.iter().flat_map(|it| [it.a, it.b]).collect();
    let (settings, league) = (&plan.settings, plan.league.as_mut()?);
    let old = before.league.as_ref();
    let known: HashMap<&str, &LeagueEntry> =
        old.iter().flat_map(|old| &old.entries).map(|entry| (&*entry.key, entry)).collect();
    if settings.schedule.has_bracket() {
        // A shard can't work out the seeds, as it lacks the games that give them.
        for entry in league.entries.iter_mut().filter(|entry| entry.seed.is_none()) {
            entry.seed = known.get(&*entry.key).and_then(|old| old.seed);
        }
        return None;
    }
    let is_new = |agent: usize, entry: &LeagueEntry| match old {
        Some(_) => !known.contains_key(&*entry.key),
        None => !played.contains(&agent),
    };
    let agents = 0..league.entries.len();
    let newcomers: Vec<usize> =
        agents.filter(|&agent| spent > 0 && is_new(agent, &league.entries[agent])).collect();
    let was = &before.settings;
    let unchanged = old.filter(|_| {
        (was.budget, was.games_per_match, &was.league)
            == (settings.budget, settings.games_per_match, &settings.league)
    });
    if let Some(old) = unchanged.filter(|old| spent > 0 && (newcomers.is_empty() || !old.is_over)) {
        league.limit = old.limit;
        for entry in &mut league.entries {
            entry.is_newcomer = known.get(&*entry.key).is_some_and(|old| old.is_newcomer);
        }
    }
    if newcomers.is_empty() {
        return None;
    }
    let is_full = league.limit.is_some_and(|limit| limit < spent + step * newcomers.len() as u64);
    let is_placing = league.entries.iter().any(|entry| entry.is_newcomer);
    if is_full || is_placing || unchanged.is_some_and(|old| old.is_over) {
        newcomers.iter().for_each(|&agent| league.entries[agent].is_newcomer = true);
    } else if unchanged.is_none() {
        return None;
    }
    let budget = settings.budget?;
    let each = (2 * budget / league.entries.len() as u64).next_multiple_of(step);
    let more = each.saturating_mul(newcomers.len() as u64).min(budget);
    league.limit = league.limit.max(Some(spent + more));
    (spent + more > budget).then(|| {
        format!(
            "{}: the `budget` has no room to place {}, so up to {} are played for that",
            settings.name,
            counted(newcomers.len() as u64, "newcomer"),
            counted(more, "more game")
        )
    })
}
