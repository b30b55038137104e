//! Takes a tournament's leagues from round to round.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;

use crate::config::settings::{Schedule, Seeding};
use crate::judge::{Director, EventReport};
use crate::run::plan::{Kind, Plan};
use crate::run::schedule::Round;
use crate::store::Store;
use crate::store::manifest::{EventPlan, Manifest};

/// By event.
#[derive(Default)]
pub struct Leagues(HashMap<usize, Director>);

impl Leagues {
    /// Adds to `manifest` all that the stored games call for. Returns the matches of leagues that
    /// lack games, by event and number.
    pub fn advance(
        &mut self,
        manifest: &mut Manifest,
        store: Option<&Store>,
    ) -> Result<Vec<(usize, usize)>> {
        let mut open = Vec::new();
        for index in 0..manifest.events.len() {
            let (earlier, [event, ..]) = manifest.events.split_at_mut(index) else { break };
            let Some(league) = &event.league else { continue };
            let is_known = self.0.contains_key(&index);
            if is_known && league.is_over {
                continue;
            }
            if !is_known || league.by_seed().is_empty() {
                take_seeds(event, earlier, store)?;
            }
            let read = |_: &_, log| match store {
                Some(store) => crate::judge::MatchLog::read(log, store),
                None => Ok(log),
            };
            let lacking = self.0.entry(index).or_default().advance(event, read)?;
            open.extend(lacking.into_iter().map(|number| (index, number)));
        }
        Ok(open)
    }

    /// Stores the plan of the next round, and gives it the tasks for that. The first round also has
    /// all that no results decide.
    pub fn next_round(&mut self, plan: &mut Plan, store: &Store) -> Result<Option<Round>> {
        let is_first = self.0.is_empty();
        let open = self.advance(&mut plan.manifest, Some(store))?;
        store.revise(&mut plan.manifest)?;
        // The first round has the finished matches too, as their usage counts towards an agent's cap.
        let is_open = |event, number| open.binary_search(&(event, number)).is_ok();
        plan.set_league_tasks(|event, number| is_first || is_open(event, number));
        let events = &plan.manifest.events;
        let wanted = plan.tasks.iter().filter(|task| {
            is_first || matches!(task.kind, Kind::Rated) && events[task.event].league.is_some()
        });
        let games: HashMap<String, Range<u64>> =
            wanted.map(|it| (it.plan.key.clone(), 0..it.plan.games.unwrap_or(u64::MAX))).collect();
        let under_way = || events.iter().filter(|event| event.has_rounds_left());
        let status = under_way()
            .next()
            .map(|event| format!("{}: {}", event.settings.name, event.settings.schedule.word()));
        Ok((!games.is_empty()).then(|| Round {
            games,
            games_after: under_way().map(games_to_come).sum(),
            status: status.unwrap_or_else(|| plan.manifest.name.clone()),
        }))
    }
}

/// About how many games the rounds after this one have, as far as is known.
fn games_to_come(event: &EventPlan) -> u64 {
    match event.league.as_ref().filter(|_| event.settings.schedule == Schedule::Adaptive) {
        Some(league) => league.limit.unwrap_or(0).saturating_sub(event.planned_games()),
        None => {
            let matches = event.possible_matches().saturating_sub(event.matches.len());
            matches as u64 * event.settings.games_per_match.unwrap_or(0)
        }
    }
}

/// Seeds an event by the standings of an `earlier` one, once that has ended. Agents that did not
/// play there come last, as listed.
fn take_seeds(event: &mut EventPlan, earlier: &[EventPlan], store: Option<&Store>) -> Result<()> {
    let (Seeding::Event(name), Some(league)) = (&event.settings.league.seeding, &mut event.league)
    else {
        return Ok(());
    };
    league.entries.iter_mut().for_each(|entry| entry.seed = None);
    let source = earlier.iter().find(|it| it.settings.name == *name && !it.has_rounds_left());
    let Some((source, store)) = source.zip(store) else { return Ok(()) };
    let report = EventReport::read(store, source)?;
    if report.is_finished() {
        let mut order: Vec<usize> = (0..event.agents.len()).collect();
        order.sort_by_cached_key(|&agent| {
            let row = report.standings.iter().find(|row| row.agent == event.agents[agent].name);
            row.map_or(usize::MAX, |row| row.rank)
        });
        order.iter().zip(0..).for_each(|(&agent, seed)| league.entries[agent].seed = Some(seed));
    }
    Ok(())
}
